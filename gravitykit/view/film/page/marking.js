// @ts-check
// The marks on a film, and the changes that can be made to them. Each change gives new marks.

/** @typedef {import("./ball.js").Point} Point */
/** @typedef {import("./follower.js").Mark} Mark */
/** @typedef {"ends" | "plumb" | "corners" | "ball"} Tool what a click places */
/** @typedef {{tool: Tool, index: number}} Handle one point that can be moved */
/**
 * @typedef {object} Marks As in ../marks.py. Marks outside `first` and `last` are kept here, but not saved.
 * @property {string} film
 * @property {string} fingerprint
 * @property {number[]} size
 * @property {number} slowed
 * @property {number} first
 * @property {number} last
 * @property {string} camera
 * @property {number} length
 * @property {number} width
 * @property {Point[]} ends
 * @property {Point[]} plumb
 * @property {Point[]} corners
 * @property {Mark[]} ball
 */

export const POINTS_NEEDED = { ends: 2, plumb: 2, corners: 4, ball: Infinity };

/** @param {import("./film.js").Film} film @returns {Marks} */
export const blankMarks = ({ file, fingerprint, width, height, times }) => ({
  film: file.name,
  fingerprint,
  size: [width, height],
  slowed: 1,
  first: 0,
  last: times.length - 1,
  camera: "square",
  length: 0,
  width: 0,
  ends: [],
  plumb: [],
  corners: [],
  ball: [],
});

/** The ball's marks from the first frame to the last. @param {Marks} marks */
export const chosenMarks = ({ ball, first, last }) =>
  ball.filter(({ frame }) => frame >= first && frame <= last);

/** What must be marked besides the ball. @param {Marks} marks @returns {Tool[]} */
export const scaleTools = ({ camera }) =>
  camera === "leaning" ? ["corners"] : camera === "turned" ? ["ends", "plumb"] : ["ends"];

/** The first thing that is not yet marked. @param {Marks} marks @returns {Tool} */
export const nextTool = (marks) =>
  scaleTools(marks).find((tool) => marks[tool].length < POINTS_NEEDED[tool]) ?? "ball";

/** With this mark in place of any that its frame had. @param {Marks} marks @param {Mark} mark @returns {Marks} */
export function withMark(marks, mark) {
  const ball = [...withoutMark(marks, mark.frame).ball, mark].sort((a, b) => a.frame - b.frame);
  return { ...marks, ball, first: Math.min(marks.first, mark.frame), last: Math.max(marks.last, mark.frame) };
}

/** @param {Marks} marks @param {number} frame @returns {Marks} */
export const withoutMark = (marks, frame) => ({
  ...marks,
  ball: marks.ball.filter((mark) => mark.frame !== frame),
});

/** @param {Marks} marks @param {Handle} handle @param {Point} to @returns {Marks} */
export function withMoved(marks, { tool, index }, { x, y }) {
  if (tool === "ball") return withMark(marks, { ...marks.ball[index], x, y, byHand: true });
  return { ...marks, [tool]: marks[tool].with(index, { x, y }) };
}

/** The nearest point of the picture. @param {Marks} marks @param {Point} point */
export const inPicture = ({ size: [width, height] }, { x, y }) => ({
  x: Math.min(width, Math.max(0, x)),
  y: Math.min(height, Math.max(0, y)),
});
