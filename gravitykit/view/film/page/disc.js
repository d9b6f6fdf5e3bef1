// @ts-check
// The last fraction of a pixel: draw a blurred disc on the background, and move it until it matches.
// That is slower than taking a centre, and needs a round ball, but a patchy background hardly sways it.
// The disc also finds a faint ball, such as a white one on a pale wall.

/** @typedef {import("./ball.js").Point} Point */
/** Its blur is `smear` pixels long, and lies at `angle` (radians).
 * @typedef {Point & {radius: number, smear: number, angle: number}} Disc */
/** @typedef {Point & {seen: number[], behind: number[], weight: number}} Pixel with amounts of light */

const SOFTNESS = 1.5; // pixels over which a lens spreads an edge
const PATCHY = 10; // out of 255: on a plainer background, the centre of the shares is the better guide
const SMALL = 12; // pixels of radius: on a bigger ball, patches hardly sway the centre
const ROUND = 0.1; // of a round thing's mark on the picture, a disc leaves at most this part unexplained
const ALIKE = 100; // out of 255: a ball's shaded side may match a background that is this near in colour
const ENOUGH = 25; // pixels to look at from the centre outwards: on a bigger ball, some are skipped
const RIMS = [-SOFTNESS / 3, 0, SOFTNESS / 3]; // A soft edge is the mean of sharp ones, this far out.

/** The pixels round a point. It is light that adds up, and a camera stores about its square root.
 * @param {import("./ball.js").Patch} patch @param {import("./ball.js").Look} look
 * @param {Point} centre @param {number} radius @param {Point} blur @returns {Pixel[]} */
