// @ts-check
// JupyterLite's drive, on the student's store. The file list, open documents and Python all go through it.

import { relinked } from "./cards.js";
import { newFile, notebookOf } from "./files.js";
import { explain } from "./keeping.js";
import { pageOf, warn } from "./site.js";

const KERNEL = { name: "python3", display_name: "Python 3", language: "python" };

/** @param {any} BrowserStorageDrive JupyterLite's class @param {import("./store.js").Store} store */
export function makeDrive(BrowserStorageDrive, store) {
  /** The parts of big uploads, so that half a file never takes the place of a whole one. */
  const parts = new Map();
  const course = JSON.parse(document.getElementById("course")?.textContent ?? "[]");

  class Drive extends BrowserStorageDrive {
    /** @param {string} path @param {any} options */
    async get(path, options) {
      const file = await super.get(path, options);
      const stored = file.format === "json" && notebookOf(file);
      if (!stored) return file;
      const notebook = relinked(stored, file.path, course);
      // A new notebook names no kernel, and one from elsewhere may name another. Jupyter would ask which to use.
      if (notebook.metadata?.kernelspec?.name === KERNEL.name) return { ...file, content: notebook };
      return { ...file, content: { ...notebook, metadata: { ...notebook.metadata, kernelspec: KERNEL } } };
    }

    /** Only an upload has a `name`. @param {string} path @param {any} options */
    async save(path, { chunk, ...options } = {}) {
      if (!options.name || options.format !== "base64") return await super.save(path, options);
      const letters = (chunk && chunk !== 1 ? parts.get(path) : "") + atob(options.content);
      parts.set(path, letters);
      if (chunk > 0) return { ...options, path, content: null };
      parts.delete(path);
      const file = newFile(path, "base64", btoa(letters));
      if (file.type === "notebook" && !notebookOf(file)) {
        throw new Error(`${file.name} is damaged, so it was left out.`);
      }
      return await super.save(path, { ...options, content: file.content });
    }
  }

  const files = {
    /** @param {string} path */
    getItem: async (path) => await store.read(path) ?? null,
    // Python or the file list wrote this, so it is no longer as a tab left it.
    /** @param {string} path @param {import("./files.js").WorkFile} file */
    setItem: (path, file) =>
      store.write({ ...file, path, tab: undefined, since: undefined, onlyRun: undefined }).catch((error) => {
        warn("storage", explain(error));
        throw error;
      }),
    /** @param {string} path */
    removeItem: (path) => store.remove(path),
    keys: () => store.paths(),
    /** @param {(file: object, path: string) => void} visit */
    iterate: async (visit) => (await store.readAll()).forEach((file) => visit(file, file.path)),
  };

  // The drive adds one to this for the next "Untitled", and does not look whether that name is free.
  const counters = {
    async getItem() {
      const numbers = (await store.paths()).map((path) =>
        path.match(/(?:^|\/)untitled(?: folder)?(\d*)(\.\w+)?$/i)?.[1]
      );
      return Math.max(-1, ...numbers.filter((number) => number !== undefined).map(Number));
    },
    setItem() {},
  };

  const copies = new Map();
  const checkpoints = {
    getItem: copies.get.bind(copies),
    setItem: copies.set.bind(copies),
    removeItem: copies.delete.bind(copies),
  };

  /** In place of localForage's. @param {{storeName: "files" | "counters" | "checkpoints"}} options */
  const createInstance = ({ storeName }) => ({ files, counters, checkpoints })[storeName];
  return Reflect.construct(Drive, [{ localforage: { createInstance } }]);
}

/** Make opening and renaming work as a student expects. @param {any} documents Jupyter's manager of them */
export function mendDocuments(documents) {
  const [open, rename] = [documents.open.bind(documents), documents.rename.bind(documents)];

  // Every document but a page's own gets a new tab. Jupyter would first load it here and then drop it, which can
  // leave an unseen question about its kernel in front of all later ones, such as "Delete?".
  /** @param {string} path @param {string} viewer @param {any[]} rest */
  documents.open = (path, viewer = "default", ...rest) => {
    if (rest[1]?.ref === "_noref" || !["default", "Notebook"].includes(viewer)) {
      return open(path, viewer, ...rest);
    }
    window.open(pageOf(path));
    return { setFragment() {} }; // all that callers ask of a document
  };

  // The drive renames over a file without a word. Told of the clash, Jupyter asks, and then goes by a spare name.
  /** @param {string} path @param {string} newPath */
  documents.rename = async (path, newPath) => {
    const isTaken = await documents.services.contents.get(newPath, { content: false }).catch(() => false);
    if (isTaken && !/\.[\da-f-]{36}$/.test(path)) {
      throw Object.assign(new Error(`${newPath} exists already.`), { response: { status: 409 } });
    }
    return rename(path, newPath);
  };
}
