// @ts-check
// The page does one job at a time, in the order asked, and shows which.

import { $, complain, isLocking } from "./elements.js";

let queue = Promise.resolve();
let waiting = 0;
let stopper = new AbortController();
/** @type {Element | null} */
let focused = null;

export const isBusy = () => waiting > 0;
export const allDone = () => queue;
export const stop = () => stopper.abort();

/** @param {string} state */
function show(state) {
  if (!isLocking()) document.body.dataset.state = state;
  $("progress").hidden = state === "ready";
  // Their rows may be about to change.
  for (const id of ["class", "choices", "term", "class-file"]) $(id).inert = state === "busy";
}

/** @param {string} doing is shown meanwhile
 * @param {((signal: AbortSignal) => Promise<unknown>)[]} steps each is tried, even if one fails */
export function enqueue(doing, ...steps) {
  if (!waiting++) {
    $("said").replaceChildren();
    focused = document.activeElement;
  }
  show("busy");
  queue = queue.then(async () => {
    showProgress(doing);
    stopper = new AbortController();
    for (const step of steps) await step(stopper.signal).catch(complain);
    if (--waiting) return;
    show("ready");
    // Going inert took the focus from someone who uses the keyboard.
    if (document.activeElement === document.body && focused instanceof HTMLElement) {
      focused.focus({ preventScroll: true });
    }
  });
}

/** @param {string} text @param {number} [done] @param {number} [count] */
export function showProgress(text, done, count) {
  $("doing").textContent = text;
  $("stop").hidden = !count;
  if (count) Object.assign($("bar-of-progress"), { max: count, value: done });
  else $("bar-of-progress").removeAttribute("value");
}
