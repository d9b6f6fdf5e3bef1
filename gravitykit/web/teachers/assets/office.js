// @ts-check
// The page's side of office-worker.js.

import { pageId, python, ROOT, warn } from "../assets/site.js";

/** @typedef {{path: string, file: File}} Dropped */

const NOT_SAVED = "This browser is keeping nothing: it is full, or does not allow it. " +
  "Download grades.csv before you close this page.";

// Started once the service worker is there, so that what it downloads is kept for next time.
const starting = pageId.then(() => {
  const name = JSON.stringify(python);
  const worker = new Worker(`${ROOT}teachers/office-worker.js`, { type: "module", name });
  const problem = "Python did not start. Check the connection, and reload.";
  return { worker, failure: new Promise((resolve) => (worker.onerror = () => resolve({ problem }))) };
});

/** Did the browser keep the latest change? */
export let isSaved = true;

/** Call a method of office.py's Office, or one of the worker's own.
 * Bad input throws an Error with a sentence.
 * @param {string} request @param {unknown[]} values @param {Dropped[]} files for the tray
 * @returns {Promise<any>} */
export async function ask(request, values = [], files = []) {
  const { worker, failure } = await starting;
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ request, values, files }, [port2]);
  const answer = new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
  const reply = await Promise.race([answer, failure]);
  port1.close();
  isSaved = reply.isSaved ?? isSaved;
  warn("saving", isSaved ? "" : NOT_SAVED);
  if (reply.problem) throw new Error(reply.problem);
  return reply.value;
}

/** One of a class's reports.
 * @param {string} name @param {string} [number] by default, the open class's
 * @returns {Promise<Blob>} */
export const report = (name, number) => ask("path_of", [name, number]);
