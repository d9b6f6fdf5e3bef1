// @ts-check
// Following a ball from frame to frame. It would rather stop than put a mark in the wrong place.

import { centreOf, colourAt, discAt, Look, shapeAt, standingOut } from "./ball.js";
import { isFaint, matchDisc, matchShadedDisc } from "./disc.js";

/** @typedef {import("./ball.js").Point} Point */
/** @typedef {Point & {frame: number, time: number, byHand: boolean}} Mark in pixels, and the film's seconds */
/**
 * @typedef {object} Frames What is needed of a Film.
 * @property {number} width
 * @property {number} height
 * @property {number[]} times
 * @property {(frame: number) => Promise<boolean>} goTo
 * @property {{getImageData(x: number, y: number, width: number, height: number): {data: Uint8ClampedArray}}} pen
 */

const STILLS = 11; // frames from which the background is worked out
const LEAST_SCORE = 0.15;
const RIVAL = 0.75; // Something else that scores this part of the best might be the ball.
const [SMALLEST, LARGEST] = [0.7, 1.5]; // times the area that the ball has had lately
const FADING = 0.92; // With less of it than this just before it is lost, it was already partly hidden.
const MURKY = 0.82; // A frame this much less clear than the last has the ball in front of its own colour.
const STILL = 0.35; // pixels: a ball that has moved less than this has not moved
const BALL_LIKE = 0.07; // A shaded disc leaves less than this part of a ball unexplained, and more of a paper filter.

/** The part of the frame on show that is within `reach` of a point.
 * @param {Frames} film @param {Point} point @param {number} reach */
function patchOf(film, { x, y }, reach) {
  const span = (/** @type {number} */ middle, /** @type {number} */ size) => {
    const from = Math.min(size - 1, Math.max(0, Math.floor(middle - reach)));
    return [from, Math.max(1, Math.min(size, Math.ceil(middle + reach)) - from)];
  };
  const [left, width] = span(x, film.width), [top, height] = span(y, film.height);
  return { left, top, width, height, data: film.pen.getImageData(left, top, width, height).data };
}

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** How far (pixels) a ball should move from its last mark by `time`, whether or not it goes on slowing.
 * @param {Mark[]} earlier @param {number} time */
function leastMove(earlier, time) {
  const [c, b, a = b] = earlier.slice(-3).reverse();
  if (!b) return 0;
  const speed = distance(b, c) / (c.time - b.time),
    speedBefore = a === b ? speed : distance(a, b) / (b.time - a.time);
  return Math.max(0, Math.min(speed, 2 * speed - speedBefore)) * (time - c.time);
}

/** Whole frames, evenly spread from `first` to `last`.
 * @param {Frames} film @param {number} first @param {number} last */
export async function stillsOf(film, first, last) {
  const frames = new Set(
    Array.from({ length: STILLS }, (_, n) => Math.round(first + (last - first) * n / (STILLS - 1))),
  );
  const stills = [];
  for (const frame of frames) {
    if (await film.goTo(frame)) stills.push(patchOf(film, { x: 0, y: 0 }, Infinity));
  }
  return stills;
}

/** Learn the ball from a click on the frame on show. Nothing, if nothing there stands out and moves.
 * @param {Frames} film @param {import("./ball.js").Patch[]} stills @param {Point} click */
