// @ts-check
// How far a student has got with one notebook of the course.

import { isBeside, notebookOf } from "./files.js";

/** @typedef {Map<string, import("./store.js").Entry>} Entries */
/** Each notebook's path, its checks and its closing line. @typedef {[string, string[], string?][]} Course */

const NEXT = "gravitykit_next"; // as in course/editions.py
const DAY = 86_400_000; // ms
export const NEW_EDITION = "new edition";
const BLANK_NAME = /^NAME = ""(?= +# Type your full name)/m; // NAME_CELL in grading/handout.py

/** The paths of a student's editions of a notebook, the earliest first. @param {string} path @param {Entries} entries */
export function editionsOf(path, entries) {
  /** @param {string} name */
  const isEdition = (name) =>
    name === path || (isBeside(name, path, NEW_EDITION) && /edition[ \d]*\)\.\w+$/.test(name));
  /** @param {string} name */
  const place = (name) => name === path ? 0 : Number(name.match(/(\d+)\)\.\w+$/)?.[1] ?? 1);
  const names = [...entries].filter(([name, { hash }]) => hash && isEdition(name)).map(([name]) => name);
  return names.sort((one, other) => place(one) - place(other));
}

/** The checks that have ever passed in any of these files. @param {string[]} checks @param {string[]} paths @param {Entries} entries */
export const passedIn = (checks, paths, entries) =>
  checks.filter((name) => paths.some((path) => entries.get(path)?.ticks.includes(name)));

/** How many of the course's notebooks have all their ticks. @param {Course} course @param {Entries} entries */
export const countFinished = (course, entries) =>
  course.filter(([path, checks]) =>
    checks.length && passedIn(checks, editionsOf(path, entries), entries).length === checks.length
  ).length;

/**
 * The edition to hand in: of those that were typed in, the one with most ticks, and of those the newest.
 * @param {import("./files.js").WorkFile[]} editions the earliest first @param {Entries} entries
 */
export function toHandIn(editions, entries) {
  /** @param {import("./files.js").WorkFile} file */
  const merit = (file) => file.onlyRun ? -1 : entries.get(file.path)?.ticks.length ?? 0;
  return editions.toSorted((one, other) => merit(one) - merit(other)).at(-1);
}

/**
 * A hack with the student's name in it, if they left that blank. Any other file is given as it is.
 * @param {import("./files.js").WorkFile} file @param {string} name
 */
export function signed(file, name) {
  const notebook = notebookOf(file);
  if (!notebook) return file;
  const cells = notebook.cells.map((cell) => {
    const source = [cell.source].flat().join("");
    if (!BLANK_NAME.test(source)) return cell;
    return { ...cell, source: source.replace(BLANK_NAME, () => `NAME = ${JSON.stringify(name)}`) };
  });
  return { ...file, format: "json", content: { ...notebook, cells } };
}

/**
 * A lesson with this site's closing line. The student's copy may be from before the teacher changed the order, or
 * from another class's site on this host.
 * @param {import("./files.js").Notebook} notebook @param {string} path @param {Course} course
 */
export function relinked(notebook, path, course) {
  const line = course.find(([each]) => each === path || isBeside(path, each))?.[2];
  const cells = notebook.cells.map((/** @type {any} */ cell) =>
    line && cell.metadata?.[NEXT] === [cell.source].flat().join("")
      ? { ...cell, source: line, metadata: { ...cell.metadata, [NEXT]: line } }
      : cell
  );
  return { ...notebook, cells };
}

/** How far off a day is, by the student's own calendar. @param {string} day such as 2027-02-01 @param {Date} now */
export function dueIn(day, now) {
  const days = (Date.parse(day) - Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())) / DAY;
  const words = new Intl.RelativeTimeFormat("en", { numeric: "auto" }).format(days, "day");
  return { words: `${days < 0 ? "Was due" : "Due"} ${words}`, isSoon: days >= 0 && days < 7 };
}

/**
 * The cards in a track's order. A hack, or a lesson that is not on the track, stays behind the card before it.
 * @template {{dataset: {name?: string}}} Card
 * @param {Card[]} cards @param {string[]} track the names of its lessons
 */
export function inTrackOrder(cards, track) {
  let place = 0;
  const placed = cards.map((card) => {
    const step = track.indexOf(card.dataset.name ?? "");
    if (step >= 0) place = step;
    return { card, place };
  });
  return placed.sort((one, other) => one.place - other.place).map(({ card }) => card);
}
