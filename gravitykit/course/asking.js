// A question's form. The kernel writes the HTML, and hears which choice was locked in.

const PATIENCE = 5000; // ms, before we say that the kernel has not answered

// The reply replaces the form, so move the focus there: a screen reader then reads it out.
function focusTheReply(outputs) {
  const watcher = new MutationObserver(() => {
    const reply = outputs.querySelector(".gravitykit-question:not(:has(form))");
    if (!reply) return;
    watcher.disconnect();
    // Someone who has moved on to another cell is left there.
    if (document.activeElement !== document.body && !outputs.contains(document.activeElement)) return;
    reply.tabIndex = -1;
    reply.focus({ preventScroll: true });
  });
  watcher.observe(outputs, { childList: true, subtree: true });
}

function render({ model, el }) {
  const show = () => { el.innerHTML = model.get("page"); };
  show();
  model.on("change:page", show);

  el.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = event.target;
    focusTheReply(el.closest(".jp-OutputArea") ?? el);
    model.send({ choice: Number(form.elements.choice.value) });
    setTimeout(() => {
      form.querySelector("[role=status]").textContent =
        "No reply yet. If no cell is running, run this one again.";
    }, PATIENCE);
  });

  // The notebook would take the arrows and Enter for itself, and "d d" would delete the cell.
  const keepKeys = (event) => {
    const command = event.ctrlKey || event.metaKey || (event.shiftKey && event.key === "Enter");
    if (el.contains(event.target) && !command && event.key !== "Escape") event.stopPropagation();
  };
  window.addEventListener("keydown", keepKeys, { capture: true });
  return () => window.removeEventListener("keydown", keepKeys, { capture: true });
}

export default { render };
