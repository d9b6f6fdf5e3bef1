// @ts-check
// What a student is asked about their copy: where it goes, bringing it back, and leaving the computer.

import { openUpload } from "./backup.js";
import { isFull } from "./database.js";
import { ask, choice, chooseFiles, count, make, named, paragraph, row } from "./dialogs.js";
import { isShown } from "./files.js";
import { copiesIn, newCopyIn } from "./folder.js";
import { isSameName, Refusal } from "./listing.js";
import { pageOf, ROOT } from "./site.js";
import { onlyHere } from "./store.js";
import { removeStudent } from "./students.js";

/** @typedef {import("./copier.js").Copier} Copier */
/** @typedef {import("./dialogs.js").Part} Part */

const FORBIDDEN =
  "This browser does not let the site save anything, so your work will be gone when you close " +
  "the tab. Allow this site to store data, or use Download in the lesson before you leave.";
const FULL = "This browser's storage is full, so your work is not being saved. Make some room on the " +
  "computer, and download your work before you close the tab.";
export const ZIP_ADVICE = "Move the zip to your Drive or a stick, in case this computer is wiped.";
const LEAVING_ADVICE =
  "Move it to your Drive or a stick, and check that it is there. Then delete your zips and " +
  "notebooks from Downloads, or the next person here can open them.";

export const canPickFolder = "showDirectoryPicker" in window;

/** What to tell a student about an error from their store. @param {unknown} error */
export const explain = (error) => error instanceof Refusal ? error.message : isFull(error) ? FULL : FORBIDDEN;

/** @param {string[]} paths @returns {Part[]} */
export const linksTo = (paths) =>
  paths.flatMap((path) => [", ", make("a", { href: pageOf(path), translate: false }, path)]).slice(1);

/** Say what came of bringing work back. @param {import("./store.js").Arrival[]} arrivals @returns {Part[]} */
export function reportOf(arrivals) {
  /** @param {string} wanted */
  const paths = (wanted) => arrivals.filter(({ outcome }) => outcome === wanted).map(({ path }) => path);
  const [restored, same] = ["restored", "same"].map((outcome) => paths(outcome).filter(isShown));
  const refused = paths("refused");
  const beside = arrivals.flatMap((each) => each.beside ?? []);
  return [
    `Restored ${count(new Set(restored).size, "file")}.`,
    same.length ? ` ${count(same.length, "file")} needed no change.` : "",
    ...beside.length
      ? [" Where there were two versions, the other one is kept as ", ...linksTo(beside), "."]
      : [],
    ...refused.length ? [" Damaged, and so left out: ", named(refused.join(", ")), "."] : [],
  ];
}

/** Bring back zips and single files. Gives what to say. @param {Copier} copier @param {File[]} uploads */
export async function restore({ store }, uploads) {
  const opened = [];
  for (const upload of uploads) opened.push(await openUpload(upload));
  const arrivals = [];
  for (const { name, versions } of opened) {
    const isAnothers = name && !isSameName(name, store.name);
    if (isAnothers && await askWhose(store.name, [name]) === undefined) continue;
    for (const version of versions) arrivals.push(await store.bring(version));
  }
  return reportOf(arrivals);
}

/** Which of these other names, if any, is this student's? Gives its place. @param {string} student @param {string[]} names */
async function askWhose(student, names) {
  const answer = await ask(
    "whose",
    "Is this your work?",
    paragraph("You are here as ", named(student), ", but the work that you chose has another name on it."),
    row(
      choice("cancel", "No, leave it alone", true),
      ...names.map((name, at) => choice(String(at), make("span", {}, "Yes, I am ", named(name)))),
    ),
  );
  return answer === "cancel" ? undefined : Number(answer);
}

/** Let the student pick a folder, and join it to their work. Gives what to say, or undefined if they pick none. @param {Copier} copier */
export async function chooseFolder(copier) {
  const { store } = copier;
  const options = { id: "gravitykit", mode: "readwrite", startIn: "documents" };
  /** @type {FileSystemDirectoryHandle | undefined} */
  const picked = await /** @type {any} */ (window).showDirectoryPicker(options).catch(() => undefined);
  if (!picked) return undefined;
  const unusable = new Refusal(`The site cannot keep files in ${picked.name}. Choose another folder.`);
  const folder = await ownCopyIn(picked, store.name).catch((error) => {
    throw error instanceof Refusal ? error : unusable;
  });
  await store.note({ folder });
  const arrivals = await copier.toFolder();
  if (!arrivals) throw unusable;
  return [
    "Your work is kept up to date in ",
    named(folder.name),
    ". ",
    ...arrivals.length ? reportOf(arrivals) : [],
  ];
}

