// @ts-check
// The work of the student who is at this page. Importing this asks who that is, if it is not known.

import { showBar } from "./bar.js";
import { signed } from "./cards.js";
import { Copier } from "./copier.js";
import { Database } from "./database.js";
import { ask, download, make, paragraph } from "./dialogs.js";
import { bytesOf, isLitter, newFile } from "./files.js";
import { askWhere, explain, reportOf, tell } from "./keeping.js";
import { NO_WORKER, pageId, ROOT } from "./site.js";
import { Store } from "./store.js";
import { keysWhere, noteVisit, sparesOf, visitor } from "./students.js";
import { askWho, watchVisit } from "./welcome.js";

export { bytesOf };

/** @typedef {import("./students.js").Student} Student */

const ROOM = 2e6; // bytes; a lesson with its pictures takes about a quarter of this

/** Has a "change" event for each change that any tab stores, with `detail: {paths, isHere}`. */
export const changes = new EventTarget();

/** The student, their `store` and its `copier`, once all that was waiting has been taken in. */
export const ready = arrive();

async function arrive() {
  addEventListener("pageshow", (event) => event.persisted && location.reload()); // Back may be someone else's.
  let student, known;
  try {
    known = await visitor();
    student = known ?? await askWho();
  } catch (error) {
    return withoutStorage(error);
  }
  noteVisit(student);
  const store = openStore(student);
  const copier = new Copier(store, download);
  // They may have worked on another computer meanwhile, so this comes before any file is opened.
  async function catchUp() {
    const arrivals = await copier.toFolder(true) ?? [];
    if (arrivals.some(({ outcome, beside }) => beside || outcome === "refused")) {
      await tell(reportOf(arrivals));
    }
  }
  watchVisit(student, catchUp);
  addEventListener("focus", collectSpares); // Another tab may just have closed.
  try {
    await store.takeStock();
    await takeSpares(student, store);
    if (!(await store.notes()).wasAsked) await askWhere(copier);
    else if (!known) await catchUp();
  } catch { /* storageProblem() says what is wrong, and what is stored can still be read. */ }
  if (document.body.dataset.notebook === "notebooks" && !await pageId) await refuseLessons();
  const noteEditing = await showBar({ copier, student, changes });
  document.body.dataset.student = student.name;
  return { student, store, copier, noteEditing };
}

/** @param {Student} student */
function openStore(student) {
  const store = new Store(new Database(student.database, () => location.replace(ROOT)), student);
  const tabs = new BroadcastChannel(`gravitykit-work ${student.id}`);
  /** @param {string[]} paths @param {boolean} isHere */
  const announce = (paths, isHere) =>
    changes.dispatchEvent(new CustomEvent("change", { detail: { paths, isHere } }));
  tabs.onmessage = ({ data }) => announce(data, false);
  store.onChange = (paths) => {
    if (paths.length && paths.every(isLitter)) return;
    tabs.postMessage(paths);
    announce(paths, true);
  };
  return store;
}

/** Lessons still run, under a warning, and can be downloaded. @param {unknown} error */
function withoutStorage(error) {
  const student = { database: "", id: "", name: "" };
  const nothing = () => Promise.resolve([]);
  const store = new Store({ get: nothing, keys: nothing, update: () => Promise.reject(error) }, student);
  document.body.dataset.student = "";
  return { student, store, copier: new Copier(store, download), noteEditing() {} };
}

/** Without the service worker, what Python writes would be lost. This question has no answer. */
function refuseLessons() {
  const back = make("a", { href: ROOT }, "the front page");
  const rest = paragraph("You can still download the work that is here from ", back, ".");
  return ask("no-lessons", "Lessons cannot be saved here", paragraph(NO_WORKER), rest);
}

/** @param {Student} student @param {Store} store */
async function takeSpares({ database }, store) {
  for (const key of keysWhere((key) => key.startsWith(sparesOf(database)))) {
    const spare = localStorage.getItem(key);
    if (spare) await store.saveEdited(JSON.parse(spare));
    localStorage.removeItem(key);
  }
}

/** Store whatever closing pages had no time to. If that fails it stays for next time. */
export async function collectSpares() {
  const { student, store } = await ready;
  await takeSpares(student, store).catch(() => {});
}

/** Download one file. A hack then says whose it is. @param {import("./files.js").WorkFile} file */
export async function downloadFile(file, name = file.name) {
  const { student } = await ready;
  download(name, bytesOf(signed(file, student.name)));
}

/** Try storing something bigger than a lesson. Gives "" if that works, and otherwise why not. */
export async function storageProblem() {
  const { store } = await ready;
  const trial = new Uint8Array(ROOM); // Random, or the browser would squeeze it to nothing.
  for (let at = 0; at < ROOM; at += 65536) crypto.getRandomValues(trial.subarray(at, at + 65536));
  const file = { ...newFile(".gravitykit-trial", "text", ""), trial };
  try {
    await store.write(file);
    await store.remove(file.path);
    return "";
  } catch (error) {
    return explain(error);
  }
}
