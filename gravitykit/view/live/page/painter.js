// Keeps a game's sprites, and paints its pictures on one canvas: see render/screen.py.

const WIDTH = 640, HEIGHT = 360;
const TICK_MS = 1000 / 60;
const LARGE = 120; // pixels across
const PARTS = 10000; // in which a matrix is given
const SPARE_FOR = 20; // refreshes with a picture to spare, before one is dropped to catch up
const IDLE_FOR = 6; // refreshes with no picture, before they are no longer followed
const MOST_WAITING = 3; // pictures
const GHOSTLY = 0.35; // how much of a loop's earlier picture shows

// Pictures arrive unevenly, and of two that are painted between refreshes of the screen only one
// is seen. So the first is painted at once, and any other waits in line for a refresh of its own.
class Pacer {
  constructor(show, drop) {
    Object.assign(this, { show, drop, waiting: [], free: true, idleFor: Infinity, spareFor: 0, toSkip: 0, missed: 0 });
  }

  add(picture) {
    this.waiting.push(picture);
    while (this.waiting.length > MOST_WAITING) this.drop(this.waiting.shift());
    if (this.idleFor > IDLE_FOR) {
      this.refreshedAt = undefined;
      requestAnimationFrame((now) => this.refresh(now));
    }
    this.idleFor = 0;
    if (this.free || this.toSkip-- > 0) this.next(); // It may take the place of one not yet seen.
  }

  next() {
    this.free = !this.waiting.length;
    this.upFor = 0; // ms that the picture will have been on the screen, by the next refresh
    if (!this.free) this.show(this.waiting.shift());
  }

  refresh(now) {
    const gap = now - (this.refreshedAt ?? now - TICK_MS);
    this.refreshedAt = now;
    if (++this.idleFor <= IDLE_FOR || this.waiting.length) requestAnimationFrame((now) => this.refresh(now));
    if (this.waiting.length) this.idleFor = 0;
    this.upFor += gap;
    this.missed = Math.max(0, Math.round(gap / TICK_MS) - 1);
    if (this.free || this.upFor < 0.7 * TICK_MS) return; // A screen may be faster than the game.
    // A line that never empties is only lag. So are the pictures meant for refreshes that were missed.
    this.spareFor = this.waiting.length ? (this.spareFor % SPARE_FOR) + 1 : 0;
    this.toSkip = this.missed > 1 ? Infinity : this.waiting.length && this.missed + (this.spareFor === SPARE_FOR);
    for (; this.toSkip > 0 && this.waiting.length > 1; this.toSkip--) this.drop(this.waiting.shift());
    this.free = !this.waiting.length;
    if (!this.free) setTimeout(() => this.upFor && this.next()); // once this refresh has its picture
  }
}

class Painter {
  // In a notebook, `findWidget(id, changed)` promises an ipycanvas's canvas, and calls `changed` when it is drawn on.
  constructor(canvas, complain, findWidget) {
    Object.assign(this, { complain, findWidget, ratio: 0 });
    // Pictures then go straight to the screen, and the browser does not go over the whole page.
    this.canvas = canvas.transferControlToOffscreen?.() ?? canvas;
    this.pen = this.canvas.getContext("2d", { alpha: false });
    this.sprites = new Map(); // each {unpacking}, and with its {image} once a picture has used it
    this.sources = new Map(); // other canvases, that a student's calls copy from
    this.last = { stamps: [] };
    this.pacer = new Pacer((picture) => this.show(picture), (picture) => this.release(picture));
    this.painted = new Promise((resolve) => (this.notePainted = resolve));
    this.ready = Promise.resolve(); // Sprites take a moment to unpack, and messages must keep order.
  }

  receive(message, buffers) {
    const arrivals = buffers.map((png) => ({ unpacking: createImageBitmap(new Blob([png])) }));
    this.ready = this.ready.then(() => this.take(message, arrivals)).catch(this.complain);
  }

