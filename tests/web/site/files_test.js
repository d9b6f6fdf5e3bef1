import assert from "node:assert/strict";
import { isWork } from "../../../gravitykit/web/site/assets/files.js";

Deno.test("a copy of a student's work has a film's marks, and not a big film", () => {
  assert(!isWork({ path: "IMG_0042.MOV", size: 40e6 }));
  assert(isWork({ path: "IMG_0042-marks.csv", size: 4e3 }));
  assert(isWork({ path: "short.mp4", size: 1e6 }));
  assert(isWork({ path: "tune.wav", size: 40e6 }));
});
