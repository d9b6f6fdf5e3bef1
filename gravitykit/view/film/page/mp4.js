// @ts-check
// The list of pictures in an MP4 or QuickTime file (ISO/IEC 14496-12), which is a tree of boxes.

import { lettersAt, refuseIfTooLong } from "./contents.js";

/** @typedef {{type: string, start: number, at: number, end: number}} Box `at` is past its heading. */

/** @type {Record<string, string>} */
const MP4_FORMATS = { avc1: "avc", avc3: "avc", hvc1: "hevc", hev1: "hevc", vp09: "vp9", av01: "av1" };
const NOT_KEY = 0x10000; // among a sample's flags

/** @param {DataView} file */
export const isMp4 = (file) => ["ftyp", "moov", "mdat", "wide", "free"].includes(lettersAt(file, 4, 8));

/** @param {DataView} file @param {{at: number, end: number}} parent @returns {Box[]} */
function boxesIn(file, { at, end }) {
  const boxes = [];
  while (at + 8 <= end) {
    const stated = file.getUint32(at), heading = stated === 1 ? 16 : 8;
    const size = stated === 1 ? Number(file.getBigUint64(at + 8)) : stated || end - at;
    if (size < heading) break;
    boxes.push({ type: lettersAt(file, at + 4, at + 8), start: at, at: at + heading, end: at + size });
    at += size;
  }
  return boxes;
}

/** Every box at a path such as "mdia/minf".
 * @param {DataView} file @param {{at: number, end: number}} parent @param {string} path @returns {Box[]} */
function boxesAt(file, parent, path) {
  const [type, ...rest] = path.split("/");
  const found = boxesIn(file, parent).filter((box) => box.type === type);
  return rest.length ? found.flatMap((box) => boxesAt(file, box, rest.join("/"))) : found;
}

/** It throws if the file is damaged. @param {DataView} file @returns {import("./contents.js").Contents} */
export function readMp4(file) {
  const whole = { at: 0, end: file.byteLength };
  const isVideo = (/** @type {Box} */ { at }) => lettersAt(file, at + 8, at + 12) === "vide";
  const [track] = boxesAt(file, whole, "moov/trak").filter((it) =>
    boxesAt(file, it, "mdia/hdlr").some(isVideo)
  );
  const [heading] = boxesAt(file, track, "tkhd"), [clock] = boxesAt(file, track, "mdia/mdhd");
  const [tables] = boxesAt(file, track, "mdia/minf/stbl"), [descriptions] = boxesAt(file, tables, "stsd");
  const afterDates = (/** @type {Box} */ { at }) => file.getUint32(at + (file.getUint8(at) ? 20 : 12));

  const [entry] = boxesIn(file, { at: descriptions.at + 8, end: descriptions.end });
  const extras = boxesIn(file, { at: entry.at + 78, end: entry.end });
  const setup = extras.find(({ type }) => type === "avcC" || type === "hvcC");
  const pixel = extras.find(({ type }) => type === "pasp");
  const stretch = pixel && file.getUint32(pixel.at) / file.getUint32(pixel.at + 4) || 1;

  const ticksASecond = afterDates(clock);
  const samples = [...listedSamples(file, tables), ...fragmentSamples(file, afterDates(heading))];
  return {
    format: MP4_FORMATS[entry.type] ?? entry.type,
    setup: setup && new Uint8Array(file.buffer.slice(setup.at, setup.end)),
    width: file.getUint16(entry.at + 24) * stretch,
    height: file.getUint16(entry.at + 26),
    turn: [44, 40, 32, 28].map((back) => Math.sign(file.getInt32(heading.end - back))),
    samples: samples.map((sample) => ({ ...sample, time: sample.time / ticksASecond })),
  };
}

