// @ts-check
// What the page itself remembers for a teacher, sealed. Writing the reports takes a moment, so each
// key that they press is first noted here, where closing the tab does not outrun it.

import { seal, unseal } from "./sealing.js";
/** @import { Locker } from "./lockers.js" */

/** @typedef {Record<string, string>} Cells what is typed in one row, by column */
/** @typedef {Record<string, Record<string, Cells>>} Typed by class, and then by row */

/** @param {Locker} locker */
const nameOf = (locker) => `gravitykit notes ${locker.id}`;

export class Notes {
  /** What is not yet in the stored reports. @type {Typed} */
  typed = {};
  /** When typing began that is in no downloaded grades.csv, by class. @type {Record<string, number>} */
  uncopied = {};
  /** Those that have opened the answers of a site. @type {string[]} */
  sitePassphrases = [];

  #locker;
  #storage;
  #saving = Promise.resolve();

  /** @param {Locker} locker @param {() => Storage} storage throws if the browser keeps nothing */
  constructor(locker, storage) {
    this.#locker = locker;
    this.#storage = storage;
  }

  async load() {
    try {
      const text = atob(this.#storage().getItem(nameOf(this.#locker)) ?? "");
      const sealed = Uint8Array.from(text, (letter) => letter.charCodeAt(0));
      Object.assign(this, JSON.parse(new TextDecoder().decode(await unseal(sealed, this.#locker.key))));
    } catch {
      // There are none yet.
    }
  }

  /** One at a time, so that the last to be asked for is the last written. */
  save() {
    const write = async () => {
      const sealed = await seal(new TextEncoder().encode(JSON.stringify(this)), this.#locker.key);
      const text = Array.from(sealed, (byte) => String.fromCharCode(byte)).join("");
      this.#storage().setItem(nameOf(this.#locker), btoa(text));
    };
    // The office warns of a browser that keeps nothing.
    return (this.#saving = this.#saving.then(write).catch(() => {}));
  }

  async remove() {
    await this.#saving;
    this.#storage().removeItem(nameOf(this.#locker));
  }

  /** @param {string} number of a class @param {string} row @param {Cells} cells */
  type(number, row, cells) {
    const rows = this.typed[number];
    this.typed[number] = { ...rows, [row]: { ...rows?.[row], ...cells } };
    this.uncopied[number] ??= Date.now();
    return this.save();
  }

  /** The office has `sent`. What was typed meanwhile is still to go.
   * @param {string} number @param {Record<string, Cells>} sent */
  delivered(number, sent) {
    const left = Object.entries(this.typed[number] ?? {}).filter(([row, cells]) => cells !== sent[row]);
    if (left.length) this.typed[number] = Object.fromEntries(left);
    else delete this.typed[number];
  }

  /** A forgotten class's number may be used again, and must not bring its marks along.
   * @param {string[]} numbers of the classes that there are */
  keepOnly(numbers) {
    for (const byClass of [this.typed, this.uncopied]) {
      for (const number in byClass) if (!numbers.includes(number)) delete byClass[number];
    }
  }
}
