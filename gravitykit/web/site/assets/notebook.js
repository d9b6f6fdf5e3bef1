// The page round a notebook, a text file or the file list: all that happens before Jupyter is up.

import { startEarly } from "./kernel.js";
import { pageId, warn } from "./site.js";
import * as work from "./work.js";

const byId = (id) => document.getElementById(id);
const isNotebook = document.body.dataset.notebook === "notebooks";

export async function start() {
  await pageId; // First, so that it keeps all that follows.
  if (isNotebook) startEarly();
  // It loads while the student says who they are.
  import("../jupyter/config-utils.js").catch(() => {
    warn("jupyter", "The page could not be fetched. Check the internet, and reload.");
  });
  const problem = await work.storageProblem();
  if (problem) warn("storage", problem);
}

/** Jupyter has opened the document. `asFile()` gives it as it is on screen. */
export async function opened(app, widget, asFile) {
  const showName = () => {
    byId("title").textContent = widget.context.path.replace(/\.ipynb$/, "");
    history.replaceState(null, "", `?path=${encodeURIComponent(widget.context.path)}`);
  };
  showName();
  widget.context.pathChanged.connect(showName);
  byId("download").hidden = false;
  byId("download").onclick = () => work.downloadFile(asFile());

  await widget.revealed;
  widget.content.activate();
  // The page's first script has been counting Shift + Enter since before there was a notebook.
  removeEventListener("keydown", window.early.count, true);
  for (let count = 0; isNotebook && count < window.early.presses; count++) {
    app.commands.execute("notebook:run-cell-and-select-next");
  }
}
