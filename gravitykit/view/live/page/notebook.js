// The notebook's host for a game: see widget.py.

const NARROW = 1000; // pixels across the window

// A loop's pictures are drawn by ipycanvas, on a canvas that is not on the page. Each is copied
// when it is finished, and waits its turn like any other picture.
function followCanvas(canvas, { painter, input }, model, signal) {
  const manager = canvas.get("_canvas_manager");
  let first = true, putOff = false;
  const copy = () => {
    if (first) {
      first = false;
      // Only a browser can paint a loop, so the saved notebook's still picture comes from here.
      canvas.canvas.toBlob(async (png) => model.send({ type: "still" }, undefined, [await png.arrayBuffer()]));
    }
    if (putOff) return;
    if (painter.pacer.free || !painter.pacer.missed) return painter.addImage(canvas.canvas);
    // A browser that misses refreshes takes only the newest picture, and never works out the rest.
    putOff = true;
    const take = () => {
      putOff = false;
      painter.addImage(canvas.canvas);
    };
    requestAnimationFrame(() => setTimeout(() => (manager.currentProcessing = manager.currentProcessing.then(take))));
  };
  // ipycanvas draws through one chain of promises. Left broken by a bad call, such as a circle
  // with a negative radius, it would never draw on any canvas again.
  const mend = () => {
    const tell = (error) => manager.trigger("gravitykit:error", error, manager.currentCanvas);
    manager.currentProcessing = manager.currentProcessing.catch(tell);
  };
  const complain = (error, where) => (input.focused || where === canvas) && painter.complain(error);
  const listeners = [[canvas, "new-frame", copy], [manager, "msg:custom", mend], [manager, "gravitykit:error", complain]];
  mend();
  for (const [source, name, listener] of listeners) {
    source.on(name, listener);
    signal.addEventListener("abort", () => source.off(name, listener));
  }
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
  const findModel = (id) => model.widget_manager.get_model(id.replace("IPY_MODEL_", ""));
  const canvas = model.get("_canvas") && (await findModel(model.get("_canvas")));
  const findWidget = async (id) => (await findModel(id)).canvas;
  const receive = mountGame(el, { send: (message) => model.send(message), signal, findWidget });
  model.on("msg:custom", receive);
  // A loop's pings must wait in Jupyter's queue with its pictures. Other games can skip it.
  if (canvas) followCanvas(canvas, receive, model, signal);
  else takeShortcut(model.get("_comm_id"), receive, signal);
}

export default { render };
