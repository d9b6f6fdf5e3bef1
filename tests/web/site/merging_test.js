import assert from "node:assert/strict";
import { editionsOf, toHandIn } from "../../../gravitykit/web/site/assets/cards.js";
import { bytesOf, jsonOf } from "../../../gravitykit/web/site/assets/files.js";
import { copiesIn, newCopyIn, synchronise } from "../../../gravitykit/web/site/assets/folder.js";
import { onlyHere } from "../../../gravitykit/web/site/assets/store.js";
import { contents, Folder, loose, newStore, notebook, restore, Table, text, zipOf } from "./stand_ins.js";

const LESSON = "01-falling.ipynb";
const STUB = 'raise NotImplementedError("write it")';
const PROSE = "A long lesson. ".repeat(40);
const def = (name) => `def ${name}():\n    return "${name}"\n`;
const answers = (given) => text("my_answers.json", JSON.stringify({ version: 1, answers: given }));

async function storeWith(...files) {
  const store = newStore();
  for (const file of files) await store.write(file);
  return store;
}

/** Each way that work comes back. */
const WAYS = {
  zip: async (from, to) => restore(to, await zipOf(from)),
  async folder(from, to) {
    const folder = new Folder();
    await synchronise(from, folder);
    return synchronise(to, folder);
  },
  async "single files"(from, to) {
    for (const file of await from.readAll()) await restore(to, loose(file));
  },
};

for (const [way, bring] of Object.entries(WAYS)) {
  Deno.test(`${way}: after a wipe, the engine, the answers and the records are joined`, async () => {
    const records = (records) => text("gravitykit-progress.json", JSON.stringify({ version: 1, records }));
    const before = await storeWith(
      text("my_engine.py", ["a", "b", "c", "d"].map(def).join("\n\n")),
      text(".my_engine_kept.txt", "aaa\nbbb\n"),
      answers({ one: "first try", two: "yes" }),
      records({ moon: { seconds: 9, moves: 2 }, ice: { seconds: 1, moves: 1 } }),
    );
    const wiped = await storeWith(
      text("my_engine.py", def("e")),
      text(".my_engine_kept.txt", "eee\n"),
      answers({ one: "second try", three: "no" }),
      records({ moon: { seconds: 7, moves: 3 } }),
    );
    for (let times = 0; times < 2; times++) {
      await bring(before, wiped);
      const found = await contents(wiped);
      assert.equal(Object.keys(found).length, 4);
      assert.equal(found["my_engine.py"], ["e", "a", "b", "c", "d"].map(def).join("\n\n"));
      assert.equal(found[".my_engine_kept.txt"], "eee\naaa\nbbb\n");
      assert.deepEqual(JSON.parse(found["my_answers.json"]).answers, {
        one: "first try",
        two: "yes",
        three: "no",
      });
      const best = { moon: { seconds: 7, moves: 2 }, ice: { seconds: 1, moves: 1 } };
      assert.deepEqual(JSON.parse(found["gravitykit-progress.json"]).records, best);
    }
  });

  Deno.test(`${way}: a later file that is small, damaged or hardly begun never displaces a good one`, async () => {
    const solved = notebook(LESSON, [PROSE, "return 1", "✓ move is right."]);
    const unchecked = notebook(LESSON, [PROSE, "return 1"]);
    const level = text("moon.toml", "name = 'Moon'\nmap = 'P..E'\n");
    const engine = text("my_engine.py", def("a") + def("b"));
    const pairs = [
      [solved, text(LESSON, JSON.stringify(solved.content).slice(0, -20))],
      [solved, text(LESSON, "")],
      [solved, text(LESSON, '{"cells": [null]}')],
      [solved, notebook(LESSON, ["✓ move is right."])],
      [solved, notebook(LESSON, [PROSE, "return 2", "check()"])],
      [unchecked, notebook(LESSON, [PROSE, STUB])],
      [level, text("moon.toml", level.content.slice(0, -4))],
      [level, text("moon.toml", "x = 1")],
      [engine, text("my_engine.py", "")],
      [engine, text("my_engine.py", `${def("a")}def b(`)],
      [engine, text("my_engine.py", "\0".repeat(99))],
      [answers({ one: "yes" }), text("my_answers.json", '{"version": 1, "answ')],
    ];
    for (const [good, bad] of pairs) {
      for (const [ours, theirs] of [[good, bad], [bad, good]]) {
        const store = await storeWith(ours);
        await bring(await storeWith(theirs), store);
        assert.deepEqual(bytesOf(await store.read(good.path)), bytesOf(good), JSON.stringify(bad.content));
      }
    }
  });

  Deno.test(`${way}: of two good versions the newer has the name, and the other is kept once`, async () => {
    const monday = await storeWith(text("game.py", "speed = 1"));
    const tuesday = await storeWith(text("game.py", "speed = 2"));
    for (let times = 0; times < 2; times++) await bring(monday, tuesday);
    assert.deepEqual(await contents(tuesday), { "game.py": "speed = 2", "game (older).py": "speed = 1" });
  });
}

