// @ts-check
// A film: the time of each frame, and any frame's picture, upright and with square pixels.

import { decoderSettings, FilmError } from "./contents.js";
import { isMp4, readMp4 } from "./mp4.js";
import { isWebm, readWebm } from "./webm.js";

const MOST_BYTES = 250e6; // as in ../source.py
const LONGEST_SIDE = 1920; // pixels: a bigger picture is scaled down
const CONVERT = "Film it again with a phone or with Record, or convert it to MP4 (H.264).";
const HEVC =
  "It is in the HEVC format, which this browser cannot play. On an iPhone, choose Settings, Camera, " +
  "Formats, Most Compatible. On Android, turn off the camera's efficient video. Then film it again.";
const DAMAGED = "It is damaged, or it holds no pictures. Copy it from the camera again.";

/** It throws a FilmError if it cannot. @param {File} file */
export async function openFilm(file) {
  if (!("VideoDecoder" in window)) {
    throw new FilmError(
      "This needs Chrome, Edge, Safari 16.4 or Firefox 130, at an address that starts with https.",
    );
  }
  if (file.size > MOST_BYTES) {
    throw new FilmError("It is over 250 MB. Trim it to the few seconds that matter, in your gallery.");
  }
  const bytes = await file.arrayBuffer(), contents = contentsOf(new DataView(bytes));
  const { supported } = await VideoDecoder.isConfigSupported(decoderSettings(contents)).catch(() => ({
    supported: false,
  }));
  if (!supported) {
    throw new FilmError(
      contents.format === "hevc" ? HEVC : `This browser cannot play its format. ${CONVERT}`,
    );
  }
  const digest = new DataView(await crypto.subtle.digest("SHA-256", bytes.slice(0, 1e6)));
  const film = new Film(file, contents, `id-${file.size}-${digest.getUint32(0).toString(16)}`);
  if (film.times.length < 2) throw new FilmError(DAMAGED);
  await film.goTo(0);
  return film;
}

/** @param {DataView} file */
function contentsOf(file) {
  const read = isMp4(file) ? readMp4 : isWebm(file) ? readWebm : null;
  if (!read) throw new FilmError(`It is not an MP4, MOV or WebM film. ${CONVERT}`);
  try {
    return read(file);
  } catch (error) {
    throw error instanceof FilmError ? error : new FilmError(DAMAGED);
  }
}

export class Film {
  #contents;
  #samples;
  #stamps; // of the frames in order, in whole microseconds, as a decoder gives them back
  #scale;
  /** @type {Decoding | undefined} */
  #decoding;
  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();

  /** @param {File} file @param {import("./contents.js").Contents} contents @param {string} fingerprint */
  constructor(file, contents, fingerprint) {
    this.file = file;
    this.fingerprint = fingerprint;
    this.#contents = contents;
    const whole = contents.samples.filter(({ at, size }) => size && at + size <= file.size);
    const start = whole.find(({ isKey }) => isKey)?.time ?? Infinity;
    this.#samples = whole.map((sample) => ({ ...sample, stamp: Math.round((sample.time - start) * 1e6) }));
    this.#stamps = [...new Set(this.#samples.map(({ stamp }) => stamp))].filter((it) => it >= 0).sort((
      a,
      b,
    ) => a - b);
    /** When each frame was taken (s). */
    this.times = this.#stamps.map((stamp) => stamp / 1e6);

    const { width, height, turn } = contents, [across, down] = turn[0] ? [width, height] : [height, width];
    this.#scale = Math.min(1, LONGEST_SIDE / Math.max(width, height));
    this.width = Math.round(across * this.#scale);
    this.height = Math.round(down * this.#scale);
    /** It shows the frame of the last `goTo`. */
    this.canvas = new OffscreenCanvas(this.width, this.height);
    this.pen = /** @type {OffscreenCanvasRenderingContext2D} */ (
      this.canvas.getContext("2d", { willReadFrequently: true })
    );
    this.shown = -1;
  }

  /** Put a frame on `canvas`. False if the file lists that frame but has no picture for it.
   * @param {number} frame @returns {Promise<boolean>} */
  goTo(frame) {
    const done = this.#turn.then(() => frame === this.shown || this.#paint(frame));
    this.#turn = done.catch(() => {});
    return done;
  }

  /** @param {number} frame */
  async #paint(frame) {
    const stamp = this.#stamps[frame];
    const key = this.#samples.findLastIndex((sample) => sample.isKey && sample.stamp <= stamp);
    if (!this.#decoding?.leadsTo(key, stamp)) {
      this.close();
      this.#decoding = new Decoding(this.file, this.#samples, key, decoderSettings(this.#contents));
    }
    const picture = await this.#decoding.pictureAt(stamp);
    if (!picture) return false;
    const { width, height, turn } = this.#contents, [a, b, c, d] = turn.map((part) => part * this.#scale);
    this.pen.setTransform(a, b, c, d, this.width / 2, this.height / 2);
    this.pen.drawImage(picture, -width / 2, -height / 2, width, height);
    picture.close();
    this.shown = frame;
    return true;
  }

  /** Give the decoder back to the browser, until the next `goTo`. */
  close() {
    this.#decoding?.close();
  }
}

/** One pass forwards from a key frame. Every other frame only says how it differs from its neighbours. */
class Decoding {
  /** @type {VideoFrame[]} */
  #ready = [];
  #wake = () => {};
  #reached = -1;
  #hasEnded = false;
  #file;
  #samples;
  #next;
  #decoder;

  /**
   * @param {Blob} file @param {(import("./contents.js").Sample & {stamp: number})[]} samples
   * @param {number} key @param {VideoDecoderConfig} settings
   */
  constructor(file, samples, key, settings) {
    this.#file = file;
    this.#samples = samples;
    this.#next = key;
    this.#decoder = new VideoDecoder({
      output: (picture) => (this.#ready.push(picture), this.#wake()),
      error: () => this.#wake(),
    });
    this.#decoder.ondequeue = () => this.#wake();
    this.#decoder.configure(settings);
  }

  get #isClosed() {
    return this.#decoder.state === "closed";
  }

  /** Is going on from here the quickest way to that frame? @param {number} key @param {number} stamp */
  leadsTo(key, stamp) {
    return !this.#isClosed && key <= this.#next && stamp > this.#reached;
  }

  /** @param {number} stamp */
  async pictureAt(stamp) {
    this.#reached = stamp;
    while (true) {
      while (this.#ready[0]?.timestamp < stamp) this.#ready.shift()?.close();
      if (this.#ready.length) return this.#ready[0].timestamp === stamp ? this.#ready.shift() : undefined;
      if (this.#hasEnded) return undefined;
      if (this.#isClosed) throw new FilmError(`This browser cannot decode it. It may be damaged. ${CONVERT}`);
      if (this.#next < this.#samples.length && this.#decoder.decodeQueueSize < 3) await this.#feed();
      else await new Promise((resolve) => (this.#wake = () => resolve(null)));
    }
  }

  async #feed() {
    const { at, size, stamp, isKey } = this.#samples[this.#next++];
    const data = await this.#file.slice(at, at + size).arrayBuffer();
    try {
      this.#decoder.decode(new EncodedVideoChunk({ type: isKey ? "key" : "delta", timestamp: stamp, data }));
    } catch {
      return this.close();
    }
    if (this.#next < this.#samples.length) return;
    this.#decoder.flush().then(() => (this.#hasEnded = true), () => {}).then(() => this.#wake());
  }

  close() {
    if (!this.#isClosed) this.#decoder.close();
    for (const picture of this.#ready.splice(0)) picture.close();
    this.#wake();
  }
}
