// @ts-check
// Finding a ball in one picture, to a fraction of a pixel.
//
// Each pixel is a mixture: so much ball, and the rest whatever is behind it. That holds at the ball's
// edge and in its blur too. The background is known from other frames, so the mixture can be undone,
// and the ball is at the centre of its shares. Pixel (0, 0) reaches from 0 to 1, across and down.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{left: number, top: number, width: number, height: number}} Area */
/** @typedef {Area & {data: Uint8ClampedArray}} Patch some of a picture: red, green, blue, alpha */
/** @typedef {Area & {share: Float32Array, trust: Float32Array}} Shares both from 0 to 1, for each pixel */

const FAINT = 35; // a difference of colour, out of 255, that noise and compression can half hide
const [NO_BALL, ALL_BALL] = [0.12, 0.8]; // shares past these are put down to noise and to shading

/** The ball's colour, and what is behind it everywhere. */
export class Look {
  #stills;
  #chosen; // for each pixel, which of the stills shows the background, counted from 1

  /** @param {Patch[]} stills whole frames from all through the film @param {number[]} colour */
  constructor(stills, colour) {
    this.#stills = stills;
    this.colour = colour.map(Math.round);
    this.#chosen = new Uint8Array(stills[0].width * stills[0].height);
  }

  /** A ball may rest in one place for most of the film, so take the still that is least like it.
   * Or rather the next but one, since hands and shadows pass by too. @param {number} pixel */
  #background(pixel) {
    if (!this.#chosen[pixel]) {
      const [red, green, blue] = this.colour, at = 4 * pixel;
      let [first, second, third] = [0, 0, 0];
      for (let n = 0; n < this.#stills.length; n++) {
        const { data } = this.#stills[n];
        const unlike = (data[at] - red) ** 2 + (data[at + 1] - green) ** 2 + (data[at + 2] - blue) ** 2;
        const entry = unlike * 16 + n + 1; // so that the number of the still is sorted along with it
        third = Math.max(third, Math.min(second, entry));
        second = Math.max(second, Math.min(first, entry));
        first = Math.max(first, entry);
      }
      this.#chosen[pixel] = (this.#stills.length > 5 ? third : first) % 16;
    }
    return this.#stills[this.#chosen[pixel] - 1].data;
  }

  /** The background's colour at a pixel. @param {number} x @param {number} y */
  behind(x, y) {
    const pixel = y * this.#stills[0].width + x, data = this.#background(pixel);
    return [data[4 * pixel], data[4 * pixel + 1], data[4 * pixel + 2]];
  }

  /** The true look of a ball that blur has mixed with the background, so that it is only `share` ball.
   * @param {Point} centre @param {number} share */
  undiluted({ x, y }, share) {
    const { width, height } = this.#stills[0];
    const behind = this.behind(Math.min(width - 1, Math.max(0, x)), Math.min(height - 1, Math.max(0, y)));
    const pure = behind.map((back, part) => back + (this.colour[part] - back) / share);
    return new Look(this.#stills, pure.map((part) => Math.min(255, Math.max(0, part))));
  }

  /** How much of each pixel is ball. That is not to be trusted where the background is of the ball's
   * own colour, or where the pixel is no mixture of the two, such as on a hand.
   * @param {Patch} patch @returns {Shares} */
  sharesIn({ left, top, width, height, data }) {
    const share = new Float32Array(width * height), trust = new Float32Array(width * height);
    for (let row = 0, place = 0; row < height; row++) {
      for (let column = 0; column < width; column++, place++) {
        const pixel = (top + row) * this.#stills[0].width + left + column, behind = this.#background(pixel);
        let contrast = 0, along = 0, change = 0, bend = 0;
        for (let part = 0; part < 3; part++) {
          const toBall = this.colour[part] - behind[4 * pixel + part];
          const toPixel = data[4 * place + part] - behind[4 * pixel + part];
          contrast += toBall * toBall;
          bend += toBall * toBall * toBall / (this.colour[part] + behind[4 * pixel + part] + 1);
          along += toBall * toPixel;
          change += toPixel * toPixel;
        }
        const mixture = along / (contrast + 1), unexplained = change - along * mixture;
        // A camera stores about the square root of the light, which favours the brighter of the two.
        const shown = Math.min(1, Math.max(0, mixture)),
          light = shown - shown * (1 - shown) * bend / (contrast + 1);
        share[place] = Math.min(1, Math.max(0, (light - NO_BALL) / (ALL_BALL - NO_BALL)));
        const isClear = 1 / (1 + (FAINT ** 2 / (contrast + 1)) ** 2);
        trust[place] = isClear / (1 + (unexplained / (FAINT ** 2 + 0.08 * contrast)) ** 2);
      }
    }
    return { left, top, width, height, share, trust };
  }
}

/** A function that says how much more of the ball is in a square than round it: 1 at the most.
 * @param {Shares} shares */
