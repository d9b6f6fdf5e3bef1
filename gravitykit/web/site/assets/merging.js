// @ts-check
// What happens when work is brought back, and this browser has another version of a file. These are the only
// rules, for a folder, a zip and a single file alike. docs/your-work.md says them in words.

import { descends } from "./clocks.js";
import { joinEngines, statementsOf } from "./engines.js";
import { bytesOf, jsonOf, newFile, notebookOf, textOf, ticksIn } from "./files.js";

/** @typedef {import("./files.js").WorkFile} WorkFile */
/** @typedef {{file: WorkFile, ticks: string[], clock?: import("./clocks.js").Clock}} Version */
/** @typedef {{kept: WorkFile, spare?: WorkFile}} Outcome `kept` gets the name, and `spare` goes beside it. */

const NOT_UTF8 = "\uFFFD"; // what such bytes are read as
const BLANK = /raise NotImplementedError|Your answer (goes )?here/g; // what a handout has in place of answers

/** @param {any} value */
const isTable = (value) => value?.constructor === Object;
/** @param {WorkFile} file @param {string} key */
const hasTable = (file, key) => jsonOf(file)?.version === 1 && isTable(jsonOf(file)[key]);

/** A file that is made of two. It is just later than the one that had its way. @param {WorkFile} main @param {string} text */
function rewritten(main, text) {
  const time = new Date(Date.parse(main.last_modified) + 1).toISOString();
  return text === textOf(main) ? main : newFile(main.path, "text", text, time);
}

/** @param {WorkFile} main @param {object} changes @returns {Outcome} */
function withChanges(main, changes) {
  const [before, after] = [jsonOf(main), { ...jsonOf(main), ...changes }].map((each) =>
    JSON.stringify(each, null, 1)
  );
  return { kept: before === after ? main : rewritten(main, after) };
}

/**
 * The files that are joined part by part.
 * @type {Map<string, {isSound: (file: WorkFile) => boolean, join: (newer: WorkFile, older: WorkFile) => Outcome}>}
 */
const JOINED = new Map([
  ["my_engine.py", {
    isSound: (file) => !textOf(file).includes(NOT_UTF8) && Boolean(statementsOf(textOf(file))),
    join(newer, older) {
      const { text, isWhole } = joinEngines(textOf(newer), textOf(older));
      return { kept: rewritten(newer, text), spare: isWhole ? undefined : older };
    },
  }],
  [".my_engine_kept.txt", {
    isSound: () => true,
    join(newer, older) {
      const lines = new Set([newer, older].flatMap((file) => textOf(file).match(/\S+/g) ?? []));
      return { kept: rewritten(newer, `${[...lines].join("\n")}\n`) };
    },
  }],
  ["my_answers.json", {
    isSound: (file) => hasTable(file, "answers"),
    // It is a student's first answer that counts.
    join(newer, older) {
      const first = jsonOf(older).answers;
      return withChanges(older, { answers: { ...first, ...jsonOf(newer).answers, ...first } });
    },
  }],
  ["gravitykit-progress.json", {
    isSound: (file) => hasTable(file, "records") && Object.values(jsonOf(file).records).every(isTable),
    join(newer, older) {
      const records = { ...jsonOf(newer).records };
      for (const [level, { seconds, moves }] of Object.entries(jsonOf(older).records)) {
        const best = records[level] ?? { seconds, moves };
        records[level] = { seconds: Math.min(seconds, best.seconds), moves: Math.min(moves, best.moves) };
      }
      return withChanges(newer, { records });
    },
  }],
]);

/** @param {WorkFile} file */
export const isDamaged = (file) =>
  file.type === "notebook" ? !notebookOf(file) : JOINED.get(file.name)?.isSound(file) === false;

/** All that was typed in a notebook. Running it changes only the rest. @param {WorkFile} file */
const typedIn = (file) =>
  notebookOf(file)?.cells.map((cell) => [cell.source].flat().join("")).filter(Boolean).join("\n\n");

/** @param {Version} version */
const sizeOf = ({ file }) => (typedIn(file) ?? bytesOf(file)).length;

/** @param {Version} version */
const tickCount = ({ file, ticks }) => new Set([...ticks, ...ticksIn(file)]).size;

/** @typedef {(one: Version, other: Version) => boolean} Fault Is `one` the worse, in some way? */
/** @type {Fault} */
const isBroken = (one, other) => isDamaged(one.file) && !isDamaged(other.file);
/** @type {Fault} */
const isUntouched = (one, other) => Boolean(one.file.onlyRun && !other.file.onlyRun);
/** @type {Fault} */
const isSmall = (one, other) => sizeOf(one) < sizeOf(other) / 2;
/** @type {Fault} */
const hasFewerTicks = (one, other) => tickCount(one) < tickCount(other);
/** @type {Fault} */
function hasMoreBlanks(one, other) {
  const [ones, others] = [one, other].map(({ file }) => typedIn(file)?.match(BLANK)?.length ?? 0);
  return ones > others;
}
/** @type {Fault} */
const isOlder = (one, other) => one.file.last_modified < other.file.last_modified;
/** @type {Fault} */
function isCutShort(one, other) {
  const [start, whole] = [bytesOf(one.file), bytesOf(other.file)];
  return start.length < whole.length && start.every((byte, at) => byte === whole[at]);
}

/** The better and then the worse, by the first fault that only one has. @param {Version} ours @param {Version} theirs @param {Fault[]} faults */
function ranked(ours, theirs, faults) {
  const fault = faults.find((has) => has(ours, theirs) || has(theirs, ours));
  return fault?.(ours, theirs) ? [theirs, ours] : [ours, theirs];
}

/** Decide between two versions that differ. @param {Version} ours @param {Version} theirs @returns {Outcome} */
export function merge(ours, theirs) {
  if (isBroken(theirs, ours)) {
    const isNothingNew = isCutShort(theirs, ours) || descends(ours.clock, theirs.clock);
    return { kept: ours.file, spare: isNothingNew ? undefined : theirs.file };
  }

  // The student made one from the other. The earlier is of use only if much has gone since.
  for (const [later, earlier] of [[ours, theirs], [theirs, ours]]) {
    if (!descends(later.clock, earlier.clock)) continue;
    const hasLess = [isUntouched, isSmall, hasFewerTicks].some((fault) => fault(later, earlier));
    return { kept: later.file, spare: hasLess ? earlier.file : undefined };
  }

  const rule = JOINED.get(ours.file.name);
  if (rule?.isSound(ours.file) && rule.isSound(theirs.file)) {
    const [newer, older] = ranked(ours, theirs, [isCutShort, isOlder]);
    return rule.join(newer.file, older.file);
  }
  const faults = [isBroken, isCutShort, isUntouched, isSmall, hasFewerTicks, hasMoreBlanks, isOlder];
  const [better, worse] = ranked(ours, theirs, faults);
  const isTypedAlike = typedIn(worse.file) !== undefined && typedIn(worse.file) === typedIn(better.file);
  const addsNothing = worse.file.onlyRun || isTypedAlike || isCutShort(worse, better);
  return { kept: better.file, spare: addsNothing ? undefined : worse.file };
}
