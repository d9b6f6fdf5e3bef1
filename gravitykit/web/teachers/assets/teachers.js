// The page for teachers: from a drop, through the sandbox, to the downloads.

import { pageId } from "../assets/site.js";
import { onFiles } from "./dropping.js";
import { $, download, make, offer, say } from "./elements.js";
import { leftToMark, setUpMarking, showMarking } from "./marking.js";
import * as office from "./office.js";
import { setUpResults, showPage, showResults } from "./results.js";
import { examineAll, examineEach, prepare } from "./sandbox.js";

const { ask } = office;
const LESSONS = ["lessons", "Lesson work: who is stuck where"];
const PAUSE = 1500; // ms without typing, before the reports are written again

let seen; // what office.py last said
let tab = "results";
let stopper;
let timer;
let queue;
let waitingTasks = 0;

/** Do one thing at a time, in the order asked. `doing` is shown meanwhile. */
function task(doing, work) {
  if (!waitingTasks++) $("said").replaceChildren();
  document.body.dataset.state = "busy";
  $("class").inert = $("choices").inert = true; // Their rows may be about to change.
  queue = (async (before) => {
    await before;
    showProgress(doing);
    stopper = new AbortController();
    try {
      if (Object.keys(office.typed).length && seen) await office.view();
      await work(stopper.signal);
    } catch (error) {
      say([error.message], "problem");
    }
    showProgress("Writing the reports…");
    await refresh(true);
    if (--waitingTasks) return;
    $("progress").hidden = true;
    $("class").inert = $("choices").inert = false;
    document.body.dataset.state = "ready";
  })(queue);
}

function showProgress(text, done, count) {
  $("progress").hidden = false;
  $("doing").textContent = text;
  $("stop").hidden = !count;
  if (count) Object.assign($("bar-of-progress"), { max: count, value: done });
  else $("bar-of-progress").removeAttribute("value");
}

async function grade(signal) {
  const count = await ask("start");
  if (!count) return;
  showProgress("Getting the sandbox ready…", 0, count);
  const rehearsal = await ask("rehearsal");
  if (Object.keys(rehearsal).length) {
    const results = await examineEach(rehearsal, signal);
    if (signal.aborted) return;
    await ask("judge_rehearsal", [results]);
  }
  $("class").hidden = true;
  const keep = async (key, result) => {
    const { cells, waiting } = await ask("keep", [key, result]);
    $("arrivals").prepend(make("tr", {}, ...cells.map((text) => make("td", {}, text))));
    showProgress(`Graded ${count - waiting} of ${count}`, count - waiting, count);
  };
  await examineAll(() => ask("next_job"), keep, signal);
}

async function refresh(isFresh = false) {
  clearTimeout(timer);
  try {
    seen = await office.view();
    show(isFresh);
  } catch (error) {
    say([error.message], "problem");
  }
}

function show(isFresh) {
  const { about, report } = seen;
  const hacks = seen.hacks.map(([name, title]) => [name, `${title} (${name})`]);
  say([...seen.said, ...(report?.said ?? [])]);
  if (isFresh) {
    $("arrivals").replaceChildren();
    document.body.classList.toggle("has-work", Boolean(seen.work));
    const isListed = seen.classes.some(([number]) => number === seen.number);
    offer($("classes"), [...seen.classes, ["new", "Another class…"]], isListed ? seen.number : "new");
    $("classes").parentElement.hidden = !seen.classes.length;
    $("forget").textContent = seen.classes.length > 1 ? `Forget all ${seen.classes.length} classes` : "Forget this class";
    offer($("hack"), [...(about.hack ? [] : [["", "Choose…"]]), ...hacks, LESSONS], about.hack);
    offer($("handout-hack"), hacks, $("handout-hack").value);
    $("which-hack").hidden = Boolean(about.hack) || !seen.work;
    $("gradebook").textContent = about.gradebook || "none yet";
    offer($("column"), [["", "Choose…"], ...(report?.columns ?? []).map((title) => [title, title])]);
    $("column").parentElement.hidden = !report?.columns?.length;
    $("seconds").value = about.seconds;
    $("carry-on").hidden = !seen.waiting;
    $("carry-on").textContent = `Grade the ${seen.waiting} that ${seen.waiting > 1 ? "are" : "is"} left`;
  }
  $("class").hidden = !report;
  if (!report) return;
  const button = (name) =>
    make("button", { className: name.includes("-earlier-") ? "" : "main", onclick: () => hand(name) }, `↓ ${name}`);
  if ($("downloads").dataset.files !== String(report.files)) $("downloads").replaceChildren(...report.files.map(button));
  $("downloads").dataset.files = report.files;
  $("tabs").hidden = !report.rows;
  if (report.rows) {
    showResults(report);
    showMarking(report, isFresh);
    $("tab-marking").hidden = !report.rows.some((row) => row.hasAnswer);
    countMarking();
  }
  if (isFresh) turnTo(!report.rows ? "summary" : "results");
}

