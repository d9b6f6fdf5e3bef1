// @ts-check
// One student's work in one browser: their files by path, and one more record, of notes about them.

import { advanced, descends, joined } from "./clocks.js";
import { bytesOf, hashOf, isBeside, isWork, moved, nameBeside, newFile, ticksIn, tidied } from "./files.js";
import { isDamaged, merge } from "./merging.js";

/** @typedef {import("./files.js").WorkFile} WorkFile */
/** @typedef {import("./clocks.js").Clock} Clock */
/**
 * @typedef {object} Entry What is known of a file of work. It outlives the file, so that a copy loses that too.
 * @property {Clock} clock
 * @property {string} hash of its bytes; "" once it is deleted
 * @property {string[]} ticks each function that has ever passed its check in it
 * @property {boolean} isCopied this very version is also somewhere outside the browser
 */
/**
 * @typedef {object} Notes
 * @property {string} id the student's, in this browser
 * @property {string} name
 * @property {string} browser what clocks call this store
 * @property {Map<string, Entry>} entries by path
 * @property {string} [track]
 * @property {FileSystemDirectoryHandle} [folder] where the copy is kept
 * @property {boolean} [wasAsked] for a folder
 * @property {"folder" | "zip"} [copiedTo] where the latest copy went
 */
/** @typedef {{path: string, outcome: "restored" | "same" | "refused", beside?: string}} Arrival */

export const NOTES = ".gravitykit/notes";

export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** @param {(string[] | undefined)[]} lists */
const union = (...lists) => [...new Set(lists.flatMap((list) => list ?? []))].sort();

/** The paths of the work that exists nowhere else. @param {Notes} notes */
export const onlyHere = ({ entries }) =>
  [...entries].filter(([, entry]) => entry.hash && !entry.isCopied).map(([path]) => path);

/** Changes that are stored together, or not at all. */
class Draft {
  /** @type {Map<string, any>} */
  records = new Map();

  /** @param {Notes} notes */
  constructor(notes) {
    this.notes = notes;
  }

  /** Store a file as the student's next version, unless more is `known`. @param {WorkFile} file @param {Partial<Entry>} known */
  put(file, known = {}) {
    if (!isWork(file)) {
      this.remove(file.path);
      this.records.set(file.path, file);
      return;
    }
    this.records.set(file.path, file = tidied(file));
    const { entries, browser } = this.notes;
    const [before, hash] = [entries.get(file.path), hashOf(bytesOf(file))];
    const entry = before?.hash === hash
      ? before
      : { hash, clock: advanced(before?.clock, browser), isCopied: false };
    entries.set(file.path, { ...entry, ...known, ticks: union(before?.ticks, known.ticks, ticksIn(file)) });
  }

  /** @param {string} path @param {Clock} [clock] of the deletion, if another browser made it */
  remove(path, clock) {
    this.records.set(path, undefined);
    const { entries, browser } = this.notes;
    const before = entries.get(path);
    if (!before?.hash) return;
    entries.set(path, {
      clock: clock ?? advanced(before.clock, browser),
      hash: "",
      ticks: [],
      isCopied: false,
    });
  }

  /** Keep another version beside a file, once. Gives its path if it is new. @param {WorkFile} file @param {string} remark */
  putBeside(file, remark) {
    const { entries } = this.notes;
    const hash = hashOf(bytesOf(file));
    if ([...entries].some(([path, entry]) => entry.hash === hash && isBeside(path, file.path))) {
      return undefined;
    }
    const path = this.freeName(file.path, remark);
    this.put(moved(file, path));
    return path;
  }

  /** @param {string} path @param {string} remark */
  freeName(path, remark) {
    return nameBeside(
      path,
      remark,
      [...this.notes.entries].filter(([, { hash }]) => hash).map(([path]) => path),
    );
  }
}

export class Store {
  /** Is told the paths of each change, once it is stored. @type {(paths: string[]) => void} */
  onChange = () => {};

  /** @param {import("./database.js").Table} table @param {{id: string, name: string}} student */
  constructor(table, { id, name }) {
    this.table = table;
    this.id = id;
    this.name = name;
  }

