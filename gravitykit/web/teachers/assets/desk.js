// @ts-check
// The open class as the teacher sees it, what they type into it, and their own copies of its marks.

import { $, complain, download, isLocking, make, offer, say } from "./elements.js";
import { isAttended } from "./leaving.js";
import { leftToMark, setUpMarking, showMarking } from "./marking.js";
import * as office from "./office.js";
import { setUpResults, showPage, showResults } from "./results.js";
import { isBusy } from "./tasks.js";
/** @import { Cells, Notes } from "./notes.js" */

const LESSONS = ["lessons", "Lesson work: who is stuck where"];
const TABS = ["results", "marking", "summary", "reteach"];
const PAUSE = 1500; // ms without typing, before the reports are written again
const LONGEST_UNCOPIED = 10 * 60_000; // ms of marking that a forgotten passphrase can cost

/** What office.py's `view` last said. @type {any} */
export let seen;
/** @type {Notes} */
let notes;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** @param {Notes} theirs */
export function setUpDesk(theirs) {
  notes = theirs;
  setUpMarking(cellsOf, type);
  setUpResults(cellsOf, type);
  for (const name of TABS) $(`tab-${name}`).onclick = () => turnTo(name).catch(complain);
}

/** @param {any} row @returns {Cells} */
const cellsOf = (row) => ({ ...row.typed, ...notes.typed[seen.number]?.[row.id] });

/** @param {any} row @param {Cells} cells */
function type(row, cells) {
  const wasLeft = leftToMark();
  notes.type(seen.number, row.id, cells);
  if (wasLeft && !leftToMark()) notes.uncopied[seen.number] = 0; // The last one: a copy is due now.
  showCounts();
  clearTimeout(timer);
  timer = setTimeout(() => isBusy() || isLocking() || flush().then(copyWhatIsDue).catch(complain), PAUSE);
}

/** Hand over what was typed, and learn all that the page shows. */
async function look() {
  const sent = { ...notes.typed };
  seen = await office.ask("view", [sent]);
  say(seen.said);
  if (!office.isSaved) return; // The notes are then all that a reload would have.
  if (seen.report) notes.delivered(seen.number, sent[seen.number] ?? {});
  notes.keepOnly(seen.classes.map((/** @type {any} */ each) => each.number));
  await notes.save();
}

/** Bring the reports up to date with every mark typed so far. */
export async function flush() {
  if (!seen?.report || !notes.typed[seen.number]) return;
  await look();
  showReport(false);
}

/** Show the open class afresh. */
export async function refresh() {
  await look();
  showChoices();
  showReport(true);
  await copyWhatIsDue();
  if (seen.report) await turnTo(seen.report.rows ? "results" : "summary");
}

const copyWhatIsDue = () =>
  copyOut((number, since) => number !== seen.number || Date.now() - since > LONGEST_UNCOPIED);

export const hasUncopied = () => Object.keys(notes.uncopied).length > 0;

/** Download grades.csv for each class with new typing. It is what outlasts a forgotten passphrase
 * or a wiped browser. Anyone can read it, so it waits for the teacher to be there to move it.
 * Gives whether there was any.
 * @param {(number: string, since: number) => boolean} isDue */
export async function copyOut(isDue = () => true) {
  let isAny = false;
  for (const { number, copy } of seen?.classes ?? []) {
    if (!(isAttended() && number in notes.uncopied && isDue(number, notes.uncopied[number]))) continue;
    await handOut("grades.csv", number, copy);
    say([`A copy of your marks was downloaded, as ${copy}. Keep it where students cannot open it.`]);
    isAny = true;
  }
  return isAny;
}

/** Download one of a class's reports.
 * @param {string} name @param {string} number */
async function handOut(name, number, savedAs = name) {
  const before = notes.typed[number];
  await flush();
  const isWhole = notes.typed[number] === (office.isSaved ? undefined : before);
  if (name === "grades.csv" && isWhole) delete notes.uncopied[number];
  download(savedAs, await office.report(name, number));
  await notes.save();
  showCounts();
}

function showChoices() {
  const { about, report } = seen;
  const classes = seen.classes.map((/** @type {any} */ { number, label }) => [number, label]);
  $("arrivals").replaceChildren();
  document.body.classList.toggle("has-work", seen.isKept);
  offer($("classes"), [...classes, ["new", "Another class…"]], seen.isKept ? seen.number : "new");
  $("classes").parentElement.hidden = !classes.length;
  $("class-name").value = about.name;
  $("undo").hidden = !seen.lastDrop;
  $("undo").title = seen.lastDrop;
  offer($("hack"), [...(about.hack ? [] : [["", "Choose…"]]), ...seen.hacks, LESSONS], about.hack);
  offer($("handout-hack"), seen.hacks, $("handout-hack").value);
  $("which-hack").hidden = !seen.needsHack;
  $("answers-needed").hidden = !seen.lacks;
  $("lacking").textContent = $("lacking-file").textContent = seen.lacks;
  $("gradebook").textContent = seen.gradebook || "none yet";
  const columns = (report?.columns ?? []).map((/** @type {string} */ title) => [title, title]);
  offer($("column"), [["", "Choose…"], ...columns]);
  $("column").parentElement.hidden = !columns.length;
  $("seconds").value = about.seconds;
  $("carry-on").hidden = !seen.waiting;
  $("carry-on").textContent = `Grade the ${seen.waiting} that ${seen.waiting > 1 ? "are" : "is"} left`;
}

/** @param {boolean} isFresh false leaves the teacher's place, and what they are typing, alone */
function showReport(isFresh) {
  const { report } = seen;
  $("class").hidden = !report;
  if (!report) return;
  /** @param {string} name */
  const button = (name) =>
    make(
      "button",
      { className: "main", onclick: () => handOut(name, seen.number).catch(complain) },
      `↓ ${name}`,
    );
  if ($("downloads").dataset.files !== String(report.files)) {
    $("downloads").replaceChildren(...report.files.map(button));
  }
  $("downloads").dataset.files = report.files;
  $("steps").replaceChildren(
    ...(report.steps ?? []).map((/** @type {string} */ step) => make("li", {}, step)),
  );
  $("handing-back").hidden = !report.steps?.length;
  $("tabs").hidden = !report.rows;
  if (report.rows) {
    showResults(report);
    showMarking(report, isFresh);
    $("tab-marking").hidden = !report.rows.some((/** @type {any} */ row) => row.hasAnswer);
  }
  showCounts();
}

function showCounts() {
  const left = seen.report?.rows ? leftToMark() : 0;
  $("tab-marking").textContent = left ? `Mark written answers (${left} left)` : "Written answers ✓";
  $("unmarked").textContent = left
    ? `Still to mark: ${left}. Their totals so far have no written mark, or the one for their earlier work.`
    : "";
  $("uncopied").hidden = !(seen.number in notes.uncopied);
}

/** @param {string} tab */
async function turnTo(tab) {
  for (const each of TABS) {
    $(each).hidden = each !== tab;
    $(`tab-${each}`).ariaPressed = each === tab;
  }
  if (tab === "marking") {
    showMarking(seen.report, true);
    return $("class").scrollIntoView();
  }
  await flush();
  if (tab !== "results") await showPage($(`${tab}-page`), seen.report.pages[tab]);
}
