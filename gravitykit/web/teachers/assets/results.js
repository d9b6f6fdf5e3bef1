// @ts-check
// The table of the class, one student's row and feedback, and the reports' own pages.

import { $, agrees, complain, download, make, offer } from "./elements.js";
import { watchForLife } from "./leaving.js";
import { report } from "./office.js";
/** @import { Cells } from "./notes.js" */

/** As views.py's `row_view` gives it. @typedef {Record<string, any>} Row */

const TYPED = ["written", "override", "comment"];
// Not the frame's own ban on scripts: under that, Safari runs none of this page's handlers either.
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'none'";

/** @type {Row[]} */
let rows = [];
/** The row in the dialog. @type {Row} */
let open;
/** @type {(row: Row) => Cells} */
let cellsOf;

/** @param {(row: Row) => Cells} cells reads what is typed in a row
 * @param {(row: Row, cells: Cells) => void} type adds to that */
export function setUpResults(cells, type) {
  cellsOf = cells;
  for (const column of TYPED) {
    $(`row-${column}`).oninput = () => type(open, { [column]: $(`row-${column}`).value.trim() });
  }
  for (const id of ["row-student", "row-choice"]) {
    $(id).onchange = () => type(open, { student: $(id).value.trim() });
  }
  $("row-accept").onchange = () => type(open, { status: $("row-accept").checked ? "ok" : "" });
  $("row-remove").onclick = async () => {
    const [row, text] = [open, "It will no longer count for anyone. Marks that you have typed stay."];
    if (!(await agrees(`Take out ${row.file}?`, [make("p", {}, text)], "Take it out"))) return;
    type(row, { status: "remove" });
    $("row").close();
  };
  $("row").onclose = () => $("rows").querySelectorAll("button")[inOrder().indexOf(open)]?.focus();
}

const inOrder = () => [...rows.filter((row) => row.needsALook), ...rows.filter((row) => !row.needsALook)];

/** @param {{rows: Row[], entries: string[]}} latest */
export function showResults(latest) {
  const focused = inOrder()[[...$("rows").querySelectorAll("button")].indexOf(document.activeElement)];
  rows = latest.rows;
  $("rows").replaceChildren(...inOrder().map(lineOf));
  $("rows").querySelectorAll("button")[inOrder().findIndex((row) => row.id === focused?.id)]?.focus();
  const count = rows.filter((row) => row.needsALook).length;
  $("to-look").hidden = !count;
  $("to-look").textContent =
    `${count} to look at yourself, listed first. Click a name to accept its score, set a mark or correct the name.`;
  $("entries").replaceChildren(...latest.entries.map((text) => make("p", {}, text)));
  const again = $("row").open && rows.find((row) => row.id === open.id);
  if (again) describe(open = again);
  else $("row").close(); // It has joined another student's row.
}

/** @param {Row} row */
function lineOf(row) {
  const button = make("button", { className: "link", onclick: () => openRow(row) }, row.name || row.file);
  const marks = [row.score, cellsOf(row).written, row.total];
  return make(
    "tr",
    { className: row.needsALook ? "look" : "" },
    make("td", { translate: false }, button),
    ...marks.map((mark) => make("td", { className: "number" }, String(mark ?? "–"))),
    make("td", { className: "status" }, row.status),
    make("td", { className: "small" }, row.notes),
  );
}

/** @param {Row} row */
function openRow(row) {
  open = row;
  const cells = cellsOf(row);
  for (const column of TYPED) $(`row-${column}`).value = cells[column];
  $("row-student").value = row.name;
  $("row-accept").checked = row.isAccepted;
  $("row-accept").parentElement.hidden = row.score === null || !(row.needsALook || row.isAccepted);
  $("row-page").srcdoc = "";
  describe(row);
  $("row").showModal();
}

/** @param {Row} row */
function describe(row) {
  const total = row.total === null ? "no mark is entered" : `total ${row.total}`;
  $("row-file").textContent = row.file;
  $("row-remove").hidden = !row.file;
  $("row-status").textContent = `${row.status}: ${total}. ${row.notes}`;
  $("row-question").textContent = row.question;
  $("row-choice").parentElement.hidden = !row.choices.length;
  offer($("row-choice"), [["", "Choose…"], ...row.choices.map((/** @type {string} */ text) => [text, text])]);
  $("row-page").hidden = $("row-download").hidden = !row.page;
  $("row-download").onclick = async () => download(row.page.split("/").pop(), await report(row.page));
  if (row.page) showPage($("row-page"), row.page).catch(complain);
}

/** Show a report in a frame, where no script of its own runs and nothing is fetched.
 * @param {HTMLIFrameElement} frame @param {string} name */
export async function showPage(frame, name) {
  const page = new DOMParser().parseFromString(await (await report(name)).text(), "text/html");
  page.head.prepend(make("meta", { httpEquiv: "Content-Security-Policy", content: POLICY }));
  // As addresses, its links would take students' names to the site's host.
  for (const link of page.querySelectorAll("a")) {
    link.dataset.to = decodeURIComponent(link.getAttribute("href") ?? "");
    link.href = "about:srcdoc#";
  }
  frame.onload = () => frame.contentDocument && follow(frame.contentDocument);
  const text = `<!DOCTYPE html>${page.documentElement.outerHTML}`;
  if (frame.srcdoc !== text) frame.srcdoc = text;
}

/** A report's links to students open their rows.
 * @param {Document} page */
function follow(page) {
  watchForLife(page);
  page.onclick = (event) => {
    const to = /** @type {Element} */ (event.target).closest("a")?.dataset.to;
    if (to === undefined) return;
    event.preventDefault();
    const row = rows.find((each) => each.page === to);
    if (row) openRow(row);
    else page.getElementById(to.slice(1))?.scrollIntoView();
  };
}
