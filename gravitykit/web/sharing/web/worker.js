// Starts Python and the game away from the page's own thread, and carries their messages.

import { startPython } from "../../python/python.js";

const TYPICAL_BYTES = { interpreter: 12e6, package: 2.5e6 }; // only the loading bar goes by these
const DOWNLOADED = 0.7; // of the loading bar

const progress = (fraction, text) => postMessage({ progress: fraction, text });
const bytesOf = (base64) => fetch(`data:;base64,${base64}`);

// One of Pyodide's files, from those in the page.
async function unpacked(files, name) {
  const response = await bytesOf(files[name]);
  if (!name.endsWith(".wasm")) return response;
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip")));
}

function loadPython({ python, packages }) {
  const expected = TYPICAL_BYTES.interpreter + TYPICAL_BYTES.package * packages.length;
  let received = 0;
  const onBytes = (count) => progress(DOWNLOADED * Math.min(1, (received += count) / expected), "Loading Python…");
  return startPython(typeof python === "string" ? python : (name) => unpacked(python, name), { packages, onBytes });
}

async function start(data) {
  let pyodide;
  try {
    pyodide = await loadPython(data);
  } catch (error) {
    return postMessage({ noPython: String(error.message ?? error) });
  }
  progress(0.85, "Starting the game…");
  pyodide.unpackArchive(await (await bytesOf(data.zip)).arrayBuffer(), "zip", { extractDir: "/shared" });
  pyodide.FS.mkdirTree("/shared/game");
  for (const [name, bytes] of Object.entries(data.files)) {
    const path = `/shared/game/${name}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, bytes);
  }
  // In site-packages the library is told apart from the student's code, whose lines errors quote.
  pyodide.runPython(`
import pathlib, site
for package in list(pathlib.Path("/shared/library").iterdir()):
    package.rename(pathlib.Path(site.getsitepackages()[0], package.name))
`);
  const send = (json, buffers) => {
    const copies = buffers.toJs();
    postMessage({ game: json, buffers: copies }, copies.map((bytes) => bytes.buffer));
  };
  const host = pyodide.pyimport("gravitykit.web.sharing.inside.host").Host("/shared", send);
  const problem = await host.start();
  if (problem) return postMessage({ problem });
  onmessage = ({ data }) => host.receive(data);
  postMessage({ ready: true });
}

onmessage = ({ data }) => start(data).catch((error) => postMessage({ problem: String(error.message ?? error) }));
