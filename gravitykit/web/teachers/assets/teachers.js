// @ts-check
// The page for teachers: from the passphrase and a drop, through the sandbox, to locking up again.

import { pageId, warn } from "../assets/site.js";
import { answersFor, hasAnswers } from "./answers.js";
import { addToArcade } from "./arcade.js";
import { showClassFile, takeClassFiles } from "./class-file.js";
import { shelf } from "./database.js";
import { copyOut, flush, hasUncopied, refresh, seen, setUpDesk } from "./desk.js";
import { judge, letIn, lockers, onSubmit } from "./door.js";
import { onFiles } from "./dropping.js";
import { $, agrees, complain, isLocking, make, say } from "./elements.js";
import { destinationsOf, sheetsOf } from "./filing.js";
import { grade, handOver, makeHandout } from "./grading.js";
import { beTheOnlyTab, blankWhenLeft, IDLE_MINUTES, whenIdle } from "./leaving.js";
import { Notes } from "./notes.js";
import * as office from "./office.js";
import { prepare } from "./sandbox.js";
import { allDone, enqueue, stop } from "./tasks.js";
import { followOpenClass, setUpTerm, showTerm } from "./term.js";
import { adoptUnlocked } from "./unlocked.js";

const { ask } = office;
const TO_BEGIN_DOWNLOAD = 1000; // ms; a reload any sooner could cancel it
const MOST_SITES = 4; // whose passphrases are remembered; each takes a moment to try
const WHY_LOCKED = "gravitykit why locked";

/** @param {string} text */
const paragraph = (text) => [make("p", {}, text)];

/** Do a job between two looks at the class.
 * @param {string} doing @param {(signal: AbortSignal) => Promise<unknown>} work */
function task(doing, work) {
  enqueue(doing, (signal) => flush().then(() => work(signal)), refresh, showPage);
}

/** @param {string} page "grading", "term" or "class-file" */
function turnTo(page) {
  document.body.dataset.page = page;
  for (const button of $("pages").children) button.ariaPressed = button.value === page;
}

async function showPage() {
  if (document.body.dataset.page === "term") await showTerm();
  if (document.body.dataset.page === "class-file") await showClassFile();
}

/** Open each class whose results the term does not have yet, such as one that an earlier version kept.
 * @param {AbortSignal} signal */
async function gatherTerm(signal) {
  followOpenClass();
  const [numbers, open] = [await ask("unrecorded"), seen.isKept ? seen.number : "new"];
  for (const number of numbers) {
    if (!signal.aborted) await openClass(number, signal).then(refresh).catch(complain);
  }
  if (numbers.length) await ask("open_class", [open]);
}

/** @param {Promise<office.Dropped[]>} arriving */
function takeDrop(arriving) {
  arriving.catch(() => {}); // It is reported in its turn.
  if (isLocking()) return;
  task("Reading…", async (signal) => {
    const others = await takeClassFiles(await arriving);
    if (!others.length) return;
    turnTo("grading");
    const files = await addToArcade(others);
    if (!files.length) return;
    const sheets = await sheetsOf(await ask("workbooks", [], files));
    if (!sheets) return ask("empty_tray");
    if (sheets.length) await ask("choose_sheets", [sheets]);
    const destinations = await destinationsOf(await ask("plan"));
    if (!destinations) return ask("empty_tray");
    /** @type {string[]} */
    const numbers = await ask("take", [destinations]);
    for (const number of numbers) {
      await ask("open_class", [number]);
      await grade(signal);
      if (number !== numbers.at(-1)) await refresh(); // which writes its reports
    }
  });
}

/** @param {object} choices */
function choose(choices) {
  task("Reading…", (signal) => ask("choose", [choices]).then(() => grade(signal)));
}

/** Give the office the course's answers, if this is the site's passphrase.
 * @param {string} passphrase */
async function openAnswers(passphrase) {
  const answers = await answersFor(passphrase);
  if (!answers) return false;
  await ask("answers", [answers]);
  notes.sitePassphrases = [...new Set([passphrase, ...notes.sitePassphrases])].slice(0, MOST_SITES);
  await notes.save();
  return true;
}

/** @param {string} address @param {office.Dropped[]} files */
async function adopt(address, files) {
  const text = `An earlier version of this page, at ${address}, left classes in this browser, where anyone ` +
    "can read them. If you take them, they will open only with your passphrase.";
  const heading = "Are these your classes?";
  if (!(await agrees(heading, paragraph(text), "They are mine: lock them", "They are someone else's"))) {
    return false;
  }
  // These marks now depend on a passphrase, so a copy of them is due.
  for (const number of await ask("adopt", [], files)) notes.uncopied[number] = 0;
  await notes.save();
  return office.isSaved;
}

/** Results go stale when the site is republished with a newer gravitykit, so there may be work to do.
 * @param {string | undefined} number @param {AbortSignal} signal */
async function openClass(number, signal) {
  await ask("open_class", [number]);
  await grade(signal, false);
}

/** @param {string} passphrase @param {AbortSignal} signal */
async function start(passphrase, signal) {
  await beTheOnlyTab(locker.id, () => {
    stop();
    lockUp("This tab was locked, because you opened your classes in another.");
  });
  await notes.load();
  addEventListener("beforeunload", (event) => {
    if (!isLocking() && hasUncopied()) event.preventDefault();
  });
  $("doing").textContent = "Starting Python… You can drop files already.";
  const damaged = await ask("unlock", [{ id: locker.id, key: locker.key, isKept: locker.isKept }]);
  if (damaged) {
    warn("damaged", "Some of what this browser kept is damaged. Drop your zip and grades.csv again.");
  }
  let isOpen = false;
  // `gravitykit site --serve` puts one in the link that it gives.
  for (
    const each of [decodeURIComponent(location.hash.slice(1)), ...notes.sitePassphrases, passphrase].filter(
      Boolean,
    )
  ) {
    isOpen ||= await openAnswers(each);
  }
  history.replaceState(null, "", location.pathname);
  $("site-lock").hidden = isOpen || !(await hasAnswers);
  if (await adoptUnlocked(adopt).catch(complain)) {
    say(
      ["An earlier version of this page is open in another tab. Close it, and reload this one."],
      "problem",
    );
  }
  await openClass(undefined, signal);
}