function countMarking() {
  $("tab-marking").textContent = leftToMark() ? `Mark written answers (${leftToMark()} left)` : "Written answers ✓";
}

async function turnTo(name) {
  tab = name;
  for (const each of ["results", "marking", "summary"]) {
    $(each).hidden = each !== tab;
    $(`tab-${each}`).ariaPressed = each === tab;
  }
  if (tab === "marking") {
    showMarking(seen.report, true);
    $("class").scrollIntoView();
  }
  if (tab !== "marking" && Object.keys(office.typed).length) await refresh();
  if (tab === "summary") await showPage($("summary"), seen.report.page);
}

/** Download a report, with every mark typed so far in it. */
async function hand(name) {
  try {
    if (Object.keys(office.typed).length) seen = await office.view();
    show(false);
    download(name, await office.report(name));
    const left = seen.report.rows ? leftToMark() : 0;
    $("unmarked").textContent = left ? `Still without a written mark: ${left}. Their totals so far are from the tests alone.` : "";
  } catch (error) {
    say([error.message], "problem");
  }
}

function handOver({ name, text, said }) {
  download(name, new Blob([text]));
  say(said);
  $("said").scrollIntoView({ block: "nearest" });
}

const cellsOf = (row) => ({ ...row.typed, ...office.typed[row.file] });

function type(row, cells) {
  office.type(row.file, cells);
  countMarking();
  clearTimeout(timer);
  timer = setTimeout(() => waitingTasks || refresh(), PAUSE);
}

function choose(choices) {
  task("Reading…", async (signal) => {
    await ask("choose", [choices]);
    await grade(signal);
  });
}

setUpMarking(cellsOf, type);
setUpResults(cellsOf, type);
onFiles((files) => {
  files.catch(() => {}); // It is reported in its turn.
  task("Reading…", async (signal) => {
    await ask("take", [], await files);
    await grade(signal);
  });
});
for (const name of ["results", "marking", "summary"]) $(`tab-${name}`).onclick = () => turnTo(name);
$("hack").onchange = () => choose({ hack: $("hack").value });
$("column").onchange = () => choose({ column: $("column").value });
$("seconds").onchange = () => $("seconds").reportValidity() && choose({ seconds: $("seconds").valueAsNumber });
$("classes").onchange = ({ target: { value } }) => task("Opening…", () => ask("open_class", [value]));
$("carry-on").onclick = () => task("Reading…", grade);
$("stop").onclick = () => stopper.abort();
$("template").onclick = () => task("Making it…", async () => handOver(await ask("template")));
$("handout").onclick = () => {
  const name = $("handout-hack").value;
  task("Trying the hack…", async (signal) => {
    handOver(await ask("handout", [name, await examineEach(await ask("proofs", [name]), signal)]));
  });
};
$("forget").onclick = async () => {
  const question = "Remove all students' work, your marks and your own hacks from this browser? Download grades.csv first if you need it.";
  if (!confirm(question)) return;
  await office.forget();
  location.reload();
};

/** Two tabs would each save their own copy of the marks over the other's. */
function beTheOnlyTab() {
  return new Promise((granted) => {
    const hold = () => (granted(), new Promise(() => {}));
    if (!navigator.locks) return granted();
    navigator.locks.request(office.FOLDER, { ifAvailable: true }, (lock) => {
      if (lock) return hold();
      showProgress("This page is open in another tab. Close that one, and this one will start.");
      $("forget").disabled = true;
      navigator.locks.request(office.FOLDER, () => location.reload());
    });
  });
}

task("Starting Python… You can drop files already.", async () => {
  await beTheOnlyTab();
  await pageId; // so that what is downloaded now is kept for next time
  prepare().catch(() => {}); // If it fails again when it is needed, the teacher is told.
  await ask("open_class");
});
