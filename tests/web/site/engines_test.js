import assert from "node:assert/strict";
import { joinEngines, statementsOf } from "../../../gravitykit/web/site/assets/engines.js";

const engine = (...statements) => `"""My engine."""\n\n\n${statements.join("\n\n\n")}\n`;
const MOVE = "def move(x, v):\n    return x + v";
const BOUNCE =
  '# Half of it.\n@cache\ndef bounce(v):\n    """Not\ndef fake():\n    """\n\n    return -v * (\n0.5)';

Deno.test("each function comes whole, with its comments and imports", () => {
  const joined = joinEngines(engine(MOVE), engine("from functools import cache", BOUNCE, `${MOVE}  # again`));
  assert.deepEqual(joined, {
    text: engine("from functools import cache", `${MOVE}  # again`, BOUNCE),
    isWhole: true,
  });
  assert.equal(joinEngines(joined.text, engine(BOUNCE)).text, joined.text);
});

Deno.test("where both have a function, the main file's stays", () => {
  const other = engine("def move(x, v):\n    return v + x", BOUNCE);
  assert.deepEqual(joinEngines(engine(MOVE), other), { text: engine(MOVE, BOUNCE), isWhole: false });
});

Deno.test("a function keeps its own constants, through its helpers too", () => {
  const helper = (suffix) => `def scaled${suffix}(v):\n    return k${suffix} * v.k  # k`;
  const main = ["k = 2", helper(""), "def move(v):\n    return scaled(v)"];
  const other = (
    suffix,
  ) => [`k${suffix} = 3`, helper(suffix), `def bounce(v):\n    return scaled${suffix}(v), "k"`];
  const joined = joinEngines(engine(...main), engine(...other("")));
  assert.deepEqual(joined, { text: engine(...main, ...other("_2")), isWhole: true });
  assert.equal(joinEngines(joined.text, engine(...other(""))).text, joined.text);
});

Deno.test("a constant that is the same is shared", () => {
  const uses = (name) => `def ${name}():\n    return größe`;
  const { text } = joinEngines(engine("größe: float = 2", uses("a")), engine("größe: float = 2", uses("b")));
  assert.equal(text, engine("größe: float = 2", uses("a"), uses("b")));
});

Deno.test("a function that cannot safely be given its own constant is left behind, and that is said", () => {
  for (const body of ['f"{k}"', "dict(k=k)"]) {
    const { text, isWhole } = joinEngines(
      engine("k = 2"),
      engine("k = 3", `def a():\n    return ${body}`, MOVE),
    );
    assert.ok(!text.includes("def a") && text.includes(MOVE) && text.includes("k = 2") && !isWhole);
  }
});

Deno.test("a student's own function counts for more than a borrowed one", () => {
  const borrowed = "from gravitykit import move";
  assert.equal(joinEngines(engine(borrowed), engine(MOVE)).text, engine(borrowed, MOVE));
  assert.equal(joinEngines(engine(MOVE), engine(borrowed, BOUNCE)).text, engine(borrowed, MOVE, BOUNCE));
});

Deno.test("a file from Windows is read alike", () => {
  const windows = engine("import math", BOUNCE).replaceAll("\n", "\r\n");
  assert.equal(joinEngines(engine(MOVE), windows).text, engine("import math", MOVE, BOUNCE));
});

Deno.test("wherever a file is cut off, it is seen to be damaged or does no harm", () => {
  const whole = engine("import math", "k = 25", MOVE, BOUNCE);
  for (let length = 0; length < whole.length; length++) {
    const cut = whole.slice(0, length);
    if (!statementsOf(cut)) continue;
    const { text } = joinEngines(cut, whole);
    assert.ok(["k = 25\n", `${MOVE}\n`, BOUNCE].every((code) => text.includes(code)), cut);
  }
});
