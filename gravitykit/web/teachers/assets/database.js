// @ts-check
// The browser's database of lockers. Every page of this host can read it, so all in it is sealed.
// Its name says nothing of the site's address, so that it is found again when that changes.

/** @import { Bytes } from "./sealing.js" */

export const NAME = "gravitykit lockers 1";
const RECORDS = "records";

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
export const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Do `work` in one transaction: all of it happens, or none.
 * @template T @param {IDBTransactionMode} mode @param {(store: IDBObjectStore) => T} work */
async function transact(mode, work) {
  const opening = indexedDB.open(NAME);
  opening.onupgradeneeded = () => opening.result.createObjectStore(RECORDS);
  const database = await resultOf(opening);
  try {
    const transaction = database.transaction(RECORDS, mode);
    const result = work(transaction.objectStore(RECORDS));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return result;
  } finally {
    database.close();
  }
}

/** Sealed records, by id. A key is [shelf, id].
 * @typedef {object} Shelf
 * @property {() => Promise<[string, Bytes][]>} read
 * @property {(changes: [string, Bytes | undefined][]) => Promise<void>} write undefined removes one
 */

/** @param {string} name @returns {Shelf} */
export function shelf(name) {
  return {
    async read() {
      const range = IDBKeyRange.bound([name], [name, []]); // An array sorts after every string.
      const [keys, values] = await transact("readonly", (all) => [all.getAllKeys(range), all.getAll(range)]);
      return keys.result.map((key, n) => [/** @type {string[]} */ (key)[1], values.result[n]]);
    },
    write: (changes) =>
      transact("readwrite", (all) => {
        for (const [id, sealed] of changes) sealed ? all.put(sealed, [name, id]) : all.delete([name, id]);
      }),
  };
}
