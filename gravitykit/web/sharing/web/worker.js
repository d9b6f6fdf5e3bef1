// Starts Python and the game away from the page's own thread, and carries their messages.

const PACKED = "file:///pyodide/"; // a made-up address for a Pyodide that is in the page
const TYPICAL_BYTES = { interpreter: 12e6, package: 2.5e6 }; // only the loading bar goes by these
const DOWNLOADED = 0.7; // of the loading bar

const download = fetch.bind(self);
const progress = (fraction, text) => postMessage({ progress: fraction, text });
const bytesOf = (base64) => download(`data:;base64,${base64}`);

// Answer Pyodide's requests from the files in the page.
async function unpacked(files, address) {
  const name = String(address).replace(PACKED, "");
  if (!(name in files)) return new Response("", { status: 404 });
  const response = await bytesOf(files[name]);
  if (!name.endsWith(".wasm")) return response;
  const whole = response.body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(whole, { headers: { "Content-Type": "application/wasm" } });
}

// Pyodide neither reports its progress nor gives up when a file is missing, so its requests are watched.
function watchDownloads(get, expected, fail) {
  let received = 0;
  const count = async (response) => {
    const reader = response.body.getReader();
    for (let part; !(part = await reader.read()).done; ) {
      received += part.value.length;
      progress(DOWNLOADED * Math.min(1, received / expected), "Loading Python…");
    }
  };
  self.fetch = async (address, options) => {
    const response = await get(address, options).catch(() => Response.error());
    if (response.ok) count(response.clone()).catch(fail);
    else fail(new Error(`${address} did not arrive.`));
    return response;
  };
}

async function loadPython({ python, packages }) {
  const isPacked = typeof python !== "string";
  const script = (name) => import(isPacked ? `data:text/javascript;base64,${python[name]}` : python + name);
  const get = isPacked ? (address) => unpacked(python, address) : download;
  const expected = TYPICAL_BYTES.interpreter + TYPICAL_BYTES.package * packages.length;
  const failure = new Promise((_, fail) => watchDownloads(get, expected, fail));
  const load = async () => {
    const [{ loadPyodide }, machine] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(script));
    return loadPyodide({ indexURL: isPacked ? PACKED : python, createPyodideModule: machine.default, packages });
  };
  return Promise.race([load(), failure]).finally(() => (self.fetch = download));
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
