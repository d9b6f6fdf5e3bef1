// @ts-check
// A strobe picture: the ball at many moments, in one frame.

import { COLOURS, Overlay } from "./drawing.js";
import { download } from "./shelf.js";

const MOST_FLASHES = 40;
const LEAST_SIDE = 900; // pixels: a small film is enlarged, so that the words can be read

/** @typedef {import("./follower.js").Mark} Mark */

/** Paste the moving part of `patch` on to `scene`: whatever is unlike the first frame.
 * @param {ImageData} scene @param {ImageData} patch @param {ImageData} first all three of one place */
function pasteWhatMoved(scene, patch, first) {
  for (let at = 0; at < patch.data.length; at += 4) {
    const unlike = Math.hypot(...[at, at + 1, at + 2].map((part) => first.data[part] - patch.data[part]));
    const share = Math.min(1, Math.max(0, (unlike - 12) / 25));
    for (let part = at; part < at + 3; part++) {
      scene.data[part] += share * (patch.data[part] - scene.data[part]);
    }
  }
}

/** @param {import("./film.js").Film} film @param {Mark[]} flashes */
async function exposed(film, flashes) {
  const { width, height } = film;
  await film.goTo(flashes[0].frame);
  const [pen, first] = [0, 1].map(() => {
    const copy = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    copy?.drawImage(film.canvas, 0, 0);
    return /** @type {OffscreenCanvasRenderingContext2D} */ (copy);
  });
  const reach = Math.round(Math.max(width, height) / 24);
  for (const { frame, x, y } of flashes.slice(1)) {
    await film.goTo(frame);
    /** @type {[number, number, number, number]} */
    const area = [Math.round(x) - reach, Math.round(y) - reach, 2 * reach, 2 * reach];
    const part = pen.getImageData(...area);
    pasteWhatMoved(part, film.pen.getImageData(...area), first.getImageData(...area));
    pen.putImageData(part, area[0], area[1]);
  }
  // Where the ball began, later frames differ from the first too, and have rubbed it out.
  const [{ x, y }] = flashes;
  pen.globalAlpha = 0.6;
  pen.arc(x, y, reach / 3, 0, 7);
  pen.clip();
  pen.drawImage(first.canvas, 0, 0);
  return pen.canvas;
}

/**
 * Make the picture and download it. It gives what to tell the student.
 * @param {import("./viewer.js").Viewer} viewer @param {Mark[]} ball @param {string} result
 * @param {(import("./ball.js").Point & {frame: number})[]} [ghost]
 */
export async function saveStrobe(viewer, ball, result, ghost = []) {
  const marks = viewer.marks(), [width, height] = marks.size, every = Math.ceil(ball.length / MOST_FLASHES);
  const flashes = ball.filter((_, place) => place % every === 0), frames = flashes.map(({ frame }) => frame);
  viewer.pause();
  const scene = viewer.film && await exposed(viewer.film, flashes);
  await viewer.goTo(viewer.frame);

  const zoom = Math.max(1, LEAST_SIDE / Math.max(width, height)), unit = Math.max(width, height) / 700;
  const seconds = viewer.timeOf(frames[frames.length - 1]) - viewer.timeOf(frames[0]);
  const caption = `${marks.film}: ${flashes.length} moments in ${seconds.toFixed(3)} s. ${result}`;
  const lines = caption.match(new RegExp(`\\S.{0,${Math.floor(width / unit / 7.2)}}(?=\\s|$)`, "g")) ?? [];
  const picture = new OffscreenCanvas(width * zoom, (height + (10 + 17 * lines.length) * unit) * zoom);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (picture.getContext("2d"));
  pen.fillStyle = COLOURS.dark;
  pen.fillRect(0, 0, picture.width, picture.height);
  pen.scale(zoom, zoom);
  if (scene) pen.drawImage(scene, 0, 0);
  const overlay = new Overlay(pen, unit);
  overlay.scale(marks);
  for (const step of ghost) if (frames.includes(step.frame)) overlay.ring(step, COLOURS.ghost, 6);
  for (const mark of flashes) overlay.dot(mark, COLOURS.ball);
  lines.forEach((line, row) => overlay.label(line, { x: 0, y: height + (13 + 17 * row) * unit }, "white"));

  const name = `${marks.film.replace(/\.\w+$/, "")}-strobe.png`;
  download(await picture.convertToBlob(), name);
  return `${name} is among your downloads, ready to hand in.`;
}
