// The worker that one submission runs in, inside sandbox-frame.js's frame. It can fetch nothing, so
// it is handed every file. Two other orders, which run nobody's code, make such workers quick.

import { layOut, sitePackages, startPython } from "../../python/python.js";

const SANDBOXED = "gravitykit.web.teachers.sandboxed";
const bytesOf = (file) => (file instanceof Blob ? new Uint8Array(new FileReaderSync().readAsArrayBuffer(file)) : file);

onmessage = async ({ data: { runtime, order }, ports: [port] }) => {
  onmessage = null;
  const tell = port.postMessage.bind(port); // A student's code has no name for this.
  try {
    const pyodide = await start(runtime, order.memory);
    if (!order.memory) {
      pyodide.runPython("import importlib; importlib.invalidate_caches()");
      pyodide.runPython(`import ${SANDBOXED} as _; _.warm_up()`);
      return tell({ bytes: pyodide.makeMemorySnapshot() });
    }
    const installers = Object.entries(runtime.packages).map(([module, wheels]) => [
      module,
      () => install(pyodide, wheels, order.unpacked, tell),
    ]);
    const sandboxed = pyodide.pyimport(SANDBOXED);
    sandboxed.set_up(pyodide.toPy(new Map(installers)), pyodide.toPy(bytesOf(order.compiled)));
    if (!order.job) return tell({ bytes: sandboxed.compile_ahead(order.modules).toJs() });
    limitMemory(pyodide, runtime.mostMemory, tell);
    tell({ result: sandboxed.run(order.job, (step) => tell({ step: JSON.parse(step) })) });
  } catch (error) {
    tell({ stop: "crashed", error: String(error) });
  }
};

/** Put files, as sandbox-kit.js's `unpack` gives them, among Python's packages. */
function addFiles(pyodide, { blob, sizes }) {
  layOut(pyodide.FS, sitePackages(pyodide), bytesOf(blob), sizes);
}

async function start({ files, wasm, library }, memory) {
  const pyodide = await startPython((name) => new Response(files[name]), {
    compiled: wasm,
    env: { MPLBACKEND: "agg", PYTHONBREAKPOINT: "0", PYTHONHASHSEED: "0" },
    stdout() {},
    stderr() {},
    ...(memory ? { _loadSnapshot: bytesOf(memory) } : { _makeSnapshot: true }),
  });
  // Only now: Pyodide cannot copy the memory of a Python that started with packages in it.
  addFiles(pyodide, library);
  return pyodide;
}

/** Python's memory counts, and so do its files, which are in memory too. */
function limitMemory({ FS, _module }, most, tell) {
  let written = 0;
  function askFor(bytes) {
    if (_module.HEAP8.length + written + bytes <= most) return;
    tell({ stop: "memory" });
    for (;;); // until it is ended: a bare `except:` would swallow an error
  }
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    askFor(pages * 65536);
    return grow.call(this, pages);
  };
  const { write } = FS;
  FS.write = (stream, buffer, offset, length, ...rest) => {
    askFor(length);
    written += length;
    return write(stream, buffer, offset, length, ...rest);
  };
}

const installed = new Set();

/** Unpack one of Pyodide's packages when it is first imported. That time is not the student's. */
function install(pyodide, wheels, unpacked, tell) {
  tell({ isInstalling: true });
  for (const { name, blob } of wheels.filter((wheel) => !installed.has(wheel.name))) {
    if (unpacked[name]) addFiles(pyodide, unpacked[name]);
    else pyodide.unpackArchive(bytesOf(blob), "wheel", { extractDir: sitePackages(pyodide) });
    installed.add(name);
  }
  return true;
}
