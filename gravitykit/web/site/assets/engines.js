// @ts-check
// Joining two versions of my_engine.py, function by function. The front page has no Python to do it with.

/** @typedef {{code: string, defines: string[], uses: string[], isImport: boolean}} Statement */

const STRING =
  /"""(?:\\[^]|[^\\])*?"""|'''(?:\\[^]|[^\\])*?'''|"(?!"")(?:\\[^]|[^\\"\n])*"|'(?!'')(?:\\[^]|[^\\'\n])*'/;
const NAME = /[\p{L}_][\p{L}\p{M}\p{N}_]*/u;
const TOKEN = new RegExp(`#.*|[a-zA-Z]{0,2}(?:${STRING.source})|\\.?${NAME.source}|\\\\\\n|==|[^]`, "gu");
const GOES_ON = /^(\s|(else|elif|except|finally)\b)/; // a line that belongs to the statement above

/** @param {string} code @returns {string[]} */
const tokensOf = (code) => code.match(TOKEN) ?? [];
/** @param {string} code */
const withoutComments = (code) => tokensOf(code).filter((token) => token[0] !== "#").join("").trim();
/** @param {string} code */
const meaningOf = (code) => withoutComments(code).replace(/\s+$/gm, "");
/** @param {string} text @returns {string[]} */
const namesIn = (text) => text.match(new RegExp(NAME, "gu")) ?? [];
/** @param {string} token */
const isFormatted = (token) => /^r?[ft]r?["']/i.test(token);

/** The lines as Python sees them, or undefined if a string or a bracket is left open. @param {string} text */
function logicalLines(text) {
  const lines = [""];
  let depth = 0;
  for (const token of tokensOf(text.replace(/\r\n?/g, "\n"))) {
    depth += Number("([{".includes(token)) - Number(")]}".includes(token));
    if (depth < 0 || ['"', "'", "\0"].includes(token)) return undefined;
    if (token === "\n" && !depth) lines.push("");
    else lines[lines.length - 1] += token;
  }
  return depth ? undefined : lines;
}

/** The top-level statements, each with the comments above it. Undefined if the text is damaged. @param {string} text */
export function statementsOf(text) {
  const lines = logicalLines(text);
  if (!lines) return undefined;
  /** @type {string[]} */
  const codes = [];
  let above = "";
  for (const line of lines) {
    above += `\n${line}`;
    if (!line.trim() || /^[#@]/.test(line)) continue;
    if (GOES_ON.test(line) && codes.length) codes[codes.length - 1] += above;
    else codes.push(above.trim());
    above = "";
  }
  const isCutShort = /[:=+\-/,]$|^(def|class|from|import)?\s*[\w.]*$(?<!^import [\w.]+)/;
  if (codes.some((code) => withoutComments(code) && isCutShort.test(withoutComments(code)))) return undefined;
  if (above.trim()) codes.push(above.trim());
  return codes.map(described);
}

/** @param {string} code @returns {Statement} */
function described(code) {
  const bare = withoutComments(code);
  const defined = /^(@|def\s|async\s|class\s)/.test(bare)
    ? bare.match(/^(?:async\s+)?(?:def|class)\s+([^\s(:[]+)/m)
    : bare.match(/^([^\n=:.(["']+)(?::[^\n=]+)?(?<![-+*/<>!%|&])=(?!=)/);
  const uses = tokensOf(code).flatMap((token) => isFormatted(token) ? namesIn(token) : [token]);
  return { code, defines: namesIn(defined?.[1] ?? ""), uses, isImport: /^(import|from)\s/.test(bare) };
}

/**
 * Code with new names, or undefined where it would take Python to be sure: in an f-string, or in `f(k=1)`.
 * @param {string} code @param {Map<string, string>} names
 */
function renamed(code, names) {
  const tokens = tokensOf(code);
  const words = tokens.filter((token) => token.trim());
  const isUnsure = words.some((word, at) =>
    isFormatted(word)
      ? namesIn(word).some((name) => names.has(name))
      : names.has(word) && words[at + 1] === "=" && ["(", ","].includes(words[at - 1])
  );
  return isUnsure ? undefined : tokens.map((token) => names.get(token) ?? token).join("");
}

/**
 * All of `mainText`, and whatever only `otherText` defines. Neither may be damaged. A function that is brought
 * over keeps its own constants and helpers: where the name is taken they get another, `k_2`, as with `keep`.
 * `isWhole` says that nothing of `otherText` was left behind.
 * @param {string} mainText @param {string} otherText
 */
export function joinEngines(mainText, otherText) {
  const [main, other] = [mainText, otherText].map((text) => statementsOf(text) ?? []);
  /** @param {Statement[]} statements @param {string} name */
  const meaning = (statements, name) =>
    statements.filter((each) => each.defines.includes(name)).map((each) => meaningOf(each.code)).join("\n");

  // A file may have been cut off in its last function, at a place where that still looks whole.
  const last = main.at(-1);
  const whole = last?.defines.length && other.find((each) => each.code.startsWith(last.code));
  if (whole) main[main.length - 1] = whole;

  /** These statements of the other file, and all that they need from it. @param {Statement[]} statements */
  function withNeeds(statements) {
    const found = new Set(statements);
    for (const { uses } of found) {
      other.filter((each) => each.defines.some((name) => uses.includes(name))).forEach((each) =>
        found.add(each)
      );
    }
    return other.filter((each) => found.has(each));
  }
  /** @param {Statement} statement */
  const clashes = ({ defines }) =>
    defines.some((name) => !["", meaning(other, name)].includes(meaning(main, name)));
  /** @param {Statement} statement */
  const differs = (statement) => withNeeds([statement]).some(clashes);
  /** @param {Statement} statement */
  const isNew = ({ code, defines }) =>
    defines.length
      ? defines.some((name) => !meaning(main, name))
      : !main.some((each) =>
        withoutComments(code) ? meaningOf(each.code) === meaningOf(code) : each.code === code
      );
  /** @param {Statement} statement */
  const isHeading = (statement) => statement === other[0] && /^["']/.test(withoutComments(statement.code));

  const wanted = other.filter((each) => isNew(each) && !each.isImport && !isHeading(each));
  const brought = withNeeds(wanted).filter((each) => wanted.includes(each) || differs(each));
  const taken = new Set([...main, ...other].flatMap((each) => each.uses));
  const newNames = new Map();
  for (const name of brought.flatMap((each) => each.defines).filter((name) => meaning(main, name))) {
    let count = 2;
    while (taken.has(`${name}_${count}`)) count++;
    newNames.set(name, `${name}_${count}`);
  }
  const unsure = brought.filter((each) => !renamed(each.code, newNames));
  const added = brought.filter((each) => !withNeeds([each]).some((need) => unsure.includes(need)));
  const isWhole = other.every((each) => added.includes(each) || !(wanted.includes(each) || differs(each)));

  // Imports go before the main file's own, which so keep the last word on a name.
  const imports = other.filter((each) => each.isImport && isNew(each));
  if (!added.length && (!whole || whole.code === last.code)) return { text: mainText, isWhole };
  const top = main.findLastIndex((each, at) =>
    (!at && /^["']/.test(each.code)) || each.uses.includes("__future__")
  );
  const head = [...main.slice(0, top + 1), ...imports, ...main.slice(top + 1)];
  const gap = (/** @type {number} */ at) => head[at].isImport && head[at + 1]?.isImport ? "\n" : "\n\n\n";
  const text = head.map((each, at) => each.code + gap(at)).join("");
  return {
    text: `${(text + added.map((each) => renamed(each.code, newNames)).join("\n\n\n")).trim()}\n`,
    isWhole,
  };
}
