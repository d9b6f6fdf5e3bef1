// Where a student's work lives: one IndexedDB store, shared by every page of the site.
//
// A file is a Jupyter contents model: {name, path, type, format, content, last_modified, ...}.
// The database's name holds no version and no part of the site's address, so the work stays
// when the site is upgraded or moved on its host. Never change it.

const DATABASE = "gravitykit-work";
const STORE = "files";
const SPARE = "gravitykit-spare:"; // in localStorage: what a closing page had no time to save
const ROOM = 2e6; // bytes; a lesson with its pictures takes about a quarter of this

export const FORBIDDEN =
  "This browser does not let the site save anything, so your work will be gone when you close " +
  "the tab. Allow this site to store data, or use Download in the lesson before you leave.";
export const FULL =
  "This browser's storage is full, so your work is not being saved. Make some room on the " +
  "computer, and download your work before you close the tab.";

let connection;

function connect() {
  connection ??= new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      request.result.onclose = () => (connection = null); // Someone cleared the browser's data.
      resolve(request.result);
    };
  });
  return connection;
}

/** Run `job(store)` as one transaction, and give its request's result once that is on disk. */
async function transact(mode, job) {
  const transaction = (await connect()).transaction(STORE, mode, { durability: "strict" });
  const request = job(transaction.objectStore(STORE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

const isForbidden = await connect().then(() => false, () => true);

/** A stored notebook may hold a picture as numbered bytes. Jupyter takes only base64. */
export function withValidPictures(file) {
  const cells = file?.type === "notebook" && file.content?.cells;
  for (const output of Array.isArray(cells) ? cells.flatMap((cell) => cell?.outputs ?? []) : []) {
    for (const [type, picture] of Object.entries(output?.data ?? {})) {
      if (!/^image\/(png|jpeg|gif)$/.test(type) || typeof picture?.[0] !== "number") continue;
      output.data[type] = btoa(Object.values(picture).map((byte) => String.fromCharCode(byte & 255)).join(""));
    }
  }
  return file;
}

/** The stored file, or undefined. */
export const read = async (path) =>
  isForbidden ? undefined : withValidPictures(await transact("readonly", (store) => store.get(path)));

/** Every stored file and folder. */
export const readAll = async () =>
  isForbidden ? [] : (await transact("readonly", (store) => store.getAll())).map(withValidPictures);

export const remove = (path) => transact("readwrite", (store) => store.delete(path));

export const write = (file) => change(file.path, () => [file]);

/** Store the files that `decide(stored file at path)` returns. No other tab can come between. */
export async function change(path, decide) {
  const attempt = () =>
    transact("readwrite", (store) => {
      const request = store.get(path);
      request.onsuccess = () => decide(request.result).forEach((file) => store.put(file, file.path));
      return request;
    });
  try {
    await attempt();
  } catch (error) {
    if (error?.name !== "QuotaExceededError" || !window.caches) throw error;
    // Work matters more than the offline copy of the site, which can be fetched again.
    const ours = (await caches.keys()).filter((name) => name.startsWith("gravitykit"));
    await Promise.all(ours.map((name) => caches.delete(name)));
    await attempt();
  }
}

/** What to tell a student about an error from `write` or `change`. */
export const explain = (error) => (error?.name === "QuotaExceededError" ? FULL : FORBIDDEN);

/** Try storing something bigger than a lesson. Gives "" if that works, and otherwise why not. */
export async function storageProblem() {
  const path = ".gravitykit-trial";
  const content = new Uint8Array(ROOM); // Random, or the browser would squeeze it to nothing.
  for (let at = 0; at < ROOM; at += 65536) crypto.getRandomValues(content.subarray(at, at + 65536));
  try {
    await write({ ...newFile(path, "text", ""), trial: content });
    await remove(path);
    return "";
  } catch (error) {
    return explain(error);
  }
}

export function newFile(path, format, content, time = new Date().toISOString()) {
  const type = path.toLowerCase().endsWith(".ipynb") ? "notebook" : "file";
  const mimetype = { json: "application/json", text: "text/plain" }[format];
  const size = format === "json" ? JSON.stringify(content).length : content.length;
  const about = { type, format, mimetype: mimetype ?? "application/octet-stream", writable: true };
  return moved({ ...about, content, size, created: time, last_modified: time }, path);
}

export const moved = (file, path) => ({ ...file, path, name: path.split("/").pop() });

/** The first free name such as "game (older).py" or "game (older 2).py". */
export function nameBeside(path, remark, taken) {
  const [, stem, ending = ""] = path.match(/^(.+?)(\.[^./]*)?$/s);
  for (let count = 1; ; count++) {
    const name = `${stem} (${remark}${count > 1 ? ` ${count}` : ""})${ending}`;
    if (!taken.includes(name)) return name;
  }
}

export const paths = async () =>
  isForbidden ? [] : transact("readonly", (store) => store.getAllKeys());

/**
 * Save an edited file, whose `tab` names the page that edited it and whose `since` is the
 * `last_modified` of the version that it opened. If someone else has saved it in between, theirs
 * stays and ours goes beside it. Gives the path that ours has.
 */
export async function saveEdited(file) {
  const beside = nameBeside(file.path, "other tab", await paths());
  let path = file.path;
  await change(path, (stored) => {
    if (stored?.tab === file.tab) return stored.last_modified > file.last_modified ? [] : [file];
    if (stored && stored.last_modified !== file.since) path = beside;
    return [moved(file, path)];
  });
  return path;
}

/** A closing page cannot wait for IndexedDB, but localStorage takes a file at once. */
export function leaveSpare(file) {
  localStorage.setItem(SPARE + file.tab, JSON.stringify(file));
}

export function dropSpare(tab) {
  try {
    localStorage.removeItem(SPARE + tab);
  } catch {} // Where it is forbidden, there is none.
}

/** Save whatever closing pages left. Every page does this before it reads any work. */
export async function collectSpares() {
  try {
    for (const key of Object.keys(localStorage).filter((key) => key.startsWith(SPARE))) {
      await saveEdited(JSON.parse(localStorage.getItem(key)));
      localStorage.removeItem(key);
    }
  } catch {} // The spare stays for next time, and storageProblem() says what is wrong.
}

/** Be the one tab that edits `path`. `lost` is called if another tab, or a restore, takes it. */
export function claim(path, lost) {
  const hold = () => (lost ? new Promise(() => {}) : null);
  return navigator.locks?.request(`${DATABASE}:${path}`, { steal: true }, hold).catch((error) => {
    if (error.name === "AbortError") lost?.();
  });
}

/** A stored file as it would be on a disk. */
export function bytesOf({ format, content }) {
  if (format === "base64") return Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  return new TextEncoder().encode(format === "json" ? JSON.stringify(content, null, 1) : content);
}

/** A stored file as a notebook, or undefined if it is none. Python's files are stored as bytes. */
export function notebookOf(file) {
  try {
    const text = () => new TextDecoder().decode(bytesOf(file));
    const notebook = file.format === "json" ? file.content : JSON.parse(text());
    return Array.isArray(notebook.cells) ? notebook : undefined;
  } catch {}
}

/** Put a file in the computer's Downloads folder. */
export function download(name, data) {
  const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
