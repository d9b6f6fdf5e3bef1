// Examining jobs in sandboxed workers, and keeping their time. This is the page's pool.py.

import { gather, unpackFor } from "./sandbox-kit.js";

// Scripts may come from the frame's own text, and nothing from anywhere else.
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data:; worker-src data:";
const TO_START = 180; // seconds
const LONGEST_STEP = 60; // seconds, unless the teacher allows more
const TO_IMPORT = 30; // seconds more for a step that is the first to import numpy or the like
const MOST_STEPS_LONG = 60; // times the longest step that a whole try may take
const LOOK_EVERY = 100; // ms

// Workers share a Blob, where bytes must be copied for each. But in WebKit one with no origin cannot read it.
const READS_BLOBS = !navigator.vendor?.startsWith("Apple");

/** A message that a sandbox can read. */
async function readable(value) {
  if (READS_BLOBS || !value || typeof value !== "object") return value;
  if (value instanceof Blob) return once(value, async () => new Uint8Array(await value.arrayBuffer()));
  const parts = await Promise.all(Object.values(value).map(readable));
  return Array.isArray(value) ? parts : Object.fromEntries(Object.keys(value).map((key, n) => [key, parts[n]]));
}

const made = new Map();

/** Make a thing only once, unless that fails. */
function once(name, make) {
  if (!made.has(name)) made.set(name, make());
  made.get(name).catch(() => made.delete(name));
  return made.get(name);
}

async function blobFrom(order) {
  const sandbox = new Sandbox();
  const { bytes, error } = await sandbox.attempt(order).finally(() => sandbox.close());
  if (!bytes) throw new Error(`Python did not start in the sandbox. ${error ?? ""}`);
  return new Blob([bytes]);
}

/**
 * What lets a fresh worker start quickly: the memory of a Python that has run nobody's code, and
 * the packages that every job will import, unpacked and compiled.
 */
export function prepare(job) {
  const hasIPython = job?.hack.notebook.cells.some(({ source }) => /^from IPython/m.test(source));
  const modules = hasIPython ? ["numpy", "IPython.display"] : ["numpy"];
  return once(String(modules), async () => {
    const [memory, unpacked] = await Promise.all([
      once("memory", () => blobFrom({})),
      unpackFor(await once("kit", gather), modules),
    ]);
    const compiled = await blobFrom({ memory, unpacked, modules, compiled: new Blob() });
    return { memory, unpacked, compiled };
  });
}

const unlessAborted = (promise, signal) =>
  new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason), { once: true });
    if (signal.aborted) reject(signal.reason);
    promise.then(resolve, reject);
  });

/** Examines one job at a time, each try in a fresh worker. */
export class Sandbox {
  #frame;
  #port;

  /** The examiner's result as JSON text, leaving out one more step each time that it is stopped. */
  async examine(job, signal) {
    const prepared = await unlessAborted(prepare(job), signal);
    for (;;) {
      signal.throwIfAborted();
      const { result, step, stop, error } = await this.attempt(prepared, job, signal);
      if (typeof result === "string") return result;
      this.close(); // It may be stuck, or have crashed with its worker.
      signal.throwIfAborted();
      if (step === undefined) throw new Error(`Python did not start in the sandbox. ${error ?? ""}`);
      if (step in job.stops) return ""; // No examiner takes a step that it was told to leave out.
      job = { ...job, stops: { ...job.stops, [step]: stop === "memory" || stop === "timeout" ? stop : "crashed" } };
    }
  }

  /** Run one worker to its end. Gives its last message, and the step that it had reached. */
  async attempt(order, job, signal) {
    this.#port ??= await this.#open(await once("kit", gather));
    const { port1, port2 } = new MessageChannel();
    this.#port.postMessage({ ...await readable(order), job: JSON.stringify(job) }, [port2]);
    const longest = Math.max(LONGEST_STEP, job?.seconds ?? 0);
    let [step, left, leftInAll] = [undefined, TO_START, MOST_STEPS_LONG * longest];
    let timer;
    const ending = await new Promise((end) => {
      port1.onmessage = ({ data }) => {
        if (data.step) [step, left] = [String(data.step.name), Math.min(data.step.seconds, longest)];
        else if (data.isInstalling) left = Math.min(left + TO_IMPORT, longest + TO_IMPORT);
        else end(data);
      };
      // Time is counted a look at a time, so that a lid which was closed costs nobody a test.
      let looked = performance.now();
      timer = setInterval(() => {
        const spent = Math.min((performance.now() - looked) / 1000, 1);
        [looked, left, leftInAll] = [performance.now(), left - spent, leftInAll - spent];
        if (signal?.aborted || !(left > 0 && leftInAll > 0)) end({ stop: "timeout" });
      }, LOOK_EVERY);
    });
    clearInterval(timer);
    port1.close();
    this.#port.postMessage({}); // which ends the worker, and whatever it left running
    return { ...ending, step };
  }

  async #open({ frameSource, workerSource, runtime }) {
    const frame = (this.#frame = document.createElement("iframe"));
    frame.hidden = true;
    frame.sandbox = "allow-scripts";
    frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${frameSource}</script>`;
    await new Promise((loaded) => {
      frame.onload = loaded;
      document.body.append(frame);
    });
    const { port1, port2 } = new MessageChannel();
    frame.contentWindow.postMessage({ runtime: await readable(runtime), workerSource }, "*", [port2]);
    return port1;
  }

  close() {
    this.#frame?.remove();
    this.#frame = this.#port = undefined;
  }
}

/** One for each core, but no more than a small computer has memory for, should all be greedy. */
const LANES = Math.max(1, Math.min(navigator.hardwareConcurrency, (navigator.deviceMemory ?? 4) / 2, 4));

/** Examine each [key, job] that `next()` gives until it gives none, and call `done(key, result)`. */
export async function examineAll(next, done, signal) {
  async function lane() {
    const sandbox = new Sandbox();
    try {
      for (let entry; !signal.aborted && (entry = await next()); ) {
        await done(entry[0], await sandbox.examine(entry[1], signal));
      }
    } finally {
      sandbox.close();
    }
  }
  const endings = await Promise.allSettled(Array.from({ length: LANES }, lane));
  const failed = endings.find(({ status }) => status === "rejected");
  if (failed && !signal.aborted) throw failed.reason;
}

/** The results of a few jobs, by the same keys. */
export async function examineEach(jobs, signal) {
  const [waiting, results] = [Object.entries(jobs), {}];
  await examineAll(() => waiting.shift(), (key, result) => (results[key] = result), signal);
  return results;
}
