// @ts-check
// Saving an open notebook or text file by itself, in place of Jupyter's two-minute autosave.

import { byId } from "./dialogs.js";
import { newFile } from "./files.js";
import { explain } from "./keeping.js";
import { pageOf, warn } from "./site.js";
import { isVisiting, sparesOf } from "./students.js";
import { changes } from "./work.js";

const DELAY = 700; // ms from a change to its saving
const RETRY = 5000;

/**
 * Keep a document saved. Gives a function that returns it as a file, as it is on screen.
 * @param {any} context Jupyter's, of the document
 * @param {Awaited<typeof import("./work.js").ready>} work
 */
export function keepSaved(context, { student, store, noteEditing }) {
  const { model } = context;
  const tab = String(Math.random());
  const spare = sparesOf(student.database) + tab;
  const status = byId("save-status");
  const isNotebook = context.contentsModel.type === "notebook" && "cells" in model;
  const content = () => (isNotebook ? model.toJSON() : model.toString());

  // Opening a notebook changes its metadata. That is no work, and must not hide a newer edition.
  /** @param {any} now @param {(cell: import("./files.js").Cell) => unknown} part */
  const parts = (now, part) => (isNotebook ? JSON.stringify(now.cells.map(part)) : now);
  /** @param {any} now */
  const typed = (now) => parts(now, (cell) => [cell.cell_type, cell.source]);
  /** @param {any} now */
  const shown = (now) => parts(now, (cell) => [cell.cell_type, cell.source, cell.outputs]);
  const first = typed(content());
  let saved = shown(content());
  let wasOnlyRun = false;
  store.read(context.path).then((stored) => (wasOnlyRun = !stored || Boolean(stored.onlyRun)));
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let [isFailing, isAside] = [false, false];

  // The version that ours replaces. It is another after Revert, Rename or Save As.
  let since = context.contentsModel.last_modified;
  const catchUp = async () => void (since = (await store.read(context.path))?.last_modified);

  function asFile() {
    const isPicture = context.contentsModel.format === "base64";
    const file = newFile(context.path, isNotebook ? "json" : isPicture ? "base64" : "text", content());
    const onlyRun = wasOnlyRun && typed(file.content) === first;
    return { ...file, tab, since, onlyRun };
  }

  async function saveNow() {
    clearTimeout(timer);
    timer = undefined;
    if (isAside) return;
    const file = asFile();
    try {
      if (shown(file.content) !== saved) {
        const path = await store.saveEdited(file);
        saved = shown(file.content);
        if (path !== file.path) return stepAside(path);
        if (isFailing) warn("storage", "");
        isFailing = false;
      }
    } catch (error) {
      [isFailing, status.textContent] = [true, "Not saved"];
      warn("storage", explain(error));
      timer ??= setTimeout(save, RETRY);
      return;
    }
    if (timer) return; // It has changed again meanwhile.
    try {
      localStorage.removeItem(spare);
    } catch { /* Where it is forbidden, there is none. */ }
    [model.dirty, status.textContent] = [false, "Saved in this browser"];
    noteEditing(context, false);
  }

  /** Show what `keep`, a zip or the folder has put in the file. With changes here too, saving keeps both. */
  async function follow() {
    const stored = await store.read(context.path);
    const isAnothers = stored && stored.tab !== tab && stored.last_modified !== since;
    if (!isAnothers || isAside || shown(content()) !== saved) return;
    await context.revert();
    [saved, since, wasOnlyRun] = [shown(content()), context.contentsModel.last_modified, false];
  }

  let queue = Promise.resolve();
  /** @param {() => Promise<void>} job */
  const inTurn = (job) => (queue = queue.then(job).catch(console.error));
  const save = () => inTurn(saveNow);
  context.save = save;
  context.fileChanged.connect(() => inTurn(catchUp));
  changes.addEventListener("change", (event) => {
    if (/** @type {CustomEvent} */ (event).detail.paths.includes(context.path)) inTurn(follow);
  });
  inTurn(follow);
  model.contentChanged.connect(() => {
    timer ??= setTimeout(save, DELAY);
    if (!isFailing) status.textContent = "Saving…";
    noteEditing(context, !isAside);
  });
  addEventListener("blur", save);
  document.addEventListener("visibilitychange", save);

  /** A closing page cannot wait for IndexedDB, but localStorage takes a file at once. @param {Event} event */
  function leave(event) {
    if (isAside || shown(content()) === saved) return;
    try {
      if (isVisiting(student)) localStorage.setItem(spare, JSON.stringify(asFile()));
      if (isFailing) event.preventDefault();
    } catch {
      event.preventDefault(); // The browser asks "Leave site?".
    }
  }
  addEventListener("beforeunload", leave);
  addEventListener("pagehide", leave);

  /** Two tabs on one file would undo each other's work, so the one opened last has it. @param {string} [copy] */
  function stepAside(copy) {
    isAside = true;
    noteEditing(context, false);
    const dialog = /** @type {HTMLDialogElement} */ (byId("elsewhere"));
    if (copy) {
      Object.assign(dialog.querySelector("a") ?? {}, {
        href: pageOf(copy),
        textContent: copy,
        translate: false,
      });
      byId("copy").hidden = false;
    }
    if (!dialog.open) dialog.showModal();
    context.sessionContext.shutdown(); // A Chromebook has little memory to spare.
  }
  function claim(path = context.path) {
    const hold = () => new Promise(() => {});
    navigator.locks?.request(`${student.database}:${path}`, { steal: true }, hold).catch(async (error) => {
      if (error.name !== "AbortError" || path !== context.path) return; // It was renamed.
      await save();
      if (!isFailing) stepAside();
    });
  }
  claim();
  context.pathChanged.connect(() => claim());
  status.textContent = "Saves by itself";
  return asFile;
}
