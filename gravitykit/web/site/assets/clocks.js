// @ts-check
// Which of two versions of a file grew out of the other? Dates cannot say: a school computer's may be wrong,
// and the later of two versions may have been begun from nothing. So each version counts the changes that each
// browser has made to it. This is known as a vector clock.

/** @typedef {Record<string, number>} Clock */

/** The clock after one more change. @param {Clock | undefined} clock @param {string} browser @returns {Clock} */
export const advanced = (clock, browser) => ({ ...clock, [browser]: (clock?.[browser] ?? 0) + 1 });

/** The clock of a version that has taken in both. @param {Clock} [one] @param {Clock} [other] @returns {Clock} */
export function joined(one = {}, other = {}) {
  const browsers = Object.keys({ ...one, ...other });
  return Object.fromEntries(browsers.map((each) => [each, Math.max(one[each] ?? 0, other[each] ?? 0)]));
}

/** @param {Clock} one @param {Clock} other */
const includes = (one, other) => Object.keys(other).every((each) => one[each] >= other[each]);

/** Did `one` grow out of `other`? A file with no clock is of unknown descent. @param {Clock} [one] @param {Clock} [other] */
export const descends = (one, other) =>
  Boolean(one && other && includes(one, other) && !includes(other, one));
