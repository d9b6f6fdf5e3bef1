// Python with the course's library in it, for any page or worker of the site.

const LIBRARY = new URL("../library.zip", import.meta.url).href;

/** The lock file's entries for these packages and all that they depend on. */
export function wheelsOf(lock, names) {
  const found = new Set();
  const add = (name) => {
    const wheel = lock.packages[name.toLowerCase().replace(/[-_.]+/g, "-")];
    if (found.has(wheel)) return;
    found.add(wheel);
    wheel.depends.forEach(add);
  };
  names.forEach(add);
  return [...found];
}

/** Start Pyodide, ready to import gravitykit. `python` is site.js's; `options` go to Pyodide. */
export async function startPython(python, options = {}) {
  const library = fetch(LIBRARY).then((response) => response.arrayBuffer());
  const { loadPyodide } = await import(`${python.url}pyodide.mjs`);
  const env = { GRAVITYKIT_PYODIDE: python.url, ...options.env };
  const pyodide = await loadPyodide({ ...options, env, indexURL: python.url, packages: python.now });
  const extractDir = pyodide.runPython("__import__('site').getsitepackages()[0]");
  pyodide.unpackArchive(await library, "zip", { extractDir });
  return pyodide;
}
