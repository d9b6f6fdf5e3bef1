// Saving an open notebook or text file by itself, in place of Jupyter's two-minute autosave.

import { pageOf, warn } from "./site.js";
import * as work from "./work.js";

const DELAY = 700; // ms from a change to its saving
const RETRY = 5000;

/** Keep a document saved. Gives a function that returns it as a file, as it is on screen. */
export function keepSaved(context) {
  const { model } = context;
  const tab = String(Math.random());
  const status = document.getElementById("save-status");
  const isNotebook = context.contentsModel.type === "notebook" && "cells" in model;
  const content = () => (isNotebook ? model.toJSON() : model.toString());

  // Opening a notebook changes its metadata. That is no work, and must not hide a newer edition.
  const parts = (now, part) => (isNotebook ? JSON.stringify(now.cells.map(part)) : now);
  const typed = (now) => parts(now, (cell) => [cell.cell_type, cell.source]);
  const shown = (now) => parts(now, (cell) => [cell.cell_type, cell.source, cell.outputs]);
  const first = typed(content());
  let saved = shown(content());
  let wasOnlyRun = false;
  work.read(context.path).then((stored) => (wasOnlyRun = !stored || stored.onlyRun));
  let timer, isFailing, isAside;

  // The version that ours replaces. It is another after Revert, Rename or Save As.
  let since = context.contentsModel.last_modified;
  const catchUp = async () => (since = (await work.read(context.path))?.last_modified);

  function asFile() {
    const isPicture = context.contentsModel.format === "base64";
    const file = work.newFile(context.path, isNotebook ? "json" : isPicture ? "base64" : "text", content());
    const onlyRun = wasOnlyRun && typed(file.content) === first;
    return { ...file, tab, since, onlyRun };
  }

  async function saveNow() {
    timer = clearTimeout(timer);
    if (isAside) return;
    const file = asFile();
    try {
      if (shown(file.content) !== saved) {
        const path = await work.saveEdited(file);
        saved = shown(file.content);
        if (path !== file.path) return stepAside(path);
        if (isFailing) warn("storage", "");
        isFailing = false;
      }
    } catch (error) {
      [isFailing, status.textContent] = [true, "Not saved"];
      warn("storage", work.explain(error));
      timer ??= setTimeout(save, RETRY);
      return;
    }
    if (timer) return; // It has changed again meanwhile.
    work.dropSpare(tab);
    [model.dirty, status.textContent] = [false, "Saved in this browser"];
  }

  let queue = Promise.resolve();
  const save = () => (queue = queue.then(saveNow));
  context.save = save;
  context.fileChanged.connect(() => (queue = queue.then(catchUp)));
  model.contentChanged.connect(() => {
    timer ??= setTimeout(save, DELAY);
    if (!isFailing) status.textContent = "Saving…";
  });
  addEventListener("blur", save);
  document.addEventListener("visibilitychange", save);

  function leave(event) {
    if (isAside || shown(content()) === saved) return;
    try {
      work.leaveSpare(asFile());
      if (isFailing) event.preventDefault();
    } catch {
      event.preventDefault(); // The browser asks "Leave site?".
    }
  }
  addEventListener("beforeunload", leave);
  addEventListener("pagehide", leave);
  addEventListener("pageshow", (event) => event.persisted && location.reload()); // the Back button

  // Two tabs on one file would undo each other's work, so the one opened last has it.
  function stepAside(copy) {
    isAside = true;
    const dialog = document.getElementById("elsewhere");
    if (copy) {
      Object.assign(dialog.querySelector("a"), { href: pageOf(copy), textContent: copy });
      dialog.querySelector("#copy").hidden = false;
    }
    if (!dialog.open) dialog.showModal();
    context.sessionContext.shutdown(); // A Chromebook has little memory to spare.
  }
  function claim(path = context.path) {
    work.claim(path, async () => {
      if (path !== context.path) return; // It was renamed.
      await save();
      if (!isFailing) stepAside();
    });
  }
  claim();
  context.pathChanged.connect(() => claim());
  status.textContent = "Saves by itself";
  return asFile;
}
