// The table of the class, one student's row and feedback, and the reports' own pages.

import { $, make } from "./elements.js";
import { report } from "./office.js";

let rows = [];
let open; // the row in the dialog
let cellsOf;

/** `cells(row)` reads what is typed in a row, and `type(row, cells)` adds to it. */
export function setUpResults(cells, type) {
  cellsOf = cells;
  for (const column of ["written", "override", "comment"]) {
    $(`row-${column}`).oninput = ({ target }) => type(open, { [column]: target.value.trim() });
  }
  $("row-student").onchange = ({ target }) => type(open, { student: target.value.trim() });
  $("row-accept").onchange = ({ target }) => type(open, { status: target.checked ? "ok" : "" });
}

export function showResults(latest) {
  rows = latest.rows;
  const first = rows.filter((row) => row.needsALook);
  const line = (row) =>
    make(
      "tr",
      { className: row.needsALook ? "look" : "" },
      make("td", {}, make("button", { className: "link", onclick: () => openRow(row) }, row.name || row.file)),
      ...[row.score, cellsOf(row).written, row.total].map((mark) => make("td", { className: "number" }, mark ?? "–")),
      make("td", { className: "status" }, row.status),
      make("td", { className: "small" }, row.notes),
    );
  $("rows").replaceChildren(...[...first, ...rows.filter((row) => !row.needsALook)].map(line));
  $("to-look").hidden = !first.length;
  $("to-look").textContent = `${first.length} to look at yourself, listed first. Click a name to accept its score, set a mark or correct the name.`;
  $("entries").replaceChildren(...latest.entries.map((text) => make("p", {}, text)));
  const again = $("row").open && rows.find((row) => row.file === open.file);
  if (again) describe((open = again));
}

function openRow(row) {
  open = row;
  const cells = cellsOf(row);
  for (const column of ["written", "override", "comment"]) $(`row-${column}`).value = cells[column];
  $("row-student").value = row.name;
  $("row-accept").checked = row.isAccepted;
  $("row-accept").parentElement.hidden = row.score === null || !(row.needsALook || row.isAccepted);
  $("row-page").srcdoc = "";
  describe(row);
  $("row").showModal();
}

function describe(row) {
  $("row-file").textContent = row.file;
  $("row-status").textContent = `${row.status}: ${row.total === null ? "no mark is entered" : `total ${row.total}`}. ${row.notes}`;
  showPage($("row-page"), row.page);
}

/** Show a report in a frame, where no script runs. Its links to students open their rows. */
export async function showPage(frame, name) {
  const text = await (await report(name)).text();
  frame.onload = () => {
    const page = frame.contentDocument;
    page.onclick = (event) => {
      const href = event.target.closest("a")?.getAttribute("href");
      if (!href) return;
      event.preventDefault();
      const row = rows.find((each) => each.page === decodeURIComponent(href));
      if (row) openRow(row);
      else page.getElementById(href.slice(1))?.scrollIntoView();
    };
  };
  if (frame.srcdoc !== text) frame.srcdoc = text;
}