/** The samples of an ordinary file, with times in ticks. @param {DataView} file @param {Box} tables */
function listedSamples(file, tables) {
  /** A table's rows of 32-bit numbers. @param {string} type @param {number} columns */
  function rows(type, columns) {
    const [box] = boxesAt(file, tables, type), count = box ? file.getUint32(box.at + 4) : 0;
    refuseIfTooLong(count);
    const cell = (/** @type {number} */ place) => file.getInt32(box.at + 8 + 4 * place);
    return Array.from(
      { length: count },
      (_, row) => [0, 1].map((n) => n < columns ? cell(row * columns + n) : 0),
    );
  }
  const [sizes] = boxesAt(file, tables, "stsz"), count = file.getUint32(sizes.at + 8);
  refuseIfTooLong(count);
  const repeated = (/** @type {string} */ type) =>
    rows(type, 2).flatMap(([times, value]) => Array(Math.min(times, count)).fill(value));
  const durations = repeated("stts"), delays = repeated("ctts"), runs = rows("stsc", 3);
  const keys = new Set(rows("stss", 1).map(([number]) => number - 1));
  const chunks = [...rows("stco", 1).map(([at]) => at), ...rows("co64", 2).map(([, low]) => low)];

  const samples = [];
  let clock = 0, run = 0;
  for (let [chunk, at] of chunks.entries()) {
    if (runs[run + 1]?.[0] === chunk + 1) run += 1;
    for (let left = runs[run][1]; left > 0 && samples.length < count; left--) {
      /** @type {number} */
      const index = samples.length;
      const size = file.getUint32(sizes.at + 4) || file.getUint32(sizes.at + 12 + 4 * index);
      samples.push({ at, size, time: clock + (delays[index] ?? 0), isKey: !keys.size || keys.has(index) });
      at += size;
      clock += durations[index];
    }
  }
  return samples;
}

/** The samples of a file that was written in fragments, as recorders do.
 * @param {DataView} file @param {number} trackNumber */
function fragmentSamples(file, trackNumber) {
  const whole = { at: 0, end: file.byteLength }, samples = [];
  const isOurs = (/** @type {Box} */ { at }) => file.getUint32(at + 4) === trackNumber;
  const usual = boxesAt(file, whole, "moov/mvex/trex").find(isOurs);
  if (!usual) return [];
  let clock = 0;
  for (const fragment of boxesAt(file, whole, "moof")) {
    for (const part of boxesAt(file, fragment, "traf")) {
      const [heading] = boxesAt(file, part, "tfhd"), [start] = boxesAt(file, part, "tfdt");
      if (!isOurs(heading)) continue;
      if (start) {
        clock = file.getUint8(start.at)
          ? Number(file.getBigUint64(start.at + 4))
          : file.getUint32(start.at + 4);
      }
      const given = optionalFields(file, heading);
      const [, base = fragment.start] = [given(0x1), given(0x1), given(0x2)];
      const [duration, size, flags] = [0x8, 0x10, 0x20].map((bit, n) =>
        given(bit) ?? file.getUint32(usual.at + 12 + 4 * n)
      );
      let at = base;
      for (const run of boxesAt(file, part, "trun")) {
        const field = optionalFields(file, run), count = file.getUint32(run.at + 4);
        refuseIfTooLong(samples.length + count);
        at = base + (field(0x1) ?? at - base);
        const firstFlags = field(0x4) ?? flags;
        for (let n = 0; n < count; n++) {
          const [lasts = duration, bytes = size, kind = n ? flags : firstFlags, delay = 0] = [
            0x100,
            0x200,
            0x400,
            0x800,
          ].map(field);
          samples.push({ at, size: bytes, time: clock + delay, isKey: !(kind & NOT_KEY) });
          at += bytes;
          clock += lasts;
        }
      }
    }
  }
  return samples;
}

/** A function that reads a box's next number, if the box's flags say that it has that one.
 * @param {DataView} file @param {Box} box */
function optionalFields(file, box) {
  let at = box.at + 4;
  return (/** @type {number} */ bit) => file.getUint32(box.at) & bit ? file.getInt32(at += 4) : undefined;
}
