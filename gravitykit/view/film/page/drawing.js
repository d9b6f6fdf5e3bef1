// @ts-check
// What is drawn over a film. Each shape has a dark edge, so that it shows on any background.

/** @typedef {import("./ball.js").Point} Point */
/** @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Pen */

// As in ../../art/palette.py.
export const COLOURS = {
  ball: "#ffcf4a",
  hand: "#ff8fd0",
  ghost: "#7fe3f5",
  known: "#6ff0b8",
  dark: "#0b1030",
};

/** Draws in the film's pixels. Sizes are in `unit`s of those, so they look the same at any zoom. */
export class Overlay {
  /** @param {Pen} pen @param {number} unit */
  constructor(pen, unit) {
    this.pen = pen;
    this.unit = unit;
  }

  /** @param {string} colour @param {(path: Path2D) => void} trace */
  #stroke(colour, trace, width = 1.5) {
    const { pen, unit } = this, path = new Path2D();
    trace(path);
    pen.lineCap = pen.lineJoin = "round";
    for (const [style, more] of /** @type {const} */ ([[`${COLOURS.dark}b0`, 1.5], [colour, 0]])) {
      pen.strokeStyle = style;
      pen.lineWidth = (width + more) * unit;
      pen.stroke(path);
    }
  }

  /** @param {Point} at @param {string} colour */
  dot({ x, y }, colour) {
    this.#stroke(colour, (path) => path.arc(x, y, 0.3 * this.unit, 0, 7), 3);
  }

  /** @param {Point} at @param {string} colour @param {number} radius */
  ring({ x, y }, colour, radius) {
    this.#stroke(colour, (path) => path.arc(x, y, radius * this.unit, 0, 7));
  }

  /** It leaves the very place clear. @param {Point} at @param {string} colour */
  cross({ x, y }, colour) {
    this.#stroke(colour, (path) => {
      for (const [across, down] of [[1, 0], [-1, 0], [0, 1], [0, -1]]) {
        path.moveTo(x + 3 * across * this.unit, y + 3 * down * this.unit);
        path.lineTo(x + 11 * across * this.unit, y + 11 * down * this.unit);
      }
    }, 1);
  }

  /** @param {Point[]} points @param {string} colour */
  line(points, colour) {
    this.#stroke(colour, (path) => points.forEach(({ x, y }) => path.lineTo(x, y)), 1);
  }

  /** @param {string} words @param {Point} at @param {string} colour */
  label(words, { x, y }, colour) {
    const { pen, unit } = this;
    pen.font = `600 ${12 * unit}px sans-serif`;
    pen.lineWidth = 3 * unit;
    pen.strokeStyle = COLOURS.dark;
    pen.fillStyle = colour;
    pen.strokeText(words, x + 8 * unit, y + 4 * unit);
    pen.fillText(words, x + 8 * unit, y + 4 * unit);
  }

  /** The known length or rectangle, and the upright line. @param {import("./marking.js").Marks} marks */
  scale({ camera, ends, corners, plumb, length, width }) {
    const isRectangle = camera === "leaning", points = isRectangle ? corners : ends;
    const mean = (/** @type {"x" | "y"} */ part) =>
      points.reduce((sum, it) => sum + it[part], 0) / points.length;
    const middle = { x: mean("x"), y: mean("y") };
    const angle = (/** @type {Point} */ { x, y }) => Math.atan2(y - middle.y, x - middle.x);
    const round = [...points].sort((a, b) => angle(a) - angle(b));
    this.line([...round, ...round.slice(0, 1)], COLOURS.known);
    if (length && points.length > 1) {
      this.label(`${length} m${isRectangle ? ` × ${width} m` : ""}`, middle, COLOURS.known);
    }
    for (const point of points) this.ring(point, COLOURS.known, 5);
    if (camera !== "turned") return;
    this.line(plumb, COLOURS.ghost);
    for (const point of plumb) this.ring(point, COLOURS.ghost, 5);
    if (plumb[1]) this.label("down", plumb[1], COLOURS.ghost);
  }
}

/** Give a canvas a pixel for each of the screen's, and clear it. Its pen then works in CSS pixels.
 * @param {HTMLCanvasElement} canvas */
export function freshPen(canvas) {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}
