// @ts-check
/// <reference lib="deno.ns" />
import assert from "node:assert/strict";
import { Speaker, synthesise } from "../../gravitykit/view/live/page/speaker.js";

/** @type {import("../../gravitykit/view/live/page/speaker.js").Tune} */
const TWO_SECONDS = { notes: [["sine", 440, 0, 1]], seconds: 2 };
const settled = () => new Promise((resolve) => setTimeout(resolve));

/** A speaker on a pretend sound card. `sounding` has the offset (s) of each source that is on. */
function onPretendCard() {
  const sounding = new Map(), complaints = /** @type {string[]} */ ([]);
  /** @type {any} */
  const card = {
    currentTime: 0,
    createGain: () => ({ gain: {}, connect() {} }),
    createBuffer: (/** @type {number[]} */ ...[, length, rate]) => ({
      duration: length / rate,
      copyToChannel() {},
    }),
    decodeAudioData: () => Promise.reject(new Error("EncodingError")),
    createBufferSource: () => ({
      connect() {},
      start(/** @type {number[]} */ ...[, offset]) {
        sounding.set(this, offset);
      },
      stop() {
        sounding.delete(this);
      },
    }),
  };
  const speaker = new Speaker(() => card, (file) => complaints.push(file));
  const offsets = () => settled().then(() => [...sounding.values()]);
  return { speaker, card, complaints, offsets };
}

Deno.test("every wave has its note's pitch, and a rest is silent", () => {
  for (const wave of ["square", "triangle", "sine", "saw"]) {
    const samples = synthesise({ notes: [[wave, 440, 0, 1]], seconds: 2 }, 44100);
    const rises = samples.filter((height, at) => height > 0 && samples[at - 1] <= 0).length;
    assert.ok(Math.abs(rises - 440) <= 1, `${wave}: ${rises}`);
    assert.equal(samples.length, 88200);
    assert.ok(samples.subarray(44100).every((height) => height === 0));
    assert.ok(samples.every((height) => Math.abs(height) <= 1 / 8));
  }
});

Deno.test("music goes on from where it was paused, or from where it was wound to", async () => {
  const { speaker, card, offsets } = onPretendCard();
  speaker.load({ music: [TWO_SECONDS], events: {} });
  speaker.playMusic(true);
  speaker.playMusic(false); // before it could begin
  assert.deepEqual(await offsets(), []);
  speaker.playMusic(true);
  speaker.playMusic(true);
  assert.deepEqual(await offsets(), [0]);
  card.currentTime = 2.5;
  speaker.playMusic(false);
  assert.deepEqual(await offsets(), []);
  card.currentTime = 60;
  speaker.playMusic(true);
  assert.deepEqual(await offsets(), [0.5]);
  speaker.seek(1.25);
  speaker.playMusic(true);
  assert.deepEqual(await offsets(), [1.25]);
});

Deno.test("a sound never piles up, and a file that will not play is named", async () => {
  const { speaker, complaints, offsets } = onPretendCard();
  speaker.load({ music: [], events: { zap: [TWO_SECONDS], hit: [{ file: "hit.ogg", base64: "AA==" }] } });
  const known = ["zap", "zap", "hit", "jump", "constructor"].map((event) => speaker.play(event));
  assert.deepEqual(known, [true, true, true, false, false]);
  assert.deepEqual(await offsets(), [0]);
  assert.deepEqual(complaints, ["hit.ogg"]);
});
