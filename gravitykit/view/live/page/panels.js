// The buttons, sliders and graphs round a game. Each function returns, by name, what to do when a
// fact changes. The facts come from runner.py and playing.py.

function addButton(parent, label, title, action, className = "") {
  const button = Object.assign(add(parent, "button", className, label), { title, type: "button" });
  button.addEventListener("click", action);
  return button;
}

// A slider that sends no faster than the runner can answer.
function addSlider(parent, label, max, moved) {
  const row = add(parent, "label", "gravitykit-slider");
  add(row, "span", "", label);
  const slider = Object.assign(add(row, "input"), { type: "range", max, value: max });
  let timer;
  slider.addEventListener("input", () => {
    slider.movedAt = performance.now();
    timer ??= setTimeout(() => {
      timer = undefined;
      moved(slider.valueAsNumber);
    }, 40);
  });
  // Facts that left before the latest move would pull the handle back.
  slider.isHeld = () => slider.matches(":active") || performance.now() - slider.movedAt < 100;
  return slider;
}

function fullScreenButton(row, player, game) {
  // Inside the menus, their pages must come too.
  const whole = () => player.closest(".gravitykit-whole") ?? player;
  const button = addButton(row, "Full screen", "Fill the screen. Escape comes back", async () => {
    if (document.fullscreenElement) await document.exitFullscreen();
    else await whole().requestFullscreen();
    game.focus({ preventScroll: true });
  });
  button.hidden = !document.fullscreenEnabled;
  return button;
}

function buttonRow({ main, side, player, game, send, alone }) {
  const row = add(main, "div", "gravitykit-buttons");
  const command = (label, title, type, className) => addButton(row, label, title, () => send({ type }), className);
  const leave = command("", "Leave the game (M)", "leave", "gravitykit-leave");
  const pause = command("Play", "Play or pause (P)", "pause");
  command("Restart", "Start again (R)", "restart");
  command("Step", "Pause, and go on by one tick (N)", "step").hidden = alone;
  add(row, "span", "gravitykit-gap");
  const gif = command("Save GIF", "Save this run beside the notebook", "gif");
  fullScreenButton(row, player, game);
  leave.hidden = gif.hidden = true;
  const sideRow = add(side, "div", "gravitykit-buttons"), buttons = {};
  return {
    wayOut: (label) => Object.assign(leave, { textContent: label, hidden: !label }),
    running: (running) => (pause.textContent = running ? "Pause" : "Play"),
    switches(switches) {
      gif.hidden = alone || !switches.some(({ name }) => name === "graphs"); // Only a browser can paint a loop.
      for (const button of Object.values(buttons)) button.hidden = true;
      for (const { name, label, tip, on, main } of switches) {
        const flip = () => send({ type: "switch", name, on: button.getAttribute("aria-pressed") !== "true" });
        const button = (buttons[name] ??= addButton(sideRow, label, tip, flip));
        if (main !== row.contains(button)) main ? gif.before(button) : sideRow.append(button);
        button.setAttribute("aria-pressed", on);
        button.hidden = alone && name !== "sound";
      }
    },
  };
}

function enginePanel({ main, alone }) {
  const details = Object.assign(add(main, "details", "gravitykit-engine"), { hidden: true });
  const [summary, list] = [add(details, "summary"), add(details, "p")];
  return {
    engine(stages) {
      details.hidden = alone || !stages;
      if (!stages) return;
      const { yours, ours, games } = stages;
      summary.textContent = `Your engine: ${yours.length} of ${yours.length + ours.length + games.length}`;
      add(summary, "span", "", yours.join(", ")).translate = false;
      const others = [["Still the library's", ours], ["Changed for this game", games]].filter(([, names]) => names.length);
      list.textContent = others.map(([whose, names]) => `${whose}: ${names.join(", ")}.`).join(" ") || "Every stage is yours.";
    },
  };
}

function consolePanel({ main }) {
  const panel = add(main, "div", "gravitykit-console");
  const [error, printed] = [add(panel, "pre", "gravitykit-stopped"), add(panel, "pre")];
  error.setAttribute("role", "alert");
  printed.translate = false;
  return {
    error: (text) => (error.textContent = text),
    printed: (text) => setText(printed, text),
  };
}

function slidersPanel({ main, player, send, alone }) {
  const panel = add(main, "div", "gravitykit-sliders");
  let sliders = {};
  const build = ({ dials, presets }) => {
    panel.replaceChildren();
    sliders = {};
    for (const { name, label, values } of dials) {
      const moved = (at) => send({ type: "slide", name, value: sliders[name].values[at] });
      const slider = (sliders[name] = addSlider(panel, label, values.length - 1, moved));
      const readout = add(slider.parentNode, "span", "gravitykit-readout");
      readout.translate = false;
      slider.read = () => slider.setAttribute("aria-valuetext", (readout.textContent = slider.words[slider.value]));
      slider.setAttribute("aria-label", label);
      slider.addEventListener("input", slider.read);
    }
    const row = add(panel, "div", "gravitykit-buttons");
    for (const name of presets) {
      const tip = name === "Reset" ? "Go back to this game's own physics" : `Try the physics of ${name}`;
      addButton(row, name, tip, () => send({ type: "preset", name }));
    }
  };
  return {
    sliders(facts) {
      const opened = facts && panel.hidden;
      panel.hidden = alone || !facts;
      if (!facts) return;
      if (facts.dials.some(({ name }) => !sliders[name])) build(facts);
      for (const { name, values, words, at } of facts.dials) {
        if (!sliders[name].isHeld()) Object.assign(sliders[name], { values, words, value: at }).read();
      }
      if (opened && player.contains(document.activeElement)) panel.scrollIntoView({ block: "nearest" });
    },
  };
}

// Make the nodes inside `shown` like those inside `wanted`, keeping all that can be: see setText.
// In the graphs, elements of one kind all have the same attributes.
function copyInto(shown, wanted) {
  const [olds, news] = [[...shown.childNodes], [...wanted.childNodes]];
  for (const old of olds.splice(news.length)) old.remove();
  news.forEach((fresh, place) => {
    const old = olds[place];
    if (!old) return shown.append(fresh);
    if (old.isEqualNode(fresh)) return;
    if (old.nodeName !== fresh.nodeName) return old.replaceWith(fresh);
    if (old instanceof Text) return void (old.data = fresh.data);
    for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    copyInto(old, fresh);
  });
}

function graphsPanel({ side, player, send, alone, signal }) {
  const picture = Object.assign(add(side, "div"), { translate: false });
  const rewind = addSlider(side, "Rewind", 1000, (at) => send({ type: "rewind", fraction: at / 1000 }));
  // The slider's own step is a thousandth of the run, which may be no tick or several.
  // Keys get no further than the window: see listenToKeys.
  window.addEventListener("keydown", (event) => {
    const nudge = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
    if (event.target !== rewind || !nudge || event.altKey || event.metaKey) return;
    event.preventDefault();
    send({ type: "rewind", nudge });
  }, { capture: true, signal });
  return {
    graphs(facts) {
      player.classList.toggle("gravitykit-with-graphs", Boolean(facts) && !alone);
      if (!facts) return;
      copyInto(picture, Object.assign(document.createElement("div"), { innerHTML: facts.svg }));
      rewind.disabled = Boolean(facts.noRewind);
      if (!rewind.isHeld()) rewind.value = 1000 * facts.at;
    },
  };
}
