"""The site's own Python, which is newer than ours. Deno runs it, with no browser."""

import json
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from browser.pyodide_source import pyodide_folder

ROOT = Path(__file__).parents[1]
SCRIPT = """
const { pyodide: folder, packages, mounts, code } = JSON.parse(Deno.readTextFileSync(Deno.args[0]));
const { loadPyodide } = await import(Deno.args[1]);
const pyodide = await loadPyodide({ indexURL: folder });
await pyodide.loadPackage(packages, { messageCallback() {} });
for (const [place, root] of Object.entries(mounts)) {
  pyodide.FS.mkdirTree(place);
  pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root }, place);
}
await pyodide.runPythonAsync(code).catch((error) => (console.error(error.message), Deno.exit(1)));
Deno.exit(0);
"""
PROJECT = """
import sys
sys.dont_write_bytecode = True
sys.path += ["/project", "/project/tests", "/our/site-packages"]
"""


def run_on_site(code, folder, packages=(), *, with_project=True):
    """What some code prints. It sees `folder` as /folder, and may import this checkout."""
    try:
        pyodide = pyodide_folder()
    except OSError as error:
        is_needed = os.environ.get("CI", "").lower() == "true"
        (pytest.fail if is_needed else pytest.skip)(f"No Pyodide: set GRAVITYKIT_PYODIDE. {error}")
    mounts = {"/folder": str(folder)}
    if with_project:
        mounts |= {"/project": str(ROOT), "/our/site-packages": sysconfig.get_path("purelib")}
    job = {
        "pyodide": f"{pyodide}/",
        "packages": list(packages),
        "mounts": mounts,
        "code": PROJECT * with_project + code,
    }
    (folder / "job.json").write_text(json.dumps(job))
    (folder / "job.mjs").write_text(SCRIPT)
    command = [sys.executable, "-m", "deno", "run", "--allow-all", "--no-config", "job.mjs"]
    command += ["job.json", (pyodide / "pyodide.mjs").as_uri()]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
