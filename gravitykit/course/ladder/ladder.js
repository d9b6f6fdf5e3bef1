// @ts-check
// The ladder's two puzzles. widget.py makes them, and judges each try.

/** @typedef {{pieces: string[], indent: string, joint: string}} Row */
/** @typedef {{before?: string, after?: string, rows?: Row[], texts?: string[]}} Puzzle */
/** @typedef {{html?: string, passed?: boolean, wrong?: number[], fill?: [number, string]}} Reply */
/** @typedef {(message: object) => void} Send */

const PATIENCE = 8000; // ms, before we say that the kernel has not answered
/** @type {Record<string, number>} */
const STEPS = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @type {(words: string, onclick: () => void) => HTMLElement} */
const button = (words, onclick) => make("button", { type: "button", onclick }, words);
/** @type {(...children: (Node | string)[]) => HTMLElement} */
const paragraph = (...children) => make("p", {}, ...children);
/** @type {(...children: (Node | string)[]) => HTMLElement} */
const code = (...children) => make("pre", { translate: false }, ...children);

/** @param {Send} send */
function offer(send) {
  return [
    paragraph(
      make("strong", {}, "Still stuck?"),
      " You can have more help. It is fine to take it, and your teacher can see that you did.",
    ),
    paragraph(button("Show the answer, shuffled", () => send({ show: "shuffled" }))),
  ];
}

/**
 * Move a piece past one of its neighbours, in whichever direction that lies.
 * @param {HTMLElement} piece
 * @param {Element} other
 */
function movePast(piece, other) {
  const isAhead = piece.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING;
  isAhead ? other.after(piece) : other.before(piece);
  piece.focus({ preventScroll: true });
}

/**
 * Let a piece follow a mouse or a finger until it is let go.
 * @param {HTMLElement} piece
 * @param {boolean} isAcross
 */
function drag(piece, isAcross) {
  const end = new AbortController(), { signal } = end;
  addEventListener("pointermove", ({ clientX: x, clientY: y }) => {
    const other = document.elementFromPoint(x, y);
    if (!other || other === piece || other.parentElement !== piece.parentElement) return;
    // Only once the piece would land under the pointer, or it would jump to and fro.
    const own = piece.getBoundingClientRect(), box = other.getBoundingClientRect();
    const isAhead = piece.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING;
    const [across, down] = isAhead ? [box.right - x, box.bottom - y] : [x - box.left, y - box.top];
    if (isAcross ? across <= own.width : down <= own.height) movePast(piece, other);
  }, { signal });
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => end.abort(), { signal });
}

/** @param {Row} row */
function piecesOf({ pieces, indent, joint }) {
  const isAcross = joint === " ";
  const list = make("div", { className: "gravitykit-pieces", role: "group", translate: false });
  list.ariaLabel = "Pieces to put in order. The arrow keys move one.";
  list.classList.toggle("gravitykit-across", isAcross);
  list.style.paddingLeft = `${indent.length}ch`;
  for (const text of pieces) {
    const piece = make("button", { type: "button" }, text);
    piece.addEventListener("pointerdown", () => drag(piece, isAcross));
    list.append(piece);
  }
  return list;
}

/**
 * @param {Puzzle} puzzle
 * @param {Send} send
 */
function shuffled({ before = "", after = "", rows = [] }, send) {
  const lists = rows.map(piecesOf);
  const order = () => lists.map((list) => [...list.children].map((piece) => piece.textContent));
  return [
    paragraph(
      make("strong", {}, "Put the pieces in order."),
      " Drag them, or choose one with Tab and move it with the arrow keys.",
    ),
    code(before),
    ...lists,
    code(after),
    paragraph(
      button("Try it", () => send({ order: order() })),
      button("More help: show it in order, with blanks", () => send({ show: "blanks" })),
    ),
  ];
}

/**
 * @param {Puzzle} puzzle
 * @param {Send} send
 */
