// @ts-check
// The written answers, one at a time, with a key for each mark.

import { $, make, typeset } from "./elements.js";
/** @import { Cells } from "./notes.js" */
/** @import { Row } from "./results.js" */

const COMMENT_KEYS = [..."qwerty"];

/** As views.py's `hack_view` gives it.
 * @type {{outOf: number, writtenOutOf: number, questions: Record<string, {html: string}>[]}} */
let hack;
/** All that have an answer. @type {Row[]} */
let rows = [];
/** Of the one that is showing; undefined once the last has been marked. @type {string | undefined} */
let id;
/** @type {(row: Row) => Cells} */
let cellsOf;
/** @type {(row: Row, cells: Cells) => void} */
let type;

/** @param {typeof cellsOf} cells reads what is typed in a row @param {typeof type} typeIn adds to that */
export function setUpMarking(cells, typeIn) {
  [cellsOf, type] = [cells, typeIn];
  $("previous").onclick = () => move(-1);
  $("next").onclick = () => move(1);
  $("anonymous").onchange = () => turnTo(inOrder().find(isToMark)?.id);
  $("comment").oninput = () => type(current(), { comment: $("comment").value });
  $("written").oninput = () => isMark($("written").value) && mark($("written").value);
  $("written").onchange = showMark;
  addEventListener("keydown", press);
}

const current = () => /** @type {Row} */ (rows.find((row) => row.id === id));
/** @param {string} text */
const asNumber = (text) => (text.trim() ? Number(text.replace(",", ".")) : NaN);

/** @param {string} text */
function isMark(text) {
  const isRight = !text.trim() || (asNumber(text) >= 0 && asNumber(text) <= hack.writtenOutOf);
  $("written").setCustomValidity(isRight ? "" : `Type a number from 0 to ${hack.writtenOutOf}.`);
  return $("written").reportValidity();
}

/** @param {Row} row */
function isToMark(row) {
  const { written, override, status } = cellsOf(row);
  return !(written || override) || (row.isResubmitted && status !== "ok" && written === row.typed.written);
}

export const leftToMark = () => rows.filter(isToMark).length;

/** With names hidden, the alphabet would give them away, so they go by their pages' codes. */
function inOrder() {
  const code = (/** @type {Row} */ row) => row.page.slice(-13);
  return $("anonymous").checked ? rows.toSorted((a, b) => code(a).localeCompare(code(b))) : rows;
}

/** Take the latest rows. What the teacher is looking at stays, unless `isFresh`.
 * @param {{hack: typeof hack, rows: Row[]}} report @param {boolean} isFresh */
export function showMarking(report, isFresh) {
  hack = report.hack;
  rows = report.rows.filter((row) => row.hasAnswer && row.counts);
  if (isFresh || (id !== undefined && !current())) turnTo(inOrder().find(isToMark)?.id);
}

/** @param {string | undefined} next */
function turnTo(next) {
  id = next;
  const row = current();
  $("one-answer").hidden = !row;
  $("all-marked").hidden = Boolean(row);
  const place = inOrder().indexOf(row) + 1;
  $("place").textContent = row ? `${place} of ${rows.length}` : "";
  $("who").textContent = !row ? "" : $("anonymous").checked ? "Name hidden" : row.name;
  if (!row) return;
  $("again").hidden = !row.isResubmitted;
  $("answers").replaceChildren(
    ...hack.questions.flatMap((question, n) => [
      typeset(question.prompt, "small prompt"),
      typeset(row.answers[n].html ? row.answers[n] : { html: "<i>No answer</i>" }, "answer"),
    ]),
  );
  $("model").replaceChildren(...hack.questions.map((question) => typeset(question.model, "model")));
  $("code").textContent = row.code;
  $("tests").textContent = [`Tests: ${row.score ?? "–"} of ${hack.outOf}`, ...row.mistakes].join(" · ");
  $("comment").value = cellsOf(row).comment;
  showMark();
  showComments();
}

function showMark() {
  const { written } = cellsOf(current());
  const marks = Array.from({ length: Math.min(Math.floor(hack.writtenOutOf), 9) + 1 }, (_, n) => `${n}`);
  const button = (/** @type {string} */ text) =>
    make(
      "button",
      { onclick: () => markAndGo(text), ariaPressed: `${asNumber(written) === Number(text)}` },
      text,
    );
  $("marks").replaceChildren(...marks.map(button));
  $("written").value = written;
  $("written").setCustomValidity("");
}

/** The commonest comments. Each keeps its key for as long as it is among them. @type {string[]} */
let offered = [];

function showComments() {
  const comments = rows.map((row) => cellsOf(row).comment.trim()).filter(Boolean);
  const count = (/** @type {string} */ text) => comments.filter((each) => each === text).length;
  const commonest = [...new Set(comments)].sort((a, b) => count(b) - count(a));
  const first = commonest.slice(0, COMMENT_KEYS.length);
  offered = [...new Set([...offered.filter((text) => first.includes(text)), ...commonest])];
  const key = (
    /** @type {number} */ n,
  ) => (COMMENT_KEYS[n] ? [make("kbd", {}, COMMENT_KEYS[n].toUpperCase())] : []);
  $("comments").replaceChildren(
    ...offered.map((text, n) => make("button", { onclick: () => addComment(text) }, ...key(n), text)),
  );
}

/** @param {string} text */
function addComment(text) {
  if (!$("comment").value.includes(text)) $("comment").value = `${$("comment").value} ${text}`.trim();
  type(current(), { comment: $("comment").value });
}

/** @param {string} written */
function mark(written) {
  // Giving a resubmission the same mark again says that it has been looked at.
  const row = current();
  type(row, { written: written.trim(), ...(row.status === "resubmitted" && { status: "ok" }) });
}

/** @param {string} written */
function markAndGo(written) {
  mark(written);
  goOn();
}

/** To the next answer that has no mark, round to the first if need be. */
function goOn() {
  const [order, place] = [inOrder(), inOrder().indexOf(current())];
  const following = [...order.slice(place + 1), ...order.slice(0, place + 1)];
  turnTo(following.find(isToMark)?.id);
}

/** @param {number} step */
function move(step) {
  const order = inOrder();
  const place = current() ? order.indexOf(current()) : step > 0 ? -1 : 0;
  turnTo(order.at((place + step) % order.length)?.id);
}

/** @param {KeyboardEvent} event */
function press(event) {
  const [key, target] = [event.key, /** @type {HTMLInputElement} */ (event.target)];
  const isElsewhere = !$("marking").offsetParent || document.querySelector("dialog[open], #class[inert]");
  if (isElsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
  let act;
  if (target.matches("textarea, select, input:not([type=checkbox])")) {
    const isDone = (key === "Enter" && !event.shiftKey && !event.isComposing) || key === "Escape";
    if (isDone && target === $("comment")) act = () => target.blur();
    if (isDone && target === $("written") && isMark(target.value)) act = () => (target.blur(), goOn());
  } else if (key === "ArrowLeft" || key === "ArrowRight") {
    act = () => move(key === "ArrowLeft" ? -1 : 1);
  } else if (current() && !event.repeat) {
    // A key that is held down must not mark the whole class.
    const comment = offered[COMMENT_KEYS.indexOf(key.toLowerCase())];
    if (/^\d$/.test(key) && Number(key) <= hack.writtenOutOf) act = () => markAndGo(key);
    if (comment) act = () => addComment(comment);
    if (key.toLowerCase() === "c") act = () => $("comment").focus();
    if (key.toLowerCase() === "m") act = () => ($("written").focus(), $("written").select());
  }
  if (!act) return;
  event.preventDefault();
  act();
}
