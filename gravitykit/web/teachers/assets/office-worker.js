// The worker that holds the class. It runs office.py, and keeps that one's folder in IndexedDB.

import { startPython } from "../assets/python.js";

const TRAY = "/tray";
const CHANGES = ["take", "choose", "open_class", "view", "keep"];
const { python, folder } = JSON.parse(self.name);
const starting = start();
let queue = starting;

async function start() {
  const pyodide = await startPython(python.url, {
    packages: ["jinja2", "packaging", ...python.later],
    libraries: ["../library.zip", "grading.zip"],
    env: { MPLBACKEND: "agg" },
  });
  const { FS } = pyodide;
  FS.mkdirTree(folder);
  FS.mount(FS.filesystems.IDBFS, {}, folder);
  const sync = (isLoading) => new Promise((done) => FS.syncfs(isLoading, (error) => done(!error)));
  // If what is kept cannot be read, saving would replace it with nothing.
  const canSave = await sync(true);
  const { Path } = pyodide.pyimport("pathlib");
  const { Office } = pyodide.pyimport("gravitykit.web.teachers.office");
  return { FS, office: Office(Path(folder), Path(TRAY)), save: async () => canSave && sync(false) };
}

async function answer({ request, values, files }) {
  const { FS, office, save } = await starting;
  for (const { path, file } of files ?? []) {
    FS.mkdirTree(`${TRAY}/${path}`.replace(/\/[^/]*$/, ""));
    FS.writeFile(`${TRAY}/${path}`, new Uint8Array(await file.arrayBuffer()), { canOwn: true });
  }
  const reply = JSON.parse(office.answer(request, JSON.stringify(values)));
  if (request === "path_of" && reply.value) return { value: new Blob([FS.readFile(reply.value)]) };
  return CHANGES.includes(request) ? { ...reply, isSaved: await save() } : reply;
}

onmessage = ({ data, ports: [port] }) => {
  queue = queue
    .then(() => answer(data))
    .catch((error) => ({ problem: `Something went wrong. ${error.message ?? error}` }))
    .then((reply) => port.postMessage(reply));
};
