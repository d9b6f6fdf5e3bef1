// @ts-check
// One file of a student's work, in the form that Jupyter and the store both use.

/**
 * @typedef {object} WorkFile A Jupyter contents model. Stored ones must stay readable for ever.
 * @property {string} path
 * @property {string} name
 * @property {string} type "notebook", "file" or "directory"
 * @property {string} format "json", "text" or "base64"
 * @property {any} content
 * @property {number} size
 * @property {string} last_modified an ISO time
 * @property {boolean} [onlyRun] a lesson that has been run, but never typed in
 * @property {string} [tab] the page that edited it
 * @property {string} [since] the `last_modified` of the version that this page opened
 */
/** @typedef {{cell_type: string, source: string | string[], outputs?: any[]}} Cell */
/** @typedef {{cells: Cell[], metadata?: Record<string, any>}} Notebook */
/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

// Hidden files, and what tools leave behind. The hidden record that `keep` makes is work, though.
const LITTER = /(^|\/)(\.[^/]*|__pycache__|__MACOSX|desktop\.ini|Thumbs\.db|[^/]*\.crswap)(\/|$)/;
// A big page is a game that share() makes again. Of a big film, the work is its file of marks.
const BULKY = /\.(html|mp4|mov|m4v|webm|mkv|3gp|avi|ogv|wmv|mpg|mts)$/i;
const BIG = 5e6; // bytes
const PASSED = /^✓ (\S+) is right/; // how check() begins its answer

/** @param {string} path */
export const isLitter = (path) => LITTER.test(path.replace(/(^|\/)\.(?=my_engine_kept\.txt$)/, "$1"));

/** Is this in the list of files that a student sees? @param {string} path */
export const isShown = (path) => !LITTER.test(path);

/** Is this worth a copy? @param {{path: string, size: number, type?: string}} file */
export const isWork = ({ path, size, type }) =>
  type !== "directory" && !isLitter(path) && !(BULKY.test(path) && size > BIG);

/**
 * @param {string} path
 * @param {"json" | "text" | "base64"} format
 * @param {any} content
 * @returns {WorkFile}
 */
export function newFile(path, format, content, time = new Date().toISOString()) {
  const type = path.toLowerCase().endsWith(".ipynb") ? "notebook" : "file";
  const mimetype =
    { json: "application/json", text: "text/plain", base64: "application/octet-stream" }[format];
  const size = format === "json" ? JSON.stringify(content).length : content.length;
  const about = { type, format, mimetype, writable: true, created: time, last_modified: time };
  return moved({ ...about, content, size, path, name: "" }, path);
}

/** @param {WorkFile} file @param {string} path @returns {WorkFile} */
export const moved = (file, path) => ({ ...file, path, name: path.slice(path.lastIndexOf("/") + 1) });

/** A file from a disk or a zip. @param {string} path @param {Bytes} bytes @param {string} [time] */
export function fromBytes(path, bytes, time) {
  let letters = "";
  for (let at = 0; at < bytes.length; at += 8192) {
    letters += String.fromCharCode(...bytes.subarray(at, at + 8192));
  }
  return tidied({ ...newFile(path, "base64", btoa(letters), time), size: bytes.length });
}

/** A file as it would be on a disk. @param {WorkFile} file @returns {Bytes} */
export function bytesOf({ format, content }) {
  if (format !== "base64") {
    return new TextEncoder().encode(format === "json" ? JSON.stringify(content, null, 1) : content);
  }
  const letters = atob(content);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

/** @param {WorkFile} file */
export const textOf = (file) => new TextDecoder().decode(bytesOf(file));

/** What a JSON file holds, or undefined if it is damaged. @param {WorkFile} file */
export function jsonOf(file) {
  try {
    return file.format === "json" ? file.content : JSON.parse(textOf(file));
  } catch {
    return undefined;
  }
}

/** The notebook in a file, or undefined if there is none. @param {WorkFile} file @returns {Notebook | undefined} */
export function notebookOf(file) {
  const notebook = file.type === "notebook" ? jsonOf(file) : undefined;
  /** @param {any} cell */
  const isCell = (cell) => typeof cell?.cell_type === "string" && cell.source !== undefined;
  return Array.isArray(notebook?.cells) && notebook.cells.every(isCell) ? notebook : undefined;
}

/** @param {Notebook} notebook */
const outputsOf = (notebook) => notebook.cells.flatMap((cell) => cell.outputs ?? []);

/**
 * A notebook in its one form, however it came: as JSON, and with its pictures in base64, which is all that
 * Jupyter takes. The first site stored some as numbered bytes.
 * @param {WorkFile} file
 * @returns {WorkFile}
 */
export function tidied(file) {
  const notebook = notebookOf(file);
  if (!notebook) return file;
  for (const output of outputsOf(notebook)) {
    for (const [type, picture] of Object.entries(output?.data ?? {})) {
      if (!/^image\/(png|jpeg|gif)$/.test(type) || typeof picture?.[0] !== "number") continue;
      output.data[type] = fromBytes("", Uint8Array.from(Object.values(picture))).content;
    }
  }
  return { ...file, format: "json", content: notebook };
}

/** The functions that have a ✓ in a notebook's outputs. @param {WorkFile} file */
export function ticksIn(file) {
  const outputs = outputsOf(notebookOf(file) ?? { cells: [] });
  return outputs.flatMap((output) => [output?.data?.["text/plain"]].flat().join("").match(PASSED)?.[1] ?? []);
}

/** A short text that tells versions apart: the length, and the FNV-1a hash. @param {Bytes} bytes */
export function hashOf(bytes) {
  let hash = 0x811c9dc5;
  for (let at = 0; at < bytes.length; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
  return `${bytes.length}-${(hash >>> 0).toString(16)}`;
}

/** "art/cat.png" as ["art/cat", ".png"]. @param {string} path */
function stemAndEnding(path) {
  const ending = path.match(/(?<=[^/])\.[^./]*$/)?.[0] ?? "";
  return [path.slice(0, path.length - ending.length), ending];
}

/**
 * The first free name such as "game (older).py" or "game (older 2).py".
 * @param {string} path @param {string} remark @param {string[]} taken
 */
export function nameBeside(path, remark, taken) {
  const [stem, ending] = stemAndEnding(path);
  for (let count = 1;; count++) {
    const name = `${stem} (${remark}${count > 1 ? ` ${count}` : ""})${ending}`;
    if (!taken.includes(name)) return name;
  }
}

/** Could `nameBeside(path, remark)` have given this name? @param {string} name @param {string} path */
export const isBeside = (name, path, remark = "") => name.startsWith(`${stemAndEnding(path)[0]} (${remark}`);