Deno.test("a truncated notebook is refused, even where it would only hide the site's own", async () => {
  const [store, file] = [newStore(), notebook(LESSON, [PROSE])];
  assert.deepEqual(await restore(store, loose(file, bytesOf(file).slice(0, 99))), [{
    path: LESSON,
    outcome: "refused",
  }]);
  assert.deepEqual(await contents(store), {});
});

Deno.test("a term's zips in any order give the latest work, and no spare copies", async () => {
  const [store, zips] = [newStore(), []];
  for (const speed of [1, 2, 3]) {
    await store.write(text("game.py", `speed = ${speed}`, `200${9 - speed}-01-01T00:00:00.000Z`)); // a wrong clock
    zips.push(await zipOf(store));
  }
  const wiped = newStore();
  for (const at of [1, 2, 0]) await restore(wiped, zips[at]);
  assert.deepEqual(await contents(wiped), { "game.py": "speed = 3" });
  assert.deepEqual(onlyHere(await wiped.notes()), []);
});

Deno.test("a deletion reaches the folder and the other computer, but never takes newer work", async () => {
  const [school, home, folder] = [
    await storeWith(text("a.py", "a = 1"), text("b.py", "b = 1")),
    newStore(),
    new Folder(),
  ];
  const zip = await zipOf(school);
  for (const store of [school, home]) await synchronise(store, folder);
  await Promise.all([school.remove("a.py"), school.remove("b.py"), home.write(text("b.py", "b = 2"))]);
  for (const store of [school, home, school]) await synchronise(store, folder);
  for (const store of [school, home]) assert.deepEqual(await contents(store), { "b.py": "b = 2" });
  assert.ok(!folder.children.has("a.py"));
  await restore(school, zip);
  for (const store of [school, home]) await synchronise(store, folder);
  assert.deepEqual(await contents(home), { "a.py": "a = 1", "b.py": "b = 2" });
});

Deno.test("the folder is mended, keeps a version that was much bigger, and is not read for nothing", async () => {
  const [lesson, game] = [notebook(LESSON, [PROSE]), text("game.py", PROSE)];
  const [store, folder] = [await storeWith(lesson, game, text("gone.py", "x = 1")), new Folder()];
  await synchronise(store, folder);
  folder.put(LESSON, bytesOf(lesson).slice(0, 50));
  folder.removeEntry("gone.py");
  await store.write(text("game.py", "oops"));
  await synchronise(store, folder);
  assert.deepEqual(folder.children.get(LESSON).bytes, bytesOf(lesson));
  assert.equal(
    folder.children.get(".gravitykit").children.get("damaged").children.get(LESSON).bytes.length,
    50,
  );
  assert.deepEqual(folder.children.get("game (older).py").bytes, bytesOf(game));
  assert.ok(folder.children.has("gone.py"));
  folder.disk.reads = 0;
  folder.disk.beforeWrite = assert.fail;
  await synchronise(store, folder);
  assert.equal(folder.disk.reads, 1); // the listing
  assert.deepEqual(onlyHere(await store.notes()), []);
});

