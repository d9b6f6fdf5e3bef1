"""How big a shared page is, and how long a friend waits for its game.

    python benchmarks/shared_page.py [--rounds 5]

GRAVITYKIT_PYODIDE chooses the Pyodide, as for the tests. The game is examples/moon_cat.py, opened
from a file in a new browser profile, and timed to its first picture. The peer is a page that only
starts the same Pyodide and imports numpy and Pillow. Its host is local, so times leave out the
network.
"""

import argparse
import sys
import time
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from gravitykit import share
from gravitykit.web.hosting import host

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))
from browser.harness import open_browser  # noqa: E402
from browser.pyodide_source import PublicHost, pyodide_folder  # noqa: E402

BARE = """<!doctype html><body><script type="module">
const { loadPyodide } = await import("URLpyodide.mjs");
const pyodide = await loadPyodide({ packages: ["numpy", "pillow"] });
pyodide.runPython("import numpy, PIL.Image");
document.body.className = "gravitykit-painted";
</script>"""


def seconds_to_start(browser, file):
    with browser.new_context() as context:
        page = context.new_page()
        start = time.perf_counter()
        page.goto(file.as_uri(), wait_until="commit")
        is_painted = "document.querySelector('.gravitykit-painted')"
        page.wait_for_function(is_painted, polling=20, timeout=30_000)
        return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--rounds", type=int, default=5)
    rounds, folder, game = (
        parser.parse_args().rounds,
        pyodide_folder(),
        ROOT / "examples/moon_cat.py",
    )
    with TemporaryDirectory() as scratch, host(folder, handler=PublicHost) as url:
        bare = Path(scratch, "bare.html")
        bare.write_text(BARE.replace("URL", url))
        with redirect_stdout(StringIO()):
            pages = {
                "A bare Pyodide, with numpy and Pillow": bare,
                "A shared page that fetches Python": share(game, out=f"{scratch}/a", pyodide=url),
                "A shared page that holds Python": share(game, out=f"{scratch}/b", pyodide=folder),
            }
        with open_browser() as browser:
            runs = [[seconds_to_start(browser, f) for f in pages.values()] for _ in range(rounds)]
        times = list(map(median, zip(*runs, strict=True)))
        for (name, file), seconds in zip(pages.items(), times, strict=True):
            size = file.stat().st_size / 1e6
            print(f"{name:38} {seconds:5.2f} s  {seconds / times[0]:.2f} x  {size:5.2f} MB")


if __name__ == "__main__":
    main()
