// @ts-check
// The picture, its line of advice, and the controls that play it: see viewer.html.

import { FilmError } from "./contents.js";
import { freshPen, Overlay } from "./drawing.js";
import { openFilm } from "./film.js";
import { shelf } from "./shelf.js";

/** @typedef {import("./ball.js").Point} Point */

const [LENS, LENS_ZOOM] = [120, 5]; // CSS pixels across, and how many times it magnifies

/** Make a widget's panel. `keys` returns true for a key that it has used.
 * @param {import("../../live/page/element.js").View} view @param {(event: KeyboardEvent) => boolean} keys */
export function filmPanel({ model, el, signal }, keys) {
  const shared = /** @type {{addPanel: Function, takeKeys: Function}} */ (
    // @ts-ignore: These come from ../../panel.js, which is joined on in front.
    { addPanel, takeKeys }
  );
  el.classList.add("gravitykit-film-holder");
  /** @type {HTMLElement} */
  const panel = shared.addPanel(el, "gravitykit-film");
  panel.innerHTML = model.get("_html");
  shared.takeKeys(panel, signal, keys);
  return panel;
}

export class Viewer {
  /** Without one, the marks are shown alone. @type {import("./film.js").Film | undefined} */
  film;
  frame = 0;
  pace = 0.25; // of life's, when it plays
  isPlaying = false;
  /** The frames to play, if not all that were chosen. @type {{first: number, last: number} | undefined} */
  span;
  /** The place that is shown magnified. @type {Point | undefined} */
  lens;
  /** What to draw over the film. @type {(overlay: Overlay) => void} */
  decorate = () => {};
  onFrame = () => {};
  #wanted = 0;
  /** @type {Promise<void> | undefined} */
  #seeking;
  #plays = 0;

  /** @param {HTMLElement} panel @param {() => import("./marking.js").Marks} marks @param {AbortSignal} signal */
  constructor(panel, marks, signal) {
    this.panel = panel;
    this.marks = marks;
    /** @type {HTMLCanvasElement} */
    this.canvas = this.part(".picture");
    this.part(".frame").oninput = () => this.stepTo(this.part(".frame").valueAsNumber);
    const watcher = new ResizeObserver(() => this.draw());
    watcher.observe(this.canvas);
    signal.addEventListener("abort", () => (watcher.disconnect(), this.pause(), this.film?.close()));
  }

  /** @param {string} selector @returns {any} */
  part(selector) {
    return this.panel.querySelector(selector);
  }

  /** @param {string} words */
  say(words) {
    if (this.part(".status").textContent !== words) this.part(".status").textContent = words;
  }

