// @ts-check
// The teachers' page's arcade: the list of dropped games, and the folder made from it. Nothing is stored.

import { zip } from "../assets/zip.js";
import { makerOf, mayNameSomeone, search } from "./arcade-games.js";
import { gameScript, wall } from "./arcade-wall.js";
import { download, make } from "./elements.js";

/** @typedef {import("./arcade-games.js").Game} Game */
/** @typedef {Game & {typedTitle?: string, typedMaker?: string}} Listed with what the teacher has typed */

const MOST_BYTES = 1e9; // of pages, which are all in memory while the folder is made
const INVITATION = "Drop the games that your class shared anywhere on this page: the .html files, or the " +
  "zip that they came in. You get one folder with a wall of games to play, and no names unless you ask.";
const FOR_GRADING = /\.(ipynb|csv|xlsx)$/i;

/** @type {Listed[]} */
let games = [];

const section = /** @type {HTMLElement} */ (document.getElementById("arcade"));
const notes = make("div", { role: "status", className: "small" });
const rows = make("tbody");
const withNames = make("input", { type: "checkbox", onchange: showGames });
const save = make("button", { className: "main", onclick: saveFolder }, "Download the arcade");
const list = make(
  "div",
  { hidden: true },
  make("table", {}, rows),
  make("p", { className: "line" }, save, make("label", {}, withNames, " Show who made each game")),
  make(
    "p",
    { className: "small" },
    "Unzip it and open index.html. A game shows whatever its maker wrote in it.",
  ),
);
section.append(make("div", { className: "plate" }, make("p", {}, INVITATION), notes, list));

/** @param {string[]} lines */
const note = (lines) => notes.replaceChildren(...lines.map((line) => make("p", {}, line)));

/** What the wall is to show of each game. */
function cards() {
  const paths = games.map((game) => game.entry.path);
  return games.map((game, place) => {
    const isHidden = !withNames.checked && mayNameSomeone(game, paths);
    const title = game.typedTitle || (!isHidden && game.title) || `Game ${place + 1}`;
    // A chosen title is in the picture too, until the teacher has passed it by typing it.
    const picture = isHidden && game.isChosen && title !== game.title ? "" : game.picture;
    const maker = withNames.checked ? game.typedMaker ?? makerOf(game.entry.path, paths) : "";
    return { title, maker, picture };
  });
}

function showGames() {
  list.hidden = !games.length;
  rows.replaceChildren(...cards().map((card, place) => rowOf(games[place], card)));
}

/** @param {Listed} game @param {import("./arcade-wall.js").Card} card */
function rowOf(game, card) {
  const title = make("input", { value: card.title, ariaLabel: "Title", maxLength: 80 });
  const maker = make("input", {
    value: card.maker,
    ariaLabel: "Made by",
    placeholder: "Made by",
    maxLength: 80,
  });
  maker.hidden = !withNames.checked;
  title.oninput = () => (game.typedTitle = title.value.trim());
  maker.oninput = () => (game.typedMaker = maker.value.trim());
  const button = (/** @type {string} */ label, /** @type {() => unknown} */ change) =>
    make("button", { className: "link", onclick: () => [change(), showGames()] }, label);
  const about = make("td", { className: "small" }, game.entry.path);
  if (game.title && !game.typedTitle && card.title !== game.title) {
    const where = game.isChosen ? ", and the game itself may show it" : "";
    const useIt = button("Use this title", () => (game.typedTitle = game.title));
    about.append(make("br"), `Its title, “${game.title}”, could hold a name${where}. `, useIt);
  }
  const leaveOut = button("Leave out", () => (games = games.filter((other) => other !== game)));
  const picture = card.picture ? make("img", { src: card.picture, alt: "", width: 128 }) : "";
  const cells = [[picture], [title, maker], [leaveOut]].map((parts) => make("td", {}, ...parts));
  return make("tr", {}, cells[0], cells[1], about, cells[2]);
}

async function saveFolder() {
  const [chosen, shown, time] = [[...games], cards(), new Date()];
  const file = (/** @type {string} */ path, /** @type {string} */ text) => ({
    path: `arcade/${path}`,
    bytes: new TextEncoder().encode(text),
    time,
  });
  save.disabled = true;
  note(["Making the arcade…"]);
  try {
    const files = [file("index.html", wall(shown))];
    for (const [place, { entry }] of chosen.entries()) {
      const page = new TextDecoder().decode(await entry.read());
      files.push(file(`games/${place + 1}.js`, gameScript(place + 1, shown[place].title, page)));
    }
    download("arcade.zip", await zip(files));
    note([]);
  } catch (error) {
    note([`The arcade could not be made. Reload this page, and drop the games again. (${error})`]);
  }
  save.disabled = false;
}

/** Add those that are new, and give any complaint. @param {Game[]} found */
function add(found) {
  // In the order of their digests, since that of the class list would tell whose each is.
  for (const game of found.toSorted((a, b) => a.digest.localeCompare(b.digest))) {
    if (games.some(({ digest }) => digest === game.digest)) continue;
    if (games.reduce((sum, { entry }) => sum + entry.size, game.entry.size) > MOST_BYTES) {
      return [`An arcade holds ${MOST_BYTES / 1e6} MB of games, so some were left out. Make a second one.`];
    }
    games.push(game);
  }
  return [];
}

/**
 * Take the shared pages among these files, and give back the files that are for grading.
 * @template {{path: string, file: File}} Dropped
 * @param {Dropped[]} files
 */
export async function addToArcade(files) {
  const [rest, found, lines] = /** @type {[Dropped[], Game[], string[]]} */ ([[], [], []]);
  for (const dropped of files) {
    const { path, file } = dropped;
    const read = async () => new Uint8Array(await file.arrayBuffer());
    const { games, others, problems } = await search({ path, size: file.size, read });
    const isOurs = games.length || (problems.length && !/\.zip$/i.test(path));
    if (!isOurs || others.some((other) => FOR_GRADING.test(other))) rest.push(dropped);
    if (!isOurs) continue;
    found.push(...games);
    lines.push(...problems);
    if (others.length) {
      lines.push(`Not pages that share made, so left out: ${others.slice(0, 40).join(", ")}`);
    }
  }
  if (rest.length === files.length && !found.length) return rest;
  lines.push(...add(found));
  note([`The arcade has ${games.length} game${games.length === 1 ? "" : "s"}.`, ...lines]);
  showGames();
  if (!rest.length) section.scrollIntoView();
  return rest;
}
