// @ts-check
// The ghost's widget: see ../ghost.py.

import { COLOURS } from "./drawing.js";
import { drawResiduals } from "./residuals.js";
import { knownFile } from "./shelf.js";
import { saveStrobe } from "./strobe.js";
import { filmPanel, Viewer } from "./viewer.js";

/** @param {import("../../live/page/element.js").View} view */
function render(view) {
  const { model, signal } = view;
  /** @type {{steps: import("./residuals.js").Step[], words: string, caption: string}} */
  const { steps, words, caption } = model.get("_race");
  /** @type {import("./marking.js").Marks} */
  const marks = model.get("_marks");
  const first = steps[0].frame, last = steps[steps.length - 1].frame;
  const raced = marks.ball.filter(({ frame }) => frame >= first && frame <= last);
  /** @type {Viewer} */
  const viewer = new Viewer(filmPanel(view, (event) => viewer.press(event)), () => marks, signal);
  const stepNow = () => steps.find(({ frame }) => frame === viewer.frame);
  viewer.span = { first, last };
  viewer.part(".result").textContent = words;

  viewer.decorate = (overlay) => {
    const now = stepNow();
    overlay.line(steps.filter(({ frame }) => frame <= viewer.frame), COLOURS.ghost);
    for (const mark of raced) if (mark.frame <= viewer.frame) overlay.dot(mark, COLOURS.ball);
    if (now) overlay.ring(now, COLOURS.ghost, 12);
    drawResiduals(viewer.part(".residuals"), steps, viewer.frame);
  };
  viewer.onFrame = () => {
    const up = 1000 * (stepNow()?.gap[1] ?? NaN);
    viewer.part(".gap").textContent = Number.isNaN(up)
      ? "The ghost is not in this frame."
      : `In this frame the ball is ${Math.abs(up).toFixed(1)} mm ${up > 0 ? "above" : "below"} the ghost.`;
  };

  /** @param {string} name @param {Promise<File | undefined> | File} file */
  async function take(name, file) {
    const { film, problem } = await viewer.open(name, file),
      isRight = film?.fingerprint === marks.fingerprint;
    if (!isRight) film?.close();
    await viewer.show(isRight ? film : undefined, first);
    viewer.part("[data-do=choose]").hidden = isRight;
    const missing = `${
      film ? "That is another film. " : ""
    }To see the ghost over your film, choose ${marks.film}.`;
    viewer.say(
      problem || (isRight ? "The blue ring is the ghost, and the gold dots are the ball's marks." : missing),
    );
    if (signal.aborted) return film?.close();
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) viewer.goTo(last);
    else viewer.play();
  }
  const strobe = async () => viewer.say(await saveStrobe(viewer, raced, caption, steps));
  viewer.connect({ strobe }, (file) => take(file.name, file));
  viewer.part("[name=pace]").onchange = () => (viewer.pace = Number(viewer.part("[name=pace]").value));
  take(marks.film, knownFile(model));
}

export default { render };
