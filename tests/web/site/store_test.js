// Two students, on two computers with two tabs each, do things in a seeded random order. All that they type holds a
// mark that is never used again, so it can be looked for afterwards.

import assert from "node:assert/strict";
import { editionsOf, NEW_EDITION } from "../../../gravitykit/web/site/assets/cards.js";
import { Copier } from "../../../gravitykit/web/site/assets/copier.js";
import { jsonOf, nameBeside, textOf } from "../../../gravitykit/web/site/assets/files.js";
import { synchronise } from "../../../gravitykit/web/site/assets/folder.js";
import { contents, Folder, newStore, notebook, restore, text } from "./stand_ins.js";

const LESSONS = ["01-falling.ipynb", "bounce-half.ipynb"];

const marksIn = (words) => words.match(/(Ann|Bob)_\d+/g) ?? [];
const marksOf = async (store) => new Set(marksIn(Object.values(await contents(store)).join(" ")));

/** Gives whole numbers below a limit. */
const luckFrom = (seed) => (limit) =>
  Math.floor((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32 * limit);

/** One student's browser storage on one computer, with their tabs. */
class Seat {
  tabs = [];

  constructor(student) {
    this.student = student;
    this.store = newStore(student.name);
    this.copier = new Copier(this.store, (name, zip) => student.zips.push(new File([zip], name)));
  }

  async open(tab, path, edition) {
    const stored = await this.store.read(path);
    const sources = stored?.content.cells.map(({ source }) => source) ?? [`Edition ${edition} of a lesson.`];
    this.tabs[tab] = {
      path,
      sources,
      tab: `${Math.random()}`,
      since: stored?.last_modified ?? "from the site",
    };
  }

  async type(at, mark) {
    const { path, sources, tab, since } = this.tabs[at];
    sources.push(mark);
    if (await this.store.saveEdited({ ...notebook(path, sources), tab, since }) !== path) {
      this.tabs[at] = undefined;
    }
  }

  async keep(mark) {
    const engine = await this.store.read("my_engine.py");
    await this.store.write(
      text("my_engine.py", `${engine ? textOf(engine) : ""}\n\ndef keep_${mark}():\n    return 1\n`),
    );
  }

  async answer(mark) {
    const file = await this.store.read("my_answers.json");
    const answers = { ...file && jsonOf(file).answers, [mark]: "yes" };
    await this.store.write(text("my_answers.json", JSON.stringify({ version: 1, answers })));
  }

  copy() {
    return this.student.folder ? synchronise(this.store, this.student.folder) : this.copier.toZip(true);
  }

  async bringBack() {
    if (this.student.folder) await synchronise(this.store, this.student.folder);
    else for (const zip of this.student.zips) await restore(this.store, zip);
  }
}

async function live(seed, steps) {
  const luck = luckFrom(seed);
  const pick = (list) => list[luck(list.length)];
  const students = [{ name: "Ann", folder: new Folder() }, { name: "Bob" }]
    .map((each) => ({ ...each, zips: [], safe: new Set(), kept: new Set(), answered: new Set() }));
  const computers = [0, 1].map(() => students.map((student) => new Seat(student)));
  let edition = 1;

  for (let step = 0; step < steps; step++) {
    const computer = luck(2);
    const seat = pick(computers[computer]);
    const { student, store } = seat;
    const [mark, tab, before] = [`${student.name}_${step}`, luck(2), await marksOf(store)];
    const type = async () => {
      if (!seat.tabs[tab]) await actions.open();
      await seat.type(tab, mark);
      before.add(mark);
    };
    const actions = {
      type,
      typeMore: type,
      async open() {
        const path = pick(LESSONS);
        await seat.open(tab, editionsOf(path, (await store.notes()).entries).at(-1) ?? path, edition);
      },
      keep: () => seat.keep(mark).then(() => student.kept.add(mark)),
      answer: () => seat.answer(mark).then(() => student.answered.add(mark)),
      copy: () => seat.copy(),
      copyAgain: () => seat.copy(),
      typeWhileCopying: () => Promise.all([seat.copy(), type()]),
      bringBack: () => seat.bringBack(),
      async republish() {
        const path = nameBeside(pick(LESSONS), NEW_EDITION, await store.paths());
        await store.write({ ...notebook(path, [`Edition ${++edition} of a lesson.`]), onlyRun: true });
      },
      async fillTheDisk() {
        if (!student.folder) return;
        let room = luck(3);
        student.folder.disk.beforeWrite = () => assert.ok(room-- > 0);
        await seat.copy().catch(() => {});
        student.folder.disk.beforeWrite = () => {};
      },
      wipe() {
        if (luck(2)) computers[computer] = students.map((student) => new Seat(student));
      },
    };
    const name = pick(Object.keys(actions));
    await actions[name]();

    const [where, after] = [`seed ${seed}, step ${step}, ${name}`, await marksOf(store)];
    assert.deepEqual([...before.difference(after)], [], `${where}: this went from the browser`);
    assert.ok([...after].every((each) => each.startsWith(student.name)), `${where}: another's work is here`);
    if (seat.copier.status(await store.notes()).state === "copied") student.safe = student.safe.union(after);
  }

  // All that the bar ever called safe must come back on a computer that has nothing.
  for (const [at, student] of students.entries()) {
    const fresh = new Seat(student);
    await fresh.bringBack();
    assert.deepEqual(
      [...student.safe.difference(await marksOf(fresh.store))],
      [],
      `seed ${seed}: this was lost`,
    );
    const files = await contents(fresh.store);
    for (const [path, marks] of [["my_engine.py", student.kept], ["my_answers.json", student.answered]]) {
      const missing = marks.intersection(student.safe).difference(new Set(marksIn(files[path] ?? "")));
      assert.deepEqual([...missing], [], `seed ${seed}: this is not in ${path}`);
    }
    if (!student.folder) continue;
    const seats = computers.map((each) => each[at]);
    for (const seat of [...seats, ...seats]) await seat.copy();
    assert.deepEqual(
      await contents(seats[0].store),
      await contents(seats[1].store),
      `seed ${seed}: they differ`,
    );
  }
  return students.map(({ safe }) => safe.size);
}

Deno.test("nothing that the bar calls safe is ever lost, and nobody gets another's work", async () => {
  const safe = [];
  for (let seed = 1; seed <= 20; seed++) safe.push(...await live(seed, 80));
  assert.ok(safe.reduce((sum, each) => sum + each) > 200, "Too little was copied for this to show anything.");
});

Deno.test("working at school and at home in turn makes no spare copies", async () => {
  for (const folder of [new Folder(), undefined]) {
    const student = { name: "Ann", folder, zips: [] };
    const seats = [new Seat(student), new Seat(student)];
    for (let day = 0; day < 6; day++) {
      if (day % 3 === 2) seats[0] = new Seat(student);
      const seat = seats[day % 2];
      await seat.bringBack();
      await seat.open(0, LESSONS[0], 1);
      await seat.type(0, `Ann_${day}`);
      await seat.keep(`Ann_${day}`);
      await seat.copy();
    }
    const files = await contents(seats[1].store);
    assert.deepEqual(Object.keys(files), [LESSONS[0], "my_engine.py"]);
    for (const words of Object.values(files)) assert.equal(marksIn(words).length, 6);
  }
});
