// The worker that Python runs in. It starts Python at once, without waiting for Jupyter to load.
// JupyterLite's own worker then takes this file for pyodide.mjs, and gets what is already started.

import "./jupyterlite-worker.js"; // copied from JupyterLite's kernel when the site is built
import { sitePackages, wheelsOf } from "./python.js";
import { startFromLastTime } from "./remembering.js";

const ASK_EVERY = 400; // ms between looks at the Stop button, while a cell runs
const FEW_PRINTS = 100; // without a pause, which are each shown at once
const JOIN_FOR = 100; // ms
const MOST_PRINTS = 4000; // without a pause; many more would freeze the page and its Stop button
const SIGINT = 2;
const STOP = new URL("../jupyter/api/stop", import.meta.url);

const starting = start(JSON.parse(self.name));
export const loadPyodide = () => starting;

async function start({ python, pageId, path }) {
  const pyodide = await startFromLastTime(python, { JPY_SESSION_NAME: `/drive/${path}` });
  limitPrinting();
  pyodide.pyimport("pyodide_kernel");
  const watch = stopButton(pyodide, pageId);
  const installer = (wheel) => () => {
    const wasOn = watch(false); // Stop must not leave half a package.
    const isInstalled = install(pyodide, python.url, wheel.name);
    watch(wasOn);
    return isInstalled;
  };
  const later = wheelsOf(pyodide.lockfile, python.later).flatMap((wheel) =>
    wheel.imports.map((module) => [module, installer(wheel)]),
  );
  pyodide.pyimport("gravitykit.web.python.inside").set_up(pyodide.toPy(new Map(later)), watch);
  return pyodide;
}

/** A request that is waited for, as it must be in the middle of running Python. */
function request(method, url, responseType, body) {
  const xhr = Object.assign(new XMLHttpRequest(), { responseType });
  xhr.open(method, url, false);
  try {
    xhr.send(body);
  } catch {} // The status says so too.
  return xhr.status === 200 ? xhr.response : null;
}

/** Fetch and unpack one of Pyodide's packages, and what it needs. Gives whether that worked. */
function install(pyodide, url, name) {
  for (const wheel of wheelsOf(pyodide.lockfile, [name]).reverse()) {
    if (wheel.name in pyodide.loadedPackages) continue;
    const bytes = request("GET", url + wheel.file_name, "arraybuffer");
    if (!bytes) return false;
    pyodide.unpackArchive(bytes, "wheel", { extractDir: sitePackages(pyodide) });
    pyodide.loadedPackages[wheel.name] = "default channel";
  }
  return true;
}

/**
 * Running Python keeps reading item 0 of a buffer, for a signal. That is meant to be memory shared
 * with the page, which a plain host does not allow, so here reading it asks the page instead.
 * Gives a function that turns this on or off, and says which it was before.
 */
function stopButton(pyodide, browsingContextId) {
  let next = Infinity;
  const asking = {
    get 0() {
      const isPressed = request("POST", STOP, "json", JSON.stringify({ browsingContextId }));
      next = Date.now() + ASK_EVERY;
      return isPressed ? SIGINT : 0;
    },
    set 0(_) {},
  };
  // In between, Python gets a real buffer. Reading `asking` each time would slow it by a fifth.
  const quiet = new Int32Array(1);
  const get = () => (Date.now() < next ? quiet : asking);
  Object.defineProperty(pyodide._module, "Py_EmscriptenSignalBuffer", { get, set() {} });
  return (isOn) => {
    const wasOn = next < Infinity;
    next = isOn && browsingContextId ? Date.now() + ASK_EVERY : Infinity;
    pyodide.setInterruptBuffer(next < Infinity ? quiet : undefined);
    return wasOn;
  };
}

/** Each message costs the page time, so quick printing is joined up, and endless printing ends. */
function limitPrinting() {
  const post = postMessage;
  let [count, sentAt, held] = [0, 0, undefined];
  function flush() {
    if (held) post({ _kernelMessage: held });
    [sentAt, held] = [Date.now(), undefined];
  }
  self.postMessage = (message, ...rest) => {
    const printed = message?._kernelMessage;
    if (printed?.type !== "stream") {
      flush();
      return post(message, ...rest);
    }
    if (count++ === 0) {
      setTimeout(() => {
        flush();
        count = 0;
      });
    }
    if (count > MOST_PRINTS) return;
    if (count === MOST_PRINTS) printed.bundle.text = "\n… That is a lot of printing: the rest is hidden.\n";
    if (held && held.bundle.name !== printed.bundle.name) flush();
    if (held) held.bundle.text += printed.bundle.text;
    else held = printed;
    if (count <= FEW_PRINTS || count === MOST_PRINTS || Date.now() > sentAt + JOIN_FOR) flush();
  };
}
