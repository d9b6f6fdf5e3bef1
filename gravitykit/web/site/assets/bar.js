// @ts-check
// The student's end of the bar on every page: who is here, and whether their work is safe.

import { ask, byId, choice, make, named, paragraph, row } from "./dialogs.js";
import { askAboutCopy, explain, leave } from "./keeping.js";
import { copyWhenDue } from "./occasions.js";
import { warn } from "./site.js";
import { isVisiting } from "./students.js";
import { askAgain, askNewName } from "./welcome.js";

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
    notes = await store.notes().catch(() => notes); // After "Remove my work", there is no store to read.
    paint();
  }
  paint();

  changes.addEventListener("change", show);
  await copyWhenDue({
    store,
    changes,
    secure: attempt(() => copier.secure()),
    toFolder: attempt(() => copier.toFolder()),
    isAtRisk: () => status.dataset.state === "only-here" && isVisiting(student),
  });

  /** Say whether a document has changes that are not stored yet. @param {object} file @param {boolean} isUnsaved */
  return (file, isUnsaved) => {
    if (isUnsaved) editing.add(file);
    else editing.delete(file);
    return isUnsaved ? paint() : show();
  };
}
