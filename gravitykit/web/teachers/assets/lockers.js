// @ts-check
// Each teacher has a locker. Its random secret seals their classes, and their passphrase locks that
// secret. Nothing says whose a locker is: a passphrase is tried on each.

import { keyOf, lock, randomBytes, unlock } from "./sealing.js";
/** @import { Shelf } from "./database.js" */
/** @import { Bytes } from "./sealing.js" */

/** @typedef {{id: string, key: CryptoKey, secret: Bytes}} Locker */

export class Lockers {
  /** @param {Shelf} doors holds each locker's locked secret */
  constructor(doors) {
    this.doors = doors;
  }

  /** A browser that keeps nothing has none. */
  #all = () => this.doors.read().catch(() => []);

  async areAny() {
    return (await this.#all()).length > 0;
  }

  /** @param {string} passphrase @returns {Promise<Locker | undefined>} */
  async open(passphrase) {
    for (const [id, locked] of await this.#all()) {
      const secret = await unlock(locked, passphrase);
      if (secret) return { id, secret, key: await keyOf(secret) };
    }
  }

  /** A new locker. If the browser will not keep it, it still serves until the page is left.
   * @param {string} passphrase @returns {Promise<Locker & {isKept: boolean}>} */
  async add(passphrase) {
    const secret = randomBytes(32);
    const locker = { id: crypto.randomUUID(), secret, key: await keyOf(secret) };
    return { ...locker, isKept: await this.setPassphrase(locker, passphrase).then(() => true, () => false) };
  }

  /** @param {Locker} locker @param {string} passphrase */
  async setPassphrase({ id, secret }, passphrase) {
    if (((await this.open(passphrase))?.id ?? id) !== id) {
      throw new Error("Other classes in this browser have that passphrase. Choose another.");
    }
    await this.doors.write([[id, await lock(secret, passphrase)]]);
  }

  /** @param {Locker} locker @param {Shelf} contents */
  async remove({ id }, contents) {
    await contents.write((await contents.read()).map(([record]) => [record, undefined]));
    await this.doors.write([[id, undefined]]);
  }
}
