import assert from "node:assert/strict";
import { layOut } from "../../../gravitykit/web/python/python.js";
import { pack, unpack } from "../../../gravitykit/web/site/assets/remembering.js";

const FILES = [
  ["é\n/a.py", Uint8Array.of(10, 0, 255)],
  ["empty.py", Uint8Array.of()],
  ["b/c/d.so", Uint8Array.of(10)],
];
const packed = () => pack({ madeOf: "1,2", loaded: { numpy: "here" } }, FILES).arrayBuffer();

Deno.test("kept packages are laid out as they were", async () => {
  const { bytes, sizes, ...about } = unpack(await packed());
  const [folders, files] = [[], []];
  const FS = { mkdirTree: (path) => folders.push(path), writeFile: (path, it) => files.push([path, it]) };
  layOut(FS, "/top", bytes, sizes);
  assert.deepEqual(about, { madeOf: "1,2", loaded: { numpy: "here" } });
  assert.deepEqual(folders, ["/top/é\n", "/top", "/top/b/c"]);
  assert.deepEqual(files, FILES.map(([path, content]) => [`/top/${path}`, content]));
});

Deno.test("a copy that was cut short anywhere is refused", async () => {
  const whole = await packed();
  for (let end = 0; end < whole.byteLength; end++) assert.throws(() => unpack(whole.slice(0, end)));
});
