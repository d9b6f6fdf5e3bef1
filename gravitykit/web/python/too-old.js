// @ts-check
// The first script of every page. A browser that lacks something is told so, in place of the page.
// It is not a module, and uses no new syntax, because the oldest browser must be able to read it.

(function () {
  // What is looked for is the newest that Pyodide, Jupyter or our own scripts use.
  const GAME = {
    browsers: "Chrome or Edge 112, Firefox 115, or Safari 16.4",
    needs: ["WebAssembly.Tag", "DecompressionStream", "Array.prototype.toSorted", "structuredClone"],
  };
  const COURSE = {
    browsers: "Chrome or Edge 119, Firefox 126, or Safari 17.4",
    needs: GAME.needs.concat([
      "AbortSignal.any",
      "IDBFactory.prototype.databases",
      "Map.groupBy",
      "Promise.withResolvers",
      "Response.json",
    ]),
  };

  /** @param {string} name */
  function has(name) {
    /** @type {any} */
    let found = window;
    return name.split(".").every(function (part) {
      return found = found[part];
    });
  }

  const page = document.querySelector("script[data-check=game]") ? GAME : COURSE;
  if (page.needs.every(has)) return;
  if (window.stop) window.stop();
  document.documentElement.innerHTML = "<title>This browser is too old</title>" +
    '<meta name="viewport" content="width=device-width, initial-scale=1">' +
    '<main style="max-width: 32em; margin: 3em auto; padding: 1em; font: 18px/1.5 sans-serif">' +
    "<h1>This browser is too old</h1>" +
    "<p>This page needs " + page.browsers + ", or anything newer.</p>" +
    "<p>Update this browser, or open the page in another one. On an iPad or iPhone, update the device itself " +
    "in Settings, and turn off Lockdown Mode for this site.</p>" +
    (page === COURSE ? "<p>Work that is saved in this browser will still be here afterwards.</p>" : "") +
    "</main>";
})();