export function standingOut({ left, top, width, height, share, trust }) {
  const sums = new Float64Array((width + 1) * (height + 1)); // of all above and to the left
  for (let row = 0; row < height; row++) {
    for (let column = 0, inRow = 0; column < width; column++) {
      inRow += share[row * width + column] * trust[row * width + column];
      sums[(row + 1) * (width + 1) + column + 1] = sums[row * (width + 1) + column + 1] + inRow;
    }
  }
  /** @param {number} x @param {number} y */
  const upTo = (x, y) =>
    sums[Math.min(height, Math.max(0, y - top)) * (width + 1) + Math.min(width, Math.max(0, x - left))];
  /** @param {number} x @param {number} y @param {number} half */
  const within = (x, y, half) =>
    upTo(x + half, y + half) - upTo(x - half, y + half) - upTo(x + half, y - half) + upTo(x - half, y - half);
  return (/** @type {number} */ x, /** @type {number} */ y, /** @type {number} */ radius) => {
    const half = Math.max(1, Math.round(0.85 * radius)), inside = within(x, y, half);
    return (inside - (within(x, y, 2 * half) - inside) / 3) / (2 * half) ** 2;
  };
}

/**
 * The centre of the shares near `start`, and how many pixels' worth of ball there is.
 * A pixel counts only as far as its opposite across the centre can be trusted too. So a ball that is
 * partly in front of its own colour is not pulled towards the side that shows.
 * @param {Shares} shares @param {Point} start @param {number} radius
 * @param {Point} blur how far the ball may be smeared to each side
 */
export function centreOf({ left, top, width, height, share, trust }, start, radius, blur) {
  const reach = 1.4 * radius + 3, blurSquared = blur.x ** 2 + blur.y ** 2 + 1e-9;
  let [x, y] = [start.x - left, start.y - top], area = 0, trusted = 0;
  for (let round = 0; round < 40; round++) {
    let [total, across, down] = [0, 0, 0];
    area = 0;
    const [wide, tall] = [reach + Math.abs(blur.x), reach + Math.abs(blur.y)];
    for (let row = Math.max(0, Math.floor(y - tall)); row < Math.min(height, y + tall); row++) {
      for (let column = Math.max(0, Math.floor(x - wide)); column < Math.min(width, x + wide); column++) {
        const place = row * width + column, dx = column + 0.5 - x, dy = row + 0.5 - y;
        if (!share[place]) continue;
        const along = Math.min(1, Math.max(-1, (dx * blur.x + dy * blur.y) / blurSquared));
        if ((dx - along * blur.x) ** 2 + (dy - along * blur.y) ** 2 > reach ** 2) continue;
        const otherColumn = Math.floor(x - dx), otherRow = Math.floor(y - dy);
        const isInside = otherColumn >= 0 && otherColumn < width && otherRow >= 0 && otherRow < height;
        const other = otherRow * width + otherColumn, otherTrust = isInside ? trust[other] : 0;
        const weight = share[place] * trust[place] * otherTrust;
        total += weight;
        across += weight * dx;
        down += weight * dy;
        area += share[place] * trust[place] * (isInside ? 1 + (1 - otherTrust) : 2);
      }
    }
    trusted = total / (area || 1);
    if (!total) break;
    x += across / total;
    y += down / total;
    if (Math.hypot(across, down) < 0.01 * total) break;
  }
  return { x: x + left, y: y + top, area, trusted };
}

/** The average colour within `radius` of a point. @param {Patch} patch @param {Point} point @param {number} radius */
export function colourAt({ left, top, width, height, data }, { x, y }, radius) {
  const sums = [0, 0, 0];
  let count = 0;
  for (let place = 0; place < width * height; place++) {
    const dx = left + place % width + 0.5 - x, dy = top + Math.floor(place / width) + 0.5 - y;
    if (dx * dx + dy * dy > radius * radius) continue;
    for (const part of [0, 1, 2]) sums[part] += data[4 * place + part];
    count += 1;
  }
  return sums.map((sum) => sum / count);
}

/** A blur is longer than the ball is, but no wider. This gives the radius, and how long the blur is.
 * @param {Shares} shares @param {Point} centre @param {number} reach */
export function shapeAt({ left, top, width, share, trust }, { x, y }, reach) {
  let [total, xx, xy, yy] = [1e-9, 0, 0, 0];
  for (let place = 0; place < share.length; place++) {
    const dx = left + place % width + 0.5 - x, dy = top + Math.floor(place / width) + 0.5 - y;
    const weight = dx * dx + dy * dy < reach * reach ? share[place] * trust[place] : 0;
    [total, xx, xy, yy] = [
      total + weight,
      xx + weight * dx * dx,
      xy + weight * dx * dy,
      yy + weight * dy * dy,
    ];
  }
  // The variance is r²/4 across a disc, and a smear of length L adds L²/12 along it.
  const difference = Math.hypot(xx - yy, 2 * xy) / total, across = ((xx + yy) / total - difference) / 2;
  return { radius: 2 * Math.sqrt(across), smear: Math.sqrt(12 * difference) };
}

/** The disc that stands out best, of those that hold the point.
 * @param {Shares} shares @param {Point} point @param {number} largest radius */
export function discAt(shares, point, largest) {
  const scoreAt = standingOut(shares), [x, y] = [Math.round(point.x), Math.round(point.y)];
  let best = { x, y, radius: 2, score: 0 };
  for (let radius = 2; radius <= largest; radius *= 1.1) {
    const stride = Math.ceil(radius / 8), most = stride * Math.floor(radius / stride);
    for (let dy = -most; dy <= most; dy += stride) {
      for (let dx = -most; dx <= most; dx += stride) {
        const score = scoreAt(x + dx, y + dy, radius);
        if (score > best.score) best = { x: x + dx, y: y + dy, radius, score };
      }
    }
  }
  return best;
}
