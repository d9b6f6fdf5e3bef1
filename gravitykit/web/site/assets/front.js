// @ts-check
// The front page: how far this student has got, their game, and the buttons that keep their work safe.

import { dueIn, editionsOf, inTrackOrder, NEW_EDITION, passedIn, toHandIn } from "./cards.js";
import { byId, count, make, named } from "./dialogs.js";
import { bytesOf, isWork, nameBeside, newFile, notebookOf, textOf } from "./files.js";
import { canPickFolder, chooseFolder, explain, linksTo, restore, ZIP_ADVICE } from "./keeping.js";
import { Refusal } from "./listing.js";
import { NO_WORKER, pageId, pageOf, ROOT, warn } from "./site.js";
import { changes, downloadFile, ready, storageProblem } from "./work.js";

/** @typedef {import("./files.js").WorkFile} WorkFile */
/** @typedef {import("./cards.js").Entries} Entries */

const { student, store, copier } = await ready;

/** @param {string} selector @param {ParentNode} parent @returns {HTMLElement[]} */
const all = (
  selector,
  parent = document,
) => [.../** @type {NodeListOf<HTMLElement>} */ (parent.querySelectorAll(selector))];
const COURSE = all(".card"); // In the course's order, before a track moves them.
/** @param {Element} card */
const linkOf = (card) => /** @type {HTMLAnchorElement} */ (card.querySelector(".open"));
/** @param {WorkFile} file */
const editionOf = (file) => notebookOf(file)?.metadata?.gravitykit_edition;

/** Gives when the student last worked on it. @param {HTMLElement} card @param {Map<string, WorkFile>} files @param {Entries} entries */
function showCard(card, files, entries) {
  const { path = "", edition, checks: names = "" } = card.dataset;
  const paths = editionsOf(path, entries);
  const editions = paths.flatMap((each) => files.get(each) ?? []);
  const newest = editions.at(-1);
  linkOf(card).href = pageOf(newest?.path ?? path);

  const checks = names.split(" ").filter(Boolean);
  const passed = passedIn(checks, paths, entries);
  const pips = checks.map((_, index) => make("i", { className: index < passed.length ? "on" : "" }));
  const words = checks.length
    ? `${passed.length} of ${count(checks.length, "check")}`
    : newest
    ? "Started"
    : "";
  card.querySelector(".progress")?.replaceChildren(...pips, words);
  card.classList.toggle("done", checks.length > 0 && passed.length === checks.length);

  const buttons = [];
  const best = card.matches(".hack") && toHandIn(editions, entries);
  if (best) {
    const which = editions.length < 2 ? "" : best === newest ? " (newer edition)" : " (earlier edition)";
    buttons.push(
      make("button", { onclick: () => downloadFile(best, path) }, `Download to hand in${which}`),
    );
  }
  if (newest && editionOf(newest) && !editions.some((file) => editionOf(file) === edition)) {
    buttons.push(
      make(
        "button",
        { onclick: () => attempt(() => openNewer(path)) },
        "Open the newer edition beside yours",
      ),
    );
  }
  card.querySelector(".actions")?.replaceChildren(...buttons);
  return editions.map((file) => file.last_modified).sort().at(-1) ?? "";
}

/** A line of the due dates follows its hack's card. @param {HTMLElement} line @param {HTMLElement[]} cards */
function showDue(line, cards) {
  const card = cards.find((each) => each.dataset.path === line.dataset.path);
  const [time, link, state] = line.children;
  if (!card) return;
  const { words, isSoon } = dueIn(time.getAttribute("datetime") ?? "", new Date());
  link.setAttribute("href", linkOf(card).href);
  state.textContent = [words, card.querySelector(".progress")?.textContent].filter(Boolean).join(" · ");
  line.classList.toggle("soon", isSoon);
}

/** A notebook with work in it is never replaced, so its new edition gets a name of its own. @param {string} path */
async function openNewer(path) {
  const notebook = await fetch(`${ROOT}jupyter/files/${encodeURIComponent(path)}`).then((response) =>
    response.json()
  ).catch(() => {
    throw new Refusal("The newer edition could not be fetched. Check the internet, and try again.");
  });
  const copy = newFile(nameBeside(path, NEW_EDITION, await store.paths()), "json", notebook);
  await store.write({ ...copy, onlyRun: true });
  const link = make("a", { href: pageOf(copy.path) });
  document.body.append(link);
  link.click();
}

