// @ts-check
// Pointing at the picture, by mouse, touch or keys. All three move a cross, and then place a point.

import { distance } from "./follower.js";
import { inPicture, scaleTools, withMoved } from "./marking.js";

/** @typedef {import("./ball.js").Point} Point */
/**
 * @typedef {object} Desk What is being pointed at.
 * @property {import("./viewer.js").Viewer} viewer
 * @property {import("./marking.js").Marks} marks
 * @property {import("./marking.js").Tool} tool
 * @property {boolean} canMark
 * @property {(point: Point) => unknown} place
 * @property {(marks: import("./marking.js").Marks) => void} change
 */

const GRIP = 14; // CSS pixels within which a press takes hold of a point
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Handling {
  /** @type {Point | undefined} */
  cross;
  /** The point that the cross is carrying. @type {import("./marking.js").Handle | undefined} */
  held;
  #desk;
  #grip = { x: 0, y: 0 }; // from the pointer to what it holds, so that taking hold moves nothing
  #isPressed = false;
  /** Where the keys will start from, unless the pointer moves first. @type {Point | undefined} */
  #keysFrom;

  /** @param {Desk} desk */
  constructor(desk) {
    const { viewer } = this.#desk = desk, { canvas } = viewer;
    canvas.onpointerdown = (event) => {
      if (!desk.canMark || event.button || !event.isPrimary) return;
      const point = viewer.pixelOf(event);
      viewer.pause();
      canvas.setPointerCapture(event.pointerId);
      this.#isPressed = true;
      this.held = this.#scalePointAt(point);
      const taken = this.held ? desk.marks[this.held.tool][this.held.index] : point;
      this.#grip = { x: taken.x - point.x, y: taken.y - point.y };
      this.#moveTo(taken);
    };
    canvas.onpointermove = (event) => {
      if (!desk.canMark || !event.isPrimary) return;
      const { x, y } = viewer.pixelOf(event);
      if (!this.#isPressed) [this.held, this.#grip] = [undefined, { x: 0, y: 0 }];
      this.#moveTo({ x: x + this.#grip.x, y: y + this.#grip.y });
    };
    canvas.onpointerup = (event) => {
      if (!this.#isPressed || !event.isPrimary) return;
      this.#isPressed = false;
      this.#put();
    };
    canvas.onpointercancel = canvas.onpointerleave = canvas.onblur = () => this.letGo();
  }

  /** The marks as they would be if the point that is held were put down now. */
  get preview() {
    const { marks } = this.#desk;
    return this.held && this.cross ? withMoved(marks, this.held, this.cross) : marks;
  }

  letGo() {
    this.#isPressed = false;
    this.held = this.#desk.viewer.lens = undefined;
    this.#desk.viewer.draw();
  }

  /** A ball may pass right by the end of the ruler, so that is left alone until the ball has a mark.
   * @param {Point} point */
  #scalePointAt(point) {
    const { marks, viewer, tool } = this.#desk, reach = GRIP / viewer.layout.zoom;
    const mark = marks.ball.find(({ frame }) => frame === viewer.frame);
    const nearer = tool !== "ball" ? reach : mark ? Math.min(reach, distance(mark, point)) : reach / 2;
    for (const tool of scaleTools(marks)) {
      const index = marks[tool].findIndex((other) => distance(other, point) < nearer);
      if (index >= 0) return { tool, index };
    }
  }

  /** @param {Point} point */
  #moveTo(point) {
    const { viewer, marks } = this.#desk;
    this.#keysFrom = undefined;
    this.cross = viewer.lens = inPicture(marks, point);
    viewer.draw();
  }

  #put() {
    const { held, cross, preview } = this;
    this.held = undefined;
    if (held) this.#desk.change(preview);
    else if (cross) this.#desk.place(cross);
  }

  /** A new frame has its own mark, and the keys start from there. */
  startAtMark() {
    const { marks, viewer, tool } = this.#desk;
    const mark = marks.ball.findLast(({ frame }) => frame <= viewer.frame);
    this.#keysFrom = mark && tool === "ball" ? { x: mark.x, y: mark.y } : undefined;
    // A mouse that rests on the picture keeps its cross until a key is pressed.
    if (this.#keysFrom && !viewer.canvas.matches(":hover")) {
      this.cross = this.#keysFrom;
      viewer.lens &&= this.cross;
    }
  }

  /** An arrow moves the cross by 1 pixel, or with Shift by 20. @param {KeyboardEvent} event */
  press({ key, shiftKey, target }) {
    const { viewer, marks, canMark } = this.#desk;
    if (target !== viewer.canvas || !canMark || !(key in ARROWS || key === "Enter")) return false;
    if (key !== "Enter") this.cross = this.#keysFrom ?? this.cross;
    const { x, y } = this.cross ??= { x: marks.size[0] / 2, y: marks.size[1] / 2 };
    if (key === "Enter") this.#put();
    else {
      const [across, down] = ARROWS[key].map((way) => way * (shiftKey ? 20 : 1));
      this.#moveTo({ x: x + across, y: y + down });
    }
    return true;
  }
}
