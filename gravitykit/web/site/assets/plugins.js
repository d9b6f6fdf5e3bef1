// What the course changes in JupyterLite. jupyter.py turns off the plugins that these replace.

import { kernelPlugin } from "./kernel.js";
import { opened } from "./notebook.js";
import { keepSaved } from "./saving.js";
import { warn } from "./site.js";
import * as work from "./work.js";

/** `load(name)` gives one of Jupyter's packages. */
export async function makePlugins(load) {
  const names = ["@jupyterlab/services", "@jupyterlab/notebook", "@jupyterlab/docmanager"];
  const [services, notebooks, documents] = await Promise.all(names.map(load));
  const lite = await load("@jupyterlite/services");

  const drive = {
    id: "gravitykit:drive",
    provides: services.IDefaultDrive,
    activate: () => new lite.BrowserStorageDrive({ localforage: { createInstance } }),
  };

  // Jupyter would answer a cell that is run before its kernel exists with "Select Kernel".
  const executor = {
    id: "gravitykit:cell-executor",
    provides: notebooks.INotebookCellExecutor,
    activate: () => ({
      async runCell(options) {
        if (options.cell.model.type === "code" && options.sessionContext?.isReady === false) {
          options.cell.model.executionState = "running";
          await options.sessionContext.ready;
        }
        return notebooks.runCell(options);
      },
    }),
  };

  const opening = {
    id: "gravitykit:opening",
    requires: [documents.IDocumentWidgetOpener],
    activate(app, opener) {
      const seen = new WeakSet();
      opener.opened.connect(async (_, widget) => {
        if (seen.has(widget.context)) return;
        seen.add(widget.context);
        await widget.context.ready;
        opened(app, widget, keepSaved(widget.context));
      });
    },
  };

  const kernel = kernelPlugin(lite, await load("@jupyterlite/pyodide-kernel"));
  return [drive, executor, opening, kernel].map((plugin) => ({ ...plugin, autoStart: true }));
}

/** The drive keeps things in three of localForage's stores. Only its files are worth keeping. */
function createInstance({ storeName }) {
  if (storeName !== "files") {
    const items = new Map();
    return {
      getItem: async (key) => items.get(key) ?? null,
      setItem: async (key, item) => items.set(key, item),
      removeItem: async (key) => items.delete(key),
    };
  }
  return {
    getItem: async (path) => (await work.read(path)) ?? null,
    // Python or the file list wrote this, so it is no longer as a tab left it.
    setItem: (path, { tab, since, onlyRun, ...file }) =>
      work.write({ ...file, path }).catch((error) => {
        warn("storage", work.explain(error));
        throw error;
      }),
    removeItem: work.remove,
    keys: work.paths,
    iterate: async (visit) => (await work.readAll()).forEach((file) => visit(file, file.path)),
  };
}
