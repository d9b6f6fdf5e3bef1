// @ts-check
// The worker that holds the classes. It runs office.py, and keeps that one's folder in a locker.

import { sitePackages, startPython } from "../assets/python.js";
import { shelf } from "./database.js";
import { Mirror, put } from "./mirror.js";
/** @import { Dropped } from "./office.js" */

const [FOLDER, TRAY] = ["/office", "/tray"];
const PACKAGE = "gravitykit.web.teachers";
const CHANGE_NOTHING = [
  "workbooks",
  "choose_sheets",
  "next_job",
  "rehearsal",
  "plan",
  "term",
  "term_sheet",
  "class_form",
  "class_draft",
];

const starting = start();
/** @type {Promise<unknown>} */
let queue = starting.catch(() => {}); // Each request reports it.
/** @type {{answer: (request: string, values: string) => string}} */
let office;
/** @type {Mirror | undefined} */
let mirror;

async function start() {
  const python = JSON.parse(self.name);
  const pyodide = await startPython(python.url, {
    packages: ["jinja2", "packaging", "typing-extensions", ...python.later],
    libraries: ["../library.zip", "grading.zip"],
    env: { MPLBACKEND: "agg" },
  });
  pyodide.pyimport(`${PACKAGE}.office`); // while the passphrase is being typed
  return pyodide;
}

/** The requests that are not the Office's. @type {Record<string, (...values: any[]) => unknown>} */
const OWN = {
  weakness: (pyodide, passphrase) => pyodide.pyimport(`${PACKAGE}.passphrases`).weakness(passphrase),
  answers: (pyodide, zip) => pyodide.unpackArchive(zip, "zip", { extractDir: sitePackages(pyodide) }),
  /** Gives the number of damaged files. */
  async unlock(pyodide, { id, key, isKept = true }) {
    const kept = new Mirror(pyodide.FS, FOLDER, shelf(id), key);
    const damaged = isKept ? await kept.load() : 0;
    if (isKept) mirror = kept;
    const { Path } = pyodide.pyimport("pathlib");
    const address = new URL("../", import.meta.url).pathname;
    office = pyodide.pyimport(`${PACKAGE}.office`).Office(Path(FOLDER), Path(TRAY), address);
    return damaged;
  },
};

/** @param {{request: string, values: unknown[], files: Dropped[]}} message */
async function answer({ request, values, files }) {
  const pyodide = await starting;
  if (request in OWN) return { value: await OWN[request](pyodide, ...values) };
  if (!office) return { problem: "Your classes could not be read from this browser. Reload, to try again." };
  if (files.length) office.answer("empty_tray", "[]");
  for (const { path, file } of files) {
    put(pyodide.FS, `${TRAY}/${path}`, new Uint8Array(await file.arrayBuffer()), file.lastModified);
  }
  const reply = JSON.parse(office.answer(request, JSON.stringify(values)));
  if (request === "path_of" && reply.value) return { value: new Blob([pyodide.FS.readFile(reply.value)]) };
  if (CHANGE_NOTHING.includes(request)) return reply;
  return { ...reply, isSaved: (await mirror?.save().then(() => true, () => false)) ?? false };
}

onmessage = ({ data, ports: [port] }) => {
  queue = queue
    .then(() => answer(data))
    .catch((error) => ({
      problem: `Something went wrong. Reload the page, and try again. ${error.message ?? error}`,
    }))
    .then((reply) => port.postMessage(reply));
};