Deno.test("students who pick one folder get one each inside it, and its other files are left alone", async () => {
  const drive = new Folder();
  drive.put("essay.txt", new Uint8Array(9));
  for (const name of ["Made-up Sam", "made-up sam!"]) {
    await synchronise(newStore(name), await newCopyIn(drive, name));
  }
  const copies = await copiesIn(drive);
  const expected = [["Made-up Sam", "gravitykit-work-Made-up-Sam"], [
    "made-up sam!",
    "gravitykit-work-made-up-sam-2",
  ]];
  assert.deepEqual(copies.map(({ name, folder }) => [name, folder.name]), expected);
  assert.deepEqual(await copiesIn(copies[0].folder), [copies[0]]);
});

Deno.test("a tick once earned stays, through a typo and a wipe", async () => {
  const store = await storeWith(notebook(LESSON, ["✓ move is right."]), notebook(LESSON, ["typo"]));
  const wiped = newStore();
  await restore(wiped, await zipOf(store));
  assert.deepEqual((await wiped.notes()).entries.get(LESSON).ticks, ["move"]);
});

Deno.test("the edition to hand in is the one that was solved", async () => {
  const [tried, solved, run] = [["return 0"], ["✓ bounce is right."], [STUB]];
  for (
    const [old, newer, expected] of [[tried, solved, 1], [solved, solved, 1], [tried, tried, 1], [
      solved,
      tried,
      0,
    ], [tried, run, 0]]
  ) {
    const files = [notebook("hack.ipynb", old), {
      ...notebook("hack (new edition).ipynb", newer),
      onlyRun: newer === run,
    }];
    const { entries } =
      await (await storeWith(notebook("hack (new edition) (older).ipynb", solved), ...files.toReversed()))
        .notes();
    assert.deepEqual(editionsOf("hack.ipynb", entries), files.map(({ path }) => path));
    assert.equal(toHandIn(files, entries), files[expected]);
  }
});

Deno.test("a tab from before a wipe cannot write into the next student's store", async () => {
  const table = new Table();
  const [first, second] = [newStore("Made-up Ann", table), newStore("Made-up Bob", table)];
  await second.note({});
  await assert.rejects(first.write(text("game.py", "x = 1")));
  assert.deepEqual(await contents(second), {});
});

Deno.test("the store and the zip of release 42979ab open whole, and agree", async () => {
  const sample = (name) => Deno.readFile(new URL(`../../samples/${name}`, import.meta.url));
  const { files } = JSON.parse(new TextDecoder().decode(await sample("site-store-42979ab.json")));
  const zip = new File([await sample("site-work-42979ab.zip")], "work.zip");
  const [stored, unzipped] = [newStore(), newStore()];
  for (const file of files) stored.table.records.set(file.path, file);
  await stored.takeStock();
  assert.equal(onlyHere(await stored.notes()).length, 5);
  await restore(unzipped, zip);
  for (const store of [stored, unzipped]) {
    assert.deepEqual(await store.paths(), files.map(({ path }) => path));
    for (const file of files.filter(({ type }) => type !== "directory")) {
      const found = await store.read(file.path);
      assert.deepEqual([bytesOf(found), found.last_modified], [bytesOf(file), file.last_modified]);
    }
    assert.deepEqual(
      bytesOf(await store.read("art/héros.png")),
      Uint8Array.from({ length: 256 }, (_, at) => at),
    );
    assert.deepEqual(Object.keys(jsonOf(await store.read("my_answers.json")).answers).length, 1);
    assert.deepEqual((await store.notes()).entries.get(LESSON).ticks, ["move"]);
  }
  assert.ok((await restore(stored, zip)).every(({ outcome, beside }) => outcome === "same" && !beside));
});

Deno.test("a full disk never costs the folder the other computer's version", async () => {
  const [home, school] = [
    await storeWith(text("game.py", "x = 1")),
    await storeWith(text("game.py", "x = 2")),
  ];
  const folder = new Folder();
  await synchronise(home, folder);
  folder.disk.beforeWrite = (name) => assert.doesNotMatch(name, /older/);
  await synchronise(school, folder);
  assert.equal(new TextDecoder().decode(folder.children.get("game.py").bytes), "x = 1");
  assert.deepEqual(onlyHere(await school.notes()), ["game.py", "game (older).py"]);
});
