// @ts-check
// The student's end of the bar on every page: who is here, and whether their work is safe. It also decides when
// a copy is made.

import { countFinished } from "./cards.js";
import { ask, byId, choice, make, named, paragraph, row } from "./dialogs.js";
import { askAboutCopy, explain, leave } from "./keeping.js";
import { warn } from "./site.js";
import { isVisiting } from "./students.js";
import { askAgain, askNewName } from "./welcome.js";

const FOLDER_DELAY = 2000; // ms from a change to its copying
const ZIP_PAUSE = 5 * 60_000; // ms of stillness that count as leaving, and between zips for a hidden tab

/**
 * `changes` tells of what is stored. Gives a function for documents to say that they have more.
 * @param {{copier: import("./copier.js").Copier, student: import("./students.js").Student, changes: EventTarget}} visit
 */
export async function showBar({ copier, student, changes }) {
  const { store } = copier;
  /** @param {() => Promise<unknown>} job */
  const attempt = (job) => () => job().catch((error) => warn("storage", explain(error))).then(show);
  const status = make("button", { id: "copy-status", onclick: attempt(() => askAboutCopy(copier)) });
  const name = make("button", { id: "student", translate: false, onclick: attempt(askAboutStudent) });
  const leaving = make(
    "button",
    { id: "leave", onclick: attempt(() => leave(copier, student)) },
    "Leave this computer",
  );
  byId("bar").append(status, name, leaving);

  async function askAboutStudent() {
    const choices = row(
      choice("other", "I am someone else", true),
      choice("rename", "Correct my name"),
      choice("cancel", "Close"),
    );
    const answer = await ask(
      "student-choices",
      "Who is here?",
      paragraph("This is the work of ", named(student.name), "."),
      choices,
    );
    if (answer === "other") await askAgain(student);
    const newName = answer === "rename" && await askNewName(student);
    if (!newName) return;
    await store.note({ name: newName });
    await copier.toFolder();
  }

  /** The documents on this page whose changes are not stored yet. */
  const editing = new Set();
  let notes = await store.notes();
  function paint() {
    const { state, words } = copier.status(notes, editing.size > 0);
    if (status.dataset.words !== words) status.textContent = words; // Only then, or a translation would flicker.
    Object.assign(status.dataset, { state, words });
    name.textContent = student.name = store.name = notes.name;
  }
  async function show() {
    notes = await store.notes();
    paint();
  }
  paint();

  const [secure, toFolder] = [attempt(() => copier.secure()), attempt(() => copier.toFolder())];
  const course = JSON.parse(byId("course").textContent ?? "");
  const page = document.body.dataset.notebook ?? "front";
  let finished = countFinished(course, notes.entries);
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let soon;
  /** @type {typeof soon} */
  let still;
  changes.addEventListener("change", async (event) => {
    const { paths, isHere } = /** @type {CustomEvent} */ (event).detail;
    await show();
    if (!isHere || !paths.length) return;
    const before = finished;
    finished = countFinished(course, notes.entries);
    soon ??= setTimeout(() => {
      soon = undefined;
      toFolder();
    }, FOLDER_DELAY);
    clearTimeout(still);
    still = setTimeout(secure, ZIP_PAUSE);
    if (finished > before && page === "notebooks") setTimeout(secure, FOLDER_DELAY);
  });

  let hiddenAt = -Infinity;
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden || Date.now() < hiddenAt + ZIP_PAUSE) return toFolder();
    if (status.dataset.state === "only-here") hiddenAt = Date.now();
    setTimeout(secure, editing.size ? 300 : 0); // The document is being saved at this moment.
  });

  // A page cannot make a zip while it closes. So the next page of the site does, and if there is to be none, the
  // browser asks "Leave site?", and the zip comes if they stay.
  let followedAt = -Infinity;
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a")?.origin === location.origin) followedAt = Date.now();
  }, true);
  addEventListener("beforeunload", (event) => {
    if (status.dataset.state !== "only-here" || Date.now() < followedAt + 1000 || !isVisiting(student)) {
      return;
    }
    event.preventDefault();
    setTimeout(secure, 1000);
  });
  const [navigation] =
    /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  (["front", "notebooks"].includes(page) && navigation?.type !== "reload" ? secure : toFolder)();

  /** Say whether a document has changes that are not stored yet. @param {object} file @param {boolean} isUnsaved */
  return (file, isUnsaved) => {
    if (isUnsaved) editing.add(file);
    else editing.delete(file);
    return isUnsaved ? paint() : show();
  };
}
