// The frame that sandboxed workers are started from. They inherit its ban on the network, and have
// no origin, so no storage. No student's code runs here, and it listens to none.

onmessage = ({ source, data: { runtime, workerSource }, ports: [page] }) => {
  if (source !== parent) return;
  onmessage = null;
  const compiling = new Response(runtime.files["pyodide.asm.wasm"]).arrayBuffer().then(WebAssembly.compile);
  const url = `data:text/javascript,${encodeURIComponent(workerSource)}`;
  let worker;
  page.onmessage = async ({ data: order, ports }) => {
    worker?.terminate();
    if (!ports.length) return;
    const wasm = await compiling;
    worker = new Worker(url, { type: "module" });
    worker.postMessage({ runtime: { ...runtime, wasm }, order }, ports);
  };
};
