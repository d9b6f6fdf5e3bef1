// @ts-check
// Small pieces of page: elements, questions, and files that go in and out.

/** @typedef {string | Node} Part */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties @param {Part[]} parts
 */
export function make(tag, properties = {}, ...parts) {
  const element = document.createElement(tag);
  Object.assign(element, properties).append(...parts);
  return element;
}

/** An element that the page is known to have. @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Part[]} parts */
export const paragraph = (...parts) => make("p", {}, ...parts);

/** A name of a student or a file, which a browser must not translate. @param {string} text */
export const named = (text) => make("span", { translate: false }, text);

/** @param {number} number @param {string} thing */
export const count = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;

/** A button that answers a question with `value`. @param {string} value @param {Part} label */
export const choice = (value, label, isMain = false) =>
  make("button", { value, type: "button", className: isMain ? "main" : "" }, label);

/** @param {Part[]} parts */
export const row = (...parts) => make("p", { className: "row" }, ...parts);

/**
 * Put a question in front of the page, and give the value of the `choice` that answers it. Escape picks the
 * choice called "cancel". If there is none, the question stays.
 * @param {string} id @param {string} title @param {Part[]} parts
 * @returns {Promise<string>}
 */
export function ask(id, title, ...parts) {
  const dialog = make(
    "dialog",
    { id, className: "question" },
    make("h2", { id: `${id}-title` }, title),
    ...parts,
  );
  dialog.setAttribute("aria-labelledby", `${id}-title`);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    /** @param {string} value */
    function answer(value) {
      dialog.onclose = null;
      dialog.close();
      dialog.remove();
      resolve(value);
    }
    const canCancel = dialog.querySelector("[value=cancel]");
    dialog.oncancel = () => Boolean(canCancel);
    dialog.onclose = () => canCancel ? answer("cancel") : dialog.showModal();
    for (const button of dialog.querySelectorAll("button")) {
      if (button.value) button.onclick = () => answer(button.value);
    }
    dialog.onsubmit = (event) => {
      event.preventDefault();
      answer("typed");
    };
  });
}

/** Put a file in the computer's Downloads folder. @param {string} name @param {BlobPart} data */
export function download(name, data) {
  const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Let the student choose files. Gives none if they think better of it. @returns {Promise<File[]>} */
export function chooseFiles() {
  const input = make("input", { type: "file", multiple: true, hidden: true });
  document.body.append(input); // Safari forgets one that is not in the page.
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => {
      resolve([...input.files ?? []]);
      input.remove();
    };
    input.click();
  });
}
