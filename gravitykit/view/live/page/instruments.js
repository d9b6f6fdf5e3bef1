// @ts-check
// The panels that only a notebook has: replays (see replays.py) and a loop's table (history.py).
// Like those in panels.js, each returns what to do when a fact changes.

/**
 * @typedef {{main: HTMLElement, side: HTMLElement, picture: HTMLElement, send: (message: object) => void}} Parts
 * @typedef {{buttons: string[], words: string, legend: Record<string, string>, news: boolean}} Replay
 * @typedef {[depth: number, name: string, value: string, changed: boolean, was: string]} Row
 */

const REPLAY_BUTTONS = {
  replay: ["Replay", "Play your last keys again, beside a ghost of that run (G)"],
  right: ["Right physics", "Play your last keys again, beside a ghost that has the library's physics"],
};

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {HTMLElement} parent
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 */
function child(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

/**
 * Change words in their own node, since a new node makes the browser restyle the notebook.
 * @param {Element} element
 * @param {string} words
 */
function say(element, words) {
  const node = element.firstChild;
  if (!(node instanceof Text) || node.nextSibling) element.replaceChildren(new Text(words));
  else if (node.data !== words) node.data = words;
}

/** @param {Parts} parts */
export function replayPanel({ main, picture, send }) {
  const bar = child(main, "div", { className: "gravitykit-buttons gravitykit-replay", hidden: true });
  const buttons = Object.entries(REPLAY_BUTTONS).map(([name, [textContent, title]]) =>
    child(bar, "button", {
      name,
      textContent,
      title,
      type: "button",
      onclick: () => send({ type: "replay", name }),
    })
  );
  const words = child(bar, "span", { role: "status" });
  const legend = child(picture, "div", { className: "gravitykit-legend", hidden: true });
  const entries = ["now", "ghost", "ahead"].map((name) =>
    child(legend, "span", { className: `gravitykit-${name}` })
  );
  return {
    /** @param {Replay} facts */
    replay(facts) {
      // Once there, it stays: the cells below must not jump while they are being clicked.
      bar.hidden &&= !facts.buttons.length && !facts.words;
      bar.classList.toggle("gravitykit-fresh", facts.news);
      for (const button of buttons) button.hidden = !facts.buttons.includes(button.name);
      say(words, facts.words);
      for (const entry of entries) {
        const label = facts.legend[entry.className.replace("gravitykit-", "")] ?? "";
        say(entry, label);
        entry.hidden = !label;
      }
      legend.hidden = entries.every((entry) => entry.hidden);
      picture.classList.toggle("gravitykit-with-paths", !legend.hidden);
    },
  };
}

/** @param {Parts} parts */
export function statePanel({ side }) {
  const panel = child(side, "div", {
    className: "gravitykit-state",
    hidden: true,
    tabIndex: 0,
    role: "region",
  });
  panel.ariaLabel = "The game's state";
  side.prepend(panel);
  const why = child(panel, "p", { role: "status" });
  const table = child(panel, "table");
  const [caption, head, body] = [table.createCaption(), table.createTHead().insertRow(), table.createTBody()];
  for (const textContent of ["Name", "Now", "Was"]) child(head, "th", { textContent, scope: "col" });
  body.translate = false;
  return {
    /** @param {{caption?: string, rows?: Row[], trouble?: string} | null} facts */
    table(facts) {
      panel.hidden = !facts;
      const { rows = [], trouble = "" } = facts ?? {};
      say(why, trouble);
      say(caption, facts?.caption ?? "");
      table.hidden = !rows.length;
      rows.forEach(([depth, name, value, changed, was], place) => {
        const row = body.rows[place] ?? newRow(body);
        row.dataset.depth = String(depth);
        row.classList.toggle("gravitykit-changed", changed);
        [changed ? `● ${name}` : name, value, was].forEach((words, column) => say(row.cells[column], words));
      });
      [...body.rows].forEach((row, place) => row.toggleAttribute("hidden", place >= rows.length));
    },
  };
}

/** @param {HTMLTableSectionElement} body */
function newRow(body) {
  const row = body.insertRow();
  child(row, "th", { scope: "row" });
  row.insertCell();
  row.insertCell();
  return row;
}

/**
 * Name the place where a game is shown: its cell, and which of that cell's games it is. A cell keeps
 * its node when it is edited and run again, so the next game there gets the same name.
 * @param {HTMLElement} element
 * @returns {string | undefined}
 */
export function placeOf(element) {
  const cell = element.closest(".jp-Cell");
  if (!(cell instanceof HTMLElement)) return;
  cell.dataset.gravitykitPlace ??= Math.random().toString(36).slice(2);
  /** @param {string} kind */
  const above = (kind) =>
    [...cell.querySelectorAll(kind)].filter((it) =>
      element.compareDocumentPosition(it) & Node.DOCUMENT_POSITION_PRECEDING
    ).length;
  // Games are built in any order, but the still picture above each is there from the start.
  return `${cell.dataset.gravitykitPlace} ${above(".gravitykit-still") || above(".gravitykit-player") + 1}`;
}
