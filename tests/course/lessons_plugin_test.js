import assert from "node:assert/strict";
import { isPlain } from "../../gravitykit/course/extensions/gravitykit-lessons/plugin.js";

Deno.test("letters of any alphabet are plain, and Jupyter's other keys are not", () => {
  for (const key of ["x", "M", "1", "ч", "é", "𐌰"]) assert(isPlain({ key }), key);
  for (const key of ["Enter", "ArrowDown", "Escape", undefined]) assert(!isPlain({ key }), key);
  for (const held of ["ctrlKey", "metaKey", "altKey"]) assert(!isPlain({ key: "s", [held]: true }), held);
});
