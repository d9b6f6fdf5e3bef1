// Keys, touches and the gamepad, turned into the list of controls that are held down.

const COMMANDS = ["pause", "restart", "step", "leave", "replay"];
const TOUCH_LABELS = { left: "←", right: "→", up: "↑", down: "↓", jump: "Jump" };
// Button numbers in the W3C's standard layout. A game's own actions take the spare ones in turn.
const PAD_BUTTONS = {
  0: "jump", 1: "jump", 8: "restart", 9: "pause", 12: "up", 13: "down", 14: "left", 15: "right",
};
const SPARE_PAD_BUTTONS = [2, 3, 5, 4, 7, 6];

function add(parent, tag, className = "", text = "") {
  const child = Object.assign(document.createElement(tag), { className, textContent: text });
  return parent.appendChild(child);
}

// Words that change during play keep their node: a new one makes the browser restyle the notebook.
function setText(element, text) {
  if (element.firstChild instanceof Text && !element.firstChild.nextSibling) element.firstChild.data = text;
  else element.replaceChildren(new Text(text)); // It is new, or the browser has translated it.
}

// Everything that is down, by its source: a key, a finger or a gamepad button.
class Input {
  constructor(send) {
    this.send = send;
    this.down = new Map();
    this.focused = false;
    this.bindings = {};
    this.actions = [];
    this.pointer = undefined; // [x, y] in the picture's pixels, in a game that follows it
  }

  report(extra = {}) {
    const held = [...new Set(this.down.values())].filter((name) => !COMMANDS.includes(name));
    this.send({ type: "input", focused: this.focused, held, ...(this.pointer && { pointer: this.pointer }), ...extra });
  }

  // A control of `undefined` lets go.
  set(source, control) {
    if (this.down.get(source) === control) return;
    if (control) this.down.set(source, control);
    else this.down.delete(source);
    if (COMMANDS.includes(control)) this.send({ type: control });
    else this.report();
  }

  focus(focused) {
    this.focused = focused;
    this.down.clear();
    this.report();
  }
}

function listenToKeys(player, game, input, signal) {
  // Catch keys at the window, on their way in: Notebook 7 takes its shortcuts at the document.
  window.addEventListener("keydown", (event) => {
    if (!event.key || belongsToBrowser(event) || event.defaultPrevented) return;
    const invited = isMeantFor(game, event, boundTo(event, input.bindings));
    if (!invited && !player.contains(event.target)) return;
    event.stopPropagation(); // In the notebook, "d d" deletes a cell.
    if (event.key === "Escape") {
      event.target.blur();
      game.closest(".jp-Cell")?.focus({ preventScroll: true }); // Jupyter's own keys work again.
    } else if (invited) {
      event.preventDefault();
      takeFocus(player, game);
      const control = event.key === " " ? undefined : boundTo(event, input.bindings);
      input.send({ type: "click" });
      if (control !== "pause") input.set(event.code, control);
    } else if (event.target === game) {
      event.preventDefault();
      if (event.key === " " && player.classList.contains("gravitykit-halted")) input.send({ type: "click" });
      // A repeat may change its name, as "1" does when Shift goes down.
      if (!input.down.has(event.code)) input.set(event.code, boundTo(event, input.bindings));
    }
  }, { capture: true, signal });
  player.addEventListener("keyup", (event) => {
    // macOS sends no key-up for a key that was let go while Command was down.
    if (event.key === "Meta" && input.focused) input.focus(true);
    else input.set(event.code, undefined);
  });
}

function takeFocus(player, game) {
  game.focus({ preventScroll: true });
  (player.offsetHeight < innerHeight - 160 ? player : game).scrollIntoView({ block: "nearest" });
}

