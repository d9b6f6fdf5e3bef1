// All that Jupyter asks of a prebuilt extension, written out so that no bundler is needed.
{
  const plugin = import(new URL("plugin.js", document.currentScript.src));
  (window._JUPYTERLAB ??= {})["gravitykit-lessons"] = {
    init() {},
    get: () => plugin.then((module) => () => ({ __esModule: true, default: module.default })),
  };
}
