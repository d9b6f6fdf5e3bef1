// @ts-check
// The term at a glance: one group of students, with all of its hacks and lessons. term.py works it out.

import { $, complain, download, make, offer } from "./elements.js";
import { ask } from "./office.js";

/** @typedef {{mark: string, state: string, toDo?: string, wasHelped?: boolean, note?: string}} Cell */
/** @typedef {{key: string, name: string, cells: Cell[], persisting: string[]}} Student */
/**
 * @typedef {object} Column
 * @property {string} label
 * @property {string} title
 * @property {boolean} isHack
 * @property {string} outOf
 * @property {string} due
 * @property {string} number of the class that holds its work, if any has been dropped
 * @property {number} handedIn
 * @property {string} mean
 */

/** A class of the group that is shown. Empty for the group of the open class. */
let shown = "";
/** @type {(number: string) => void} */
let openClass;
/** @type {(choices: object) => void} */
let choose;

/** @param {(number: string) => void} open turns to the grading of a class
 * @param {(doing: string, work: () => Promise<unknown>) => void} task does a job, and then shows the term again */
export function setUpTerm(open, task) {
  openClass = open;
  choose = (choices) => task("Reading…", () => ask("choose_for_term", [shown, choices]));
  $("term-group").onchange = () => {
    const number = $("term-group").value;
    task("Reading…", () => Promise.resolve(shown = number));
  };
  $("term-name").onchange = () => choose({ name: $("term-name").value.trim() });
  $("term-course").onchange = () => choose({ course: $("term-course").value });
  $("term-keep-list").onclick = () => choose({ list: $("term-list").value });
  $("term-join").onclick = () => choose({ links: { [$("term-one").value]: $("term-other").value } });
  $("term-part").onclick = () => choose({ links: null });
  $("term-download").onclick = () =>
    ask("term_sheet", [shown]).then(({ name, text }) => download(name, new Blob([text])), complain);
}

export const followOpenClass = () => void (shown = "");

export async function showTerm() {
  const term = await ask("term", [shown]);
  $("term-notes").replaceChildren(...term.notes.map((/** @type {string} */ text) => make("p", {}, text)));
  $("term-none").hidden = Boolean(term.number);
  $("term-some").hidden = !term.number;
  if (!term.number) return;
  shown = term.number;
  offer($("term-group"), term.groups, term.number);
  offer($("term-course"), [["", "No class file"], ...term.courses], term.course);
  $("term-name").value = term.name;
  showList(term.number, term.listed);
  $("term-classes").replaceChildren(
    ...term.classes.map((/** @type {string[]} */ [number, label]) => make("li", {}, linkTo(number, label))),
  );
  showTable(term.columns, term.students);
  showMissing(term.columns, term.students);
  showPersisting(term.persisting);
  showDoubts(term.doubts, term.students);
  $("term-part").hidden = !term.hasLinks;
}

/** A list that was refused stays in its box, to be mended. @param {string} number @param {string[]} names */
function showList(number, names) {
  const [box, kept] = [$("term-list"), JSON.stringify([number, names])];
  if (box.dataset.kept !== kept) box.value = names.join("\n");
  box.dataset.kept = kept;
}

/** @param {string} number @param {string} text */
const linkTo = (number, text) =>
  make("button", { className: "link", onclick: () => openClass(number) }, text);

/** @param {string} day such as 2027-02-01 */
const dayOf = (day) =>
  new Date(`${day}T12:00`).toLocaleDateString("en-GB", { day: "numeric", month: "short" });

/** @param {string} text */
const small = (text) => make("span", { className: "small" }, text);

