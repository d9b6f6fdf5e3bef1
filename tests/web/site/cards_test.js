// @ts-check
/// <reference lib="deno.ns" />
import assert from "node:assert/strict";
import { inTrackOrder, signed } from "../../../gravitykit/web/site/assets/cards.js";
import { bytesOf, newFile } from "../../../gravitykit/web/site/assets/files.js";

const cards = ["0", "3", "4", "hack", "7", "19"].map((name) => ({
  name,
  dataset: name === "hack" ? {} : { number: name },
}));
/** @param {string[]} track */
const order = (track) => inTrackOrder(cards, track).map((card) => card.name).join(" ");

Deno.test("a track puts the lessons in its order, and each hack follows its lesson", () => {
  assert.equal(order(["0", "4", "19", "3"]), "0 4 hack 7 19 3");
});

Deno.test("with no track, nothing moves", () => {
  assert.equal(order([]), "0 3 4 hack 7 19");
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
