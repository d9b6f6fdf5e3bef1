// @ts-check
// The graph of how far the ball is from the ghost, against time.

import { COLOURS, freshPen, Overlay } from "./drawing.js";

/** @typedef {{frame: number, t: number, x: number, y: number, gap: [number, number]}} Step `gap` is in metres. */

/** @param {HTMLCanvasElement} canvas @param {Step[]} steps @param {number} frame the one on show */
export function drawResiduals(canvas, steps, frame) {
  const pen = freshPen(canvas), overlay = new Overlay(pen, 1);
  const largest = Math.max(2, ...steps.flatMap(({ gap }) => gap.map((part) => 1000 * Math.abs(part))));
  const tens = 10 ** Math.floor(Math.log10(largest));
  const limit = tens * ([1, 2, 5].find((times) => times * tens >= largest) ?? 10);
  pen.font = "11px sans-serif";
  const left = Math.max(44, 9 + pen.measureText((-limit).toLocaleString("en")).width);
  const [right, top, bottom] = [canvas.clientWidth - 8, 24, canvas.clientHeight - 22];
  const start = steps[0].t, end = steps[steps.length - 1].t;
  const place = (/** @type {number} */ t, /** @type {number} */ millimetres) => ({
    x: left + (right - left) * (t - start) / (end - start),
    y: (top + bottom) / 2 - (bottom - top) / 2 * millimetres / limit,
  });

  pen.fillStyle = "#b9c8ee";
  pen.fillText(`${start.toFixed(2)} s`, left, bottom + 17);
  pen.textAlign = "right";
  pen.fillText(`${end.toFixed(2)} s`, right, bottom + 17);
  for (const level of [-limit, -limit / 2, 0, limit / 2, limit]) {
    overlay.line([place(start, level), place(end, level)], level ? "#3b4a86" : "#8fa0cf");
    pen.fillText(level.toLocaleString("en"), left - 7, place(start, level).y + 4);
  }
  pen.textAlign = "left";
  overlay.label("● up", { x: left - 8, y: 7 }, COLOURS.ball);
  overlay.label("○ across", { x: left + 40, y: 7 }, COLOURS.hand);
  for (const { t, gap: [across, up], frame: own } of steps) {
    if (own === frame) overlay.line([place(t, -limit), place(t, limit)], "white");
    overlay.ring(place(t, 1000 * across), COLOURS.hand, 2.5);
    overlay.dot(place(t, 1000 * up), COLOURS.ball);
  }
}
