// @ts-check
// "Whose work is this?"

import { ask, choice, count, make, named, paragraph, row } from "./dialogs.js";
import { isSameName } from "./listing.js";
import { ROOT } from "./site.js";
import { addStudent, allStudents, isVisiting, noteLeaving, noteVisit, unclaimedWork } from "./students.js";

/** @typedef {import("./students.js").Student} Student */

const LOOK_EVERY = 5000; // ms

/** A form for a name that none of `others` has. @param {string} label @param {string} action @param {Student[]} others */
function nameForm(label, action, others) {
  const input = make("input", { required: true, maxLength: 80, autocomplete: "off", translate: false });
  input.autofocus = true; // Or the space in a typed name would press the first button, which is someone else's.
  const typed = () => input.value.trim().replace(/\s+/g, " ");
  input.oninput = () => {
    const problem = !/[\p{L}\p{N}]/u.test(typed())
      ? "Type your name."
      : others.some(({ name }) => isSameName(name, typed()))
      ? "That name is here already. If it is you, use its button. If not, add something to your name."
      : "";
    input.setCustomValidity(problem);
  };
  const button = make("button", { className: others.length ? "" : "main" }, action);
  return { typed, form: make("form", { className: "row" }, make("label", {}, `${label} `, input), button) };
}

/** Ask who is at the computer, and begin their visit. @returns {Promise<Student>} */
export async function askWho() {
  const students = await allStudents();
  const { typed, form } = nameForm(
    students.length ? "Someone else? Your full name" : "Your full name",
    "Start",
    students,
  );
  // The question may wait in a tab for long, while students come and go in others.
  const again = make("button", { value: "again", hidden: true });
  const look = async () => JSON.stringify(await allStudents()) !== JSON.stringify(students) && again.click();
  addEventListener("focus", look);
  const answer = await ask(
    "who",
    "Whose work is this?",
    paragraph("Everyone who uses this computer has a course of their own."),
    row(...students.map(({ id, name }) => choice(id, named(name), true))),
    form,
    make("p", { className: "small" }, "There is no account, and your name is not sent anywhere."),
    make("p", { className: "small" }, make("a", { href: `${ROOT}teachers/index.html` }, "For teachers")),
    again,
  );
  removeEventListener("focus", look);
  if (answer === "again") return askWho();
  const student = students.find(({ id }) => id === answer) ??
    await addStudent(typed(), await claimsEarlierWork());
  noteVisit(student);
  navigator.storage?.persist?.().catch(() => {}); // Or the browser may drop the work when it is short of room.
  return student;
}

async function claimsEarlierWork() {
  const files = await unclaimedWork();
  if (!files) return false;
  const about = make(
    "p",
    { tabIndex: -1, autofocus: true }, // So that a second Enter after the name answers nothing.
    `This browser holds ${count(files, "file")} of work from before, with no name on them.`,
  );
  const choices = row(
    choice("mine", "Yes, I have done the course on this computer", true),
    choice("other", "No, I am new here"),
  );
  return await ask("earlier", "Is this your work?", about, choices) === "mine";
}

/** Give a student's name as they correct it, or undefined. @param {Student} student */
export async function askNewName(student) {
  const others = (await allStudents()).filter(({ id }) => id !== student.id);
  const { typed, form } = nameForm("Your full name", "Correct it", others);
  const about = paragraph(
    "The work stays as it is. This is only for ",
    named(student.name),
    ", to spell the name better.",
  );
  return await ask("rename", "Correct your name", about, form, row(choice("cancel", "Cancel"))) === "typed"
    ? typed()
    : undefined;
}

/** Cover this page until its student is back. Anyone else is taken to their own front page. @param {Student} student */
export async function askAgain(student) {
  if ((await askWho()).id !== student.id) location.replace(ROOT);
}

/**
 * Ask again when the student has been away for long, or another has come in another tab.
 * @param {Student} student @param {() => void} onReturn
 */
export function watchVisit(student, onReturn) {
  let isAsking = false;
  let isActive = false;
  async function look() {
    if (isVisiting(student)) {
      if (isActive) noteVisit(student);
      // They have answered in another tab.
      if (isAsking) document.querySelector(`#who [value="${student.id}"]`)?.dispatchEvent(new Event("click"));
    } else if (!isAsking && !document.getElementById("who")) {
      isAsking = true;
      await askAgain(student);
      isAsking = false;
      if (isVisiting(student)) onReturn();
    }
    isActive = false;
  }
  for (const type of ["keydown", "pointerdown", "wheel"]) {
    addEventListener(type, () => (isActive = true), { capture: true, passive: true });
  }
  for (const type of ["storage", "focus", "visibilitychange"]) addEventListener(type, look);
  addEventListener("pagehide", noteLeaving);
  setInterval(look, LOOK_EVERY);
}