// The buttons for fingers. It returns a function that adds those for a game's own actions.
function listenToTouches(player, game, input) {
  const buttons = add(game, "div", "gravitykit-touch");
  const [ways, deeds] = ["ways", "deeds"].map((name) => add(buttons, "div", `gravitykit-${name}`));
  const addKey = (parent, control, label) => (add(parent, "div", "", label).dataset.control = control);
  for (const way of ["left", "up", "down", "right"]) addKey(ways, way, TOUCH_LABELS[way]);
  player.classList.toggle("gravitykit-touched", matchMedia("(pointer: coarse)").matches);
  // Go by what is under the finger now, so that a thumb can slide from one button to the next.
  const follow = (event) => {
    const under = document.elementFromPoint(event.clientX, event.clientY);
    input.set(event.pointerId, event.buttons ? under?.dataset.control : undefined);
  };
  game.addEventListener("pointerdown", (event) => {
    game.focus({ preventScroll: true });
    if (!event.target.dataset.control) input.send({ type: "click" });
    follow(event);
    input.report(); // The runner may have given up on us while the connection was down.
    if (event.pointerType === "touch") player.classList.add("gravitykit-touched");
  });
  game.addEventListener("pointermove", (event) => input.focused && follow(event));
  for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
    game.addEventListener(type, (event) => input.set(event.pointerId, undefined));
  }
  buttons.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    event.stopPropagation();
  });
  return (actions) => {
    deeds.replaceChildren();
    addKey(deeds, "jump", TOUCH_LABELS.jump);
    for (const name of actions) addKey(deeds, `action ${name}`, name);
  };
}

// The mouse or a finger on the picture, for a game that follows them.
function listenToPointer(player, picture, input) {
  const follow = (event) => {
    if (!player.classList.contains("gravitykit-pointing") || !(event.isPrimary || picture.hasPointerCapture(event.pointerId))) return;
    const { left, top, width, height } = picture.getBoundingClientRect();
    const along = (fraction, pixels) => Math.round(Math.min(Math.max(fraction, 0), 1) * pixels);
    input.pointer = [along((event.clientX - left) / width, WIDTH), along((event.clientY - top) / height, HEIGHT)];
    if (input.focused) input.report();
  };
  picture.addEventListener("pointermove", follow);
  picture.addEventListener("pointerdown", (event) => {
    if (!player.classList.contains("gravitykit-pointing") || event.button) return;
    picture.setPointerCapture(event.pointerId); // A drag goes on outside the picture.
    follow(event);
    // The click that starts a game is no move in it.
    if (!player.classList.contains("gravitykit-halted")) input.set(`pointer ${event.pointerId}`, "click");
  });
  picture.addEventListener("lostpointercapture", (event) => input.set(`pointer ${event.pointerId}`, undefined));
}

// Gamepads have no events for their buttons, so they are read once a frame.
function listenToGamepads(game, input, signal) {
  let request;
  const read = () => {
    cancelAnimationFrame(request);
    if (!input.focused) return;
    const pressed = padButtons();
    for (let number = 0; number < 16; number++) {
      const action = input.actions[SPARE_PAD_BUTTONS.indexOf(number)];
      const control = action ? `action ${action}` : PAD_BUTTONS[number];
      input.set(`button ${number}`, pressed.includes(number) ? control : undefined);
    }
    if (gamepads().length) request = requestAnimationFrame(read);
  };
  game.addEventListener("focus", read);
  window.addEventListener("gamepadconnected", read, { signal });
}

// The game has the keyboard from when it is focused until something else is. The buttons and
// sliders round it only borrow the keyboard, so that the game plays on while they are used.
function followFocus(player, game, input, signal) {
  let lent = false;
  game.addEventListener("focus", () => input.focused || input.focus(true));
  game.addEventListener("blur", () => lent || input.focus(false), { signal });
  signal.addEventListener("abort", () => input.focused && input.focus(false));
  document.addEventListener("mousedown", (event) => {
    if (!input.focused || !player.contains(event.target)) return;
    if (event.target.matches("input")) lent = true;
    else if (!event.target.closest(".gravitykit-console")) event.preventDefault();
  }, { capture: true, signal });
  window.addEventListener("mouseup", () => {
    if (lent) game.focus({ preventScroll: true });
    lent = false;
  }, { capture: true, signal });
}
