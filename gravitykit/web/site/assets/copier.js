// @ts-check
// Keeping a copy of the work outside the browser: in the student's folder if that can be reached, or else as a zip.

import { makeZip } from "./backup.js";
import { synchronise } from "./folder.js";
import { onlyHere } from "./store.js";

/** @typedef {import("./store.js").Arrival} Arrival */

export class Copier {
  /** The student has a folder, but it could not be used the last time that it was tried. */
  isCutOff = false;

  /** @param {import("./store.js").Store} store @param {(name: string, zip: Blob) => void} download */
  constructor(store, download) {
    this.store = store;
    this.download = download;
  }

  /** Tabs take turns. @template Result @param {() => Promise<Result>} job @returns {Promise<Result>} */
  #inTurn(job) {
    return navigator.locks?.request(`gravitykit-copy ${this.store.id}`, job) ?? job();
  }

  /**
   * Bring the folder and the browser up to date with each other. Gives what came in, or undefined if there is no
   * folder that works. A browser forgets its permission between visits, and `mayAsk` again only just after a click.
   * @returns {Promise<Arrival[] | undefined>}
   */
  async toFolder(mayAsk = false) {
    const { folder, copiedTo } = await this.store.notes();
    /** @type {any} */
    const handle = folder;
    const permission = handle?.[mayAsk ? "requestPermission" : "queryPermission"]({ mode: "readwrite" });
    let arrivals;
    if (folder && await permission.catch(() => {}) === "granted") {
      try {
        arrivals = await this.#inTurn(() => synchronise(this.store, folder));
      } catch {
        // It may have been deleted, so what was in it no longer counts.
        if (copiedTo === "folder") await this.store.markCopied(new Map(), undefined);
      }
    }
    this.isCutOff = Boolean(folder) && !arrivals;
    return arrivals;
  }

  /** Download all the work, or do so only if some of it is nowhere else. Gives the zip's name, if there was one. */
  toZip(isOnlyIfNeeded = false) {
    return this.#inTurn(async () => {
      if (isOnlyIfNeeded && !onlyHere(await this.store.notes()).length) return undefined;
      const { name, blob, copies } = await makeZip(this.store);
      if (!copies.size) return undefined;
      this.download(name, blob);
      await this.store.markCopied(copies, "zip");
      return name;
    });
  }

  /** Make sure that nothing is only in this browser. Gives the zip's name, if that took one. */
  async secure() {
    await this.toFolder();
    return this.toZip(true);
  }

  /** What the bar says. `isEditing`: the page has changes that are not even stored yet. @param {import("./store.js").Notes} notes */
  status(notes, isEditing = false) {
    const hasWork = [...notes.entries.values()].some(({ hash }) => hash);
    if (isEditing || onlyHere(notes).length) {
      const words = this.isCutOff
        ? "Only in this browser: reconnect your folder"
        : notes.folder
        ? "Not yet copied to your folder"
        : "New work is only in this browser";
      return { state: "only-here", words };
    }
    if (!hasWork) return { state: "empty", words: "No work here yet" };
    if (notes.copiedTo === "folder") return { state: "copied", words: "All copied to your folder" };
    return { state: "copied", words: "All copied in a zip" };
  }
}
