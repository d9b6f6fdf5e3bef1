// @ts-check
// What mp4.js and webm.js find in a file. A browser decodes a film's pictures, but it will not say
// where each one is in the file, or when it was taken.

/**
 * @typedef {object} Sample One compressed picture.
 * @property {number} at bytes from the start of the file
 * @property {number} size in bytes
 * @property {number} time when it was taken (s)
 * @property {boolean} isKey whether decoding can begin with it
 */
/**
 * @typedef {object} Contents
 * @property {string} format "avc", "hevc", "vp8", "vp9", "av1", or the file's own name for another
 * @property {Uint8Array} [setup] what the file has to tell that format's decoder
 * @property {number} width with square pixels, before any turn
 * @property {number} height
 * @property {number[]} turn the four numbers of the matrix that stands the picture upright
 * @property {Sample[]} samples in the order of decoding, which may not be that of time
 */

export const MOST_FRAMES = 20_000;

/** Its message is for the student, and says what to do. */
export class FilmError extends Error {}

/** @param {number} count */
export function refuseIfTooLong(count) {
  if (count <= MOST_FRAMES) return;
  throw new FilmError("It has over 20,000 frames. Trim it to the few seconds that matter, in your gallery.");
}

/** The letters at a place in a file. @param {DataView} file @param {number} from @param {number} to */
export const lettersAt = (file, from, to) => new TextDecoder().decode(file.buffer.slice(from, to));

/** How to set up the browser's decoder. The names are those of the WebCodecs registry.
 * @param {Contents} contents @returns {VideoDecoderConfig} */
export function decoderSettings({ format, setup }) {
  const [, first = 0, second = 0, third = 0] = setup ?? [];
  if (format === "avc") {
    const hex = [first, second, third].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    return { codec: `avc1.${hex}`, description: setup };
  }
  if (format === "hevc") {
    const profile = first & 31, tier = first & 32 ? "H" : "L";
    return {
      codec: `hvc1.${profile}.${(1 << profile).toString(16)}.${tier}${setup?.[12]}.B0`,
      description: setup,
    };
  }
  // These two say the rest in every key frame.
  return { codec: { vp9: "vp09.00.10.08", av1: "av01.0.08M.08" }[format] ?? format };
}
