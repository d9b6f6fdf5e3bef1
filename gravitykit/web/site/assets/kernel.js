// The page's side of Python: starting it, saying how it is, and the Stop button.

import { answerPython, fetchTheRest, pageId, python, warn } from "./site.js";

const SLOW = 45_000; // ms to start, after which something is probably in the way
const TO_HEAR = 4000; // ms that a cell gets to hear Stop, before Python is restarted
const TO_END = 12_000; // ms that one that has heard gets to end; the first traceback is slow to make
const SETTLED = 5000; // ms after the first cell, before fetching for offline starts

const say = (state, text) => {
  const status = document.getElementById("python-status");
  [status.dataset.state, status.textContent] = [state, text];
};

const HOST = new URL(python.url).host;
const BLOCKED = `It comes from ${HOST}: is the internet connected, and does your school allow that site?`;
const WORKER = new URL("kernel-worker.js", import.meta.url).href;

// On the rare host that isolates its pages, JupyterLite would talk to the worker in another way.
Object.defineProperty(window, "crossOriginIsolated", { value: false });

// Python's None arrives as undefined, which Jupyter would leave out of a message.
const withNulls = (content) => JSON.parse(JSON.stringify(content, (_, value) => value ?? null));

let browsingContextId;
let earlyWorker;

function newWorker() {
  const path = new URLSearchParams(location.search).get("path");
  const name = JSON.stringify({ python, pageId: browsingContextId, path });
  return new Worker(WORKER, { type: "module", name });
}

/** Start Python for the kernel that Jupyter will ask for once it has loaded. */
export async function startEarly() {
  browsingContextId = await pageId;
  earlyWorker = newWorker();
}

export function kernelPlugin(lite, { PyodideKernel }) {
  let running; // the request of the cell that is running now
  let stopped; // the request that Stop was pressed for, until Python has heard
  let offline;

  class Kernel extends PyodideKernel {
    constructor(options) {
      super(options);
      running = undefined;
      say("starting", "Python is starting. Cells will wait.");
      const slow = setTimeout(warn, SLOW, "python", `Python is slow to arrive. ${BLOCKED}`);
      const settle = (state, text, warning) => {
        clearTimeout(slow);
        if (this.isDisposed) return;
        say(state, text);
        warn("python", warning);
      };
      this.ready.then(
        () => settle("ready", "Python is ready", ""),
        (reason) => {
          if (!this.isDisposed) console.error(reason);
          settle("failed", "Python could not start", `Python could not start. ${BLOCKED} Then reload.`);
        },
      );
    }

    initWorker() {
      const worker = earlyWorker ?? newWorker();
      earlyWorker = undefined;
      return worker;
    }

    handleComm(type, content, metadata, buffers, parentHeader) {
      // A game takes its messages straight from here, which spares a slow laptop Jupyter's queue.
      const event = new CustomEvent(`gravitykit-${content.comm_id}`, { cancelable: true, detail: [content.data?.content, buffers] });
      if (content.data?.method === "custom" && !dispatchEvent(event)) return;
      super.handleComm(type, withNulls(content), metadata, buffers, parentHeader);
    }

    async executeRequest(request) {
      running = request;
      if (request.store_history) warn("stop", "");
      const busy = setTimeout(say, 1500, "busy", "Running. The ■ button stops it.");
      const reply = await super.executeRequest(request);
      clearTimeout(busy);
      running = undefined;
      say("ready", "Python is ready");
      offline ??= setTimeout(keepForOffline, SETTLED);
      return reply;
    }
  }

  async function activate(app, specs, client) {
    const contentsManager = app.serviceManager.contents;
    browsingContextId = await pageId;
    if (browsingContextId) {
      const drive = new lite.DriveContentsProcessor({ contentsManager });
      answerPython({
        drive: (request) => drive.processDriveRequest(request),
        "stdin/kernel": (request) => client.handleStdin(request),
        stop: tellOfStop,
      });
    }

    // On its own, JupyterLite's Stop only cancels the cells that are waiting.
    const cancelWaiting = client.interrupt.bind(client);
    client.interrupt = (id) => {
      const request = (stopped = running);
      const isGoingOn = () => request && running === request;
      setTimeout(() => isGoingOn() && stopped === request && restart(), TO_HEAR);
      setTimeout(() => isGoingOn() && restart(), TO_END);
      return cancelWaiting(id);
    };
    // Once for each press: a second interruption would land in the report of the first.
    function tellOfStop() {
      const isPressed = Boolean(running) && stopped === running;
      stopped = undefined;
      return isPressed;
    }
    async function restart() {
      await app.shell.currentWidget.sessionContext.restartKernel();
      warn("stop", "That cell would not stop, so Python was restarted. Your notebook is safe. " +
        "Mend the cell, then run the cells above it again.");
    }

    const create = async (options) =>
      new Kernel({
        ...options,
        contentsManager,
        browsingContextId,
        mountDrive: Boolean(browsingContextId),
        pyodideUrl: WORKER,
        disablePyPIFallback: HOST === location.host,
        loadPyodideOptions: {
          // The kernel would fetch any of these that it is not told it has.
          packages: ["micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython"],
        },
      });
    // Named as on any other computer, so that a notebook is the same in both places.
    const spec = { name: "python3", display_name: "Python 3", language: "python", argv: [], resources: {} };
    specs.register({ spec, create });
  }

  return { id: "gravitykit:kernel", requires: [lite.IKernelSpecs, lite.IKernelClient], activate };
}

// On a slow laptop, fetching would make a game stutter.
const isPlaying = () => document.activeElement?.matches(".gravitykit-player:not(.gravitykit-halted) *");

async function keepForOffline() {
  if (await fetchTheRest(isPlaying).catch(() => false)) document.getElementById("offline").hidden = false;
}
