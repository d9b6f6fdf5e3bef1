// What the course changes in JupyterLite. jupyter.py turns off the plugins that these replace.

import { makeDrive, mendDocuments } from "./drive.js";
import { kernelPlugin } from "./kernel.js";
import { opened } from "./notebook.js";
import { keepSaved } from "./saving.js";
import { settingsOf } from "./students.js";
import { ready } from "./work.js";

/** `load(name)` gives one of Jupyter's packages. */
export async function makePlugins(load) {
  const names = ["@jupyterlab/services", "@jupyterlab/notebook", "@jupyterlab/docmanager"];
  const [services, notebooks, documents] = await Promise.all(names.map(load));
  const lite = await load("@jupyterlite/services");
  const work = await ready;
  (await load("@jupyterlab/coreutils")).PageConfig.setOption("settingsStorageName", settingsOf(work.student));

  const drive = {
    id: "gravitykit:drive",
    provides: services.IDefaultDrive,
    activate: () => makeDrive(lite.BrowserStorageDrive, work.store),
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
    requires: [documents.IDocumentWidgetOpener, documents.IDocumentManager],
    activate(app, opener, manager) {
      mendDocuments(manager);
      const seen = new WeakSet();
      opener.opened.connect(async (_, widget) => {
        if (seen.has(widget.context)) return;
        seen.add(widget.context);
        await widget.context.ready;
        opened(app, widget, keepSaved(widget.context, work));
      });
    },
  };

  const kernel = kernelPlugin(lite, await load("@jupyterlite/pyodide-kernel"));
  return [drive, executor, opening, kernel].map((plugin) => ({ ...plugin, autoStart: true }));
}
