// All of a student's work as one zip, and back again. docs/site.md describes the zip.

import * as work from "./work.js";
import { unzip, zip } from "./zip.js";

const CONTENTS = ".gravitykit/work.json";
const MOST_BYTES = 200e6;
const MOST_FILES = 5000;
const LITTER = /(^|\/)(\.[^/]*|__pycache__|__MACOSX)(\/|$)/; // hidden files, and what tools leave

/** A message that a student can act on. */
export class Refusal extends Error {}

export const isWork = (file) => file.type !== "directory" && !LITTER.test(file.path);

/** Download every stored file. Gives how many there were. */
export async function downloadAll(student) {
  // A shared game that carries its own Python is big, and share() makes it again.
  const isBigPage = (file) => file.path.endsWith(".html") && file.size > 5e6;
  const files = (await work.readAll()).filter((file) => isWork(file) && !isBigPage(file));
  if (!files.length) throw new Refusal("There is no work in this browser yet.");
  const now = new Date();
  const times = Object.fromEntries(files.map((file) => [file.path, file.last_modified]));
  const contents = { version: 1, name: student, saved: now.toISOString(), files: times };
  const entries = [...files, work.newFile(CONTENTS, "json", contents)].map((file) => ({
    path: file.path,
    bytes: work.bytesOf(file),
    time: new Date(file.last_modified),
  }));
  const words = student.match(/[\p{L}\p{M}\p{N}']+/gu) ?? [];
  const day = now.toLocaleDateString("sv"); // Swedish dates are year-month-day.
  work.download(`${["gravitykit-work", ...words, day].join("-")}.zip`, await zip(entries));
  return files.length;
}

/**
 * Take in a zip, or one file. Where both sides have a file and the two differ, the newer keeps the
 * name and the other goes beside it. Gives {student, restored, same, beside: [paths]}.
 */
export async function restore(upload) {
  const { student, files } = await open(upload);
  const stored = await work.readAll();
  const taken = [...stored, ...files].map((file) => file.path);
  const report = { student, restored: 0, same: 0, beside: [] };
  for (const file of files) {
    const stem = file.path.replace(/\.[^./]*$/, "");
    const isCopy = (other) => other.path === file.path || other.path.startsWith(`${stem} (older`);
    if (stored.some((other) => isCopy(other) && isSame(other, file))) {
      report.same++;
      continue;
    }
    await makeFolders(file.path);
    const beside = work.nameBeside(file.path, "older", taken);
    let isReplaced, isBeside;
    await work.change(file.path, (here) => {
      isBeside = Boolean(here);
      // A lesson that was only run, say just after the browser was wiped, is no newer work.
      isReplaced = !here || here.onlyRun || here.last_modified < file.last_modified;
      if (!isReplaced || here?.type === "directory") return [work.moved(file, beside)];
      return here ? [file, work.moved(here, beside)] : [file];
    });
    if (isReplaced) await work.claim(file.path); // A tab that shows the old one must let go.
    if (isBeside) report.beside.push(beside);
    report.restored += Number(isReplaced);
  }
  return report;
}

async function open(upload) {
  const tooBig = new Refusal(`${upload.name} is too big: the limit is 200 MB and 5,000 files.`);
  if (upload.size > MOST_BYTES) throw tooBig;
  const bytes = new Uint8Array(await upload.arrayBuffer());
  const isZip = /\.zip$/i.test(upload.name) || (bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] < 6);
  if (!isZip) return { files: [await asFile(upload.name, bytes, new Date(upload.lastModified))] };
  try {
    const entries = unzip(bytes);
    const size = entries.reduce((sum, entry) => sum + entry.size, 0);
    if (size > MOST_BYTES || entries.length > MOST_FILES) throw tooBig;
    return await unpack(entries);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(`${upload.name} is damaged, or is not a zip. Nothing was changed.`);
  }
}

async function unpack(entries) {
  for (const entry of entries) entry.path = entry.path.replaceAll("\\", "/").replace(/^\.?\//, "");
  const listed = entries.find((entry) => entry.path.endsWith(CONTENTS));
  const contents = listed ? JSON.parse(new TextDecoder().decode(await listed.read())) : {};
  const wanted = entries.filter((entry) => !entry.path.endsWith("/") && isWork(entry));
  if (!wanted.length) throw new Refusal("That zip holds no work.");

  // A folder that was unpacked and zipped again has its own name before every path.
  const first = wanted[0].path.match(/^[^/]+\//)?.[0] ?? "";
  const top = listed ? listed.path.slice(0, -CONTENTS.length) : first;
  const cut = wanted.every((entry) => entry.path.startsWith(top)) ? top.length : 0;
  const files = [];
  for (const entry of wanted) {
    const path = entry.path.slice(cut);
    const time = new Date(contents.files?.[path] ?? entry.time);
    files.push(await asFile(path, await entry.read(), time));
  }
  return { student: contents.name, files };
}

async function asFile(path, bytes, time) {
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([bytes]));
  await new Promise((resolve) => (reader.onload = resolve));
  const file = work.newFile(path, "base64", reader.result.split(",")[1] ?? "", time.toISOString());
  const notebook = file.type === "notebook" && work.notebookOf(file);
  if (notebook) return work.withValidPictures(work.newFile(path, "json", notebook, file.last_modified));
  return { ...file, size: bytes.length };
}

function isSame(one, other) {
  if (one.type === "directory") return false;
  const notebooks = [one, other].map((file) => file.type === "notebook" && work.notebookOf(file));
  if (notebooks.every(Boolean)) return JSON.stringify(notebooks[0]) === JSON.stringify(notebooks[1]);
  return indexedDB.cmp(work.bytesOf(one), work.bytesOf(other)) === 0;
}

async function makeFolders(path) {
  for (const { index } of path.matchAll(/\//g)) {
    const folder = { ...work.newFile(path.slice(0, index), "json", null), type: "directory" };
    await work.change(folder.path, (here) => (here ? [] : [folder]));
  }
}
