// @ts-check
// .gravitykit/work.json, which says whose a copy is and what is in it. A zip and a folder have the same one.
// docs/architecture.md gives the format.

import { bytesOf, fromBytes, hashOf } from "./files.js";

/** @typedef {import("./files.js").Bytes} Bytes */
/** @typedef {import("./merging.js").Version} Version */
/**
 * @typedef {object} Listed
 * @property {string} hash "" for a file that was deleted
 * @property {import("./clocks.js").Clock} clock
 * @property {string[]} ticks
 * @property {boolean} [onlyRun]
 * @property {string} [stamp] its size and date in a folder, which tell that it need not be read again
 */
/** @typedef {{name: string, times: Map<string, string>, history: Map<string, Listed>}} Listing */

export const LISTING = ".gravitykit/work.json";
const MOST_BYTES = 500e6;
const MOST_FILES = 5000;

/** A message that a student can act on. */
export class Refusal extends Error {}

/** @param {string} name of a zip or a folder @param {{size: number}[]} files */
export function refuseIfTooBig(name, files) {
  if (files.length > MOST_FILES || files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) {
    throw new Refusal(`${name} is too big: the limit is 500 MB and 5,000 files.`);
  }
}

/** The name of a student's zip or folder. @param {string} student */
export const copyName = (student) =>
  ["gravitykit-work", ...student.match(/[\p{L}\p{M}\p{N}']+/gu) ?? []].join("-");

/** Whatever is sound in a listing. Without one, files still come back, but are of unknown descent. @param {Bytes} [bytes] @returns {Listing} */
export function readListing(bytes) {
  let found;
  try {
    found = JSON.parse(new TextDecoder().decode(bytes));
  } catch { /* It is missing or damaged. */ }
  /** @param {[string, any]} pair */
  const isSound = ([, listed]) =>
    typeof listed?.hash === "string" && Array.isArray(listed.ticks) && listed.clock &&
    Object.values(listed.clock).every(Number.isInteger);
  return {
    name: typeof found?.name === "string" ? found.name : "",
    times: new Map(Object.entries(found?.files ?? {}).filter(([, time]) => Date.parse(time))),
    history: new Map(Object.entries(found?.history ?? {}).filter(isSound)),
  };
}

/** @param {Listing} listing @param {string} [saved] */
export function listingBytes({ name, times, history }, saved) {
  const [files, known] = [times, history].map((each) => Object.fromEntries(each));
  return new TextEncoder().encode(
    JSON.stringify({ version: 1, name, saved, files, history: known }, null, 1),
  );
}

/** Add a stored file to a listing, and give its bytes. @param {Listing} listing @param {Required<Version>} version */
export function list(listing, { file, clock, ticks }) {
  const bytes = bytesOf(file);
  listing.times.set(file.path, file.last_modified);
  listing.history.set(file.path, { hash: hashOf(bytes), clock, ticks, onlyRun: file.onlyRun });
  return bytes;
}

/**
 * A file of a copy, with what its listing knows. One that was changed or damaged since has only its own date.
 * @param {Listing} listing @param {string} path @param {Bytes} bytes @param {Date} date
 * @returns {Version}
 */
export function versionOf({ times, history }, path, bytes, date) {
  const listed = history.get(path);
  if (listed && listed.hash !== hashOf(bytes)) {
    return { file: fromBytes(path, bytes, date.toISOString()), ticks: [] };
  }
  const file = fromBytes(path, bytes, new Date(times.get(path) ?? date).toISOString());
  return { file: { ...file, onlyRun: listed?.onlyRun }, clock: listed?.clock, ticks: listed?.ticks ?? [] };
}

/** Names are the same whatever their capitals and spaces. @param {string} one @param {string} other */
export function isSameName(one, other) {
  const [first, second] = [one, other].map((name) =>
    name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase()
  );
  return first === second;
}