export function learnBall(film, stills, click) {
  const largest = Math.min(film.width, film.height) / 8, patch = patchOf(film, click, 3 * largest);
  // The click may be on a highlight or near the edge, so take the colour again from the whole disc.
  const rough = discAt(new Look(stills, colourAt(patch, click, 2)).sharesIn(patch), click, largest);
  const look = new Look(stills, colourAt(patch, rough, Math.max(1, 0.7 * rough.radius)));
  const shares = look.sharesIn(patch), disc = discAt(shares, rough, largest);
  if (disc.score < 2 * LEAST_SCORE) return undefined;
  const { radius: half, smear } = shapeAt(shares, disc, 2.2 * disc.radius);
  // A fast ball is never all the time in one place, so even its middle shows some background.
  const share = Math.max(0.5, Math.min(1, 1.3 * half / smear));
  const whole = share < 1 ? look.undiluted(disc, share) : look,
    again = whole.sharesIn(patch);
  const blur = { x: 0, y: 0 }, near = centreOf(again, disc, 1.3 * disc.radius, blur);
  const radius = Math.max(disc.radius, Math.sqrt(near.area / Math.PI));
  const { x, y, area } = centreOf(again, near, radius, blur);
  // Which way it is moving is not known yet.
  const blurs = [[1, 0], [1, 1], [0, 1], [-1, 1]].map(([x, y]) => ({ x: x * radius / 2, y: y * radius / 2 }));
  const follower = new Follower(film, whole, radius, area);
  return { follower, centre: follower.byOutline(patch, { x, y }, blurs) ?? { x, y } };
}

export class Follower {
  #film;
  #look;
  #trusted = 0; // the part of the ball that stood clear of the background, when it was last found
  #areas; // the latest few, in pixels
  /** What a shaded disc left unexplained in each frame since the ball was first faint. @type {number[]} */
  #misfits = [];
  /** The last mark that was found, and the centre of the shares that led to it. @type {Point[]} */
  #latest = [];

  /** @param {Frames} film @param {Look} look @param {number} radius @param {number} area */
  constructor(film, look, radius, area) {
    this.#film = film;
    this.#look = look;
    this.radius = radius;
    this.#areas = [area, area, area];
  }