/** Hide everything at once. Then finish the job in hand, and reload, which forgets the key.
 * @param {string} why @param {() => Promise<unknown>} lastThing gives true if it downloaded a copy */
async function lockUp(why, lastThing = async () => {}) {
  if (isLocking()) return;
  document.body.dataset.state = "locking";
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  try {
    await allDone();
    await flush();
    if (await lastThing()) {
      why += " A copy of your marks was downloaded. Move it to where students cannot open it.";
      await new Promise((resolve) => setTimeout(resolve, TO_BEGIN_DOWNLOAD));
    }
    sessionStorage.setItem(WHY_LOCKED, why);
  } finally {
    location.reload();
  }
}

async function undo() {
  const text = `${seen.lastDrop} will be taken out again. Your marks for all other work stay.`;
  if (!(await agrees("Undo the last drop?", paragraph(text), "Undo it"))) return;
  task("Undoing…", async (signal) => {
    await copyOut();
    await ask("undo");
    await grade(signal);
  });
}

async function forgetClass() {
  const { label } = seen.classes.find((/** @type {any} */ { number }) => number === seen.number);
  const text = `The work and marks of “${label}” will be removed from this browser. Your other classes stay.`;
  if (!(await agrees("Forget this class?", paragraph(text), "Forget it"))) return;
  task("Forgetting…", (signal) => copyOut().then(() => ask("forget_class")).then(() => grade(signal, false)));
}

async function forgetEverything() {
  const text = "All of your classes, your own hacks and your passphrase will be removed from this browser. " +
    "Other teachers' classes stay.";
  if (!(await agrees("Forget everything of yours?", paragraph(text), "Forget it all"))) return;
  stop();
  lockUp("Nothing of yours is left in this browser.", async () => {
    const isCopied = await copyOut();
    await lockers.remove(locker, shelf(locker.id));
    await notes.remove();
    return isCopied;
  });
}

blankWhenLeft();
// If it fails again when it is needed, the teacher is told.
pageId.then(() => prepare(undefined)).catch(() => {});
try {
  $("why-locked").textContent = sessionStorage.getItem(WHY_LOCKED);
  sessionStorage.removeItem(WHY_LOCKED);
} catch {
  // This browser keeps nothing.
}
// Until the page is unlocked, the browser would leave it to show a dropped file.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => $("unlocked").hidden && event.preventDefault());
}

const { locker, passphrase } = await letIn();
const notes = new Notes(locker, () => localStorage);
$("lock").hidden = true;
$("unlocked").hidden = $("tools").hidden = false;
$("choose").focus();
setUpDesk(notes);
setUpTerm((number) => {
  turnTo("grading");
  task("Opening…", (signal) => openClass(number, signal));
}, task);
task(
  "Opening your classes. If they are open in another tab, that one is being locked…",
  (signal) => start(passphrase, signal),
);
whenIdle(() => lockUp(`The page locked itself, after ${IDLE_MINUTES} minutes without you.`));
onFiles(takeDrop);

for (const button of $("pages").children) {
  button.onclick = () => {
    turnTo(button.value);
    if (button.value !== "grading") task("Reading…", button.value === "term" ? gatherTerm : async () => {});
  };
}
$("hack").onchange = () => {
  const hack = $("hack").value;
  task("Reading…", () => copyOut()); // Each hack has marks of its own.
  choose({ hack });
};
$("column").onchange = () => choose({ column: $("column").value });
$("class-name").onchange = () => choose({ name: $("class-name").value.trim() });
$("seconds").onchange = () =>
  $("seconds").reportValidity() && choose({ seconds: $("seconds").valueAsNumber });
$("classes").onchange = () => {
  const number = $("classes").value;
  task("Opening…", (signal) => openClass(number, signal));
};
$("carry-on").onclick = () => task("Reading…", grade);
$("stop").onclick = $("stop-and-lock").onclick = stop;
$("template").onclick = () => task("Making it…", async () => handOver(await ask("template")));
$("lesson-template").onclick = () => task("Making it…", async () => handOver(await ask("lesson_template")));
$("handout").onclick = () => {
  const name = $("handout-hack").value;
  task("Trying the hack…", (signal) => makeHandout(name, signal));
};
$("undo").onclick = undo;
$("forget").onclick = forgetClass;
$("forget-all").onclick = forgetEverything;
$("lock-up").onclick = () => lockUp("Your classes are locked.", copyOut);
onSubmit($("site-lock"), async () => {
  if (!(await openAnswers($("site-passphrase").value))) {
    throw new Error("That is not this site's passphrase.");
  }
  $("site-lock").hidden = true;
  task("Reading…", (signal) => openClass(undefined, signal));
});
onSubmit($("change"), async () => {
  if ((await lockers.open($("old-passphrase").value))?.id !== locker.id) {
    throw new Error("That is not your present passphrase.");
  }
  await judge($("new-passphrase").value, $("new-passphrase-again").value);
  await lockers.setPassphrase(locker, $("new-passphrase").value);
  say(["Your passphrase was changed."]);
  $("said").scrollIntoView({ block: "nearest" });
});
