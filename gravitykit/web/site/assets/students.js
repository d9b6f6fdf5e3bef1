// @ts-check
// The students who use this browser. Each has a database of their own, and one at a time is visiting.

import { Database, removeDatabase } from "./database.js";
import { isWork } from "./files.js";
import { ROOT } from "./site.js";
import { newId, NOTES, Store } from "./store.js";

/** @typedef {{database: string, id: string, name: string}} Student */

// The first student's database. It was the only one before the site asked who was there. The names hold no version
// and no part of the site's address, so work stays when the site is upgraded or moved on its host. Never change it.
const FIRST = "gravitykit-work";
const VISIT = "gravitykit-visit";
const LEFT = "gravitykit-left"; // when this tab last left a page of the site
const GAP = 60_000; // ms from one page to the next; after longer, the tab has been closed or elsewhere
const IDLE = 30 * 60_000; // ms with no key or click, after which someone else may be at the computer

/** Do something with the browser's small storage, which may be forbidden. @template Result @param {() => Result} job */
function ifAllowed(job) {
  try {
    return job();
  } catch {
    return undefined;
  }
}

/** How the keys of what closing pages left in localStorage begin. @param {string} database */
export const sparesOf = (database) => `${database.replace("work", "spare")}:`;

/** The database in which Jupyter keeps a student's theme and type size. @param {Student} student */
export const settingsOf = ({ database }) =>
  `JupyterLite Storage - ${new URL(ROOT).pathname}jupyter/${database.slice(FIRST.length)}`;

/** @param {(key: string) => boolean} isWanted */
export const keysWhere = (isWanted) => ifAllowed(() => Object.keys(localStorage).filter(isWanted)) ?? [];

/** @param {string} database @returns {Promise<Student | undefined>} */
async function ownerOf(database) {
  const [notes] = await new Database(database).get([NOTES]);
  return notes && { database, id: notes.id, name: notes.name };
}

/** How many files the first database holds that no student has claimed. */
export async function unclaimedWork() {
  if (await ownerOf(FIRST)) return 0;
  const files = await new Store(new Database(FIRST), { id: "", name: "" }).readAll();
  return files.filter(isWork).length || keysWhere((key) => key.startsWith(sparesOf(FIRST))).length;
}

/** Everyone, in the order of their names. Work from before goes to the name that was typed beside it then. */
export async function allStudents() {
  const earlierName = ifAllowed(() => localStorage.getItem("gravitykit-name"))?.trim();
  if (earlierName && await unclaimedWork()) await addStudent(earlierName, true);
  const names = (await indexedDB.databases()).map(({ name }) => name ?? "");
  const owners = await Promise.all(names.filter((name) => name.startsWith(FIRST)).map(ownerOf));
  return owners.filter((each) => each !== undefined).sort((one, other) => one.name.localeCompare(other.name));
}

/** @param {string} name @param {boolean} claims the work from before @returns {Promise<Student>} */
export async function addStudent(name, claims) {
  const id = newId();
  const isFirst = claims || !(await ownerOf(FIRST) || await unclaimedWork());
  const student = { database: isFirst ? FIRST : `${FIRST}-${id}`, id, name };
  const track = claims ? ifAllowed(() => localStorage.getItem("gravitykit-track")) : "";
  await new Store(new Database(student.database), student).note({ track: track ?? "" });
  if (isFirst) {
    ifAllowed(() => ["gravitykit-name", "gravitykit-track"].forEach((key) => localStorage.removeItem(key)));
  }
  return student;
}

/** Take all that is a student's out of this browser. @param {Student} student */
export async function removeStudent(student) {
  /** @param {string} key */
  const isTheirs = (key) =>
    key === VISIT || key.includes(student.id) || key.startsWith(sparesOf(student.database));
  keysWhere(isTheirs).forEach((key) => localStorage.removeItem(key));
  await Promise.all([student.database, settingsOf(student)].map(removeDatabase));
}

/** @type {{database: string, id: string, seen: number} | undefined} */
let visitHere; // stands in where localStorage is forbidden or wiped

function visit() {
  /** @type {typeof visitHere} */
  const latest = ifAllowed(() => JSON.parse(localStorage.getItem(VISIT) ?? "")) ?? visitHere;
  return latest && Math.abs(Date.now() - latest.seen) < IDLE ? latest : undefined;
}

/** @param {Student} student */
export const isVisiting = ({ id }) => visit()?.id === id;

/** This student is at the computer now, and this tab is theirs. @param {Student} student */
export function noteVisit({ database, id }) {
  visitHere = { database, id, seen: Date.now() };
  ifAllowed(() => {
    localStorage.setItem(VISIT, JSON.stringify(visitHere));
    sessionStorage.setItem(VISIT, id);
    sessionStorage.removeItem(LEFT);
  });
}

export const noteLeaving = () => ifAllowed(() => sessionStorage.setItem(LEFT, String(Date.now())));

/** The student, if this page only carries on their visit: it is in their tab, or one of their pages led to it. */
export async function visitor() {
  const [current, tabs] = [visit(), ifAllowed(() => sessionStorage.getItem(VISIT))];
  if (!current || !(tabs ? tabs === current.id : document.referrer.startsWith(ROOT))) return undefined;
  if (Date.now() - Number(ifAllowed(() => sessionStorage.getItem(LEFT)) ?? Date.now()) > GAP) {
    return undefined;
  }
  const owner = await ownerOf(current.database);
  return owner?.id === current.id ? owner : undefined;
}