  /** Run `actions[name]` when the button with that `data-do` is pressed, and `take` a chosen file.
   * @param {Record<string, () => unknown>} actions @param {(file: File) => unknown} take */
  connect(actions, take) {
    const chooser = this.part(".chooser");
    /** @type {Record<string, () => unknown>} */
    const all = {
      choose: () => chooser.click(),
      play: () => this.isPlaying ? this.pause() : this.play(),
      back: () => this.stepTo(this.#wanted - 1),
      on: () => this.stepTo(this.#wanted + 1),
      enlarge: () => document.fullscreenElement ? document.exitFullscreen() : this.panel.requestFullscreen(),
      ...actions,
    };
    this.part("[data-do=enlarge]").hidden = !document.fullscreenEnabled;
    for (const button of this.panel.querySelectorAll("button[data-do]")) {
      const name = /** @type {string} */ (button.getAttribute("data-do"));
      button.addEventListener("click", () => button.getAttribute("aria-disabled") === "true" || all[name]());
    }
    chooser.onchange = () => {
      const [file] = chooser.files;
      chooser.value = ""; // so that the same file can be chosen twice
      if (file) take(file);
    };
  }

  /** The keys that work on the picture. @param {KeyboardEvent} event */
  press({ key, target }) {
    const name = { ",": "back", PageUp: "back", ".": "on", PageDown: "on", " ": "play" }[key];
    if (name && target === this.canvas) this.part(`[data-do=${name}]`).click();
    return Boolean(name) && target === this.canvas;
  }

  /** Open a film, or else say why not. @param {string} name @param {Promise<File | undefined> | File} coming */
  async open(name, coming) {
    this.say(`Opening ${name}…`);
    try {
      const file = await coming, film = file && await openFilm(file);
      if (film) shelf.set(film.fingerprint, film.file);
      return { film, problem: "" };
    } catch (error) {
      const reason = error instanceof FilmError ? error.message : "Its file cannot be read. Choose it again.";
      return { film: undefined, problem: `${name} did not open. ${reason}` };
    }
  }

  /** @param {import("./film.js").Film | undefined} film @param {number} frame */
  show(film, frame) {
    this.pause();
    if (film !== this.film) this.film?.close();
    this.film = film;
    return this.goTo(frame);
  }

  get #lastFrame() {
    return this.film ? this.film.times.length - 1 : this.marks().last;
  }

  /** The true time (s) of a frame, from the first mark. @param {number} frame */
  timeOf(frame) {
    const { ball, first, last, slowed } = this.marks();
    const zero = ball.find((mark) => mark.frame >= first && mark.frame <= last)?.frame ?? first;
    const clock = (/** @type {number} */ at) =>
      this.film?.times[at] ?? (ball.findLast((mark) => mark.frame <= at) ?? ball[0])?.time ?? 0;
    return (clock(frame) - clock(zero)) / slowed;
  }

  /** Of the frames that are asked for while one is decoded, only the last is shown. @param {number} frame */
  goTo(frame) {
    this.#wanted = Math.max(0, Math.min(frame, this.#lastFrame));
    return this.#seeking ??= this.#seek();
  }

  async #seek() {
    let reached = 0, film;
    do {
      [reached, film] = [this.#wanted, this.film];
      await Promise.resolve(film?.goTo(reached)).then(() => this.arrive(reached), (error) => {
        this.pause();
        this.say(`That frame did not open. ${error.message}`);
      });
    } while (reached !== this.#wanted || film !== this.film);
    this.#seeking = undefined;
  }

  /** The film's own canvas now has this frame. @param {number} frame */
  arrive(frame) {
    this.frame = frame;
    if (!this.#seeking) this.#wanted = frame;
    this.onFrame();
    this.draw();
  }

  /** @param {number} frame */
  stepTo(frame) {
    this.pause();
    return this.goTo(frame);
  }

  /** Every frame is shown, however slow the computer is. */
  async play() {
    const turn = ++this.#plays, { first, last } = this.span ?? this.marks();
    this.isPlaying = true;
    this.part("[data-do=play]").textContent = "Pause";
    if (this.frame < first || this.frame >= last) await this.goTo(first);
    while (turn === this.#plays && this.frame < Math.min(last, this.#lastFrame)) {
      const began = performance.now(),
        wait = 1000 * (this.timeOf(this.frame + 1) - this.timeOf(this.frame)) / this.pace;
      await this.goTo(this.frame + 1);
      await new Promise((resolve) => setTimeout(resolve, began + wait - performance.now()));
    }
    if (turn === this.#plays) this.pause();
  }

  pause() {
    this.#plays += 1;
    this.isPlaying = false;
    this.part("[data-do=play]").textContent = "Play";
  }

  /** How the film lies on the canvas: CSS pixels to one of its own, and where its corner is. */
  get layout() {
    const [width, height] = this.marks().size, { clientWidth, clientHeight } = this.canvas;
    const zoom = Math.min(clientWidth / width, clientHeight / height);
    return { zoom, left: (clientWidth - zoom * width) / 2, top: (clientHeight - zoom * height) / 2 };
  }

  /** The film's pixel that a pointer is on. @param {MouseEvent} event */
  pixelOf({ clientX, clientY }) {
    const { zoom, left, top } = this.layout, box = this.canvas.getBoundingClientRect();
    return { x: (clientX - box.left - left) / zoom, y: (clientY - box.top - top) / zoom };
  }

  draw() {
    const slider = this.part(".frame"), isEmpty = !this.marks().fingerprint;
    slider.max = this.#lastFrame;
    slider.value = this.#wanted;
    const clock = `Frame ${this.frame + 1} of ${this.#lastFrame + 1}, ${
      this.timeOf(this.frame).toFixed(3)
    } s`;
    this.part(".clock").textContent = isEmpty ? "" : clock;
    const pen = freshPen(this.canvas), { zoom, left, top } = this.layout;
    if (isEmpty || !zoom) return;
    this.#paint(pen, zoom, left, top);
    if (!this.lens || !this.film) return;

    // The lens keeps to the side that is away from the finger.
    const isOnLeft = left + zoom * this.lens.x < this.canvas.clientWidth / 2;
    const x = isOnLeft ? this.canvas.clientWidth - LENS / 2 - 6 : LENS / 2 + 6, y = LENS / 2 + 6;
    const closer = zoom * LENS_ZOOM, rim = new Path2D();
    rim.arc(x, y, LENS / 2, 0, 7);
    pen.save();
    pen.clip(rim);
    pen.fill(rim);
    this.#paint(pen, closer, x - closer * this.lens.x, y - closer * this.lens.y);
    pen.restore();
    const overlay = new Overlay(pen, 1);
    overlay.ring({ x, y }, "white", LENS / 2);
    overlay.cross({ x, y }, "white");
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} zoom @param {number} left @param {number} top */
  #paint(pen, zoom, left, top) {
    const [width, height] = this.marks().size;
    pen.save();
    pen.transform(zoom, 0, 0, zoom, left, top);
    pen.fillStyle = "#141a42";
    if (this.film) pen.drawImage(this.film.canvas, 0, 0);
    else pen.fillRect(0, 0, width, height);
    this.decorate(new Overlay(pen, 1 / zoom));
    pen.restore();
  }
}
