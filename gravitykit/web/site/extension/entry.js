// All that Jupyter asks of a prebuilt extension, written out so that no bundler is needed:
// `init` receives the packages that it shares, and `get` gives it plugins.
{
  const source = new URL("../../../assets/plugins.js", document.currentScript.src);
  let shared;
  const load = async (name) => (await Object.values(shared[name])[0].get())();
  (window._JUPYTERLAB ??= {}).gravitykit = {
    init(packages) {
      shared = packages;
    },
    async get() {
      const plugins = await (await import(source)).makePlugins(load);
      return () => ({ __esModule: true, default: plugins });
    },
  };
}