function withBlanks({ before = "", after = "", texts = [] }, send) {
  const blanks = texts.slice(1).map((_, number) =>
    make("input", { size: 13, ariaLabel: `Blank ${number + 1}`, spellcheck: false, autocapitalize: "off" })
  );
  const typed = () => blanks.map((blank) => blank.value);
  const parts = texts.flatMap((text, number) =>
    number ? [make("label", {}, blanks[number - 1]), text] : [text]
  );
  return [
    paragraph(make("strong", {}, "Fill in the blanks."), " Each holds one name, number or sign."),
    code(before),
    code(...parts),
    code(after),
    paragraph(
      button("Try it", () => send({ typed: typed() })),
      button("Fill in one for me", () => send({ stuck: typed() })),
    ),
  ];
}

/**
 * The notebook would take the arrows and Enter for itself.
 * @param {KeyboardEvent} event
 * @param {HTMLElement} box
 * @param {HTMLElement} announcer
 */
function takeKey(event, box, announcer) {
  const { target, key } = event;
  const isCommand = event.ctrlKey || event.metaKey || (event.shiftKey && key === "Enter") || key === "Escape";
  if (!(target instanceof HTMLElement && box.contains(target)) || isCommand) return;
  event.stopPropagation();
  if (key === "Enter" && target.matches("input")) box.querySelector("button")?.click();
  if (!(key in STEPS && target.matches(".gravitykit-pieces button"))) return;
  event.preventDefault();
  const pieces = [...target.parentElement?.children ?? []], place = pieces.indexOf(target) + STEPS[key];
  if (!pieces[place]) return;
  movePast(target, pieces[place]);
  announcer.textContent = `Now ${place + 1} of ${pieces.length}`;
}

/** @param {{model: any, el: HTMLElement, signal: AbortSignal}} view */
function render({ model, el, signal }) {
  const box = make("div", { className: "gravitykit-ladder tex2jax_ignore mathjax_ignore" });
  const reply = make("div", { role: "status", tabIndex: -1 });
  const announcer = make("div", { className: "gravitykit-unseen", ariaLive: "polite" });
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let waiting;
  /** @type {Send} */
  const send = (message) => {
    model.send(message);
    clearTimeout(waiting);
    const words = "No reply yet. If no cell is running, run this one again.";
    waiting = setTimeout(() => (reply.textContent = words), PATIENCE);
  };
  const show = () => {
    /** @type {Puzzle} */
    const puzzle = model.get("puzzle"), hadFocus = box.contains(document.activeElement);
    const parts = puzzle.rows
      ? shuffled(puzzle, send)
      : puzzle.texts
      ? withBlanks(puzzle, send)
      : offer(send);
    box.classList.toggle("gravitykit-offer", !puzzle.rows && !puzzle.texts);
    box.replaceChildren(...parts, reply, announcer);
    if (hadFocus) /** @type {HTMLElement} */ (box.querySelector("input, button")).focus();
  };
  model.on("change:puzzle", () => {
    show();
    requestAnimationFrame(() => box.scrollIntoView({ block: "nearest" }));
  });
  model.on("msg:custom", (/** @type {Reply} */ said) => {
    clearTimeout(waiting);
    reply.innerHTML = said.html ?? "";
    box.querySelectorAll("input").forEach((blank, number) => {
      blank.ariaInvalid = String(said.wrong?.includes(number) ?? false);
      if (said.fill?.[0] === number) blank.value = said.fill[1];
    });
    if (!said.passed) return reply.firstElementChild?.scrollIntoView({ block: "nearest" });
    // Only the answer is left, at the foot of the screen, so that the cell to type it in shows too.
    box.replaceChildren(reply);
    box.classList.add("gravitykit-solved");
    reply.focus({ preventScroll: true });
    box.scrollIntoView({ block: "end" });
  });
  addEventListener("keydown", (event) => takeKey(event, box, announcer), { capture: true, signal });
  show();
  el.append(box);
}

export default { render };
