// @ts-check
// Finds the shared pages among dropped files, and which of their titles are safe to show.
// A page is a student's own code: here it is only ever read as text.

import { unzip } from "../assets/zip.js";

/** @typedef {{path: string, size: number, read: () => Promise<Uint8Array<ArrayBuffer>>}} Entry */
/**
 * @typedef {object} Game
 * @property {Entry} entry
 * @property {string} digest the same for two copies of one page
 * @property {string} title
 * @property {boolean} isChosen the student typed the title in the game, and it is not just a file's name
 * @property {string} picture a data: address, or ""
 */

const LARGEST_FILE = 100e6; // bytes, once unzipped
const HEAD = 500e3; // bytes in which a page says what it is
const DEEPEST = 2; // zips: the school system's, and a student's own inside it
const SIGNATURE = '<meta name="generator" content="gravitykit share">';
const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', "#x27": "'" };
const NAME_FIRST = [
  /^(.+?)_\d+_assignsubmission/, // Moodle
  /^([^_]+)(?:_late)?_\d+_\d+_/i, // Canvas
  /^(.+?) - .+\.\w+$/, // Google Classroom
];

/**
 * The games in a file or a zip, the paths of its other files, and what could not be read.
 * @param {Entry} entry
 * @returns {Promise<{games: Game[], others: string[], problems: string[]}>}
 */
export async function search(entry, depth = 0) {
  const { path } = entry, nothing = { games: [], others: [], problems: [] };
  const isZip = /\.zip$/i.test(path) && depth < DEEPEST;
  if (/(^|\/)(__MACOSX\/|\.[^/]*$)|\/$/.test(path)) return nothing;
  if (!isZip && !/\.html?(\.txt)?$/i.test(path)) return { ...nothing, others: [path] };
  if (entry.size > LARGEST_FILE && (depth || !isZip)) {
    return { ...nothing, problems: [`${path} is over ${LARGEST_FILE / 1e6} MB.`] };
  }
  try {
    const bytes = await entry.read();
    if (!isZip) {
      const game = await gameIn(entry, bytes);
      return game ? { ...nothing, games: [game] } : { ...nothing, others: [path] };
    }
    const found = [];
    for (const inner of await unzip(bytes)) {
      found.push(await search({ ...inner, path: `${path}/${inner.path.replaceAll("\\", "/")}` }, depth + 1));
    }
    return {
      games: found.flatMap((each) => each.games),
      others: found.flatMap((each) => each.others),
      problems: found.flatMap((each) => each.problems),
    };
  } catch {
    return { ...nothing, problems: [`${path} is damaged or cut short. Ask for it again.`] };
  }
}

/** @param {Entry} entry @param {Uint8Array<ArrayBuffer>} bytes */
async function gameIn(entry, bytes) {
  const [head, tail] = [bytes.subarray(0, HEAD), bytes.subarray(-200)].map((it) =>
    new TextDecoder().decode(it)
  );
  if (!head.includes(SIGNATURE)) return undefined;
  if (!/<\/html>/i.test(tail)) throw new RangeError("The page is cut short.");
  const title = (head.match(/^<title>([^<]*)/m)?.[1] ?? "")
    .replace(/&(amp|lt|gt|quot|#x27);/g, (_, /** @type {keyof ENTITIES} */ name) => ENTITIES[name]);
  return {
    entry,
    digest: new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)).join(),
    title: title.trim().slice(0, 80),
    isChosen: head.includes('<meta property="og:title"'),
    picture: head.match(/<meta property="og:image" content="(data:image\/png;base64,[\w+/=]+)">/)?.[1] ?? "",
  };
}

/**
 * Who handed in the file at `path`, going by how school systems name files and folders; or "".
 * @param {string} path @param {string[]} paths those of the whole class
 */
export function makerOf(path, paths) {
  const parts = path.split("/");
  for (const pattern of NAME_FIRST) {
    const name = parts.slice(Number(parts.length > 1)).map((part) => part.match(pattern)?.[1]).find(Boolean);
    if (name) return name;
  }
  // Otherwise each student may have a folder, in the folders that the class shares.
  const classmates = paths.filter((other) => other.startsWith(`${parts[0]}/`));
  const folders = parts.slice(0, -1);
  return folders.find((folder, at) => classmates.some((other) => other.split("/")[at] !== folder)) ?? "";
}

/** In lower case, and with no accents. @param {string} text @returns {string[]} */
const wordsOf = (text) =>
  text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().match(/\p{L}{2,}/gu) ?? [];

/**
 * Might this game's title be, or hold, a student's name? When in doubt, it might.
 * @param {Game} game @param {string[]} paths those of the whole class
 */
export function mayNameSomeone({ title, isChosen, entry }, paths) {
  if (!isChosen || /\p{L}['’]s\b|\bby\s/iu.test(title)) return true;
  const folders = entry.path.split("/").slice(0, -1);
  const names = [...folders, ...paths.map((path) => makerOf(path, paths))].flatMap(wordsOf);
  // Canvas runs the names together, as in "leeann". So do some alphabets, and some students.
  const isPart = (/** @type {string} */ part, /** @type {string} */ whole) =>
    whole.startsWith(part) || whole.endsWith(part);
  return wordsOf(title).some((word) => names.some((name) => isPart(word, name) || isPart(name, word)));
}
