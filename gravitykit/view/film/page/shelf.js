// @ts-check
// Where a widget gets its film. One that was chosen or recorded is sent nowhere and stored nowhere.

import { FilmError } from "./contents.js";

/** The films that this page has opened, by fingerprint, for its other cells. @type {Map<string, File>} */
export const shelf = /** @type {any} */ (globalThis).gravitykitFilms ??= new Map();

/** Send the kernel a message, and wait for its answer to that one.
 * @param {any} model @param {object} message @returns {Promise<[any, DataView<ArrayBuffer>[]]>} */
export function askKernel(model, message) {
  const ticket = Math.random().toString(36);
  return new Promise((resolve) => {
    const hear = (/** @type {any} */ answer, /** @type {DataView<ArrayBuffer>[]} */ buffers) => {
      if (answer.ticket !== ticket) return;
      model.off("msg:custom", hear);
      resolve([answer, buffers]);
    };
    model.on("msg:custom", hear);
    model.send({ ...message, ticket });
  });
}

/** The film that the kernel has, or else the one that these marks are of, if this page has it.
 * @param {any} model */
export async function knownFile(model) {
  const { name, size } = model.get("_offered");
  if (!name) return shelf.get(model.get("_marks").fingerprint);
  const pieces = [];
  for (let at = 0; at < size;) {
    const [, [piece]] = await askKernel(model, { type: "piece", at });
    if (!piece?.byteLength) throw new FilmError("Its file has changed or gone. Run the cell again.");
    pieces.push(piece);
    at += piece.byteLength;
  }
  return new File(pieces, name);
}

/** Put a file among the student's downloads. @param {Blob} blob @param {string} name */
export function download(blob, name) {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(blob),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
