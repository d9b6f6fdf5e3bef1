// @ts-check
/// <reference lib="deno.ns" />
import assert from "node:assert/strict";
import { dueIn, inTrackOrder, relinked, signed } from "../../../gravitykit/web/site/assets/cards.js";
import { bytesOf, newFile } from "../../../gravitykit/web/site/assets/files.js";

const cards = ["0", "3", "4", "hack", "7", "19"].map((name) => ({
  name,
  dataset: name === "hack" ? {} : { name },
}));
/** @param {string[]} track */
const order = (track) => inTrackOrder(cards, track).map((card) => card.name).join(" ");

Deno.test("a track puts the lessons in its order, and each hack follows its lesson", () => {
  assert.equal(order(["0", "4", "19", "3"]), "0 4 hack 7 19 3");
});

Deno.test("with no track, nothing moves", () => {
  assert.equal(order([]), "0 3 4 hack 7 19");
});

Deno.test("a stored lesson gets this site's closing line, unless the student has typed in it", () => {
  /** @param {string} path @param {string[]} source */
  const ending = (path, source) => {
    const cell = { cell_type: "markdown", source, metadata: { gravitykit_next: "Next: 2" } };
    return relinked({ cells: [cell] }, path, [["01.ipynb", [], "Next: 4"]]).cells[0].source;
  };
  assert.equal(ending("01.ipynb", ["Next: ", "2"]), "Next: 4");
  assert.equal(ending("01 (new edition).ipynb", ["Next: 2"]), "Next: 4");
  assert.deepEqual(ending("01.ipynb", ["My notes"]), ["My notes"]);
  assert.deepEqual(ending("dropped.ipynb", ["Next: 2"]), ["Next: 2"]);
});

Deno.test("a hack is due until the end of its day", () => {
  const lateEvening = new Date(2027, 1, 1, 23, 59);
  assert.deepEqual(dueIn("2027-02-01", lateEvening), { words: "Due today", isSoon: true });
  assert.deepEqual(dueIn("2027-01-31", lateEvening), { words: "Was due yesterday", isSoon: false });
  assert.deepEqual(dueIn("2027-04-01", lateEvening), { words: "Due in 59 days", isSoon: false });
});

const REMARK = "  # Type your full name between the quotes.";
/** @param {string | string[]} source */
const hack = (source) => newFile("hop.ipynb", "json", { cells: [{ cell_type: "code", source }] });

Deno.test("a blank name is filled in, as a Python string, and only in the copy", () => {
  for (const source of [`NAME = ""${REMARK}`, ["# mine\n", `NAME = ""${REMARK}`]]) {
    const file = hack(source);
    const [cell] = signed(file, 'Zoë "$&" Sample').content.cells;
    assert.equal(cell.source.split("\n").at(-1), `NAME = "Zoë \\"$&\\" Sample"${REMARK}`);
    assert.equal(file.content.cells[0].source, source);
  }
});

Deno.test("a name that was typed stays, and so do a student's own code and other files", () => {
  const others = [
    hack(`NAME = "Sam and Zoë"${REMARK}`),
    hack('NAME = ""'),
    newFile("a.py", "text", "g = 10"),
  ];
  for (const file of others) assert.deepEqual(bytesOf(signed(file, "Zoë")), bytesOf(file));
});
