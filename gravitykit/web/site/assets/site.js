// What every page knows about the site, and its side of the service worker.

import { wheelsOf } from "./python.js";

export const ROOT = new URL("../", import.meta.url).href;

/** {url, version, now, later}: where Pyodide is, and which of its packages the course needs. */
export const python = JSON.parse(document.getElementById("python").textContent);
python.url = new URL(python.url, ROOT).href;

export const NO_WORKER =
  "Lessons do not open here, because files that Python writes, such as my_engine.py and your levels, " +
  "would be lost. The site needs an https:// address, in a window that is not private.";

/** This page's id in the service worker, or undefined where there cannot be one. */
export const pageId = joinWorker().catch(() => undefined);

async function joinWorker() {
  const workers = navigator.serviceWorker;
  const registered = workers.register(`${ROOT}service-worker.js`);
  await (workers.controller ? registered.catch(() => {}) : registered);
  const registration = await workers.getRegistration(ROOT);
  // Not `workers.ready`: that may be the worker of another site, higher up on the same host.
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  while (worker.state !== "activated") {
    if (worker.state === "redundant") throw new Error("The service worker did not install.");
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  const { port1, port2 } = new MessageChannel();
  worker.postMessage("hello", [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

/** Answer what Python asks through the service worker. `topics` holds a function for each. */
export function answerPython(topics) {
  navigator.serviceWorker.onmessage = async ({ data: { topic, data }, ports: [port] }) => {
    try {
      port.postMessage({ value: await topics[topic](data) });
    } catch {
      port.postMessage({ failed: true }); // Python raises OSError.
    }
  };
}

const keep = (url) => fetch(url, { method: "HEAD" }).then((response) => response.ok, () => false);

async function wheels(packages) {
  const lock = await (await fetch(`${python.url}pyodide-lock.json`)).json();
  return wheelsOf(lock, packages).map((wheel) => python.url + wheel.file_name);
}

/** Fetch the rest of the site, a file at a time, waiting while the page `isBusy`.
 * Gives true once all of it is here for offline. */
export async function fetchTheRest(isBusy) {
  if (!(await pageId) || navigator.connection?.saveData) return false;
  const { files } = await (await fetch(`${ROOT}gravitykit-site.json`)).json();
  const paths = Object.keys(files).filter((path) => !path.startsWith("teachers/"));
  const urls = paths.map((path) => ROOT + path.split("/").map(encodeURIComponent).join("/"));
  for (const url of [...(await wheels(python.later)), ...urls]) {
    while (isBusy()) await new Promise((resolve) => setTimeout(resolve, 500));
    if (!(await keep(url))) return false;
  }
  return true;
}

/** The address of the page that opens a file. */
export function pageOf(path) {
  const app = /\.ipynb$/i.test(path) ? "notebooks" : "edit";
  return `${ROOT}jupyter/${app}/index.html?path=${encodeURIComponent(path)}`;
}

/** Show a warning at the top of the page until it is withdrawn, by giving its topic no text. */
export function warn(topic, text) {
  const warnings = document.getElementById("warnings");
  const old = warnings.querySelector(`[data-topic="${topic}"]`);
  if ((old?.textContent ?? "") === text) return;
  old?.remove();
  if (text) {
    const warning = Object.assign(document.createElement("p"), { textContent: text });
    warning.dataset.topic = topic;
    warnings.append(warning);
  }
  dispatchEvent(new Event("resize")); // Jupyter lays itself out again.
}
