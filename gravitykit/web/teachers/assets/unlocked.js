// @ts-check
// The classes that version 1 of the page stored, unlocked: a database for each address that the
// site has had, and typing in localStorage under the same name.

import { resultOf } from "./database.js";

const PREFIX = "/gravitykit-teachers-";
const FILES = "FILE_DATA";

/** @param {string} name */
async function filesIn(name) {
  const database = await resultOf(indexedDB.open(name));
  try {
    if (!database.objectStoreNames.contains(FILES)) return [];
    const store = database.transaction(FILES).objectStore(FILES);
    const [keys, entries] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
    return entries.flatMap(({ contents, timestamp }, n) => {
      const path = String(keys[n]).slice(name.length + 1);
      return contents ? [{ path, file: new File([contents], path, { lastModified: +timestamp }) }] : [];
    });
  } finally {
    database.close();
  }
}

/** Offer each such database to `adopt`, and erase it if that gives true.
 * @param {(address: string, files: {path: string, file: File}[]) => Promise<boolean>} adopt
 * @returns {Promise<boolean>} whether a tab that still runs version 1 was in the way */
export async function adoptUnlocked(adopt) {
  const names = (await indexedDB.databases().catch(() => [])).map(({ name }) => name ?? "");
  let isInUse = false;
  for (const name of names.filter((each) => each.startsWith(PREFIX))) {
    await navigator.locks.request(name, { ifAvailable: true }, async (lock) => {
      if (!lock) return void (isInUse = true);
      const files = await filesIn(name);
      const isEmpty = files.every(({ path }) => !path.includes("/"));
      files.push({ path: "typed.json", file: new File([localStorage.getItem(name) ?? "{}"], "typed.json") });
      if (!isEmpty && !(await adopt(decodeURIComponent(name.slice(PREFIX.length)), files))) return;
      localStorage.removeItem(name);
      await resultOf(indexedDB.deleteDatabase(name));
    });
  }
  return isInUse;
}
