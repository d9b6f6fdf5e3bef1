// @ts-check
// Keeps one of Python's folders on a shelf of the database. Each file is a sealed record with a
// random id. Its path is sealed with it, since that may hold a student's name.

import { join, seal, unseal } from "./sealing.js";
/** @import { Shelf } from "./database.js" */
/** @import { Bytes } from "./sealing.js" */

/** The part of Pyodide's file system that is needed.
 * @typedef {object} Files
 * @property {(path: string) => string[]} readdir
 * @property {(path: string) => {mode: number, ino: number, size: number, mtime: Date}} stat
 * @property {(mode: number) => boolean} isDir
 * @property {(path: string) => void} mkdirTree
 * @property {(path: string) => Bytes} readFile
 * @property {(path: string, content: Bytes, options: object) => void} writeFile
 * @property {(path: string, read: number, changed: number) => void} utime
 */

/** @param {Files} files @param {string} path @param {Bytes} content @param {number} time in ms */
export function put(files, path, content, time) {
  files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  files.writeFile(path, content, { canOwn: true });
  files.utime(path, time, time);
}

export class Mirror {
  /** What is on the shelf, by path. @type {Map<string, {id: string, version: string}>} */
  #kept = new Map();

  /** @param {Files} files @param {string} folder @param {Shelf} shelf @param {CryptoKey} key */
  constructor(files, folder, shelf, key) {
    this.files = files;
    this.folder = folder;
    this.shelf = shelf;
    this.key = key;
    files.mkdirTree(folder);
  }

  /** Fill the folder. Gives the number of damaged records, which are left as they are. */
  async load() {
    let damaged = 0;
    for (const [id, sealed] of await this.shelf.read()) {
      const record = await unseal(sealed, this.key);
      if (!record) {
        damaged++;
        continue;
      }
      const end = record.indexOf(0); // of the label
      const { path, time } = JSON.parse(new TextDecoder().decode(record.subarray(0, end)));
      put(this.files, this.folder + path, record.slice(end + 1), time);
      this.#kept.set(path, { id, version: this.#versionOf(path) });
    }
    return damaged;
  }

  /** Write what has changed, all at once. If that fails, it is all tried again next time. */
  async save() {
    /** @type {[string, Bytes | undefined][]} */
    const changes = [];
    const now = new Map();
    for (const path of this.#paths("")) {
      const [old, version] = [this.#kept.get(path), this.#versionOf(path)];
      const id = old?.id ?? crypto.randomUUID();
      now.set(path, { id, version });
      if (version !== old?.version) changes.push([id, await this.#sealed(path)]);
    }
    for (const [path, { id }] of this.#kept) if (!now.has(path)) changes.push([id, undefined]);
    if (changes.length) await this.shelf.write(changes);
    this.#kept = now;
  }

  /** @param {string} path */
  #sealed(path) {
    const time = this.files.stat(this.folder + path).mtime.getTime();
    const label = new TextEncoder().encode(`${JSON.stringify({ path, time })}\0`);
    return seal(join(label, this.files.readFile(this.folder + path)), this.key);
  }

  /** Some browsers' clocks are coarse, so the time alone could miss a change.
   * @param {string} path */
  #versionOf(path) {
    const { ino, size, mtime } = this.files.stat(this.folder + path);
    return `${ino} ${size} ${mtime.getTime()}`;
  }

  /** @param {string} path @returns {string[]} */
  #paths(path) {
    if (!this.files.isDir(this.files.stat(this.folder + path).mode)) return [path];
    const names = this.files.readdir(this.folder + path).filter((name) => name !== "." && name !== "..");
    return names.flatMap((name) => this.#paths(`${path}/${name}`));
  }
}
