// The browser's half of a running game: runner.py is the other. The files that __init__.py lists
// are joined on in front of this one.

// Build a game inside `element`, and return the function that takes the runner's messages.
//   send(message)   carries a message to the runner
//   signal          aborts when the game is taken off the page
//   alone           the page holds nothing else: fill it, and leave out the classroom's panels
//   morePanels      any besides those of panels.js
// `element` gets these events: "gravitykit-painted" at the first picture; "gravitykit-level" with
// {number, count, name}; and "gravitykit-finished" with {seconds, fair} when the last level is won.
function mountGame(element, { send, signal = new AbortController().signal, alone = false, findWidget, morePanels = [] }) {
  const player = add(element, "div", `gravitykit-player${alone ? " gravitykit-alone" : ""}`);
  const layout = add(player, "div", "gravitykit-layout");
  const [main, side] = ["main", "instruments"].map((name) => add(layout, "div", `gravitykit-${name}`));
  const game = Object.assign(add(main, "div", "gravitykit-game"), { tabIndex: 0 });
  game.setAttribute("role", "application");
  game.setAttribute("aria-label", "Game. P pauses, R restarts, Escape leaves.");
  const picture = add(game, "div", "gravitykit-picture");
  const canvas = Object.assign(add(picture, "canvas"), { width: WIDTH, height: HEIGHT });
  const [banner, news] = ["banner", "news"].map((name) => add(picture, "div", `gravitykit-${name}`));
  for (const region of [banner, news]) region.setAttribute("role", "status");
  news.setAttribute("aria-live", "polite");

  const input = new Input(send);
  followFocus(player, game, input, signal);
  listenToKeys(player, game, input, signal);
  listenToGamepads(game, input, signal);
  listenToPointer(player, picture, input);
  const addActionButtons = listenToTouches(player, game, input);
  const painter = new Painter(canvas, (error) => send({ type: "error", text: error.message }), findWidget);
  const tell = (name, detail) => element.dispatchEvent(new CustomEvent(`gravitykit-${name}`, { detail }));
  painter.painted.then(() => {
    canvas.classList.add("gravitykit-painted");
    tell("painted");
  });

  const speaker = new Speaker(audioContext, (file) => send({ type: "unplayable", file }));
  const isAudible = () => Boolean(facts.switches?.some(({ name, on }) => name === "sound" && on));
  // The music stops with the keyboard too, in case the runner is gone and cannot say so.
  const followMusic = () => speaker.playMusic(isAudible() && input.focused && Boolean(facts.running && facts.cue));
  game.addEventListener("blur", followMusic);
  signal.addEventListener("abort", followMusic);
  // Safari lets sound begin only during a key press or a tap.
  for (const type of ["keyup", "pointerup"]) player.addEventListener(type, () => isAudible() && audioContext());

  const parts = { player, main, side, game, picture, send, alone, signal }, facts = {};
  const shows = [
    {
      bindings: (bindings) => (input.bindings = bindings),
      actions: (actions) => addActionButtons((input.actions = actions)),
      pointing: (on) => player.classList.toggle("gravitykit-pointing", on),
      news: (words) => setText(news, words),
      banner: (words) => (banner.textContent = words),
      bannerTop: (fraction) => (banner.style.top = `${100 * fraction}%`),
      running: (running) => player.classList.toggle("gravitykit-halted", !running),
      soundtrack: (soundtrack) => soundtrack && speaker.load(soundtrack),
      cue: (cue) => cue && speaker.seek(cue.seconds),
      level: (detail) => tell("level", detail),
      finished: (detail) => detail && tell("finished", detail),
    },
    ...[graphsPanel, buttonRow, consolePanel, slidersPanel, ...morePanels, enginePanel].map((panel) => panel(parts)),
  ];

  // Ask for pictures as dense as the screen, and again whenever that changes.
  let ratio;
  const hello = () => {
    const enlarged = alone || document.fullscreenElement?.contains(game);
    const wanted = Math.min(2, window.devicePixelRatio * (enlarged ? picture.clientWidth / WIDTH || 1 : 1));
    if (Math.abs(wanted - ratio) < 0.1) return;
    ratio = wanted;
    const [reducedMotion, touch] = ["(prefers-reduced-motion: reduce)", "(pointer: coarse)"].map((it) => matchMedia(it).matches);
    send({ type: "hello", ratio, reducedMotion, touch });
  };
  hello();
  game.addEventListener("focus", hello);
  document.addEventListener("fullscreenchange", hello, { signal });
  game.addEventListener("click", (event) => event.target.dataset.control || takeFocus(player, game));

  function receive(message, buffers = []) {
    for (const [name, value] of Object.entries(message.facts ?? {})) {
      facts[name] = value;
      for (const show of shows) show[name]?.(value);
    }
    followMusic();
    painter.receive(message, buffers);
    if (message.work) requestAnimationFrame(() => send({ type: "work", number: message.work }));
    if (message.focus) {
      game.focus({ preventScroll: true });
      input.report();
    }
    if (!input.focused) return;
    // Answer once the pictures that came before the ping are on their way to the screen.
    if (message.ping) requestAnimationFrame(() => input.report({ ping: message.ping }));
    for (const event of message.events ?? []) {
      if (isAudible() && !speaker.play(event)) beep(event);
      if (event.startsWith("flip")) rumble();
    }
  }
  return Object.assign(receive, { painter, input });
}
