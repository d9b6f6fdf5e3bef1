// @ts-check
// The course's solved hacks, which the site holds only under its passphrase, if at all.

import { pageId } from "../assets/site.js";
import { unlock } from "./sealing.js";

const locked = pageId
  .then(() => fetch("answers.locked"))
  .then((response) => (response.ok ? response.arrayBuffer() : new ArrayBuffer(0)))
  .then((buffer) => new Uint8Array(buffer), () => new Uint8Array());

export const hasAnswers = locked.then((bytes) => bytes.length > 0);

/** Each try is slow on purpose, so none is made twice.
 * @type {Map<string, ReturnType<typeof unlock>>} */
const tried = new Map();

/** Their zip, or undefined if this is not the site's passphrase.
 * @param {string} passphrase */
export function answersFor(passphrase) {
  if (!tried.has(passphrase)) tried.set(passphrase, locked.then((bytes) => unlock(bytes, passphrase)));
  return tried.get(passphrase);
}
