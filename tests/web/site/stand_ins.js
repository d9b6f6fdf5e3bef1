// A browser's database and a computer's folder, in memory, and a student's files.

import { makeZip, openUpload } from "../../../gravitykit/web/site/assets/backup.js";
import { bytesOf, newFile, textOf } from "../../../gravitykit/web/site/assets/files.js";
import { Store } from "../../../gravitykit/web/site/assets/store.js";

export class Table {
  records = new Map();
  get = (keys) => Promise.resolve(keys.map((key) => structuredClone(this.records.get(key))));
  keys = () => Promise.resolve([...this.records.keys()].sort());

  async update(keys, decide) {
    await null;
    for (const [key, record] of decide(keys.map((key) => structuredClone(this.records.get(key))))) {
      if (record === undefined) this.records.delete(key);
      else this.records.set(key, structuredClone(record));
    }
  }
}

let seconds = 0;
/** Each is later than the last. */
export const now = () => new Date(Date.UTC(2027, 0, 4) + 1000 * ++seconds).toISOString();

/** As much of a FileSystemDirectoryHandle as the site uses. `beforeWrite` may throw, as a full disk would. */
export class Folder {
  kind = "directory";
  children = new Map();

  constructor(name = "Drive", disk = { beforeWrite() {}, reads: 0 }) {
    Object.assign(this, { name, disk });
  }

  keys = () => this.children.keys();
  values = () => this.children.values();
  removeEntry = (name) => this.children.delete(name);

  #child(name, create, make) {
    if (create && !this.children.has(name)) this.children.set(name, make());
    const child = this.children.get(name);
    return child ? Promise.resolve(child) : Promise.reject(new DOMException(name, "NotFoundError"));
  }

  getDirectoryHandle = (name, { create } = {}) =>
    this.#child(name, create, () => new Folder(name, this.disk));
  getFileHandle = (name, { create } = {}) =>
    this.#child(name, create, () => this.put(name, new Uint8Array()));

  /** Write a file, as another program might. */
  put(name, bytes) {
    const [disk, lastModified] = [this.disk, Date.parse(now())];
    const arrayBuffer = () => (disk.reads++, bytes.slice().buffer);
    let written;
    const stream = {
      write: (bytes) => (written = bytes),
      close: () => {
        disk.beforeWrite(name);
        handle.getFile = this.put(name, written).getFile;
      },
    };
    const getFile = () => ({ size: bytes.length, lastModified, arrayBuffer });
    const handle = { kind: "file", name, bytes, getFile, createWritable: () => stream };
    this.children.set(name, handle);
    return handle;
  }
}

export const newStore = (name = "Made-up Zoë", table = new Table()) => new Store(table, { id: name, name });

export const text = (path, content, time = now()) => newFile(path, "text", content, time);

/** A cell that begins with ✓ is the output of a check. */
export function notebook(path, sources, time = now()) {
  const cells = sources.map((source) =>
    source[0] === "✓"
      ? { cell_type: "code", source: "check()", outputs: [{ data: { "text/plain": source } }] }
      : { cell_type: "code", source, outputs: [] }
  );
  return newFile(path, "json", { cells, metadata: {} }, time);
}

/** The text of each file, by path. */
export async function contents(store) {
  const files = (await store.readAll()).filter(({ type }) => type !== "directory");
  return Object.fromEntries(files.map((file) => [file.path, textOf(file)]));
}

export const zipOf = async (store) => new File([(await makeZip(store)).blob], "work.zip");

/** A single file, as it would be chosen from a disk. */
export const loose = (file, bytes = bytesOf(file)) =>
  new File([bytes], file.path, { lastModified: Date.parse(file.last_modified) });

export async function restore(store, upload) {
  const arrivals = [];
  for (const version of (await openUpload(upload)).versions) arrivals.push(await store.bring(version));
  return arrivals;
}