async function show() {
  const { entries } = await store.notes();
  const files = new Map((await store.readAll()).filter(isWork).map((file) => [file.path, file]));
  const cards = all(".card");
  const times = cards.map((card) => showCard(card, files, entries));

  for (const line of all("#due li")) showDue(line, cards);

  const lastTime = times.toSorted().at(-1);
  if (lastTime) {
    const at = times.indexOf(lastTime);
    const next = cards[at].matches(".done") &&
      cards.slice(at + 1).find((card) => card.matches(".lesson:not([hidden])"));
    const { href, textContent } = linkOf(next || cards[at]);
    Object.assign(byId("next"), { href, textContent: `${next ? "Next" : "Carry on"}: ${textContent}` });
    byId("beginners")?.remove();
  }

  const opened = cards.map((card) => linkOf(card).href);
  const others = [...files.keys()].filter((path) =>
    /\.(ipynb|py)$/.test(path) && !opened.includes(new URL(pageOf(path)).href)
  );
  byId("others").hidden = !others.length;
  byId("others").lastElementChild?.replaceChildren(...linksTo(others));
}

/** @param {string | undefined} name */
function showTrack(name) {
  const buttons = /** @type {HTMLInputElement[]} */ (all("#tracks input"));
  const chosen = buttons.find((button) => button.value === name) ?? buttons[0];
  chosen.checked = true;
  byId("summary").textContent = chosen.dataset.summary ?? "";
  const track = chosen.dataset.lessons?.split("/");
  for (const card of all(".lesson")) card.hidden = track?.includes(card.dataset.name ?? "") === false;
  all(".cards")[0].append(...inTrackOrder(COURSE, track ?? []));
  if (buttons.length < 2) return Promise.resolve(); // Their track may be for another site on this host.
  return store.note({ track: chosen.value }).catch(() => {}); // The warning at the top says that nothing is kept.
}

/** Do something with the student's work, and say what came of it. @param {() => Promise<(string | Node)[] | void>} job */
async function attempt(job) {
  const report = await job().catch((error) => [explain(error)]);
  await show();
  byId("report").replaceChildren(...report ?? []);
  if (report) byId("report").scrollIntoView({ block: "nearest" });
}

byId("folder").hidden = !canPickFolder;
byId("folder").onclick = () => attempt(() => chooseFolder(copier));

byId("download").onclick = () =>
  attempt(async () => {
    const name = await copier.toZip();
    return name ? ["Downloaded ", named(name), `. ${ZIP_ADVICE}`] : ["There is no work in this browser yet."];
  });

const upload = /** @type {HTMLInputElement} */ (byId("upload"));
byId("restore").onclick = () => upload.click();
upload.onchange = () => {
  const uploads = [...upload.files ?? []];
  upload.value = ""; // So that the same file can be chosen again.
  byId("report").textContent = "Restoring…";
  attempt(() => restore(copier, uploads));
};

byId("tracks").onchange = ({ target }) =>
  showTrack(/** @type {HTMLInputElement} */ (target).value).then(show);
await showTrack(new URLSearchParams(location.search).get("track") ?? (await store.notes()).track);

/** my_engine.py and the files that it names, as bytes by path. */
async function engineFiles() {
  const engine = await store.read("my_engine.py");
  if (!engine) return {};
  const code = textOf(engine);
  /** @param {WorkFile} file */
  const isNamed = ({ path }) => code.includes(path) || code.includes(` ${path.replace(/\.py$/, "")}`);
  const files = [engine, ...(await store.readAll()).filter(isWork).filter(isNamed)];
  return Object.fromEntries(files.map((file) => [file.path, bytesOf(file)]));
}

// Python is a big download, so the game waits to be asked for. Its page looks for `gravitykit` on its frame.
byId("play").onclick = async () => {
  await pageId;
  const game = make("iframe", { src: "game.html", title: "Your game", allow: "fullscreen; gamepad" });
  Object.assign(game, { gravitykit: { player: student.id, files: await engineFiles() } });
  game.onload = () => game.focus();
  byId("screen").replaceChildren(game);
};

// A lesson may move on in another tab. Reading all the work at each of its saves would slow it, so that waits.
let isStale = false;
async function refresh() {
  if (!isStale || document.hidden) return;
  isStale = false;
  await show();
}
changes.addEventListener("change", (event) => {
  isStale ||= /** @type {CustomEvent} */ (event).detail.paths.length > 0;
  setTimeout(refresh, 300);
});
document.addEventListener("visibilitychange", refresh);

await show();
const problem = await storageProblem();
if (problem) warn("storage", problem);
else if (!(await pageId)) warn("worker", NO_WORKER);
document.body.dataset.state = "ready";
