// @ts-check
/// <reference lib="deno.ns" />
// Lockers, and all that is kept in them, with a database and a file system in memory.

import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { IDLE_MINUTES, idleWatch } from "../../../gravitykit/web/teachers/assets/leaving.js";
import { Lockers } from "../../../gravitykit/web/teachers/assets/lockers.js";
import { Mirror, put } from "../../../gravitykit/web/teachers/assets/mirror.js";
import { Notes } from "../../../gravitykit/web/teachers/assets/notes.js";
import { keyOf, randomBytes } from "../../../gravitykit/web/teachers/assets/sealing.js";

const bytes = (/** @type {string} */ text) => new TextEncoder().encode(text);

function shelf() {
  return {
    records: new Map(),
    isFull: false,
    writes: 0,
    read() {
      return Promise.resolve([...this.records]);
    },
    /** @param {[string, unknown][]} changes */
    write(changes) {
      if (this.isFull) return Promise.reject(new Error("full"));
      for (const [id, sealed] of changes) sealed ? this.records.set(id, sealed) : this.records.delete(id);
      this.writes += changes.length;
      return Promise.resolve();
    },
  };
}

/** Like Python's `save`, each write makes a new file. @returns {any} */
function disk() {
  const files = new Map();
  let count = 0;
  return {
    files,
    texts: () =>
      Object.fromEntries([...files].map(([path, each]) => [path, String(Buffer.from(each.content))])),
    mkdirTree() {},
    isDir: (/** @type {number} */ mode) => mode === 1,
    stat: (/** @type {string} */ path) => files.get(path) ?? { mode: 1 },
    readFile: (/** @type {string} */ path) => files.get(path).content,
    utime: (
      /** @type {string} */ path,
      /** @type {number} */ time,
    ) => (files.get(path).mtime = new Date(time)),
    writeFile: (/** @type {string} */ path, /** @type {Uint8Array} */ content) =>
      files.set(path, { mode: 0, ino: count++, size: content.length, content }),
    readdir(/** @type {string} */ folder) {
      const inside = [...files.keys()].filter((path) => path.startsWith(`${folder}/`));
      return [".", "..", ...new Set(inside.map((path) => path.slice(folder.length + 1).split("/")[0]))];
    },
  };
}

async function locker() {
  const secret = randomBytes(32);
  return { id: "one", secret, key: await keyOf(secret) };
}

Deno.test("each teacher's passphrase opens their own locker, until they change it", async () => {
  const lockers = new Lockers(shelf());
  const [ada, bo] = [await lockers.add("caf\u00e9 walnut"), await lockers.add("ferry quilt")];
  assert.deepEqual((await lockers.open(" cafe\u0301  walnut"))?.secret, ada.secret);
  await assert.rejects(lockers.setPassphrase(bo, "caf\u00e9 walnut"), /Choose another/);
  await lockers.setPassphrase(bo, "lantern");
  assert.equal(await lockers.open("ferry quilt"), undefined);
  await lockers.remove(ada, shelf());
  assert.equal(await lockers.open("caf\u00e9 walnut"), undefined);
  assert.deepEqual((await lockers.open("lantern"))?.secret, bo.secret);
});

Deno.test("a folder comes back whole after any changes and failed saves, and is never readable", async () => {
  const [kept, { key }] = [shelf(), await locker()];
  let seed = 1;
  const random = (/** @type {number} */ count) => (seed = (seed * 48271) % 2147483647) % count;
  let files = disk();
  let mirror = new Mirror(files, "/office", kept, key);
  for (let step = 0; step < 200; step++) {
    const path = `/office/classes/${random(2)}/Chloé Sample ${random(3)}`;
    // The clock stands still, and the sizes are all the same.
    if (random(4)) put(files, path, bytes(`Sample\0mark ${random(10)}`), 5000);
    else files.files.delete(path);
    kept.isFull = !random(4);
    const isSaved = await mirror.save().then(() => true, () => false);
    if (!isSaved || random(3)) continue;
    const before = files.texts();
    mirror = new Mirror(files = disk(), "/office", kept, key);
    assert.equal(await mirror.load(), 0);
    assert.deepEqual(files.texts(), before);
    assert.equal(kept.records.size, files.files.size);
    for (const [id, sealed] of kept.records) assert.ok(!(id + Buffer.from(sealed)).includes("Sample"));
    const { writes } = kept;
    await mirror.save();
    assert.equal(kept.writes, writes);
  }
  assert.ok(kept.writes > 100);
});

Deno.test("a damaged record is counted and left alone, and the rest still opens", async () => {
  const [kept, files, again, { key }] = [shelf(), disk(), disk(), await locker()];
  const mirror = new Mirror(files, "/office", kept, key);
  for (const name of ["a", "b"]) put(files, `/office/${name}`, bytes(name), 7);
  await mirror.save();
  [...kept.records.values()][0][20] ^= 1;
  const next = new Mirror(again, "/office", kept, key);
  assert.equal(await next.load(), 1);
  await next.save();
  assert.deepEqual([again.texts(), kept.records.size], [{ "/office/b": "b" }, 2]);
  assert.equal(+again.stat("/office/b").mtime, 7);
});

Deno.test("typing waits, sealed, for its own class, and keys pressed meanwhile are not lost", async () => {
  const [mine, stored] = [await locker(), new Map()];
  /** @returns {any} */
  const storage = () => ({ getItem: stored.get.bind(stored), setItem: stored.set.bind(stored) });
  const notes = new Notes(mine, storage);
  notes.type("1", "ada", { written: "1" });
  notes.type("1", "bo", { written: "2" });
  const sent = { ...notes.typed };
  notes.type("1", "ada", { comment: "Très bien" });
  notes.type("2", "bo", { written: "0" });
  notes.type("3", "cy", { written: "0" });
  notes.delivered("1", sent[1]);
  notes.keepOnly(["1", "2"]);
  await notes.save();
  assert.ok(!atob([...stored.values()][0]).includes("bien"));

  const [reloaded, strangers] = [new Notes(mine, storage), new Notes(await locker(), storage)];
  await Promise.all([reloaded.load(), strangers.load()]);
  const left = { 1: { ada: { written: "1", comment: "Très bien" } }, 2: { bo: { written: "0" } } };
  assert.deepEqual([reloaded.typed, Object.keys(reloaded.uncopied), strangers.typed], [left, ["1", "2"], {}]);
});

Deno.test("the page stays open while it is used, and the mouse cannot keep it open after a closed lid", () => {
  let [minutes, locks] = [0, 0];
  const { look, stir } = idleWatch(() => locks++, () => minutes * 60_000);
  for (let n = 0; n < 5; n++) {
    minutes += IDLE_MINUTES - 1;
    look();
    stir();
  }
  assert.equal(locks, 0);
  minutes += IDLE_MINUTES;
  stir();
  assert.equal(locks, 1);
});

Deno.test("a teacher who has left is not there, nor is whoever wakes the computer", () => {
  let minutes = 0;
  const { stir, isThere } = idleWatch(() => {}, () => minutes * 60_000);
  const after = (/** @type {number} */ wait) => ((minutes += wait), isThere());
  assert.deepEqual([after(0.5), after(2)], [true, false]);
  stir();
  assert.deepEqual([after(0), after(IDLE_MINUTES)], [true, false]);
  stir();
  assert.equal(isThere(), false);
});
