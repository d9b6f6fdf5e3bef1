// The written answers, one at a time, with a key for each mark.

import { $, make, typeset } from "./elements.js";

const COMMENT_KEYS = [..."qwerty"];

let hack;
let rows = []; // all that have an answer
let id; // of the one that is showing; undefined once the last has been marked
let cellsOf; // a row's typed cells, as they now stand
let type;

/** `cells(row)` reads what is typed in a row, and `typeIn(row, cells)` adds to it. */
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

const current = () => rows.find((row) => row.id === id);
const asNumber = (text) => (text.trim() ? Number(text.replace(",", ".")) : NaN);

function isMark(text) {
  const isRight = !text.trim() || (asNumber(text) >= 0 && asNumber(text) <= hack.writtenOutOf);
  $("written").setCustomValidity(isRight ? "" : `Type a number from 0 to ${hack.writtenOutOf}.`);
  return $("written").reportValidity();
}

function isToMark(row) {
  const { written, override, status } = cellsOf(row);
  return !(written || override) || (row.isResubmitted && status !== "ok" && written === row.typed.written);
}

export const leftToMark = () => rows.filter(isToMark).length;

/** With names hidden, the alphabet would give them away, so they go by their pages' codes. */
function inOrder() {
  const code = (row) => row.page.slice(-13);
  return $("anonymous").checked ? rows.toSorted((a, b) => code(a).localeCompare(code(b))) : rows;
}

/** Take the latest rows. What the teacher is looking at stays, unless `isFresh`. */
export function showMarking(report, isFresh) {
  hack = report.hack;
  rows = report.rows.filter((row) => row.hasAnswer && row.counts);
  if (isFresh || (id !== undefined && !current())) turnTo(inOrder().find(isToMark)?.id);
}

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
  const each = (show) => hack.questions.flatMap(show);
  $("answers").replaceChildren(
    ...each((question, n) => [
      typeset(question.prompt, "small prompt"),
      typeset(row.answers[n].html ? row.answers[n] : { html: "<i>No answer</i>" }, "answer"),
    ]),
  );
  $("model").replaceChildren(...each((question) => typeset(question.model, "model")));
  $("code").textContent = row.code;
  $("tests").textContent = [`Tests: ${row.score ?? "–"} of ${hack.outOf}`, ...row.mistakes].join(" · ");
  $("comment").value = cellsOf(row).comment;
  showMark();
  showComments();
}

function showMark() {
  const { written } = cellsOf(current());
  const marks = Array.from({ length: Math.min(Math.floor(hack.writtenOutOf), 9) + 1 }, (_, n) => `${n}`);
  const button = (text) =>
    make("button", { onclick: () => markAndGo(text), ariaPressed: asNumber(written) === Number(text) }, text);
  $("marks").replaceChildren(...marks.map(button));
  $("written").value = written;
  $("written").setCustomValidity("");
}

/** The commonest comments. Each keeps its key for as long as it is among them. */
let offered = [];

function showComments() {
  const comments = rows.map((row) => cellsOf(row).comment.trim()).filter(Boolean);
  const count = (text) => comments.filter((each) => each === text).length;
  const commonest = [...new Set(comments)].sort((a, b) => count(b) - count(a));
  const first = commonest.slice(0, COMMENT_KEYS.length);
  offered = [...new Set([...offered.filter((text) => first.includes(text)), ...commonest])];
  const key = (n) => (COMMENT_KEYS[n] ? [make("kbd", {}, COMMENT_KEYS[n].toUpperCase())] : []);
  $("comments").replaceChildren(
    ...offered.map((text, n) => make("button", { onclick: () => addComment(text) }, ...key(n), text)),
  );
}

function addComment(text) {
  if (!$("comment").value.includes(text)) $("comment").value = `${$("comment").value} ${text}`.trim();
  type(current(), { comment: $("comment").value });
}

function mark(written) {
  // Giving a resubmission the same mark again says that it has been looked at.
  const row = current();
  type(row, { written: written.trim(), ...(row.status === "resubmitted" && { status: "ok" }) });
}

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

function move(step) {
  const order = inOrder();
  const place = current() ? order.indexOf(current()) : step > 0 ? -1 : 0;
  turnTo(order.at((place + step) % order.length)?.id);
}

function press(event) {
  const { key, target } = event;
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