  /** @param {number} area */
  #note(area) {
    this.#areas = [...this.#areas.slice(1), area];
  }

  /** The centre of a ball that is faint, or has been. Nothing for any other, or if it is not round.
   * Roundness is judged from all the frames so far, or the marks would jump between two kinds of centre.
   * @param {import("./ball.js").Patch} patch @param {Point} near @param {Point[]} blurs */
  byOutline(patch, near, blurs) {
    const misfits = this.#misfits;
    if (!misfits.length && !isFaint(patch, this.#look, near, this.radius)) return undefined;
    const { x, y, unexplained } = matchShadedDisc(patch, this.#look, near, this.radius, blurs);
    misfits.push(unexplained);
    const isRound = misfits.filter((part) => part < BALL_LIKE).length >= misfits.length / 2;
    return isRound && distance({ x, y }, near) < this.radius ? { x, y } : undefined;
  }

  /** The student says that the ball is here, in the frame on show. It may have changed. @param {Point} point */
  believe(point) {
    const shares = this.#look.sharesIn(patchOf(this.#film, point, 4 * this.radius + 8));
    const { area } = centreOf(shares, point, this.radius, { x: 0, y: 0 });
    if (area > this.radius ** 2) this.#note(area);
  }

  /**
   * Where the ball is in the frame on show; or the doubt that there is; or that this frame is of no use.
   * @param {number} time of that frame @param {Mark[]} earlier one mark or more, in order
   * @returns {Point & {isFading: boolean} | {doubt: string} | {isLeftOut: true}}
   */
  find(time, earlier) {
    const film = this.#film, { radius } = this;
    const last = earlier[earlier.length - 1], before = earlier.at(-2);
    const onward = before ? Math.min(4, (time - last.time) / (last.time - before.time)) : 0;
    const step = { x: (last.x - (before ?? last).x) * onward, y: (last.y - (before ?? last).y) * onward };
    const expected = { x: last.x + step.x, y: last.y + step.y };
    // It may have bounced, so look as far behind it as ahead. At first its speed is not known at all.
    const reach = 3 * radius + 1.3 * Math.hypot(step.x, step.y) +
      Math.max(film.width, film.height) * (before ? 0.03 : 0.15);
    const patch = patchOf(film, last, 1.5 * reach + 2 * radius), shares = this.#look.sharesIn(patch);

    const [best, rival] = this.#likeliest(shares, last, expected, reach);
    if (!best) return { doubt: this.#isAtEdge(expected) ? "it has left the picture" : "it cannot be seen" };
    if (rival && rival.merit > RIVAL * best.merit) return { doubt: "something else there looks like it" };
    // The shutter is open for one frame at the most.
    const blur = { x: (best.x - last.x) / 2, y: (best.y - last.y) / 2 };
    const { x, y, area, trusted } = centreOf(shares, best, radius, blur);
    if (this.#isAtEdge({ x, y })) return { doubt: "it is leaving the picture" };
    const growth = area / [...this.#areas].sort((a, b) => a - b)[1];
    if (growth < SMALLEST || trusted < 0.3) {
      return { doubt: "it is partly hidden, or too like what is behind it" };
    }
    if (growth > LARGEST) return { doubt: "it has run into something that looks like it" };
    // A camera that falls behind gives its last picture again, with a time that is not that picture's.
    const due = leastMove(earlier, time), [marked, centred] = this.#latest;
    const was = marked && !distance(marked, last) ? centred : last;
    if (due > 3 * STILL && distance(was, { x, y }) < Math.max(STILL, due / 8)) return { isLeftOut: true };
    this.#note(area);
    const isMurky = trusted < MURKY * this.#trusted;
    this.#trusted = trusted;
    if (isMurky) return { isLeftOut: true };
    const centre = this.byOutline(patch, { x, y }, [blur]) ??
      matchDisc(patch, this.#look, { x, y }, radius, blur);
    this.#latest = [centre, { x, y }];
    return { ...centre, isFading: growth < FADING };
  }

  /** @param {Point} point */
  #isAtEdge({ x, y }) {
    return Math.min(x, y, this.#film.width - x, this.#film.height - y) < this.radius;
  }

  /** The best place for the ball, and the best that is not part of the same streak.
   * @param {import("./ball.js").Shares} shares @param {Point} last @param {Point} expected @param {number} reach */
  #likeliest(shares, last, expected, reach) {
    const scoreAt = standingOut(shares), stride = Math.ceil(this.radius / 4), places = [];
    for (let y = shares.top; y < shares.top + shares.height; y += stride) {
      for (let x = shares.left; x < shares.left + shares.width; x += stride) {
        const score = scoreAt(x, y, this.radius);
        if (score < LEAST_SCORE || distance({ x, y }, last) > reach) continue;
        places.push({ x, y, merit: score / (1 + (distance({ x, y }, expected) / reach) ** 2) });
      }
    }
    const [best] = places.sort((a, b) => b.merit - a.merit);
    const apart = best && 2 * this.radius + distance(best, last) / 2;
    return [best, places.find((place) => distance(place, best) > apart)];
  }

  /**
   * Go on from the last of `earlier` as far as the frame `last`, and say what was found in each frame.
   * It ends with any doubt, which may take back the mark that it has just given.
   * @param {Mark[]} earlier @param {number} last @param {Mark[]} [given] marks to take as they are
   * @returns {AsyncGenerator<{frame: number, mark?: Mark, doubt?: string}>}
   */
  async *follow(earlier, last, given = []) {
    const film = this.#film, trail = earlier.slice(-3);
    /** @type {number | undefined} */
    let fadedAt;
    /** @type {{frame: number, doubt: string} | undefined} */
    let lost;
    for (let frame = trail[trail.length - 1].frame + 1; frame <= last; frame++) {
      if (!await film.goTo(frame)) continue;
      const time = film.times[frame], known = given.find((mark) => mark.frame === frame);
      const found = known ? { ...known, isFading: false } : this.find(time, trail);
      // One bad frame is passed over, if the ball is all there in the next.
      if (lost && !("x" in found && !found.isFading)) break;
      lost = "doubt" in found ? { frame: fadedAt ?? frame, doubt: found.doubt } : undefined;
      if ("x" in found) {
        trail.push({ frame, time, x: found.x, y: found.y, byHand: Boolean(known) });
        fadedAt = found.isFading ? frame : undefined;
      }
      yield { frame, mark: "x" in found ? trail.at(-1) : undefined };
    }
    if (!lost) return;
    await film.goTo(lost.frame);
    yield lost;
  }
}
