// @ts-check
// Writing a class file from tick boxes. class_files.py makes its text, and says what is out of order.

import { $, download, make, say } from "./elements.js";
import { ask } from "./office.js";

/**
 * @typedef {object} Form
 * @property {string} key of the kept file that it started from
 * @property {Record<string, string>} titles
 * @property {[string, string[]][]} parts
 * @property {[string, string[]][]} tracks
 * @property {[string, string[]][]} ourHacks each with the lessons that it needs
 * @property {{title: string, lessons: string[], hacks: [string, string][]}} choices
 */

const LARGEST = 50_000; // bytes, as in course/class_text.py

/** @type {Form | undefined} */
let form;
/** @type {string[]} */
let lessons = [];
/** The due date of each hack that is ticked, or "". @type {Map<string, string>} */
let hacks = new Map();
let text = "";

/** Keep any class file that is among some dropped files, and give the rest.
 * @param {import("./office.js").Dropped[]} files */
export async function takeClassFiles(files) {
  const rest = [];
  for (const dropped of files) {
    const mayBe = /^[^/]*\.toml(\.txt)?$/i.test(dropped.path) && dropped.file.size <= LARGEST;
    // A level is a .toml file too. In UTF-16, every other byte is 0.
    if (mayBe && /^\s*(lessons\s*=|\[\[hack)/im.test((await dropped.file.text()).replaceAll("\0", ""))) {
      await startFrom(await ask("take_class_file", [dropped.path], [dropped]));
      say([
        `${dropped.path} is a class file. Change it under Class file, or choose it for a term's due dates.`,
      ]);
    } else rest.push(dropped);
  }
  return rest;
}

export async function showClassFile() {
  if (!form) await startFrom(null);
}

/** @param {string | null} key null for this site's own */
async function startFrom(key) {
  form = /** @type {Form} */ (await ask("class_form", [key]));
  $("file-title").value = form.choices.title;
  [lessons, hacks] = [form.choices.lessons, new Map(form.choices.hacks)];
  const own = () => lessons.filter(isOwn);
  $("file-tracks").replaceChildren(
    ...[...form.tracks, /** @type {[string, string[]]} */ (["None", []])].map(([name, chosen]) =>
      make("button", { onclick: () => setLessons([...chosen, ...own()]) }, name)
    ),
  );
  await show();
}

/** @param {string} name */
const isOwn = (name) => /\.ipynb$/i.test(name);
/** @param {string} name */
const titleOf = (name) => form?.titles[name] ?? name;

/** @param {string[]} chosen */
function setLessons(chosen) {
  lessons = chosen;
  return show();
}

/** A lesson that is ticked goes behind the last of those that come before it in our own course.
 * @param {string} name @param {boolean} isTicked */
function tick(name, isTicked) {
  if (!isTicked) return setLessons(lessons.filter((each) => each !== name));
  const ours = form?.parts.flatMap(([, names]) => names) ?? [];
  const earlier = ours.slice(0, ours.indexOf(name));
  return setLessons(lessons.toSpliced(lessons.findLastIndex((each) => earlier.includes(each)) + 1, 0, name));
}

/** @param {string} name */
function boxOf(name) {
  const box = make("input", { type: "checkbox", id: `tick ${name}`, checked: lessons.includes(name) });
  box.onchange = () => tick(name, box.checked);
  return make("label", {}, box, ` ${titleOf(name)}`);
}

/** @param {string} name @param {number} place */
function stepOf(name, place) {
  const others = lessons.toSpliced(place, 1);
  /** @param {string} sign @param {string} what @param {string[]} outcome */
  const button = (sign, what, outcome) =>
    make("button", {
      id: `${what} ${name}`,
      ariaLabel: `${what}: ${titleOf(name)}`,
      onclick: () => setLessons(outcome),
    }, sign);
  return make(
    "li",
    {},
    make("span", { className: "gap" }, titleOf(name)),
    button("↑", "Earlier", others.toSpliced(Math.max(place - 1, 0), 0, name)),
    button("↓", "Later", others.toSpliced(place + 1, 0, name)),
    button("×", "Take out", others),
  );
}

/** @param {string} name @param {string[]} needs */
function hackOf(name, needs = []) {
  const box = make("input", { type: "checkbox", id: `tick ${name}`, checked: hacks.has(name) });
  const due = make("input", { type: "date", max: "9999-12-31", value: hacks.get(name) ?? "" });
  due.ariaLabel = `Due date of ${name}`;
  const note = () => {
    if (box.checked) hacks.set(name, due.value);
    else hacks.delete(name);
    return showDraft();
  };
  box.onchange = note;
  due.onchange = () => {
    box.checked ||= Boolean(due.value);
    return note();
  };
  const about = isOwn(name)
    ? "your own"
    : [name, ...needs.map((each) => `after ${titleOf(each)}`)].join(" · ");
  const label = make("label", { className: "gap" }, box, ` ${titleOf(name)} `);
  label.append(make("span", { className: "small" }, about));
  return make("li", {}, label, due);
}

function show() {
  const focused = document.activeElement?.id;
  $("file-parts").replaceChildren(
    ...(form?.parts ?? []).map(([name, names]) =>
      make("fieldset", {}, make("legend", {}, name), ...names.map(boxOf))
    ),
  );
  $("file-order").replaceChildren(...lessons.map(stepOf));
  $("file-hacks").replaceChildren(
    ...(form?.ourHacks ?? []).map(([name, needs]) => hackOf(name, needs)),
    ...[...hacks.keys()].filter(isOwn).map((name) => hackOf(name)),
  );
  if (focused) $(focused)?.focus();
  return showDraft();
}

async function showDraft() {
  const choices = { title: $("file-title").value.trim(), lessons, hacks: [...hacks] };
  $("file-download").disabled = true;
  const draft = !lessons.length && !hacks.size
    ? { text: "", warnings: ["Tick at least one lesson."] }
    : await ask("class_draft", [form?.key, choices]).catch((error) => ({
      text: "",
      warnings: [error.message],
    }));
  $("file-text").textContent = text = draft.text;
  $("file-warnings").replaceChildren(
    ...draft.warnings.map((/** @type {string} */ line) => make("p", {}, line)),
  );
  $("file-download").disabled = !text;
}

/** @param {string} kind @param {(file: string) => void} add */
function onOwn(kind, add) {
  $(`file-own-${kind}`).onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const input = $(`file-own-${kind}`).querySelector("input");
    const typed = input.value.trim().replace(/^"|"$/g, "").replaceAll("\\", "/");
    if (typed) add(isOwn(typed) ? typed : `${typed}.ipynb`);
    input.value = "";
    return show();
  };
}

onOwn("lesson", (file) => void (lessons = [...new Set([...lessons, file])]));
onOwn("hack", (file) => void hacks.set(file, hacks.get(file) ?? ""));
$("file-title").oninput = showDraft;
$("file-download").onclick = async () => {
  await showDraft();
  if (text) download("class.toml", new Blob([text], { type: "application/toml" }));
};
