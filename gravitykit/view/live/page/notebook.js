// The notebook's host for a game: see widget.py.

const NARROW = 1000; // pixels across the window
const SETTLED = 300; // ms after a first picture, by when its sprites have been drawn

// Only a browser can paint a loop, so the saved notebook's still picture comes from here.
async function sendStill(painter, model) {
  await painter.painted;
  await new Promise((resolve) => setTimeout(resolve, SETTLED));
  const png = await painter.canvas.convertToBlob();
  model.send({ type: "still" }, undefined, [await png.arrayBuffer()]);
}

// On the site, a message is offered as an event before it goes to Jupyter: see the site's kernel.js.
function takeShortcut(commId, receive, signal) {
  addEventListener(`gravitykit-${commId}`, (event) => {
    event.preventDefault();
    receive(...event.detail);
  }, { signal });
}

// On a tablet, JupyterLab's side bar leaves a game too small to read. The first game closes it,
// as a tap on its tab would; another tap brings it back.
function makeRoom() {
  const tab = document.querySelector(".jp-SideBar.jp-mod-left .lm-TabBar-tab.lm-mod-current");
  if (!tab || innerWidth > NARROW || window.gravitykitMadeRoom) return;
  window.gravitykitMadeRoom = true;
  const { x, y, width, height } = tab.getBoundingClientRect();
  const tap = { bubbles: true, cancelable: true, clientX: x + width / 2, clientY: y + height / 2 };
  for (const type of ["pointerdown", "pointerup"]) tab.dispatchEvent(new PointerEvent(type, tap));
}

async function render({ model, el, signal }) {
  makeRoom();
  const findWidget = async (id, changed) => {
    const sprite = await model.widget_manager.get_model(id);
    sprite.on("new-frame", changed);
    signal.addEventListener("abort", () => sprite.off("new-frame", changed));
    return sprite.canvas;
  };
  const send = (message) => model.send(message);
  const receive = mountGame(el, { send, signal, findWidget, morePanels: [replayPanel, statePanel] });
  // It has a size once it is in its cell.
  const arrival = new ResizeObserver(() => {
    const name = placeOf(el);
    if (!name) return;
    arrival.disconnect();
    send({ type: "place", name });
  });
  arrival.observe(el.firstElementChild);
  signal.addEventListener("abort", () => arrival.disconnect());
  model.on("msg:custom", receive);
  takeShortcut(model.get("_comm_id"), receive, signal);
  if (model.get("_needs_still")) sendStill(receive.painter, model).catch(() => {}); // The words will do.
}

export default { render };
