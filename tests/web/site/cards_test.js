// @ts-check
/// <reference lib="deno.ns" />
import assert from "node:assert/strict";
import { inTrackOrder } from "../../../gravitykit/web/site/assets/cards.js";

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
