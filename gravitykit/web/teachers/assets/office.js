// The page's side of office-worker.js, and the marks that are on their way there.

import { python, ROOT, warn } from "../assets/site.js";

// Also the name of its database, which two sites on one host must not share.
export const FOLDER = `/gravitykit-teachers-${encodeURIComponent(new URL(ROOT).pathname)}`;
const NOT_SAVED =
  "This browser is keeping nothing: it is full, or does not allow it. " +
  "Download grades.csv before you close this page.";

let worker;
let isSaved = true;

/** Call a method of office.py's Office. Bad input throws an Error with a sentence. */
export async function ask(request, values = [], files = undefined) {
  const name = JSON.stringify({ python, folder: FOLDER });
  worker ??= new Worker(`${ROOT}teachers/office-worker.js`, { type: "module", name });
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ request, values, files }, [port2]);
  const reply = await new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => resolve({ problem: "Python did not start. Check the connection, and reload." });
  });
  port1.close();
  if ("isSaved" in reply) warn("saving", (isSaved = reply.isSaved) ? "" : NOT_SAVED);
  if (reply.problem) throw new Error(reply.problem);
  return reply.value;
}

/** One of the open class's reports, as a Blob. */
export const report = (name) => ask("path_of", [name]);

// Writing the reports takes a moment, so each key is first noted where a reload cannot outrun it.

/** What has been typed and is not yet in the reports, by a row's file and then by column. */
export const typed = {};
try {
  Object.assign(typed, JSON.parse(localStorage.getItem(FOLDER)));
} catch {} // `ask` warns of a browser that keeps nothing.

function note() {
  try {
    if (Object.keys(typed).length) localStorage.setItem(FOLDER, JSON.stringify(typed));
    else localStorage.removeItem(FOLDER);
  } catch {}
}

export function type(file, cells) {
  typed[file] = { ...typed[file], ...cells };
  note();
}

/** Hand over what was typed. Gives all that the page shows. */
export async function view() {
  const sent = { ...typed };
  const seen = await ask("view", [sent]);
  for (const file in sent) if (seen.report && typed[file] === sent[file]) delete typed[file];
  if (isSaved) note();
  return seen;
}

/** Remove every class, mark and private hack from this browser. */
export async function forget() {
  worker?.terminate();
  for (const file in typed) delete typed[file];
  note();
  await new Promise((resolve, reject) => {
    Object.assign(indexedDB.deleteDatabase(FOLDER), { onsuccess: resolve, onerror: reject });
  });
}
