// Everything that a sandbox is handed, since it can fetch nothing for itself.

import { wheelsOf } from "../assets/python.js";
import { python, ROOT } from "../assets/site.js";
import { unzip } from "../assets/zip.js";

const INTERPRETER = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"];
const MOST_MEMORY = 1e9; // bytes, as on the command line

async function get(url, type = "") {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`Could not download ${url}.`);
  return new Blob([await response.blob()], { type });
}

const filesIn = async (blob) => unzip(new Uint8Array(await blob.arrayBuffer()));

/** Files of a zip, end to end in one Blob, which workers share. Unzipping in each would be slow. */
async function unpack(files) {
  const wanted = files.filter(({ path }) => !/\/$|\/tests\/|\.(h|a)$/.test(path));
  const contents = await Promise.all(wanted.map(({ read }) => read()));
  return { blob: new Blob(contents), sizes: wanted.map(({ path, size }) => [path, size]) };
}

/** The packages that these modules come from, unpacked, by name. */
export async function unpackFor({ runtime }, modules) {
  const wheels = modules.flatMap((module) => runtime.packages[module.split(".")[0]]);
  const entry = async ({ name, blob }) => [name, await unpack(await filesIn(blob))];
  return Object.fromEntries(await Promise.all(wheels.map(entry)));
}

export async function gather() {
  const names = [...INTERPRETER, "pyodide-lock.json"];
  const blobs = await Promise.all(names.map((name) => get(python.url + name, "text/javascript")));
  const lock = JSON.parse(await blobs.at(-1).text());
  const all = wheelsOf(lock, [...python.now, ...python.later]);
  const wheels = new Map();
  await Promise.all(
    all.map(async ({ name, file_name }) => wheels.set(name, { name, blob: await get(python.url + file_name) })),
  );
  const packages = all.flatMap(({ name, imports }) =>
    imports.map((module) => [module, wheelsOf(lock, [name]).map((each) => wheels.get(each.name))]),
  );
  const [students, teachers] = await Promise.all(
    ["library.zip", "teachers/grading.zip"].map((name) => get(ROOT + name).then(filesIn)),
  );
  const library = await unpack([...students, ...teachers.filter(({ path }) => path.endsWith("/sandboxed.py"))]);
  const [frameSource, workerSource] = await Promise.all(
    ["frame", "worker"].map(async (name) => (await get(`${ROOT}teachers/sandbox-${name}.js`)).text()),
  );
  const files = Object.fromEntries(names.map((name, n) => [name, blobs[n]]));
  const runtime = { files, library, packages: Object.fromEntries(packages), mostMemory: MOST_MEMORY };
  return { frameSource, workerSource, runtime };
}
