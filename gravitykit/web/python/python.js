// @ts-check
// Starting Pyodide, for the site's kernel, the teachers' page and shared pages alike.
// The site has this file as assets/python.js. A worker that can fetch nothing has it joined on, by
// `standalone` in scripts.py.

export const LOCK = "pyodide-lock.json";
const NOWHERE = "https://pyodide.invalid/"; // what Pyodide is told, when its files are at hand

// WebKit 2.50's WebAssembly interpreter can miss the handler of a C++ exception, and that ends Python.
// matplotlib throws one as it is imported, from a `__getattr__` that only serves some outdated names.
const SPARE_MATPLOTLIB = `
from importlib.machinery import ExtensionFileLoader as Loader

def spared(module):
    if module.__name__.endswith("ft2font"):
        vars(module).pop("__getattr__", None)
    return module

# Which of the two steps fills the module in depends on how it was compiled.
create, execute = Loader.create_module, Loader.exec_module
Loader.create_module = lambda loader, spec: spared(create(loader, spec))
Loader.exec_module = lambda loader, module: execute(loader, module) or spared(module)
`;

/** @typedef {any} Pyodide */
/** @typedef {{name: string, file_name: string, depends: string[], imports: string[]}} Wheel */
/** @typedef {(name: string) => Response | Promise<Response>} Files */

/**
 * The lock file's entries for these packages and all that they depend on.
 * @param {{packages: Record<string, Wheel>}} lock
 * @param {string[]} names
 */
export function wheelsOf(lock, names) {
  const named = (/** @type {string} */ name) => lock.packages[name.toLowerCase().replace(/[-_.]+/g, "-")];
  const found = new Set(names.map(named));
  for (const wheel of found) wheel.depends.forEach((name) => found.add(named(name)));
  return [...found];
}

/**
 * The folder that Python's packages are in.
 * @param {Pyodide} pyodide
 * @returns {string}
 */
export const sitePackages = (pyodide) => pyodide.runPython("__import__('site').getsitepackages()[0]");

/**
 * Write files that are end to end in `bytes`, which is far quicker than unzipping them.
 * @param {any} FS Pyodide's file system.
 * @param {string} top The folder to put them in.
 * @param {Uint8Array} bytes
 * @param {[string, number][]} sizes The path and size of each.
 */
export function layOut(FS, top, bytes, sizes) {
  const folders = new Set();
  let at = 0;
  for (const [name, size] of sizes) {
    const path = `${top}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(path, bytes.subarray(at, at += size), { canOwn: true });
  }
}

/**
 * Start Python. This fails if a file does not arrive, where Pyodide alone would wait for ever.
 * @param {string | Files} source The address of a Pyodide, with a final slash, or else its files by name.
 * @param {{
 *   libraries?: (string | URL)[],
 *   onBytes?: (count: number) => void,
 *   compiled?: WebAssembly.Module,
 *   env?: Record<string, string>,
 *   [forPyodide: string]: unknown,
 * }} [options] `libraries` are the addresses of zips to unpack among the packages, `onBytes` hears of each
 *   part that arrives, and `compiled` is pyodide.asm.wasm. The rest, such as `packages`, go to `loadPyodide`.
 * @returns {Promise<Pyodide>}
 */
export async function startPython(source, { libraries = [], onBytes, compiled, env, ...options } = {}) {
  const indexURL = typeof source === "string" ? source : NOWHERE;
  const real = { fetch: fetch.bind(globalThis), instantiate: WebAssembly.instantiateStreaming };
  let fail = (/** @type {unknown} */ _error) => {};
  /** @type {Promise<never>} */
  const failure = new Promise((_, reject) => (fail = reject));

  /** @param {string | URL} address @param {RequestInit} [how] */
  async function get(address, how) {
    const isAtHand = typeof source !== "string" && String(address).startsWith(indexURL);
    const asked = isAtHand ? source(String(address).slice(indexURL.length)) : real.fetch(address, how);
    const response = await Promise.resolve(asked).catch(() => Response.error());
    if (!response.ok) fail(new Error(`${address} did not arrive.`));
    else if (onBytes) count(response.clone(), onBytes).catch(fail);
    return response;
  }

  // Pyodide takes no say in how it gets its files, so it is lent these two while it starts.
  globalThis.fetch = (address, how) =>
    String(address).startsWith(indexURL) ? get(String(address), how) : real.fetch(address, how);
  WebAssembly.instantiateStreaming = async (response, imports) => {
    const instantiating = compiled
      ? WebAssembly.instantiate(compiled, imports).then((instance) => ({ instance, module: compiled }))
      : real.instantiate(asType("application/wasm", await response), imports);
    instantiating.catch(fail);
    return instantiating;
  };

  async function start() {
    const zips = Promise.all(libraries.map(async (address) => (await get(address)).arrayBuffer()));
    zips.catch(fail);
    const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
      ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => get(indexURL + name).then(importFrom)),
    );
    env = { GRAVITYKIT_PYODIDE: indexURL, ...env };
    const pyodide = await loadPyodide({ ...options, env, indexURL, createPyodideModule });
    pyodide.runPython(`exec('''${SPARE_MATPLOTLIB}''', {})`); // leaving no names behind
    for (const zip of await zips) pyodide.unpackArchive(zip, "zip", { extractDir: sitePackages(pyodide) });
    return pyodide;
  }

  try {
    return await Promise.race([failure, start()]);
  } finally {
    globalThis.fetch = real.fetch;
    WebAssembly.instantiateStreaming = real.instantiate;
  }
}

/**
 * A browser runs a file only if it has the right type, and hosts get that wrong: nginx does for .mjs.
 * @param {string} type
 * @param {Response} response
 */
function asType(type, response) {
  if (response.headers.get("Content-Type") === type) return response;
  return new Response(response.body, { headers: { "Content-Type": type } });
}

/** @param {Response} response */
async function importFrom(response) {
  const [script, type] = [await response.text(), "text/javascript"];
  // A worker with no origin, as in a sandbox or a page opened from a file, cannot read its own blobs.
  if (globalThis.origin === "null") return import(`data:${type},${encodeURIComponent(script)}`);
  return import(URL.createObjectURL(new Blob([script], { type })));
}

/** @param {Response} response @param {(count: number) => void} onBytes */
function count({ body }, onBytes) {
  return body?.pipeTo(new WritableStream({ write: (part) => onBytes(part.length) })) ?? Promise.resolve();
}