  async take({ afresh, sprites = [], files = [], canvases = [], pictures = [] }, arrivals) {
    if (afresh) {
      this.ratio = afresh;
      this.last = { stamps: [] };
      this.pacer.waiting = [];
      this.release({ forget: [...this.sprites.keys()] });
    }
    if (!this.ratio) return; // These are for another view of the game. Our own are on their way.
    sprites.forEach((number, place) => this.sprites.set(number, arrivals[place]));
    for (const [number, src] of files) {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      this.sources.set(number, image);
    }
    for (const [number, width, height, calls] of canvases) {
      if (!this.sources.has(number)) this.sources.set(number, newCanvas(width, height));
      this.repeat(this.sources.get(number).getContext("2d"), calls);
    }
    for (const picture of pictures) {
      if (picture.calls) await this.findWidgets(picture.calls);
      if (picture.ghost) await this.findWidgets(picture.ghost).catch(() => {}); // They may have been closed.
      const stamps = picture.stamps.map((row) => (row.length ? row : this.last.stamps[row]));
      // A picture waits only for its own sprites, and not for scenery that was sent ahead.
      for (const sprite of stamps.map(([number]) => this.sprites.get(number))) sprite.image ??= await sprite.unpacking;
      this.last = { background: this.last.background, ...picture, stamps };
      this.pacer.add(this.last);
    }
  }

  async findWidgets(calls) {
    for (const [, id] of calls.matchAll(/\{"widget":"(\w+)"\}/g)) {
      if (!this.sources.has(id)) this.sources.set(id, await this.findWidget?.(id, () => this.repaint()));
    }
  }

  // What the last picture copies from has changed.
  repaint() {
    if (this.last.calls && !this.pacer.waiting.length) this.pacer.add(this.last);
  }

  show(picture) {
    const { canvas, pen } = this, ratio = this.ratio || 1;
    if (canvas.width !== WIDTH * ratio) Object.assign(canvas, { width: WIDTH * ratio, height: HEIGHT * ratio });
    try {
      this.stamp(picture);
      if (picture.calls) this.layer(pen, picture.calls, () => this.stamp(picture));
      if (picture.ghost) this.haunt(picture);
      if (picture.paths) this.layer(pen, picture.paths);
    } catch (error) {
      this.complain(error);
    }
    this.notePainted();
    this.release(picture);
  }

  // Calls, on a pen that is put back as it was. `repaint` is what clearing goes back to.
  layer(pen, calls, repaint) {
    const ratio = this.ratio || 1;
    pen.save();
    Object.assign(pen, { ratio, repaint, font: "12px serif", fillStyle: "black" });
    pen.scale(ratio, ratio);
    pen.beginPath();
    try {
      this.repeat(pen, calls);
    } finally {
      pen.restore();
    }
  }

  // An earlier picture, painted whole and then laid over this one, as in a double exposure.
  haunt({ ghost, background }) {
    const { width, height } = this.canvas;
    if (this.sheet?.width !== width) this.sheet = newCanvas(width, height);
    const pen = this.sheet.getContext("2d", { alpha: false });
    const blank = () => Object.assign(pen, { fillStyle: background, globalAlpha: 1 }).fillRect(0, 0, width, height);
    blank();
    try {
      this.layer(pen, ghost, blank);
    } catch {} // A mistake in the old code must not stop the new.
    this.pen.globalAlpha = GHOSTLY;
    this.pen.drawImage(this.sheet, 0, 0);
    this.pen.globalAlpha = 1;
  }

  repeat(pen, calls) {
    repeatCalls(pen, calls, (source) => this.sources.get(source.canvas ?? source.widget));
  }

  stamp({ background, stamps }) {
    const { canvas, pen, ratio } = this;
    pen.globalAlpha = 1;
    pen.fillStyle = background;
    pen.fillRect(0, 0, canvas.width, canvas.height);
    for (const row of stamps) {
      const sprite = this.sprites.get(row[0]).image;
      pen.globalAlpha = row.length % 2 ? 1 : row.at(-1);
      if (row.length < 7) {
        pen.drawImage(sprite, row[1], row[2]);
        continue;
      }
      // Smoothing doubles the cost, and on a dense screen terrain looks fine without.
      pen.imageSmoothingEnabled = ratio === 1 || Math.max(sprite.width, sprite.height) < LARGE * ratio;
      pen.setTransform(...row.slice(1, 7).map((parts) => parts / PARTS));
      pen.drawImage(sprite, 0, 0);
      pen.resetTransform();
    }
    Object.assign(pen, { globalAlpha: 1, imageSmoothingEnabled: true });
  }

  release({ forget = [] }) {
    for (const number of forget) {
      this.sprites.get(number)?.unpacking.then((image) => image.close());
      this.sprites.delete(number);
    }
  }
}
