import assert from "node:assert/strict";
import { hearKernel } from "../../gravitykit/view/live/page/element.js";

class Ordinary {
  heard = [];
  sent = [];
  comm = { on_msg: (listener) => (this.listener = listener), send: (data) => this.sent.push(data) };
  _handle_comm_msg({ content }) {
    if (content.data.method) this.heard.push(content.data.method);
  }
}

class AnyWidget extends Ordinary {
  constructor(ready) {
    super();
    this.ready = ready;
    this.comm.on_msg(this._handle_comm_msg.bind(this));
  }
  async _handle_comm_msg(message) {
    await this.ready();
    super._handle_comm_msg(message);
  }
}

async function afterTwoViews(ready) {
  const widget = new AnyWidget(ready);
  const model = { get: () => "id", widget_manager: { get_model: () => widget } };
  await Promise.all([hearKernel(model), hearKernel(model)]);
  await widget.listener({ content: { data: { method: "custom" } } });
  return [widget.heard, widget.sent];
}

Deno.test("a widget that was given up on hears the kernel, and asks once for what it missed", async () => {
  assert.deepEqual(await afterTwoViews(() => Promise.reject()), [["custom"], [{ method: "request_state" }]]);
});

Deno.test("a widget that loaded in time is left alone", async () => {
  assert.deepEqual(await afterTwoViews(() => Promise.resolve()), [["custom"], []]);
});
