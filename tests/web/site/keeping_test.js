// @ts-check
/// <reference lib="deno.ns" />
import assert from "node:assert/strict";

// These scripts read the page as they load.
const document = { getElementById: () => ({ textContent: '{"url": ""}' }) };
Object.assign(globalThis, { document, window: globalThis });
const { reportOf } = await import("../../../gravitykit/web/site/assets/keeping.js");

Deno.test("a report counts only the files that the student can see", () => {
  /** @param {"restored" | "same"} outcome */
  const report = (outcome) =>
    reportOf(["my_engine.py", ".my_engine_kept.txt"].map((path) => ({ path, outcome }))).join("");
  assert.equal(report("restored"), "Restored 1 file.");
  assert.equal(report("same"), "Restored 0 files. 1 file needed no change.");
});
