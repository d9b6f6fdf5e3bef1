// Shows the kernel's page, and moves among its buttons by keyboard, gamepad, mouse or touch.

const WAYS = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] };
const KEYS = {
  left: "left", right: "right", up: "up", down: "down",
  a: "left", d: "right", w: "up", s: "down",
  enter: "go", space: "go", backspace: "back", m: "back", p: "resume", r: "restart",
};
// Button numbers in the W3C's standard gamepad layout.
const PAD = { 0: "go", 1: "back", 8: "restart", 9: "resume", 12: "up", 13: "down", 14: "left", 15: "right" };

// The nearest button that lies that way, favouring those straight ahead.
function neighbour(from, buttons, [x, y]) {
  const here = from.getBoundingClientRect();
  const gap = (a, b, low, high) => Math.max(0, a[low] - b[high], b[low] - a[high]);
  const costs = buttons.map((button) => {
    const there = button.getBoundingClientRect();
    const across = (there.left + there.right - here.left - here.right) / 2;
    const down = (there.top + there.bottom - here.top - here.bottom) / 2;
    const [wide, tall] = [gap(here, there, "left", "right"), gap(here, there, "top", "bottom")];
    const [ahead, aside] = x ? [wide, tall] : [tall, wide];
    const isAhead = ahead > 0 && across * x + down * y > 0;
    return isAhead ? ahead + 4 * aside + Math.abs(x ? down : across) / 100 : Infinity;
  });
  const least = Math.min(...costs);
  return least < Infinity ? buttons[costs.indexOf(least)] : from;
}

// Gamepads have no events for their buttons, so they are read once a frame.
function listenToGamepads(page, obey, signal) {
  let request, held;
  const read = () => {
    cancelAnimationFrame(request);
    if (!gamepads().length || !page.contains(document.activeElement)) return (held = undefined);
    const now = padButtons().flatMap((number) => PAD[number] ?? []);
    // What was already down when the page got the focus was meant for the game.
    const fresh = now.filter((order) => held && !held.includes(order));
    held = now;
    fresh.forEach(obey);
    cancelAnimationFrame(request);
    request = requestAnimationFrame(read);
  };
  page.addEventListener("focusin", read);
  window.addEventListener("gamepadconnected", read, { signal });
}

function render({ model, el, signal }) {
  const page = addPanel(el, "gravitykit-page");
  for (const [name, url] of Object.entries(model.get("backdrops"))) {
    page.style.setProperty(`--${name}`, `url(${url})`);
  }
  const find = (selector) => page.querySelector(selector);
  const buttons = () => [...page.querySelectorAll("button")];
  const first = () =>
    buttons().find((button) => button.dataset.action === find("section").dataset.focus) ??
    find("[data-first]") ?? find("[aria-pressed=true]") ?? find("button");
  const select = (button) => {
    (button ?? page).focus({ preventScroll: true });
    button?.scrollIntoView({ block: "nearest" });
  };

  const obey = (order) => {
    const current = page.querySelector("button:focus");
    if (WAYS[order]) select(current ? neighbour(current, buttons(), WAYS[order]) : first());
    else if (order === "go") (current ?? first())?.click();
    else find(order === "back" ? "[data-back]" : `[data-action=${order}]`)?.click();
  };
  takeKeys(page, signal, (event) => {
    const control = find("[data-listening]")?.dataset.listening;
    const order = boundTo(event, KEYS);
    if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Tab") return false;
    if (event.repeat && (control || !WAYS[order])) return true;
    if (control) model.send({ action: event.key === "Escape" ? "show settings" : `bind ${control} ${keyName(event)}` });
    else if (order) obey(order);
    return Boolean(control || order);
  });
  window.addEventListener("keydown", (event) => {
    if (!event.key || belongsToBrowser(event) || !isMeantFor(page, event, boundTo(event, KEYS))) return;
    event.preventDefault();
    event.stopPropagation();
    select(first());
    find(".splash button")?.click();
  }, { capture: true, signal });
  listenToGamepads(page, obey, signal);
  page.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return select(first());
    if (model.get("sound")) beep("bounce");
    // The first sight of the levels takes a moment, while their pictures are painted.
    button.ariaBusy = button.dataset.action.startsWith("show") && button.ariaPressed !== "true";
    model.send({ action: button.dataset.action });
  });
  page.addEventListener("pointermove", (event) => {
    const moved = event.movementX || event.movementY;
    if (moved && page.contains(document.activeElement)) event.target.closest("button")?.focus({ preventScroll: true });
  });

  page.innerHTML = model.get("html");
  model.on("change:html", () => {
    // The page keeps the keys while a level loads, but never takes them from another cell.
    const active = document.activeElement;
    const html = model.get("html");
    const ours = html ? page.closest(".gravitykit-whole").contains(active) || active.contains(page) : page.contains(active);
    if (ours) page.focus({ preventScroll: true });
    page.innerHTML = html;
    if (ours && html) select(first());
  });
}

export default { render };
