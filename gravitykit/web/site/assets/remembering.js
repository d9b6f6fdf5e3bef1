// @ts-check
// Starting the kernel's Python from what an earlier visit left. Most of a first start goes on unzipping
// packages and compiling modules, so both are kept. If the browser keeps nothing, starting is merely slower.

import { layOut, LOCK, sitePackages, startPython } from "./python.js";

const LIBRARY = new URL("../library.zip", import.meta.url);
const BYTECODE = new URL("bytecode.py", import.meta.url);
const SAVE_EVERY = 3000; // ms between looks for newly compiled modules
const LINE_END = 10;

/** @typedef {import("./python.js").Pyodide} Pyodide */
/** @typedef {{madeOf: string, loaded: Record<string, string>, sizes: [string, number][]}} Index */

const shelf = () => caches.open("gravitykit bytecode");

/** @param {string} name */
async function take(name) {
  try {
    return await (await (await shelf()).match(name))?.arrayBuffer();
  } catch {
    return undefined;
  }
}

/** @param {string} name @param {BodyInit} content */
async function keep(name, content) {
  try {
    await (await shelf()).put(name, new Response(content));
  } catch { /* It is full, or not allowed. */ }
}

/**
 * @param {{url: string, now: string[]}} python As site.js has it.
 * @param {Record<string, string>} env
 */
export async function startFromLastTime(python, env) {
  const fetching = fetch(BYTECODE).then((response) => response.text());
  const [packed, compiled, script] = await Promise.all([take("packages"), take("bytecode"), fetching]);
  const kept = packed && await ifCurrent(packed, python);
  const pyodide = await startPython(python.url, {
    env,
    ...(kept ? {} : { packages: python.now, libraries: [LIBRARY] }),
    /** @param {any} FS @param {{sitePackages: string}} places */
    fsInit(FS, { sitePackages }) {
      if (kept) layOut(FS, sitePackages, kept.bytes, kept.sizes);
      FS.writeFile("/tmp/bytecode", new Uint8Array(compiled ?? new ArrayBuffer(0)), { canOwn: true });
      FS.writeFile(`${sitePackages}/sitecustomize.py`, script); // Python runs this before all else.
    },
  });
  if (kept) Object.assign(pyodide.loadedPackages, kept.loaded);
  else keepPackages(pyodide, python).catch(() => {});
  await pyodide.loadPackage(python.now, { messageCallback() {} }); // any that could not be kept
  keepBytecode(pyodide.pyimport("sitecustomize"));
  return pyodide;
}

/**
 * A fingerprint of all that goes into the folder of packages.
 * @param {{url: string, now: string[]}} python
 */
async function madeOf({ url, now }) {
  const parts = await Promise.all([url + LOCK, LIBRARY].map(async (it) => (await fetch(it)).blob()));
  const digest = await crypto.subtle.digest("SHA-256", await new Blob([...parts, ...now]).arrayBuffer());
  return new Uint8Array(digest).join();
}

/** @param {ArrayBuffer} packed @param {{url: string, now: string[]}} python */
async function ifCurrent(packed, python) {
  try {
    const kept = unpack(packed);
    return kept.madeOf === await madeOf(python) ? kept : undefined;
  } catch {
    return undefined;
  }
}

/** @param {Pyodide} pyodide @param {{url: string, now: string[]}} python */
async function keepPackages(pyodide, python) {
  const files = [...filesIn(pyodide.FS, sitePackages(pyodide))]; // now, before anything is added
  const inFolder = Object.values(pyodide.lockfile.packages)
    .filter(({ name, install_dir }) => install_dir === "site" && name in pyodide.loadedPackages);
  const loaded = Object.fromEntries(inFolder.map(({ name }) => [name, pyodide.loadedPackages[name]]));
  await keep("packages", pack({ madeOf: await madeOf(python), loaded }, files));
}

/**
 * The path and content of each file under a folder, but for the packages' own tests.
 * @param {any} FS @param {string} top
 * @returns {Generator<[string, Uint8Array<ArrayBuffer>]>}
 */
function* filesIn(FS, top, folder = "") {
  for (const name of FS.readdir(`${top}/${folder}`)) {
    if ([".", "..", "tests"].includes(name)) continue;
    const path = folder + name;
    if (FS.isDir(FS.stat(`${top}/${path}`).mode)) yield* filesIn(FS, top, `${path}/`);
    else yield [path, FS.readFile(`${top}/${path}`)];
  }
}

/**
 * One line of JSON, and then the files end to end.
 * @param {Omit<Index, "sizes">} about @param {[string, Uint8Array<ArrayBuffer>][]} files
 */
export function pack(about, files) {
  const sizes = files.map(([path, content]) => [path, content.length]);
  return new Blob([JSON.stringify({ ...about, sizes }), "\n", ...files.map(([, content]) => content)]);
}

/** @param {ArrayBuffer} packed */
export function unpack(packed) {
  const all = new Uint8Array(packed), end = all.indexOf(LINE_END);
  /** @type {Index} */
  const index = JSON.parse(new TextDecoder().decode(all.subarray(0, end)));
  const bytes = all.subarray(end + 1);
  if (index.sizes.reduce((sum, [, size]) => sum + size, 0) !== bytes.length) throw new Error("Cut short");
  return { ...index, bytes };
}

/** @param {any} bytecode The module bytecode.py. */
function keepBytecode(bytecode) {
  setInterval(() => {
    const bytes = bytecode.to_save();
    if (bytes) keep("bytecode", bytes.toJs());
    bytes?.destroy();
  }, SAVE_EVERY);
}