function pixelsNear({ left, top, width, height, data }, look, centre, radius, blur) {
  const reach = 1.25 * radius + 3, stride = Math.max(1, Math.round(reach / ENOUGH)), pixels = [];
  const [wide, tall] = [reach + Math.abs(blur.x), reach + Math.abs(blur.y)];
  for (
    let y = Math.max(top, Math.floor(centre.y - tall));
    y < Math.min(top + height, centre.y + tall);
    y += stride
  ) {
    for (
      let x = Math.max(left, Math.floor(centre.x - wide));
      x < Math.min(left + width, centre.x + wide);
      x += stride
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
 * That colour may change steadily from one side to the other.
 * @param {Pixel[]} pixels @param {Disc} disc */
function misfit(pixels, { x, y, radius, smear, angle }) {
  const way = { x: Math.cos(angle), y: Math.sin(angle) }, length = Math.max(Math.abs(smear), SOFTNESS / 2);
  // The ball's light is a sum of terms: an even colour, a slope along the blur, and a slope across it.
  const terms = [0, 0, 0], count = terms.length;
  const rows = Array.from({ length: count }, () => new Float64Array(6)); // by each term, and by each colour
  let left = 0;
  for (const { x: column, y: row, seen, behind, weight } of pixels) {
    const along = (column - x) * way.x + (row - y) * way.y, across = (column - x) * way.y - (row - y) * way.x;
    let cover = 0, slope = 0;
    // While the shutter is open, this pixel sees one chord of the disc go by, from `from` to `to`.
    for (let n = 0; n < RIMS.length; n++) {
      const rim = radius + RIMS[n];
      if (Math.abs(across) >= rim) continue;
      const half = Math.sqrt(rim * rim - across * across);
      const from = Math.max(-half, along - length / 2), to = Math.min(half, along + length / 2);
      const part = Math.max(0, to - from) / length / RIMS.length;
      cover += part;
      slope += part * (from + to) / 2;
    }
    terms[0] = cover;
    terms[1] = slope;
    terms[2] = cover * across;
    for (let part = 0; part < 3; part++) {
      const fromBall = seen[part] - (1 - cover) * behind[part];
      left += weight * fromBall * fromBall;
      for (let n = 0; n < count && cover; n++) {
        rows[n][part] += weight * terms[n] * terms[part];
        rows[n][3 + part] += weight * terms[n] * fromBall;
      }
    }
  }
  // Least squares: each term explains what it can, and is then taken out of those after it.
  for (const [n, row] of rows.entries()) {
    const size = row[n] + 1e-9;
    left -= (row[3] ** 2 + row[4] ** 2 + row[5] ** 2) / size;
    for (let later = n + 1; later < count; later++) {
      rows[later] = rows[later].map((sum, place) => sum - row[later] / size * row[place]);
    }
  }
  return left;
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

/** Each small change that might be made to a disc. A long blur is vague along its length and sharp
 * across it, so steps in x and y would stick.
 * @type {((disc: Disc, step: number) => Partial<Disc>)[]} */
const CHANGES = [
  ({ smear }, step) => ({ smear: smear + 4 * step }),
  ({ radius }, step) => ({ radius: radius + step }),
  ({ x, y, angle }, step) => ({ x: x + step * Math.cos(angle), y: y + step * Math.sin(angle) }),
  ({ x, y, angle }, step) => ({ x: x - step * Math.sin(angle), y: y + step * Math.cos(angle) }),
  ({ angle }, step) => ({ angle: angle + step / 10 }),
];

/** The disc near `start` that matches best, and its misfit.
 * @param {Pixel[]} pixels @param {Point} start @param {number} radius @param {Point} blur */
function bestDisc(pixels, { x, y }, radius, blur) {
  let disc = { x, y, radius, smear: Math.hypot(blur.x, blur.y) / 2, angle: Math.atan2(blur.y, blur.x) };
  let least = misfit(pixels, disc);
  // Try each change, each way. When none helps, take smaller steps.
  for (let step = Math.max(1, radius / SMALL), round = 0; step > 0.05 && round < 60; round++) {
    const before = disc;
    for (const changed of CHANGES) {
      for (const sign of [1, -1]) {
        const tried = { ...disc, ...changed(disc, sign * step) }, cost = misfit(pixels, tried);
        if (cost >= least) continue;
        [disc, least] = [tried, cost];
        break;
      }
    }
    if (disc === before) step /= 2;
  }
  return { disc, least };
}

/** The squared difference between the pixels and the bare background. @param {Pixel[]} pixels */
function change(pixels) {
  return misfit(pixels, { x: 0, y: 0, radius: -SOFTNESS, smear: 0, angle: 0 });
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
  const { disc, least } = bestDisc(pixels, start, radius, blur);
  const pull = need * Math.min(1, Math.max(0, 2 - least / change(pixels) / ROUND));
  return { x: start.x + pull * (disc.x - start.x), y: start.y + pull * (disc.y - start.y) };
}

/** Whether most of the background here is so like the ball that its shaded side may not show.
 * @param {import("./ball.js").Patch} patch @param {import("./ball.js").Look} look @param {Point} centre
 * @param {number} radius */
export function isFaint(patch, look, centre, radius) {
  const pixels = pixelsNear(patch, look, centre, radius, { x: 0, y: 0 });
  const alike = pixels.filter(({ behind }) =>
    Math.hypot(...behind.map((light, part) => Math.sqrt(light) - look.colour[part])) < ALIKE
  );
  return alike.length > pixels.length / 2;
}

/**
 * The centre of a faint ball. Its shares lie towards its lit side, but its outline is still a circle.
 * `unexplained` is the part of its mark on the picture, noise aside, that a shaded disc does not match.
 * @param {import("./ball.js").Patch} patch @param {import("./ball.js").Look} look @param {Point} start
 * @param {number} radius @param {Point[]} blurs each way in which it may be smeared
 */
export function matchShadedDisc(patch, look, start, radius, blurs) {
  const widest = (/** @type {"x" | "y"} */ part) => Math.max(...blurs.map((blur) => Math.abs(blur[part])));
  const pixels = pixelsNear(patch, look, start, 1.6 * radius, { x: widest("x"), y: widest("y") });
  const [{ disc, least }] = blurs.map((blur) => bestDisc(pixels, start, radius, blur))
    .sort((a, b) => a.least - b.least);
  const reach = disc.radius + Math.abs(disc.smear) / 2 + SOFTNESS;
  const bare = pixels.filter(({ x, y }) => Math.hypot(x - disc.x, y - disc.y) > reach);
  const noise = change(bare) * pixels.length / (bare.length || 1), mark = change(pixels) - noise;
  return { x: disc.x, y: disc.y, unexplained: mark > 0 ? (least - noise) / mark : 1 };
}
