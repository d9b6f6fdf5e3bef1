// @ts-check
// The last fraction of a pixel: draw a blurred disc on the background, and move it until it matches.
// That is slower than taking a centre, and needs a round ball, but a patchy background hardly sways it.

/** @typedef {import("./ball.js").Point} Point */
/** @typedef {Point & {radius: number, smear: number}} Disc `smear` is the length of its blur, in pixels. */
/** @typedef {Point & {seen: number[], behind: number[], weight: number}} Pixel with amounts of light */

const SOFTNESS = 1.5; // pixels over which a lens spreads an edge
const PATCHY = 10; // out of 255: on a plainer background, the centre of the shares is the better guide
const SMALL = 12; // pixels of radius: on a bigger ball, shading sways the disc more than patches sway the centre
const ROUND = 0.1; // of a round thing's mark on the picture, a disc leaves at most this part unexplained
const MOMENTS = [-0.4, -0.2, 0, 0.2, 0.4]; // while the shutter is open

/** The pixels round a point. It is light that adds up, and a camera stores about its square root.
 * @param {import("./ball.js").Patch} patch @param {import("./ball.js").Look} look
 * @param {Point} centre @param {number} radius @param {Point} blur @returns {Pixel[]} */
function pixelsNear({ left, top, width, height, data }, look, centre, radius, blur) {
  const reach = 1.25 * radius + 3, pixels = [];
  const [wide, tall] = [reach + Math.abs(blur.x), reach + Math.abs(blur.y)];
  for (
    let y = Math.max(top, Math.floor(centre.y - tall));
    y < Math.min(top + height, centre.y + tall);
    y++
  ) {
    for (
      let x = Math.max(left, Math.floor(centre.x - wide));
      x < Math.min(left + width, centre.x + wide);
      x++
    ) {
      const at = 4 * ((y - top) * width + x - left);
      const seen = [data[at], data[at + 1], data[at + 2]], behind = look.behind(x, y);
      const level = Math.hypot(...seen, ...behind) + 100;
      const light = (/** @type {number} */ part) => part * part;
      pixels.push({
        x: x + 0.5,
        y: y + 0.5,
        seen: seen.map(light),
        behind: behind.map(light),
        weight: level ** -2,
      });
    }
  }
  return pixels;
}

/** The squared difference between the pixels and this disc, in whatever colour suits it best.
 * @param {Pixel[]} pixels @param {Disc} disc @param {Point} way a unit vector along the blur */
function misfit(pixels, { x, y, radius, smear }, way) {
  const amounts = [0, 0, 0];
  let whole = 0, size = 1e-9;
  for (const { x: column, y: row, seen, behind, weight } of pixels) {
    const along = (column - x) * way.x + (row - y) * way.y, across = (column - x) * way.y - (row - y) * way.x;
    let cover = 0;
    for (let n = 0; n < MOMENTS.length && Math.abs(across) < radius + SOFTNESS; n++) {
      const ahead = along - MOMENTS[n] * smear;
      const inside = (radius - Math.sqrt(ahead * ahead + across * across)) / SOFTNESS + 0.5;
      cover += Math.min(1, Math.max(0, inside)) / MOMENTS.length;
    }
    for (let part = 0; part < 3; part++) {
      const fromBall = seen[part] - (1 - cover) * behind[part];
      whole += weight * fromBall * fromBall;
      amounts[part] += weight * fromBall * cover;
    }
    size += weight * cover * cover;
  }
  return whole - Math.hypot(...amounts) ** 2 / size; // what least squares leaves over
}

/** How much the background's colour varies (out of 255) behind a ball.
 * @param {Pixel[]} pixels @param {Point} centre @param {number} reach */
function patchiness(pixels, centre, reach) {
  const near = pixels.filter(({ x, y }) => Math.hypot(x - centre.x, y - centre.y) < reach);
  const mean = (/** @type {(pixel: Pixel) => number} */ of) =>
    near.reduce((sum, it) => sum + of(it), 0) / near.length;
  const variances = [0, 1, 2].map((part) =>
    mean((it) => it.behind[part]) - mean((it) => Math.sqrt(it.behind[part])) ** 2
  );
  return Math.sqrt(Math.max(0, ...variances));
}

/**
 * A better centre than `start`, as far as the background is patchy and the thing is small and round.
 * @param {import("./ball.js").Patch} patch @param {import("./ball.js").Look} look @param {Point} start
 * @param {number} radius @param {Point} blur how far the ball may be smeared to each side
 * @returns {Point}
 */
export function matchDisc(patch, look, start, radius, blur) {
  if (radius > SMALL) return start;
  const pixels = pixelsNear(patch, look, start, radius, blur), half = Math.hypot(blur.x, blur.y);
  const need = Math.min(1, patchiness(pixels, start, 1.2 * radius + half) / PATCHY - 1);
  if (!(need > 0)) return start;
  const way = half ? { x: blur.x / half, y: blur.y / half } : { x: 1, y: 0 };
  let disc = { x: start.x, y: start.y, radius, smear: half / 2 }, least = misfit(pixels, disc, way);
  // Try a step each way in each of the four numbers. When none helps, take smaller steps.
  for (let step = 1, round = 0; step > 0.05 && round < 30; round++) {
    const before = disc;
    for (const [part, size] of /** @type {const} */ ([["smear", 4], ["radius", 1], ["x", 1], ["y", 1]])) {
      for (const sign of [1, -1]) {
        const tried = { ...disc, [part]: disc[part] + sign * size * step }, cost = misfit(pixels, tried, way);
        if (cost >= least) continue;
        [disc, least] = [tried, cost];
        break;
      }
    }
    if (disc === before) step /= 2;
  }
  const unexplained = least / misfit(pixels, { ...disc, radius: -SOFTNESS }, way);
  const pull = need * Math.min(1, Math.max(0, 2 - unexplained / ROUND));
  return { x: start.x + pull * (disc.x - start.x), y: start.y + pull * (disc.y - start.y) };
}
