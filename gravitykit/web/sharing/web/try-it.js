// @ts-check
// The button under `share`, which plays the page in a frame. See try_it.py.

/**
 * @typedef {object} Model
 * @property {(message: object) => void} send
 * @property {(event: string, hear: (message: unknown, buffers: DataView[]) => void) => void} on
 */

/** @param {string} page */
function frameOf(page) {
  const frame = document.createElement("iframe");
  // With no origin of its own, the game cannot reach the student's saved work.
  frame.setAttribute("sandbox", "allow-scripts");
  frame.title = "Your shared game";
  frame.allow = "fullscreen; gamepad; autoplay";
  frame.style.cssText = "display:block; width:min(100%, 720px); height:min(80vh, 500px); border:0";
  frame.srcdoc = page;
  return frame;
}

/** @param {{model: Model, el: HTMLElement}} view */
function render({ model, el }) {
  const button = document.createElement("button");
  button.className = "gravitykit-try-it";
  button.style.cssText = "font:inherit; padding:.6em 1.2em; margin:.4em 0; cursor:pointer";
  /** @type {HTMLIFrameElement | undefined} */
  let frame;
  function reset() {
    frame?.remove(); // That stops its Python, and a Chromebook has little memory to spare.
    frame = undefined;
    button.textContent = "▶ Play the page here";
  }
  button.onclick = () => frame ? reset() : model.send({ type: "page" });
  model.on("msg:custom", (_, [page]) => {
    if (!el.isConnected) return;
    reset();
    frame = el.appendChild(frameOf(new TextDecoder().decode(page)));
    button.textContent = "Close the page";
    frame.scrollIntoView({ block: "nearest" });
  });
  reset();
  el.append(button);
}

export default { render };