/** @param {Column[]} columns @param {Student[]} students */
function showTable(columns, students) {
  const hacks = columns.filter((each) => each.isHack).length;
  /** @param {string} text @param {number} colSpan */
  const over = (text, colSpan) => colSpan ? [make("th", { scope: "colgroup", colSpan }, text)] : [];
  /** @param {string} text @param {Node[]} cells */
  const row = (text, ...cells) =>
    make("tr", {}, make("th", { scope: "row", translate: false }, text), ...cells);
  /** @param {string} text @param {(column: Column) => string} fact */
  const foot = (text, fact) =>
    row(text, ...columns.map((each) => make("td", {}, each.number && fact(each))), make("td"));
  $("term-table").replaceChildren(
    make(
      "thead",
      {},
      make(
        "tr",
        {},
        make(
          "th",
          { scope: "col", rowSpan: 2 },
          `${students.length} student${students.length === 1 ? "" : "s"}`,
        ),
        ...over("Hacks: marks", hacks),
        ...over("Lessons: exercises right", columns.length - hacks),
        make("th", { scope: "col", rowSpan: 2, className: "words" }, "Misconceptions that persist"),
      ),
      make("tr", {}, ...columns.map(headingOf)),
    ),
    make(
      "tbody",
      {},
      ...students.map(({ name, cells, persisting }) =>
        row(name, ...cells.map(cellOf), make("td", { className: "words" }, persisting.join("; ")))
      ),
    ),
    make(
      "tfoot",
      {},
      foot("Handed in", (each) => String(each.handedIn)),
      foot("Their mean", (each) => each.mean),
    ),
  );
}

/** @param {Column} column */
const headingOf = ({ label, title, outOf, due, number }) =>
  make(
    "th",
    { scope: "col", title },
    number ? linkTo(number, label) : label,
    ...(due ? [small(`due ${dayOf(due)}`)] : []),
    small(number ? `of ${outOf}` : "none yet"),
  );

/** @param {Cell} cell */
function cellOf({ mark, state, toDo = "", wasHelped = false, note = "" }) {
  const cell = make(
    "td",
    { title: note.trim() },
    state === "missing" ? state : mark + (wasHelped ? "*" : ""),
  );
  cell.dataset.state = state;
  const remarks = [state.startsWith("late") ? state : state === "stuck" ? "✗" : "", toDo].filter(Boolean);
  if (remarks.length) cell.append(" ", small(remarks.join(", ")));
  return cell;
}

/** @param {string} heading @param {(Node | string)[]} rest */
const item = (heading, ...rest) => make("li", {}, make("b", {}, heading), " ", ...rest);

/** @param {Column[]} columns @param {Student[]} students */
function showMissing(columns, students) {
  const items = columns.flatMap(({ label, due }, place) => {
    const names = students.filter(({ cells }) => cells[place].state === "missing").map(({ name }) => name);
    const heading = `${label}${due ? `, due ${dayOf(due)}` : ""}:`;
    return names.length ? [item(heading, make("span", { translate: false }, names.join(" · ")))] : [];
  });
  $("term-missing").replaceChildren(...(items.length ? items : [make("li", {}, "Nothing, so far.")]));
}

/** @param {{belief: string, names: string[], where: string[]}[]} persisting */
function showPersisting(persisting) {
  const items = persisting.map(({ belief, names, where }) =>
    item(
      `${belief[0].toUpperCase()}${belief.slice(1)} (${names.length}):`,
      make("span", { translate: false }, names.join(" · ")),
      " ",
      small(`Seen in ${where.join(", ")}.`),
    )
  );
  $("term-persisting").replaceChildren(...(items.length ? items : [make("li", {}, "None, so far.")]));
}

/** @param {{key: string, others: string[]}[]} doubts @param {Student[]} students */
function showDoubts(doubts, students) {
  // Namesakes are told apart by their rows in the table.
  const labels = new Map(students.map(({ key, name }, place) => {
    const hasNamesake = students.some((other) => other.key !== key && other.name === name);
    return [key, hasNamesake ? `${name} (row ${place + 1})` : name];
  }));
  for (const id of ["term-one", "term-other"]) offer($(id), [...labels]);
  const selects = doubts.map(({ others }) => {
    const select = make("select", { translate: false });
    const choices = others.map((key) => [key, labels.get(key) ?? ""]);
    offer(select, [...(others.length > 1 ? [["?", "Choose…"]] : []), ...choices, ["", "somebody else"]], "?");
    return select;
  });
  $("term-doubts").hidden = !doubts.length;
  $("term-pairs").replaceChildren(
    ...doubts.map(({ key }, n) =>
      make("label", {}, make("span", { translate: false }, labels.get(key) ?? ""), " is ", selects[n])
    ),
  );
  $("term-settle").onclick = () => {
    const links = doubts.map(({ key }, n) => [key, selects[n].value]).filter(([, other]) => other !== "?");
    choose({ links: Object.fromEntries(links) });
  };
}
