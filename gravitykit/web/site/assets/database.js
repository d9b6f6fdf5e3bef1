// @ts-check
// One IndexedDB database, as a table of records by key. The store needs no more than this, so tests can give it another.

/**
 * @typedef {object} Table
 * @property {(keys: string[]) => Promise<any[]>} get
 * @property {() => Promise<string[]>} keys
 * @property {(keys: string[], decide: (records: any[]) => Map<string, any>) => Promise<void>} update
 *   Reads records and writes others, with no other tab coming between. Writing `undefined` removes one.
 */

const STORE = "files";

// Safari freezes a page that is left, for the Back button. A transaction frozen with it would hold up every later
// page for ever. So it ends, as it would if the page had closed, and no more begin. Going back reloads the page.
const frozen = new AbortController();
addEventListener("pagehide", (event) => event.persisted && frozen.abort());

/** @implements {Table} */
export class Database {
  /** @type {Promise<IDBDatabase> | undefined} */
  #connection;

  /** `onRemoved` is called when a tab deletes the database. It cannot be used after that. @param {string} name */
  constructor(name, onRemoved = () => {}) {
    this.name = name;
    this.onRemoved = onRemoved;
  }

  #connect() {
    return this.#connection ??= new Promise((resolve, reject) => {
      const request = indexedDB.open(this.name, 1);
      request.onupgradeneeded = () => request.result.createObjectStore(STORE);
      request.onerror = () => reject(request.error);
      request.onsuccess = () => {
        request.result.onclose = () => (this.#connection = undefined); // Someone cleared the browser's data.
        request.result.onversionchange = () => {
          request.result.close();
          this.onRemoved();
        };
        resolve(request.result);
      };
    });
  }

  /**
   * Run `job` as one transaction, and give its requests' results once that is on disk.
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => IDBRequest[]} job
   * @returns {Promise<any[]>}
   */
  async #transact(mode, job) {
    const connection = await this.#connect();
    frozen.signal.throwIfAborted();
    const transaction = connection.transaction(STORE, mode, { durability: "strict" });
    const abort = () => transaction.abort();
    frozen.signal.addEventListener("abort", abort);
    const requests = job(transaction.objectStore(STORE));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(requests.map((request) => request.result));
      transaction.onabort = () => reject(transaction.error);
    }).finally(() => frozen.signal.removeEventListener("abort", abort));
  }

  /** @param {string[]} keys */
  get(keys) {
    return this.#transact("readonly", (store) => keys.map((key) => store.get(key)));
  }

  async keys() {
    return (await this.#transact("readonly", (store) => [store.getAllKeys()]))[0];
  }

  /** @type {Table["update"]} */
  async update(keys, decide) {
    const attempt = () =>
      this.#transact("readwrite", (store) => {
        const requests = keys.map((key) => store.get(key));
        requests[requests.length - 1].onsuccess = () => {
          for (const [key, record] of decide(requests.map((request) => request.result))) {
            if (record === undefined) store.delete(key);
            else store.put(record, key);
          }
        };
        return requests;
      });
    try {
      await attempt();
    } catch (error) {
      if (!isFull(error) || !window.caches) throw error;
      // Work matters more than the offline copy of the site, which can be fetched again.
      const ours = (await caches.keys()).filter((name) => name.startsWith("gravitykit"));
      await Promise.all(ours.map((name) => caches.delete(name)));
      await attempt();
    }
  }
}

/** @param {any} error */
export const isFull = (error) => error?.name === "QuotaExceededError";

/** @param {string} name */
export const removeDatabase = (name) =>
  new Promise((onsuccess, onerror) => Object.assign(indexedDB.deleteDatabase(name), { onsuccess, onerror }));
