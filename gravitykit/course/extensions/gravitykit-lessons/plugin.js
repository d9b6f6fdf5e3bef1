// @ts-check
// What the course changes in every notebook: on the site, in `gravitykit lab` and on a hub.

const PLACEHOLDER = "*Your answer here.*"; // as copies.py writes it
const WHAT_TO_PRESS = "To see this, run this cell: click in it, and press Shift + Enter";
const OUTPUT = ".jp-OutputArea-output"; // Only one that waits for a widget holds bare text.
const TO_LOAD = 2000; // ms that a widget gets, before it is taken for one of an earlier visit
const REPLY = ".gravitykit-verdict, .gravitykit-error";
const JUST_RUN = ".jp-Cell:is(.jp-mod-active, :has(+ .jp-mod-active))"; // Shift + Enter moves on.
const STOPPED = "The cells stopped running here. Mend this one, and then choose Run ▸ Run All Cells.";
const NOTE = "border-left:5px solid #d1495b;background:#d1495b1a;padding:.6em 1em;margin-bottom:.5em";
// Code, maps, mathematics and names of files; and the parts that Jupyter keeps rewriting, which
// fail if a translation has swapped their text.
const NOT_TRANSLATED = `pre, code, kbd, mjx-container, .cm-editor, .jp-InputPrompt, .jp-OutputPrompt,
  .jp-Completer, .jp-Toolbar, jp-toolbar, .jp-BreadCrumbs, .jp-DirListing, .lm-TabBar, .jp-StatusBar-Widget`;

const presented = new WeakSet(); // A reply may arrive both alone and inside its output.

/**
 * Is this a key that would type something? Jupyter takes those for commands whenever the cursor is
 * not in a cell: X cuts the cell, and A and D, which steer a game, add and delete cells.
 * @param {Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey" | "altKey">} event
 */
export const isPlain = ({ key = "", ctrlKey, metaKey, altKey }) =>
  [...key].length === 1 && !(ctrlKey || metaKey || altKey);

/** @param {any} commands */
function ignorePlainKeys(commands) {
  const process = commands.processKeydownEvent.bind(commands);
  commands.processKeydownEvent = (/** @type {KeyboardEvent} */ event) => {
    const isInNotebook = event.target instanceof Element &&
      event.target.closest(".jp-Notebook");
    if (!(isInNotebook && isPlain(event))) process(event);
  };
}

/**
 * Jupyter opens a text cell that is double-clicked, but leaves the cursor outside it.
 * @param {any} app
 */
function typeAfterDoubleClick(app) {
  addEventListener("dblclick", ({ target }) => {
    if (
      !(target instanceof Element &&
        target.closest(".jp-MarkdownCell .jp-RenderedMarkdown"))
    ) return;
    // After Jupyter's own answer to the click.
    setTimeout(async () => {
      const cell = app.shell.currentWidget?.content?.activeCell;
      if (cell?.model.type !== "markdown") return;
      await app.commands.execute("notebook:enter-edit-mode");
      const { editor } = cell;
      const text = cell.model.sharedModel.getSource();
      // What is typed takes the place of the words that ask for it, or else goes at the end.
      const start = text.indexOf(PLACEHOLDER);
      const [from, to] = start < 0 ? [text.length, text.length] : [start, start + PLACEHOLDER.length];
      editor.setSelection({
        start: editor.getPositionAt(from),
        end: editor.getPositionAt(to),
      });
      editor.focus();
    });
  }, { capture: true });
}

/** Students click a cell to run it, and Jupyter would unfold it. Its dots or a double-click still do. */
function stayFoldedOnClick() {
  addEventListener("click", (event) => {
    const { target, detail: clicks } = event;
    const isOnWords = target instanceof HTMLElement && // The dots are an SVG.
      target.closest(".jp-CodeCell .jp-InputPlaceholder");
    if (isOnWords && clicks === 1) event.stopPropagation();
  }, { capture: true });
}

/**
 * A widget lasts only as long as its Python. Jupyter then says "Loading widget..." for ever.
 * @param {Text} words
 */
function sayWhatToPress(words) {
  if (!/^Loading widget|model not found$/.test(words.data)) return;
  setTimeout(() => (words.data = WHAT_TO_PRESS), TO_LOAD); // By then a live one has replaced them.
}

/**
 * Jupyter keeps the next cell in place, so a long reply would push its own first words off the top.
 * Show it from its start as it grows, until the student does anything.
 * @param {Element} cell
 * @param {Element} reply
 */
function keepInView(cell, reply) {
  const watcher = new ResizeObserver(() => {
    const room = cell.closest(".jp-WindowedPanel-outer")?.clientHeight ?? innerHeight;
    const { top, bottom, height } = cell.getBoundingClientRect();
    if (top > innerHeight || bottom < 0) return; // They have read on meanwhile.
    if (height <= room) cell.scrollIntoView({ block: "nearest" });
    else reply.scrollIntoView({ block: "start" });
  });
  watcher.observe(cell);
  for (const type of ["keydown", "pointerdown", "wheel"]) {
    addEventListener(type, () => watcher.disconnect(), { capture: true, once: true, passive: true });
  }
}

