import assert from "node:assert/strict";
import { startPython, wheelsOf } from "../../../gravitykit/web/python/python.js";

// Asks for its files as Pyodide does, and like it waits for ever if they are no good.
const LOADER = `export async function loadPyodide({ indexURL, packages = [] }) {
  const never = () => new Promise(() => {});
  await WebAssembly.instantiateStreaming(fetch(indexURL + "pyodide.asm.wasm"), {}).catch(never);
  for (const name of packages) (await fetch(indexURL + name)).ok || await never();
  return { version: "Python", runPython() {} };
}`;
const FILES = {
  "pyodide.mjs": LOADER,
  "pyodide.asm.mjs": "export default null",
  "pyodide.asm.wasm": new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]),
};
const headers = { "Content-Type": "application/octet-stream" };
const from = (files) => (name) => new Response(files[name], { headers, status: name in files ? 200 : 404 });

Deno.test("Python starts whatever types its files are given, and all their bytes are counted", async () => {
  let bytes = 0;
  const { version } = await startPython(from(FILES), { onBytes: (count) => (bytes += count) });
  assert.equal(version, "Python");
  assert.equal(bytes, LOADER.length + 19 + 8);
});

Deno.test("a file that is missing or damaged is an error, not an endless wait", async () => {
  await assert.rejects(startPython(from(FILES), { packages: ["numpy.whl"] }), /numpy.whl did not arrive/);
  await assert.rejects(startPython(from({})), /pyodide.mjs did not arrive/);
  await assert.rejects(startPython(from({ ...FILES, "pyodide.asm.wasm": "<p>Blocked" })), /WebAssembly/);
});

Deno.test("packages come once each, with all that they depend on, however they are spelled", () => {
  const packages = {
    a: { name: "a", depends: ["B_c", "d"] },
    "b-c": { name: "b-c", depends: ["d"] },
    d: { name: "d", depends: ["a"] },
    e: { name: "e", depends: [] },
  };
  assert.deepEqual(wheelsOf({ packages }, ["A"]).map(({ name }) => name), ["a", "b-c", "d"]);
});
