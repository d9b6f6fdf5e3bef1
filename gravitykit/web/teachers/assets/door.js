// @ts-check
// The form that stands before everything else: unlocking, and choosing a passphrase.

import { answersFor, hasAnswers } from "./answers.js";
import { shelf } from "./database.js";
import { $ } from "./elements.js";
import { Lockers } from "./lockers.js";
import { ask } from "./office.js";
import { tidy } from "./sealing.js";
/** @import { Locker } from "./lockers.js" */

export const lockers = new Lockers(shelf("doors"));

/** Run `act` when a form is sent, and show in the form what it throws.
 * @param {HTMLFormElement} form @param {() => Promise<void>} act */
export function onSubmit(form, act) {
  const status = /** @type {HTMLElement} */ (form.querySelector("[role=status]"));
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    status.textContent = "One moment…";
    try {
      await act();
      status.textContent = "";
      form.reset();
    } catch (error) {
      status.textContent = /** @type {Error} */ (error).message;
      form.querySelector("input")?.select();
    }
    form.ariaBusy = null;
  };
}

/** Throw unless this will do as a new passphrase. The site's own was judged when it was built.
 * @param {string} passphrase @param {string} again */
export async function judge(passphrase, again) {
  if (tidy(passphrase) !== tidy(again)) throw new Error("Those two are not the same. Type them again.");
  const weakness = (await answersFor(passphrase)) ? "" : await ask("weakness", [passphrase]);
  if (weakness) throw new Error(weakness);
}

/** @param {boolean} isNew */
function showForm(isNew) {
  $("lock").dataset.mode = isNew ? "new" : "known";
  $("passphrase-again").disabled = !isNew;
  $("lock").hidden = false;
  $("passphrase").focus();
}

/** Wait until a teacher has opened a locker.
 * @returns {Promise<{locker: Locker & {isKept?: boolean}, passphrase: string}>} */
export async function letIn() {
  // A page round this one, or the network on plain http://, could watch the passphrase being typed.
  if (!isSecureContext) throw new Error("This page needs an https:// address, to lock your classes.");
  if (top !== self) throw new Error("Open this page in a tab of its own.");
  const areAny = await lockers.areAny();
  $("lock-known").hidden = !areAny;
  hasAnswers.then((has) => ($("site-hint").hidden = !has));
  $("lock-new").onclick = () => showForm(true);
  $("lock-known").onclick = () => showForm(false);
  const entered = new Promise((resolve) =>
    onSubmit($("lock"), async () => {
      const passphrase = $("passphrase").value;
      let locker = await lockers.open(passphrase);
      if (!locker && $("lock").dataset.mode === "known") {
        throw new Error("No classes in this browser have that passphrase. Is Caps Lock on?");
      }
      if (!locker) await judge(passphrase, $("passphrase-again").value);
      locker ??= await lockers.add(passphrase);
      resolve({ locker, passphrase });
    })
  );
  showForm(!areAny);
  return entered;
}
