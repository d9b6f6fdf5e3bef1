// @ts-check
// What every widget of ours does round its own `render`. element.py joins this on to its script.

/** @typedef {{model: any, el: HTMLElement, signal: AbortSignal}} View */

/** @param {{render: (view: View) => unknown}} widget */
export function asElement({ render }) {
  return {
    /** @param {View} view */
    async render(view) {
      await hearKernel(view.model).catch(() => {}); // Some notebooks keep the widget itself from us.
      comeIntoView(view);
      return render(view);
    },
  };
}

const rescued = new WeakSet();

/**
 * If a widget's script takes over two seconds to load, as on a busy computer, anywidget refuses all
 * that the kernel ever sends it. Then its messages are taken as an ordinary widget's are.
 * @param {any} model
 */
export async function hearKernel(model) {
  const widget = await model.widget_manager.get_model(model.get("_comm_id"));
  const isDeaf = await widget._handle_comm_msg({ content: { data: {} } }).then(() => false, () => true);
  if (!isDeaf || rescued.has(widget)) return;
  rescued.add(widget);
  const ordinary = Object.getPrototypeOf(widget.constructor).prototype;
  widget.comm.on_msg(ordinary._handle_comm_msg.bind(widget));
  widget.comm.send({ method: "request_state" }); // for what was missed
}

/**
 * Scroll to what a cell has just made, as it grows, until the student does anything.
 * Someone who ran every cell at once, or has read on meanwhile, is left where they are.
 * @param {View} view
 */
function comeIntoView({ el, signal }) {
  const watcher = new ResizeObserver(() => {
    // Shift + Enter has moved on to the next cell.
    const cell = el.closest(".jp-Cell:is(.jp-mod-active, :has(+ .jp-mod-active))");
    const { top = Infinity, bottom = 0 } = cell?.getBoundingClientRect() ?? {};
    if (top < innerHeight && bottom > 0) el.scrollIntoView({ block: "nearest" });
  });
  el.style.scrollMargin = "8px";
  watcher.observe(el);
  const stop = () => watcher.disconnect();
  signal.addEventListener("abort", stop);
  for (const type of ["keydown", "pointerdown", "wheel"]) {
    addEventListener(type, stop, { capture: true, once: true, passive: true, signal });
  }
}
