"""How much a student downloads from the site, and how long they wait for their first game.

    python benchmarks/site_start.py [--rounds 3] [--site FOLDER]

GRAVITYKIT_PYODIDE chooses the Pyodide, as for the tests. Each round is a new browser profile,
which opens lesson 0 and presses Shift + Enter at once; then opens it again. The peer is a
notebook with the one cell `1 + 1`, opened on the same site by another new profile.
Sizes are of all that the host sent, gzipped. The host is local, so times leave out the network.
"""

import argparse
import json
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import nbformat

from gravitykit.web.hosting import host
from gravitykit.web.python.pyodide import Pyodide
from gravitykit.web.site.build import build_site

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from browser.harness import open_browser  # noqa: E402
from browser.pyodide_source import pyodide_folder  # noqa: E402
from browser.visitor import Visitor, counting_host, total_size  # noqa: E402

LESSON = "00-start-here.ipynb"
EMPTY = nbformat.v4.new_notebook(
    cells=[nbformat.v4.new_code_cell("1 + 1")],
    metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
)


def visit(page, address, presses, result, sent):
    """Seconds from opening a notebook to a result, and the MB sent by then."""
    page.goto("about:blank")
    sent.clear()
    start = time.perf_counter()
    page.goto(address)
    for _ in range(presses):
        page.keyboard.press("Shift+Enter")
    # A locator would look only twice a second.
    page.wait_for_function("(result) => document.querySelector(result)", arg=result, polling=20)
    return time.perf_counter() - start, total_size(list(sent)) / 1e6


def one_round(browser, url, sent):
    with Visitor(browser, url) as visitor:
        page = visitor.front_page()
        file = {"name": "empty.ipynb", "mimeType": "", "buffer": json.dumps(EMPTY).encode()}
        page.locator("#upload").set_input_files(file)
        page.get_by_text("Restored 1 file").wait_for()
        empty = visit(page, visitor.address("empty.ipynb"), 1, ".jp-OutputArea-output", sent)
    with Visitor(browser, url) as visitor:
        sent.clear()
        page = visitor.front_page()
        page.wait_for_load_state("networkidle")
        front = total_size(sent) / 1e6
        game = page, visitor.address(LESSON), 2, ".gravitykit-painted", sent
        seconds, size = visit(*game)
        sent.clear()
        page.locator("#offline").wait_for()
        rest = total_size(sent) / 1e6
        return [*empty, seconds, size + front, rest, *visit(*game)]


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--site", type=Path, help="a site that is already built with --pyodide")
    options, sent = parser.parse_args(), []
    with TemporaryDirectory() as scratch:
        if not options.site:
            build_site(Path(scratch), Pyodide.at(pyodide_folder()))
        folder = options.site or Path(scratch)
        with host(folder, handler=counting_host(sent)) as url, open_browser() as browser:
            rounds = [one_round(browser, url, sent) for _ in range(options.rounds)]
    empty, _, first, size, rest, second, again = map(median, zip(*rounds, strict=True))
    print(f"Empty notebook, first result  {empty:5.1f} s")
    print(f"Lesson 0, first game          {first:5.1f} s  {first / empty:.2f} x  {size:5.2f} MB")
    print(f"The same, on a second visit   {second:5.1f} s  {second / empty:.2f} x  {again:5.2f} MB")
    print("Each round's first game:", *(f"{each[2] / each[0]:.2f} x" for each in rounds), sep="  ")
    print(f"Fetched between, for offline  {rest:22.2f} MB")


if __name__ == "__main__":
    main()