/**
 * A check judges what Python last ran, which may not be what the student sees in their cell.
 * @param {any[]} cells Jupyter's, from the top of the notebook down to the check
 * @returns {string} a warning, or ""
 */
function outOfDate(cells) {
  const sourceOf = (/** @type {any} */ cell) => cell.model.sharedModel.getSource();
  const name = sourceOf(cells.at(-1)).match(/^(?:check|keep)\((\w+)/m)?.[1];
  const makes = new RegExp(`^(def +${name}\\b|${name} *=)`, "m");
  const maker = name && cells.findLast((cell) => cell.model.type === "code" && makes.test(sourceOf(cell)));
  if (!maker || maker === cells.at(-1)) return "";
  const earlier = `This check is of an earlier version of ${name}.`;
  const then = "press Shift + Enter there, and then check again.";
  if (maker.model.isDirty) {
    return `${earlier} You have changed its cell but not run it, so ${then}`;
  }
  const isUnread = maker.model.outputs.toJSON().some((/** @type {{ename?: string}} */ { ename = "" }) =>
    /(Syntax|Indentation|Tab)Error/.test(ename)
  );
  return isUnread ? `${earlier} Python could not read its cell, so mend that, ${then}` : "";
}

/**
 * @param {any} app
 * @param {Element} reply a verdict or an error, which has just been put on the page
 */
function present(app, reply) {
  const cell = reply.closest(".jp-Cell");
  if (!cell || reply.closest(".gravitykit-ladder")) return;
  /** @type {any[]} */
  const cells = app.shell.currentWidget?.content?.widgets ?? [];
  const place = cells.findIndex(({ node }) => node === cell);
  const warning = place >= 0 && reply.matches(".gravitykit-verdict") && outOfDate(cells.slice(0, place + 1));
  if (warning) addNote(reply, warning);
  if (cell.matches(JUST_RUN)) keepInView(cell, reply);
}

/**
 * @param {Element} reply
 * @param {string} textContent
 */
function addNote(reply, textContent) {
  const note = Object.assign(document.createElement("div"), { textContent });
  note.style.cssText = NOTE;
  reply.prepend(note);
}

/**
 * Running many cells stops at the first error, which may be far off the screen. Go to it.
 * @param {any} app
 */
function showWhereRunningStopped(app) {
  app.commands.commandExecuted.connect(async (/** @type {any} */ _, /** @type {any} */ { id, result }) => {
    const notebook = app.shell.currentWidget?.content;
    if (!/^notebook:.*run-all/.test(id) || !notebook?.widgets) return;
    const active = notebook.activeCellIndex;
    const cells = notebook.widgets.slice(
      id.endsWith("below") ? active : 0,
      id.endsWith("above") ? active : undefined,
    );
    const errorOf = (/** @type {any} */ { model }) =>
      Array.from({ length: model.outputs?.length ?? 0 }, (_, n) => model.outputs.get(n)).find(({ type }) =>
        type === "error"
      );
    const earlier = new Set(cells.map(errorOf)); // They stay if the student cancels a restart.
    await result.catch(() => {});
    const stopped = cells.find((/** @type {any} */ cell) =>
      !cell.isDisposed && errorOf(cell) && !earlier.has(errorOf(cell))
    );
    if (!stopped) return;
    notebook.activeCellIndex = notebook.widgets.indexOf(stopped);
    await notebook.scrollToItem(notebook.activeCellIndex, "center");
    const reply = stopped.node.querySelector(".gravitykit-error");
    if (!reply) return;
    addNote(reply, STOPPED);
    keepInView(stopped.node, reply);
  });
}

/**
 * @param {any} app
 * @param {Node} node
 */
function welcome(app, node) {
  if (node instanceof Text && node.parentElement?.matches(OUTPUT)) {
    sayWhatToPress(node);
  }
  if (!(node instanceof HTMLElement)) return;
  const all = (/** @type {string} */ selector) => [
    ...(node.matches(selector) ? [node] : []),
    ...node.querySelectorAll(selector),
  ];
  for (const element of all(NOT_TRANSLATED)) {
    element.setAttribute("translate", "no");
  }
  for (const { firstChild } of all(OUTPUT)) {
    if (firstChild instanceof Text) sayWhatToPress(firstChild);
  }
  for (const reply of all(REPLY)) {
    if (!presented.has(reply)) present(app, reply);
    presented.add(reply);
  }
}

export default {
  id: "gravitykit:lessons",
  autoStart: true,
  /** @param {any} app */
  activate(app) {
    ignorePlainKeys(app.commands);
    typeAfterDoubleClick(app);
    stayFoldedOnClick();
    showWhereRunningStopped(app);
    welcome(app, document.body);
    const watcher = new MutationObserver((changes) => {
      for (const { type, target, addedNodes } of changes) {
        (type === "characterData" ? [target] : addedNodes).forEach((node) => welcome(app, node));
      }
    });
    watcher.observe(document.body, {
      characterData: true,
      childList: true,
      subtree: true,
    });
  },
};
