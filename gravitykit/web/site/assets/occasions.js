// @ts-check
// When a copy is made. The folder follows every change. A zip comes when a lesson is finished or left.

import { countFinished } from "./cards.js";
import { byId } from "./dialogs.js";

const FOLDER_DELAY = 2000; // ms from a change to its copying
const ZIP_PAUSE = 5 * 60_000; // ms of stillness that count as leaving, and between zips for a hidden tab

/**
 * @param {object} page
 * @param {import("./store.js").Store} page.store
 * @param {EventTarget} page.changes
 * @param {() => unknown} page.toFolder
 * @param {() => unknown} page.secure does that, and downloads a zip if some work still has no copy
 * @param {() => boolean} page.isAtRisk
 */
export async function copyWhenDue({ store, changes, toFolder, secure, isAtRisk }) {
  const course = JSON.parse(byId("course").textContent ?? "");
  const page = document.body.dataset.notebook ?? "front";
  const count = async () => countFinished(course, (await store.notes()).entries);
  let finished = await count();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let soon;
  /** @type {typeof soon} */
  let still;
  changes.addEventListener("change", async (event) => {
    const { paths, isHere } = /** @type {CustomEvent} */ (event).detail;
    if (!isHere || !paths.length) return;
    soon ??= setTimeout(() => {
      soon = undefined;
      toFolder();
    }, FOLDER_DELAY);
    clearTimeout(still);
    still = setTimeout(secure, ZIP_PAUSE);
    const [now, before] = [await count(), finished];
    finished = now;
    if (now > before && page === "notebooks") setTimeout(secure, FOLDER_DELAY);
  });

  let hiddenAt = -Infinity;
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden || Date.now() < hiddenAt + ZIP_PAUSE) return toFolder();
    if (isAtRisk()) hiddenAt = Date.now();
    setTimeout(secure, 300); // A document may be saving itself at this moment.
  });

  // A page cannot make a zip while it closes. So the next page of the site does, and if there is to be none, the
  // browser asks "Leave site?", and the zip comes if they stay.
  let followedAt = -Infinity;
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a")?.origin === location.origin) followedAt = Date.now();
  }, true);
  addEventListener("beforeunload", (event) => {
    if (!isAtRisk() || Date.now() < followedAt + 1000) return;
    event.preventDefault();
    setTimeout(secure, 1000);
  });
  const [navigation] =
    /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  (["front", "notebooks"].includes(page) && navigation?.type !== "reload" ? secure : toFolder)();
}