/** @param {FileSystemDirectoryHandle} picked @param {string} student */
async function ownCopyIn(picked, student) {
  const copies = await copiesIn(picked);
  const own = copies.find(({ name }) => isSameName(name, student));
  if (own) return own.folder;
  const at = copies.length
    ? await askWhose(student, copies.map(({ name, folder }) => name || folder.name))
    : undefined;
  if (at !== undefined) return copies[at].folder;
  if (copies[0]?.folder === picked) {
    throw new Refusal(`${picked.name} is someone else's. Choose another folder.`);
  }
  return newCopyIn(picked, student);
}

/** @param {Part[]} parts */
export const tell = (parts) =>
  ask("told", "Your work", paragraph(...parts), row(choice("cancel", "Carry on", true)));

/** Ask where the copy should go, until that is settled. It is also the way back after a wipe. @param {Copier} copier */
export async function askWhere(copier) {
  const folderWords =
    "Choose a folder, and a copy of your work is kept up to date there. On a Chromebook, choose " +
    "one in your Google Drive. If you have chosen one before, on any computer, choose it again and your work comes back.";
  const zipWords = "A zip of all your work downloads by itself when you finish or leave a lesson. " +
    ZIP_ADVICE;
  for (let problem = "";;) {
    const answer = await ask(
      "where",
      "Keep your work safe",
      paragraph("Schools wipe browsers, so your work needs a copy outside this one."),
      ...canPickFolder ? [paragraph(folderWords), row(choice("folder", "Choose a folder", true))] : [],
      paragraph(canPickFolder ? "No folder to use? " : "", zipWords),
      row(choice("zip", "Use zips", !canPickFolder), choice("restore", "I have a zip: bring my work back")),
      make("p", { className: "problem", role: "alert" }, problem),
    );
    try {
      if (answer === "zip") break;
      const uploads = answer === "restore" ? await chooseFiles() : [];
      const report = answer === "folder"
        ? await chooseFolder(copier)
        : uploads.length && await restore(copier, uploads);
      if (!report) continue;
      await tell(report);
      break;
    } catch (error) {
      problem = explain(error);
    }
  }
  await copier.store.note({ wasAsked: true });
}

/** What the bar's button offers. @param {Copier} copier */
export async function askAboutCopy(copier) {
  const notes = await copier.store.notes();
  const waiting = onlyHere(notes);
  const { isCutOff } = copier;
  const answer = await ask(
    "copy-choices",
    "Your copy",
    waiting.length
      ? paragraph("Only in this browser: ", named(waiting.join(", ")), ".")
      : paragraph("Nothing is only in this browser."),
    notes.folder
      ? paragraph(
        "Your folder is ",
        named(notes.folder.name),
        isCutOff ? ", but the site cannot reach it." : ".",
      )
      : paragraph(`A zip downloads by itself when you finish or leave a lesson. ${ZIP_ADVICE}`),
    row(
      isCutOff ? choice("reconnect", "Reconnect my folder", true) : "",
      canPickFolder ? choice("folder", notes.folder ? "Choose another folder" : "Choose a folder") : "",
      choice("zip", "Download a zip now"),
      choice("cancel", "Close"),
    ),
  );
  if (answer === "zip") await copier.toZip();
  if (answer === "reconnect" && !await copier.toFolder(true)) {
    await tell(["The folder still cannot be reached. Choose it again."]);
  }
  const report = answer === "folder" && await chooseFolder(copier).catch((error) => [explain(error)]);
  if (report) await tell(report);
}

/** Save a student's work out, and then take it off this computer. @param {Copier} copier @param {import("./students.js").Student} student */
export async function leave(copier, student) {
  const isAllCopied = async () => !onlyHere(await copier.store.notes()).length;
  // A game in another tab may write something while the question is open.
  do {
    const isInFolder = await copier.toFolder(true) && await isAllCopied();
    const zip = !isInFolder && await copier.toZip(); // A fresh one, since the last may have been mislaid.
    const { folder } = await copier.store.notes();
    const where = zip
      ? ["All your work has been downloaded as ", named(zip), `. ${LEAVING_ADVICE}`]
      : isInFolder && folder
      ? [
        "All your work is in your folder, ",
        named(folder.name),
        ". Choose it again on any computer to carry on.",
      ]
      : ["You have no work here."];
    const choices = row(choice("cancel", "Stay"), choice("remove", "Remove my work from this browser", true));
    if (await ask("leaving", "Leave this computer", paragraph(...where), choices) !== "remove") return;
  } while (!await isAllCopied());
  await removeStudent(student);
  location.replace(ROOT);
}
