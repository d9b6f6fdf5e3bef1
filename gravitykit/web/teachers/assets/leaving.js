// @ts-check
// When an unlocked page must lock again. Its key is only ever in memory, so a reload locks it.

export const IDLE_MINUTES = 10;
const STILL_THERE = 60_000; // ms after a sign of life
const SIGNS_OF_LIFE = ["keydown", "pointerdown", "pointermove", "wheel", "drop"];

/** Calls `onIdle` once nobody has been there for a while, by the clock: a closed lid counts.
 * @param {() => void} onIdle @param {() => number} now in ms */
export function idleWatch(onIdle, now = () => Date.now()) {
  let last = now();
  const isIdle = () => now() - last >= IDLE_MINUTES * 60_000;
  const look = () => void (isIdle() && onIdle());
  // Whoever wakes the computer moves the mouse before the next look, and may not be the teacher.
  const stir = () => void (isIdle() ? onIdle() : (last = now()));
  return { look, stir, isThere: () => now() - last < STILL_THERE };
}

let watch = idleWatch(() => {});

/** Has somebody just used the page? */
export const isAttended = () => watch.isThere();

/** A frame's events do not reach the page, so each must be watched too.
 * @param {EventTarget} target */
export function watchForLife(target) {
  for (const type of SIGNS_OF_LIFE) {
    target.addEventListener(type, () => watch.stir(), { capture: true, passive: true });
  }
}

/** @param {() => void} onIdle */
export function whenIdle(onIdle) {
  watch = idleWatch(onIdle);
  watchForLife(window);
  setInterval(watch.look, 1000);
  document.addEventListener("visibilitychange", watch.look);
}

/** The Back button could otherwise bring the page back just as it was left. */
export function blankWhenLeft() {
  addEventListener("pagehide", () => document.body.replaceChildren());
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}

/** Two tabs would each save their own copy of the marks over the other's. So this asks any other
 * that has the locker to save and lock, and waits until it has.
 * @param {string} id of the locker @param {() => void} onAsked when another tab asks the same */
export async function beTheOnlyTab(id, onAsked) {
  const name = `gravitykit locker ${id}`;
  const channel = new BroadcastChannel(name);
  channel.postMessage("wanted");
  await new Promise((granted) => navigator.locks.request(name, () => new Promise(() => granted(true))));
  channel.onmessage = onAsked;
}
