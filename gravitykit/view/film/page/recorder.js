// @ts-check
// Recording with the computer's own camera. No sound is taken.

import { FilmError } from "./contents.js";

export const LONGEST_RECORDING = 30; // s

/** @type {Record<string, string>} */
const REFUSALS = {
  NotAllowedError: "The camera is blocked. Allow it by the icon in the address bar, or choose a film.",
  NotFoundError: "This computer has no camera. Film it with a phone, and choose that film.",
  NotReadableError: "Another program is using the camera. Close that, and try again.",
};

export class Recorder {
  /** @type {MediaRecorder | undefined} */
  #recorder;
  #stream;

  /** Turn the camera on, and show what it sees. @param {HTMLVideoElement} screen */
  static async open(screen) {
    try {
      const video = { width: 1280, height: 720, frameRate: 60, facingMode: "environment" };
      return new Recorder(screen, await navigator.mediaDevices.getUserMedia({ video }));
    } catch (error) {
      const { name } = /** @type {Error} */ (error);
      throw new FilmError(
        REFUSALS[name] ?? "The camera did not start. Film it with a phone, and choose that film.",
      );
    }
  }

  /** @param {HTMLVideoElement} screen @param {MediaStream} stream */
  constructor(screen, stream) {
    this.screen = screen;
    this.#stream = screen.srcObject = stream;
    screen.hidden = false;
    screen.play().catch(() => {}); // It was closed at once.
  }

  get isRecording() {
    return this.#recorder?.state === "recording";
  }

  /** The film, once `stop` is called or the time is up. @returns {Promise<File>} */
  record() {
    const recorder = this.#recorder = new MediaRecorder(this.#stream, { videoBitsPerSecond: 6e6 });
    const name = `recording-${new Date().toTimeString().slice(0, 8).replaceAll(":", "-")}`;
    recorder.start();
    setTimeout(() => this.stop(), 1000 * LONGEST_RECORDING);
    return new Promise((resolve) => {
      recorder.ondataavailable = ({ data }) =>
        resolve(new File([data], `${name}.${data.type.includes("mp4") ? "mp4" : "webm"}`));
    });
  }

  stop() {
    if (this.isRecording) this.#recorder?.stop();
  }

  /** Turn the camera off. */
  close() {
    for (const track of this.#stream.getTracks()) track.stop();
    this.screen.srcObject = null;
    this.screen.hidden = true;
  }
}
