// @ts-check
// A folder of the student's that holds a copy of their work, as ordinary files. It is laid out as the zip is.

import { descends } from "./clocks.js";
import { hashOf, isBeside, isLitter, isWork } from "./files.js";
import { copyName, list, LISTING, listingBytes, readListing, refuseIfTooBig, versionOf } from "./listing.js";

/** @typedef {FileSystemDirectoryHandle} Folder */
/** @typedef {import("./files.js").Bytes} Bytes */
/** @typedef {import("./store.js").Store} Store */
/**
 * @typedef {object} Copy A folder, while it is being brought up to date.
 * @property {Folder} folder
 * @property {import("./listing.js").Listing} listing what it says that it holds
 * @property {Map<string, File>} files
 * @property {Map<string, {hash: string}>} held what it is known really to hold
 */

const DAMAGED = ".gravitykit/damaged/"; // where a damaged notebook goes before a good one takes its place

/** @param {File} file */
const stampOf = (file) => `${file.size} ${file.lastModified}`;
/** @param {File} file */
const contentOf = async (file) => new Uint8Array(await file.arrayBuffer());

/** The folder that a path ends in, and the name there. @param {Folder} folder @param {string} path */
async function locate(folder, path, create = false) {
  const names = path.split("/");
  for (const name of names.slice(0, -1)) folder = await folder.getDirectoryHandle(name, { create });
  return { parent: folder, name: names[names.length - 1] };
}

/** The browser swaps the file in whole when it is closed. @param {Folder} folder @param {string} path @param {Bytes} bytes */
async function write(folder, path, bytes) {
  const { parent, name } = await locate(folder, path, true);
  const handle = await parent.getFileHandle(name, { create: true });
  const stream = await handle.createWritable();
  await stream.write(bytes);
  await stream.close();
  return handle.getFile();
}

/** @param {Folder} folder @returns {Promise<Bytes | undefined>} */
async function listingIn(folder) {
  try {
    const { parent, name } = await locate(folder, LISTING);
    return await contentOf(await (await parent.getFileHandle(name)).getFile());
  } catch (error) {
    if (/** @type {Error} */ (error).name !== "NotFoundError") throw error;
  }
}

/** Every file of work, by path. @param {Folder} folder @returns {Promise<Map<string, File>>} */
async function filesIn(folder, start = "", found = new Map()) {
  for await (const handle of folder.values()) {
    const path = start + handle.name;
    if (isLitter(path)) continue;
    if (handle.kind === "directory") {
      await filesIn(handle, `${path}/`, found);
    } else {
      const file = await handle.getFile();
      if (isWork({ path, size: file.size })) found.set(path, file);
    }
  }
  return found;
}

/**
 * The copies in a folder that a student has picked: that folder itself, or those of ours just inside it.
 * Nothing else is looked at, since it may be the whole of their Drive.
 * @param {Folder} picked
 */
export async function copiesIn(picked) {
  /** @param {Folder} folder */
  const isNamedAsOurs = (folder) => folder.name.startsWith(`${copyName("")}-`);
  const folders = [];
  if (isNamedAsOurs(picked) || await listingIn(picked)) folders.push(picked);
  else {
    for await (const handle of picked.values()) {
      if (handle.kind === "directory" && isNamedAsOurs(handle)) folders.push(handle);
    }
  }
  return Promise.all(
    folders.map(async (folder) => ({ folder, name: readListing(await listingIn(folder)).name })),
  );
}

/** Make a folder for a student's copy, under a name that is nobody else's. @param {Folder} picked @param {string} student */
export async function newCopyIn(picked, student) {
  const taken = [];
  for await (const name of picked.keys()) taken.push(name.toLowerCase());
  let name = copyName(student);
  for (let count = 2; taken.includes(name.toLowerCase()); count++) name = `${copyName(student)}-${count}`;
  return picked.getDirectoryHandle(name, { create: true });
}

/**
 * Bring in what is new in the folder, and then put out what is new in the store. Gives what came in.
 * A file that the folder will not take is passed over, and stays marked as not copied.
 * @param {Store} store @param {Folder} folder
 */
export async function synchronise(store, folder) {
  const listing = readListing(await listingIn(folder));
  const before = hashOf(listingBytes(listing));
  const files = await filesIn(folder);
  refuseIfTooBig(folder.name, [...files.values()]);

  const copy = { folder, listing, files, held: new Map() };
  const arrivals = await takeIn(store, copy);
  await putOut(store, copy, arrivals.filter(({ outcome }) => outcome === "refused").map(({ path }) => path));
  if (hashOf(listingBytes(listing)) !== before) {
    await write(folder, LISTING, listingBytes(listing, new Date().toISOString()));
  }
  await store.markCopied(copy.held, "folder");
  return arrivals;
}

/** @param {Store} store @param {Copy} copy */
async function takeIn(store, { folder, listing, files, held }) {
  const arrivals = [];
  const known = (await store.notes()).entries;
  for (const [path, file] of files) {
    const [listed, ours] = [listing.history.get(path), known.get(path)];
    const isAsLeft = listed && listed.stamp === stampOf(file) && listed.hash === ours?.hash;
    if (isAsLeft && !descends(listed.clock, ours.clock)) {
      held.set(path, listed);
      continue;
    }
    const bytes = await contentOf(file);
    const version = versionOf(listing, path, bytes, new Date(file.lastModified));
    if (!ours?.hash && descends(ours?.clock, version.clock)) { // The student has deleted it here.
      const { parent, name } = await locate(folder, path);
      await parent.removeEntry(name);
      files.delete(path);
      continue;
    }
    held.set(path, { hash: hashOf(bytes) });
    arrivals.push(await store.bring(version));
  }
  for (const [path, { hash, clock }] of listing.history) {
    if (!hash && !files.has(path) && known.get(path)?.hash) await store.removeAsOf(path, clock);
  }
  return arrivals;
}

/** @param {Store} store @param {Copy} copy @param {string[]} damaged paths in the folder */
async function putOut(store, { folder, listing, files, held }, damaged) {
  const { name, entries } = await store.notes();
  listing.name = name;
  // The version in the folder may now be a spare copy here. That goes out first, before its file is written over.
  /** @type {string[]} */
  const failed = [];
  const longestFirst = [...entries].sort(([one], [other]) => other.length - one.length);
  for (const [path, { hash, clock, ticks }] of longestFirst) {
    const [listed, file] = [listing.history.get(path), files.get(path)];
    if (!hash) {
      if (file || descends(listed?.clock, clock)) continue;
      listing.history.set(path, { hash, clock, ticks });
      listing.times.delete(path);
    } else if (file && held.get(path)?.hash === hash && listed?.hash === hash) {
      Object.assign(listed, { clock, ticks, stamp: stampOf(file) });
    } else if (!failed.some((spare) => isBeside(spare, path))) {
      try {
        if (file && damaged.includes(path)) await write(folder, DAMAGED + path, await contentOf(file));
        const version = await store.versionAt(path);
        if (!version) continue;
        const stamp = stampOf(await write(folder, path, list(listing, version)));
        held.set(path, Object.assign(listing.history.get(path) ?? version, { stamp }));
      } catch {
        failed.push(path);
        listing.history.delete(path);
      }
    }
  }
}
