// @ts-check
// Making the page's elements. A string given to these is always text, and never markup.

/** @param {string} id @returns {any} */
export const $ = (id) => document.getElementById(id);

export const isLocking = () => document.body.dataset.state === "locking";

/** @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children @returns {HTMLElementTagNameMap[Tag]} */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** What typesetting.py has escaped and typeset.
 * @param {{html: string}} text @param {string} className */
export const typeset = ({ html }, className) => make("div", { className, innerHTML: html });

/** @param {HTMLSelectElement} select @param {string[][]} choices each one's value and label
 * @param {string} [chosen] */
export function offer(select, choices, chosen = "") {
  select.replaceChildren(...choices.map(([value, label]) => new Option(label, value)));
  if (choices.some(([value]) => value === chosen)) select.value = chosen;
}

/** @param {string} name @param {Blob} blob */
export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Tell the teacher something, until they next give the page a job.
 * @param {string[]} lines */
export function say(lines, className = "") {
  const shown = [...$("said").children].map((each) => each.textContent);
  for (const line of lines) if (!shown.includes(line)) $("said").append(make("p", { className }, line));
}

/** @param {unknown} error */
export const complain = (error) => say([/** @type {Error} */ (error).message], "problem");

/** Ask in a dialog of our own: the browser's would stop the clock that locks the page.
 * @param {string} heading @param {(Node | string)[]} body @param {string} yes @param {string} no
 * @returns {Promise<boolean>} */
export function agrees(heading, body, yes, no = "Cancel") {
  if (isLocking()) return Promise.resolve(false);
  $("question-heading").textContent = heading;
  $("question-body").replaceChildren(...body);
  [$("yes").textContent, $("no").textContent] = [yes, no];
  $("question").returnValue = "";
  $("question").showModal();
  return new Promise((
    resolve,
  ) => ($("question").onclose = () => resolve($("question").returnValue === "yes")));
}
