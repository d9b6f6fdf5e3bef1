// @ts-check
// Taking the office's jobs to the sandbox, and their results back.

import { $, download, make, say } from "./elements.js";
import { ask } from "./office.js";
import { examineAll, examineEach } from "./sandbox.js";
import { showProgress } from "./tasks.js";

/** Grade whatever is waiting in the open class.
 * @param {AbortSignal} signal @param {boolean} isAsked false leaves alone a grading that was stopped */
export async function grade(signal, isAsked = true) {
  const count = await ask("start", [isAsked]);
  if (!count || signal.aborted) return;
  showProgress("Getting the sandbox ready…", 0, count);
  const rehearsal = await ask("rehearsal");
  if (Object.keys(rehearsal).length) {
    const results = await examineEach(rehearsal, signal);
    if (signal.aborted) return;
    await ask("judge_rehearsal", [results]);
  }
  $("class").hidden = true;
  /** @param {string} key @param {string} result */
  const keep = async (key, result) => {
    /** @type {{cells: string[], waiting: number}} */
    const { cells, waiting } = await ask("keep", [key, result]);
    $("arrivals").prepend(make("tr", {}, ...cells.map((text) => make("td", {}, text))));
    showProgress(`Graded ${count - waiting} of ${count}`, count - waiting, count);
  };
  await examineAll(() => ask("next_job"), keep, signal);
}

/** @param {{name: string, text: string, said: string[]}} notebook */
export function handOver({ name, text, said }) {
  download(name, new Blob([text]));
  say(said);
  $("said").scrollIntoView({ block: "nearest" });
}

/** Proofread a hack, and download the students' copy.
 * @param {string} name @param {AbortSignal} signal */
export async function makeHandout(name, signal) {
  const results = await examineEach(await ask("proofs", [name]), signal);
  if (!signal.aborted) handOver(await ask("handout", [name, results]));
}
