// Making the page's elements. A string given to these is always text, and never markup.

export const $ = (id) => document.getElementById(id);

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** What typesetting.py has escaped and typeset. */
export const typeset = ({ html }, className) => make("p", { className, innerHTML: html });

/** Fill a <select> with [value, label] pairs. */
export function offer(select, choices, chosen) {
  select.replaceChildren(...choices.map(([value, label]) => new Option(label, value)));
  if (choices.some(([value]) => value === chosen)) select.value = chosen;
}

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Tell the teacher something, until they next give the page a job. */
export function say(lines, className = "") {
  const shown = [...$("said").children].map((each) => each.textContent);
  for (const line of lines) if (!shown.includes(line)) $("said").append(make("p", { className }, line));
}
