// The front page: how far this student has got, and the two buttons that keep their work safe.

import { Refusal, downloadAll, isWork, restore } from "./backup.js";
import { NO_WORKER, ROOT, pageId, pageOf, warn } from "./site.js";
import * as work from "./work.js";

const VERDICT = /^([✓✗○]) (\S+) is (right|not)/; // how check() begins its answer

const byId = (id) => document.getElementById(id);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const linkTo = (path) => make("a", { href: pageOf(path), textContent: path });
const count = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;
const listOf = (paths) => paths.flatMap((path) => [", ", linkTo(path)]).slice(1);
const report = (...parts) => byId("report").replaceChildren(...parts);

// Small choices. Where storage is forbidden, the warning at the top says that nothing is kept.
function remember(key, value) {
  try {
    localStorage.setItem(`gravitykit-${key}`, value);
  } catch {}
}
function recall(key) {
  try {
    return localStorage.getItem(`gravitykit-${key}`) ?? "";
  } catch {
    return "";
  }
}

/** The functions that have a ✓ in a notebook's saved outputs. */
function passedIn(notebook) {
  const outputs = notebook.cells.flatMap((cell) => cell.outputs ?? []);
  const verdicts = outputs.map((output) => [output.data?.["text/plain"]].flat().join("").match(VERDICT));
  return verdicts.filter((verdict) => verdict?.[1] === "✓").map((verdict) => verdict[2]);
}

function showCard(card, file) {
  const notebook = file && work.notebookOf(file);
  const checks = card.dataset.checks.split(" ").filter(Boolean);
  const passed = notebook ? checks.filter((name) => passedIn(notebook).includes(name)) : [];
  const pips = checks.map((_, index) => make("i", { className: index < passed.length ? "on" : "" }));
  const words = checks.length ? `${passed.length} of ${count(checks.length, "check")}` : "";
  card.querySelector(".progress").replaceChildren(...pips, words || (notebook ? "Started" : ""));
  card.classList.toggle("done", checks.length > 0 && passed.length === checks.length);

  const handIn = card.querySelector(".hand-in");
  if (handIn) {
    handIn.hidden = !file;
    handIn.onclick = async () => work.download(file.name, work.bytesOf(await work.read(file.path)));
  }
  card.querySelector(".newer")?.remove();
  const edition = notebook?.metadata?.gravitykit_edition;
  if (edition && edition !== card.dataset.edition) {
    const textContent = "Open the newer edition beside yours";
    card.append(make("button", { className: "newer", textContent, onclick: () => openNewer(card) }));
  }
}

/** A notebook with work in it is never replaced, so its new edition gets a name of its own. */
async function openNewer({ dataset: { path, edition } }) {
  const isCopy = (file) => work.notebookOf(file)?.metadata?.gravitykit_edition === edition;
  let copy = (await work.readAll()).find(isCopy);
  if (!copy) {
    const notebook = await (await fetch(`${ROOT}jupyter/files/${encodeURIComponent(path)}`)).json();
    copy = work.newFile(work.nameBeside(path, "new edition", await work.paths()), "json", notebook);
    await work.write(copy);
  }
  location.href = pageOf(copy.path);
}

async function show() {
  await work.collectSpares();
  const files = new Map((await work.readAll()).filter(isWork).map((file) => [file.path, file]));
  const cards = [...document.querySelectorAll(".card")];
  for (const card of cards) showCard(card, files.get(card.dataset.path));

  const time = (card) => files.get(card.dataset.path)?.last_modified ?? "";
  const latest = cards.reduce((one, other) => (time(other) > time(one) ? other : one));
  if (time(latest)) {
    const later = cards.slice(cards.indexOf(latest) + 1).find((card) => !card.hidden);
    const isFinished = latest.matches(".lesson.done") && later;
    const { href, textContent } = (isFinished ? later : latest).querySelector(".open");
    Object.assign(byId("next"), { href, textContent: `${isFinished ? "Next" : "Carry on"}: ${textContent}` });
  }

  const listed = cards.map((card) => card.dataset.path);
  const others = [...files.keys()].filter((path) => /\.(ipynb|py)$/.test(path) && !listed.includes(path));
  byId("others").hidden = !others.length;
  byId("others").lastElementChild.replaceChildren(...listOf(others));
}

function setName(name) {
  byId("name").value = name;
  remember("name", name);
}

function showTrack(name) {
  const buttons = [...byId("tracks").elements];
  const chosen = buttons.find((button) => button.value === name) ?? buttons[0];
  chosen.checked = true;
  byId("summary").textContent = chosen.dataset.summary;
  for (const card of document.querySelectorAll(".lesson")) {
    card.hidden = !card.dataset.tracks.includes(chosen.value);
  }
  remember("track", chosen.value);
}

/** Do something with the student's work, and say in plain words why if it fails. */
async function attempt(job) {
  try {
    await job();
  } catch (error) {
    report(error instanceof Refusal ? error.message : work.explain(error));
  }
  await show();
}

byId("download").onclick = () =>
  attempt(async () => {
    await work.collectSpares();
    const number = await downloadAll(byId("name").value.trim());
    report(`Downloaded ${count(number, "file")} as one zip. Keep it somewhere that is not wiped.`);
    navigator.storage?.persist(); // Asks the browser not to drop the work when it is short of room.
  });

byId("restore").onclick = () => byId("upload").click();
byId("upload").onchange = ({ target }) =>
  attempt(async () => {
    const uploads = [...target.files];
    target.value = ""; // So that the same file can be chosen again.
    report("Restoring…");
    let [restored, same, beside] = [0, 0, []];
    for (const upload of uploads) {
      const result = await restore(upload);
      [restored, same] = [restored + result.restored, same + result.same];
      beside.push(...result.beside);
      if (result.student && !byId("name").value) setName(result.student);
    }
    const both = " Where there were two versions, the newer has the name and the other is kept as ";
    const sameWords = same ? ` ${count(same, "file")} needed no change.` : "";
    const besideWords = beside.length ? [both, ...listOf(beside), "."] : [];
    report(`Restored ${count(restored, "file")}.${sameWords}`, ...besideWords);
  });

byId("name").oninput = ({ target }) => setName(target.value);
byId("name").value = recall("name");

byId("tracks").onchange = ({ target }) => {
  showTrack(target.value);
  show();
};
showTrack(new URLSearchParams(location.search).get("track") ?? recall("track"));

// Python is a big download, so the game waits to be asked for.
byId("play").onclick = async () => {
  await pageId;
  const game = make("iframe", { src: "game.html", title: "The finished game", allow: "fullscreen; gamepad" });
  game.onload = () => game.focus();
  byId("screen").replaceChildren(game);
};

addEventListener("focus", show); // A lesson may have moved on in another tab.
addEventListener("pageshow", (event) => event.persisted && show());
await show();
const problem = await work.storageProblem();
if (problem) warn("storage", problem);
else if (!(await pageId)) warn("worker", NO_WORKER);
document.body.dataset.state = "ready";