  /** @returns {Notes} */
  #firstNotes() {
    return { id: this.id, name: this.name, browser: newId(), entries: new Map() };
  }

  /**
   * @template Result
   * @param {string} path
   * @param {(draft: Draft, stored: WorkFile | undefined) => Result} job
   */
  async #change(path, job) {
    /** @type {{result: Result, paths: string[]} | undefined} */
    let done;
    await this.table.update([NOTES, path], ([notes = this.#firstNotes(), stored]) => {
      if (notes.id !== this.id) return new Map();
      const draft = new Draft(notes);
      done = { result: job(draft, stored), paths: [...draft.records.keys()] };
      return draft.records.set(NOTES, notes);
    });
    if (!done) throw new Error("The browser was wiped, and this store is now another student's.");
    this.onChange(done.paths);
    return done.result;
  }

  /** @returns {Promise<Notes>} */
  async notes() {
    const [notes] = await this.table.get([NOTES]);
    return notes?.id === this.id ? notes : this.#firstNotes();
  }

  /** @param {Partial<Notes>} changes */
  async note(changes) {
    await this.#change(NOTES, ({ notes }) => Object.assign(notes, changes));
    this.name = changes.name ?? this.name;
  }

  /** Make entries for files that have none. The first site kept no notes. */
  async takeStock() {
    const { entries } = await this.notes();
    for (const path of (await this.paths()).filter((path) => !entries.get(path)?.hash)) {
      const file = await this.read(path);
      if (file && isWork(file)) await this.#change(path, (draft, stored) => stored && draft.put(stored));
    }
  }

  /** @param {string} path @returns {Promise<WorkFile | undefined>} */
  async read(path) {
    return (await this.table.get([path]))[0];
  }

  /** A file of work and its entry, as they were at one moment. @param {string} path */
  async versionAt(path) {
    const [notes, file] = await this.table.get([NOTES, path]);
    /** @type {Entry | undefined} */
    const entry = notes?.id === this.id ? notes.entries.get(path) : undefined;
    return entry?.hash && file ? { ...entry, file: /** @type {WorkFile} */ (file) } : undefined;
  }

  /** Of every file and folder. */
  async paths() {
    return (await this.table.keys()).filter((key) => key !== NOTES);
  }

  async readAll() {
    /** @type {(WorkFile | undefined)[]} */
    const files = await this.table.get(await this.paths());
    return files.filter((file) => file !== undefined);
  }

  /** @param {WorkFile} file */
  write(file) {
    return this.#change(NOTES, (draft) => draft.put(file));
  }

  /** @param {string} path */
  remove(path) {
    return this.#change(NOTES, (draft) => draft.remove(path));
  }

  /** Delete a file that another browser has deleted, unless it has changed here since. @param {string} path @param {Clock} clock */
  removeAsOf(path, clock) {
    return this.#change(NOTES, (draft) => {
      if (descends(clock, draft.notes.entries.get(path)?.clock)) draft.remove(path, clock);
    });
  }

  /**
   * Save a file that a tab has edited. If something else has changed it since the tab opened it, that stays, and
   * the tab's goes beside it. Gives the path that the tab's has.
   * @param {WorkFile} file
   */
  saveEdited(file) {
    return this.#change(file.path, (draft, stored) => {
      const isOurs = stored?.tab === file.tab;
      if (stored && isOurs && stored.last_modified > file.last_modified) return file.path;
      const isClash = stored && !isOurs && stored.last_modified !== file.since;
      const path = isClash ? draft.freeName(file.path, "other tab") : file.path;
      draft.put(moved(file, path));
      return path;
    });
  }

  /** Take in a file from outside the browser. @param {import("./merging.js").Version} theirs @returns {Promise<Arrival>} */
  async bring(theirs) {
    const { path } = theirs.file;
    const hash = hashOf(bytesOf(theirs.file));
    for (const { index } of path.matchAll(/\//g)) {
      const folder = { ...newFile(path.slice(0, index), "json", null), type: "directory" };
      if (!await this.read(folder.path)) await this.write(folder);
    }
    return this.#change(path, /** @returns {Arrival} */ (draft, stored) => {
      const ours = draft.notes.entries.get(path);
      const both = joined(ours?.clock, theirs.clock);
      if (stored && ours?.hash === hash) {
        Object.assign(ours, { clock: both, ticks: union(ours.ticks, theirs.ticks), isCopied: true });
        return { path, outcome: "same" };
      }
      // Even with none stored, a damaged notebook would hide the site's own. An empty file has nothing to mend.
      const isUnreadable = isDamaged(theirs.file) && (theirs.file.type === "notebook" || !theirs.file.size);
      if (isUnreadable && !theirs.clock) return { path, outcome: "refused" };
      if (stored?.type === "directory") {
        return { path, outcome: "same", beside: draft.putBeside(theirs.file, "file") };
      }

      const { kept, spare } = stored && ours?.hash
        ? merge({ ...ours, file: stored }, theirs)
        : { kept: theirs.file };
      // Choosing between two branches is itself a change, which other browsers must hear of.
      const isSettled = kept === stored
        ? !theirs.clock || descends(ours?.clock, theirs.clock)
        : kept === theirs.file && descends(theirs.clock, ours?.clock ?? {});
      const clock = isSettled ? both : advanced(both, draft.notes.browser);
      const isCopied = kept === stored ? ours?.isCopied : kept === theirs.file;
      draft.put(kept, { clock, isCopied, ticks: theirs.ticks });
      const beside = spare && draft.putBeside(spare, isDamaged(spare) ? "damaged" : "older");
      return { path, outcome: kept === stored ? "same" : "restored", beside };
    });
  }

  /**
   * Note which versions are outside the browser: these, and no others.
   * @param {Map<string, {hash: string}>} copies @param {Notes["copiedTo"]} place
   */
  markCopied(copies, place) {
    return this.#change(NOTES, ({ notes }) => {
      notes.copiedTo = place;
      for (const [path, entry] of notes.entries) entry.isCopied = copies.get(path)?.hash === entry.hash;
    });
  }
}
