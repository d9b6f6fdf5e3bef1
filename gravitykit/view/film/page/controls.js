// @ts-check
// What the tracker says, and which of the controls in tracker.html can be used just now.

import { chosenMarks, scaleTools } from "./marking.js";
import { LONGEST_RECORDING } from "./recorder.js";

/** @typedef {import("./viewer.js").Viewer} Viewer */
/**
 * @typedef {object} Situation
 * @property {import("./marking.js").Marks} marks
 * @property {import("./marking.js").Tool} tool
 * @property {"" | "opening" | "following" | "stopping" | "strobe"} busy
 * @property {string} news
 * @property {{result: string, doubts: string[], note: string}} [facts] none, until Python has answered
 * @property {import("./recorder.js").Recorder} [recorder] while the camera is on
 * @property {boolean} isRecorded whether the film on show was recorded here
 * @property {boolean} hasMarkHere
 * @property {boolean} canMark
 * @property {boolean} canChoose
 * @property {boolean} canUndo
 */

export const TOOLS = /** @type {const} */ (["ends", "plumb", "corners", "ball"]);
export const FIELDS = /** @type {const} */ (["slowed", "length", "width", "camera"]);

const WAITING = { result: "", doubts: [], note: "Waiting for Python to work this out and save it…" };
const ASKING = {
  ends: [
    "Click one end of something whose length you know, as far from the camera as the ball is.",
    "Click its other end.",
  ],
  plumb: ["Click the top of something upright, such as a door's edge.", "Click its foot."],
  corners: [
    "Click a corner of an upright rectangle that the ball passes close to, such as a door.",
    "Click its next corner.",
  ],
};

/** @param {Viewer} viewer @param {Situation} situation */
function whatNext(viewer, { marks, tool, recorder, hasMarkHere }) {
  if (recorder?.isRecording) {
    return `Recording, for up to ${LONGEST_RECORDING} s. Drop the ball, and press Stop.`;
  }
  if (recorder) {
    return "Stand the camera still, with the whole fall and a known length in view. Then press Start.";
  }
  if (!marks.fingerprint) return "Choose a film, or record one. It stays on this computer.";
  if (!viewer.film) {
    return `${marks.ball.length ? "Your marks are here. " : ""}To see the film, choose ${marks.film} again.`;
  }
  if (tool !== "ball") return ASKING[tool][Math.min(1, marks[tool].length)];
  if (!marks.length || (marks.camera === "leaning" && !marks.width)) {
    return "Type the known length, in metres.";
  }
  if (!chosenMarks(marks).length) return "Go to the frame where the ball is let go, and click the ball.";
  return hasMarkHere
    ? "If the ring is not on the ball, click the ball."
    : "This frame has no mark. Click the ball to add one.";
}

/** @param {Viewer} viewer @param {Situation} situation */
export function showControls(viewer, situation) {
  const { marks, busy, news, facts, recorder, isRecorded, hasMarkHere, canMark, canChoose, canUndo } =
    situation;
  const { result, doubts, note } = facts ?? WAITING;
  const isFree = !busy && !recorder, canEdit = isFree && Boolean(marks.fingerprint);
  if (busy !== "opening") viewer.say(news || whatNext(viewer, situation));
  const words = {
    ".result": result,
    ".doubts": doubts.join(" "),
    ".note": note,
    ".range": marks.fingerprint && `${marks.first + 1} to ${marks.last + 1}`,
    ".length-unit": marks.camera === "leaning" ? "m tall" : "m",
    "[data-do=record]": recorder?.isRecording ? "Stop" : recorder ? "Start" : "Record",
    "[data-do=follow]": busy === "following" ? "Stop" : "Follow on",
  };
  for (const [selector, text] of Object.entries(words)) {
    if (viewer.part(selector).textContent !== text) viewer.part(selector).textContent = text;
  }
  const shown = {
    "[data-do=choose]": canChoose && !recorder,
    "[data-do=record]": canChoose,
    "[data-do=cancel]": recorder,
    "[data-do=keep]": !recorder && isRecorded,
    ".width": marks.camera === "leaning",
  };
  for (const [selector, isShown] of Object.entries(shown)) viewer.part(selector).hidden = !isShown;
  const usable = {
    ...Object.fromEntries(["play", "back", "on", "first", "last"].map((name) => [name, canEdit])),
    choose: isFree,
    record: !busy,
    follow: busy === "following" || (canMark && hasMarkHere),
    remove: canEdit && hasMarkHere,
    undo: canEdit && canUndo,
    again: canMark,
    strobe: canEdit && facts && chosenMarks(marks).length > 1,
  };
  for (const [name, can] of Object.entries(usable)) {
    viewer.part(`[data-do=${name}]`).setAttribute("aria-disabled", !can);
  }
  for (const tool of TOOLS) {
    const button = viewer.part(`[data-tool=${tool}]`);
    button.hidden = tool !== "ball" && !scaleTools(marks).includes(tool);
    button.setAttribute("aria-pressed", canMark && tool === situation.tool);
    button.setAttribute("aria-disabled", !canMark);
  }
  for (const name of FIELDS) {
    const field = viewer.part(`[name=${name}]`);
    if (field !== document.activeElement) field.value = marks[name] || "";
    field.disabled = !canEdit;
    field.classList.toggle("wanted", canEdit && !marks[name] && situation.tool === "ball");
  }
  viewer.part(".frame").disabled = !canEdit;
  viewer.panel.classList.toggle("marking", canMark);
  viewer.panel.setAttribute("aria-busy", String(Boolean(busy)));
}
