// @ts-check
/// <reference lib="deno.ns" />
// The students in here are made up.
import assert from "node:assert/strict";
import { zip } from "../../../gravitykit/web/site/assets/zip.js";
import { makerOf, mayNameSomeone, search } from "../../../gravitykit/web/teachers/assets/arcade-games.js";
import { gameScript, wall } from "../../../gravitykit/web/teachers/assets/arcade-wall.js";

const PICTURE = "data:image/png;base64,AAAA";

/** @param {string} title */
const page = (title, picture = PICTURE) =>
  `<!doctype html><meta name="generator" content="gravitykit share">
<script>"<title>Too old</title><h1>Too old</h1>"</script>
<title>${title}</title>
<meta property="og:title" content="${title}"><meta property="og:image" content="${picture}">
<h1>${title}</h1></html>`;

/** @param {string} path @param {string | Uint8Array<ArrayBuffer>} content */
function entry(path, content) {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  return { path, bytes, time: new Date(), size: bytes.length, read: () => Promise.resolve(bytes) };
}

/** @param {string} path @param {ReturnType<typeof entry>[]} entries */
const zipped = async (path, entries) => entry(path, new Uint8Array(await (await zip(entries)).arrayBuffer()));

Deno.test("pages are found in a zip and in a student's own zip, and the rest is accounted for", async () => {
  const { games, others, problems } = await search(
    await zipped("class.zip", [
      entry("a.HTML", page("Cats &amp; dogs")),
      await zipped("b.zip", [entry("b.htm", page("Ёж", "https://example.invalid/spy.png"))]),
      entry("__MACOSX/._a.html", "junk"),
      entry("c.ipynb", "{}"),
      entry("onlinetext.html", "<p>Hello</p>"),
      entry("d.html", page("Cut").slice(0, -20)),
      entry("e.zip", "no zip"),
    ]),
  );
  assert.deepEqual(games.map((game) => [game.title, game.picture]), [["Cats & dogs", PICTURE], ["Ёж", ""]]);
  assert.deepEqual(others, ["class.zip/c.ipynb", "class.zip/onlinetext.html"]);
  assert.deepEqual(problems.map((line) => line.split(" ")[0]), ["class.zip/d.html", "class.zip/e.zip"]);
  assert.match((await search({ ...entry("a.html", ""), size: 2e8 })).problems[0], /over 100 MB/);
});

Deno.test("the maker is read from each school system's names", () => {
  for (
    const [maker, ...paths] of [
      ["Ann Lee", "Y10 - games.zip/Ann Lee_31_assignsubmission_file/game.html"],
      ["leeann", "submissions.zip/leeann_LATE_31_702_game.html"],
      ["Ann Lee", "drive.zip/Games/Ann Lee - game.html"],
      ["Ann Lee", "t.zip/Submitted/Ann Lee/Games/g.html", "t.zip/Submitted/Bo Kim/Games/g.html", "late.html"],
      ["", "game.html", "t.zip/Bo Kim/g.html"],
    ]
  ) assert.equal(makerOf(paths[0], paths), maker);
});

Deno.test("a title is held back if it could name anyone in the class", () => {
  const paths = ["s.zip/leeann_1_2_moon-cat.html", "s.zip/Zoë Kim_3_assignsubmission_file/g.html"];
  const doubted = (/** @type {string} */ title, isChosen = true) =>
    mayNameSomeone({ title, isChosen, entry: entry(paths[0], ""), digest: "", picture: "" }, paths);
  for (const title of ["ANN in space", "Zoe runs", "Kimland", "Raj’s quest", "Hop, by Raj"]) {
    assert.ok(doubted(title), title);
  }
  assert.ok(doubted("Raj patel", false));
  assert.ok(!doubted("Moon cat"));
});

Deno.test("a title stays text, and replaces the page's own", () => {
  const title = "</script><img src=x> $&";
  assert.ok(!wall([{ title, maker: title, picture: "" }]).includes("<img"));
  const played = new Function("playGame", `return ${gameScript(3, title, page("Ann Lee"))}`);
  const [number, shown] = played((/** @type {unknown[]} */ ...given) => given);
  assert.equal(number, 3);
  assert.ok(!shown.includes("Ann") && !shown.includes("<img") && shown.includes("<h1>&#60;/script"));
});
