// @ts-check
// The list of pictures in a WebM or Matroska file (RFC 9559), which is a tree of numbered elements.

import { lettersAt, refuseIfTooLong } from "./contents.js";

const ID = {
  file: 0x1a45dfa3,
  tick: 0x2ad7b1,
  track: 0xae,
  number: 0xd7,
  codec: 0x86,
  setup: 0x63a2,
  width: 0xb0,
  height: 0xba,
  shownWidth: 0x54b0,
  shownHeight: 0x54ba,
  clusterTime: 0xe7,
  simpleBlock: 0xa3,
  block: 0xa1,
  reference: 0xfb,
};
// Segment, Info, Tracks, TrackEntry, Video, Cluster and BlockGroup hold other elements.
const PARENTS = [0x18538067, 0x1549a966, 0x1654ae6b, ID.track, 0xe0, 0x1f43b675, 0xa0];
/** @type {Record<string, string>} */
const WEBM_FORMATS = {
  V_VP8: "vp8",
  V_VP9: "vp9",
  V_AV1: "av1",
  "V_MPEG4/ISO/AVC": "avc",
  "V_MPEGH/ISO/HEVC": "hevc",
};

/** @param {DataView} file */
export const isWebm = (file) => file.byteLength > 4 && file.getUint32(0) === ID.file;

/** @param {DataView} file @param {number} at @param {number} end @param {number} [firstByteMask] */
function wholeNumber(file, at, end, firstByteMask = 255) {
  let value = 0;
  for (let place = at; place < end; place++) {
    value = value * 256 + (file.getUint8(place) & (place > at ? 255 : firstByteMask));
  }
  return value;
}

/** A number whose leading zeros say how long it is. @param {DataView} file @param {number} at */
function sizedNumber(file, at) {
  const length = Math.clz32(file.getUint8(at)) - 23;
  return { value: wholeNumber(file, at, at + length, 255 >> length), end: at + length };
}

/** Each element in turn. A recorder leaves out a parent's size, so that is never used.
 * @param {DataView} file */
function* elementsOf(file) {
  for (let at = 0; at + 12 < file.byteLength;) {
    const name = sizedNumber(file, at), size = sizedNumber(file, name.end);
    const id = wholeNumber(file, at, name.end);
    at = PARENTS.includes(id) ? size.end : size.end + size.value;
    if (at <= file.byteLength) yield { id, at: size.end, end: at };
  }
}

/** It throws if the file is damaged. @param {DataView} file @returns {import("./contents.js").Contents} */
export function readWebm(file) {
  /** @type {Map<number, {at: number, end: number}>[]} */
  const tracks = [];
  const blocks = [];
  let tick = 1e-3, clusterTime = 0;
  for (const { id, at, end } of elementsOf(file)) {
    if (id === ID.tick) tick = wholeNumber(file, at, end) / 1e9;
    else if (id === ID.track) tracks.push(new Map());
    else if (id === ID.clusterTime) clusterTime = wholeNumber(file, at, end);
    else if (id === ID.reference) blocks[blocks.length - 1].isKey = false;
    else if (id === ID.simpleBlock || id === ID.block) {
      const { value: track, end: next } = sizedNumber(file, at);
      const isKey = id === ID.block || file.getUint8(next + 2) >= 128;
      blocks.push({
        track,
        at: next + 3,
        size: end - next - 3,
        time: (clusterTime + file.getInt16(next)) * tick,
        isKey,
      });
    } else tracks.at(-1)?.set(id, { at, end });
  }
  const [video] = tracks.filter((track) => track.has(ID.width));
  const field = (/** @type {number} */ id) => video.get(id) ?? { at: 0, end: 0 };
  const value = (/** @type {number} */ id) => wholeNumber(file, field(id).at, field(id).end);
  const codec = lettersAt(file, field(ID.codec).at, field(ID.codec).end);
  const samples = blocks.filter(({ track }) => track === value(ID.number));
  refuseIfTooLong(samples.length);
  return {
    format: WEBM_FORMATS[codec] ?? codec,
    setup: new Uint8Array(file.buffer.slice(field(ID.setup).at, field(ID.setup).end)),
    width: value(ID.height) * value(ID.shownWidth) / (value(ID.shownHeight) || Infinity) || value(ID.width),
    height: value(ID.height),
    turn: [1, 0, 0, 1],
    samples,
  };
}
