// @ts-check
// All of a student's work as one zip, and back again.

import { isLitter, isWork } from "./files.js";
import {
  copyName,
  list,
  LISTING,
  listingBytes,
  readListing,
  Refusal,
  refuseIfTooBig,
  versionOf,
} from "./listing.js";
import { unzip, zip } from "./zip.js";

/** @typedef {{name: string, versions: import("./merging.js").Version[]}} Upload `name` is its student's, if it says. */

/** The zip, with a name for it and the versions that it holds. @param {import("./store.js").Store} store */
export async function makeZip(store) {
  const { name, entries } = await store.notes();
  const listing = { ...readListing(), name };
  const files = [];
  for (const path of entries.keys()) {
    const version = await store.versionAt(path);
    if (version) {
      files.push({ path, bytes: list(listing, version), time: new Date(version.file.last_modified) });
    }
  }
  const now = new Date();
  files.push({ path: LISTING, bytes: listingBytes(listing, now.toISOString()), time: now });
  const day = now.toLocaleDateString("sv"); // Swedish dates are year-month-day.
  return { name: `${copyName(name)}-${day}.zip`, blob: await zip(files), copies: listing.history };
}

/** Read a zip, or any single file. Nothing is stored yet. @param {File} upload @returns {Promise<Upload>} */
export async function openUpload(upload) {
  refuseIfTooBig(upload.name, [upload]);
  const bytes = new Uint8Array(await upload.arrayBuffer());
  const isZip = /\.zip$/i.test(upload.name) || (bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] < 6);
  if (!isZip) {
    return {
      name: "",
      versions: [versionOf(readListing(), upload.name, bytes, new Date(upload.lastModified))],
    };
  }
  try {
    const entries = unzip(bytes);
    refuseIfTooBig(upload.name, entries);
    return await unpack(entries);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(`${upload.name} is damaged, or is not a zip. Nothing was changed.`);
  }
}

/** @param {{path: string, size: number, time: Date, read: () => Promise<any>}[]} entries */
async function unpack(entries) {
  for (const entry of entries) entry.path = entry.path.replace(/[\\/]+/g, "/").replace(/^\.?\//, "");
  const listings = entries.filter(({ path }) =>
    path.endsWith(LISTING) && !isLitter(path.slice(0, -LISTING.length))
  );
  if (listings.length > 1) {
    throw new Refusal("That zip holds several folders of work. Choose a zip of just one.");
  }
  const listing = readListing(await listings[0]?.read());
  const wanted = entries.filter((entry) => !entry.path.endsWith("/") && isWork(entry));
  if (!wanted.length) throw new Refusal("That zip holds no work.");

  // A folder that was unpacked and zipped again has its own name before every path.
  const top = listings[0]?.path.slice(0, -LISTING.length) ?? wanted[0].path.match(/^[^/]+\//)?.[0] ?? "";
  const cut = wanted.every((entry) => entry.path.startsWith(top)) ? top.length : 0;
  const versions = [];
  for (const { path, read, time } of wanted) {
    versions.push(versionOf(listing, path.slice(cut), await read(), time));
  }
  return { name: listing.name, versions };
}
