"""Plays games in Chromium against real JupyterLab or the site, and prints how well they run.

    python benchmarks/browser.py                            every scene, 10 s each
    python benchmarks/browser.py scrolling --seconds 300    a line a minute: is memory flat?
    python benchmarks/browser.py scrolling --delay 100      a far server
    python benchmarks/browser.py scrolling --throttle 4     a slow laptop
    python benchmarks/browser.py --site PYODIDE             on the site, with that Pyodide folder
    python benchmarks/browser.py --on-screen                watched from outside; needs Xvfb

Lag runs from a key press to the pixel that answers it; a frame is 16.7 ms. 60 ticks a second
means that the game kept time. CPU (of one core) and MB are the kernel's; on the site it is
part of the browser, so they are not known.
"""

import argparse
import itertools
import sys
import time
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from live_meter import Meter, PageWatcher, press_keys
from live_scenes import MARKER, SCENES
from virtual_screen import ScreenWatcher, virtual_screen

from gravitykit.web.hosting import host
from gravitykit.web.python.pyodide import Pyodide
from gravitykit.web.site.build import build_site

# The tests' package is called browser too, so it must come before this file.
sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from browser.harness import Notebook, Server, open_browser  # noqa: E402
from browser.slow_link import SlowLink  # noqa: E402
from browser.visitor import Visitor  # noqa: E402


def measure(notebook, name, seconds, throttle=1, watcher=PageWatcher):
    keys = itertools.cycle(SCENES[name][1])
    notebook.run(SCENES[name][0] + MARKER, cell=0)
    notebook.click_game()
    tools = notebook.context.new_cdp_session(notebook.page)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": throttle})
    meter = Meter(notebook, watcher)
    press_keys(notebook, keys, 2)
    for done in range(0, seconds, 60):  # A line a minute, to show any drift.
        meter.start()
        press_keys(notebook, keys, min(60, seconds - done))
        figures = meter.read()
        assert not (error := notebook.ask("runner.console.error")), error
        row = *figures[:3], figures.lag * 60 / 1000, *figures[3:]
        print(f"{name:12}" + "".join(f"{figure:12.1f}" for figure in row), end="", flush=True)
        if done + 60 < seconds:
            print()
    notebook.page.keyboard.press("p")
    notebook.wait_until("runner.task.done()")
    meter.start()
    time.sleep(1)
    print(f"{meter.read().cpu:14.1f}")
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    notebook.ask("run.close()")


@contextmanager
def in_lab(browser, folder, delay=0, **screen):
    """An empty notebook in JupyterLab, behind `delay` seconds."""
    with Server(folder) as server, ExitStack() as stack:
        way = stack.enter_context(SlowLink(server.port, delay)) if delay else server
        notebook = Notebook(browser, server.url(server.write(""), way.port), **screen)
        stack.callback(notebook.close)
        yield notebook


@contextmanager
def on_site(browser, folder, **screen):
    """The first lesson of the site in `folder`, with an empty cell at its top."""
    with host(folder) as url, Visitor(browser, url, **screen) as visitor:
        notebook = visitor.open("00-start-here.ipynb")
        notebook.wait_for_kernel()
        notebook.start("")
        yield notebook


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("scenes", nargs="*", default=list(SCENES), help=", ".join(SCENES))
    parser.add_argument("--seconds", type=int, default=10)
    parser.add_argument("--delay", type=float, default=0, help="ms added to a round trip")
    parser.add_argument("--throttle", type=float, default=1, help="times slower a browser")
    parser.add_argument("--pixel-ratio", type=float, default=1)
    parser.add_argument("--site", metavar="PYODIDE", help="the folder of a Pyodide")
    parser.add_argument("--on-screen", action="store_true", help="watch a virtual screen")
    options = parser.parse_args()
    if unknown := set(options.scenes) - SCENES.keys():
        parser.error(f"no scene is called {min(unknown)}")
    titles = ["pictures/s", "ticks/s", "lag ms", "lag frames", "p95 lag ms", "CPU %", "MB"]
    print(" " * 12 + "".join(f"{title:>12}" for title in titles) + "  paused CPU %")
    screen, window, watcher = {"device_scale_factor": options.pixel_ratio}, [], PageWatcher
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, ExitStack() as stack:
        if options.on_screen:
            watcher = partial(ScreenWatcher, pixels=stack.enter_context(virtual_screen()))
            window = [
                f"--force-device-scale-factor={options.pixel_ratio}",
                "--window-size=1366,860",
            ]
            screen = {"viewport": None, "no_viewport": True}
        browser = stack.enter_context(open_browser(*window))
        if options.site:
            build_site(Path(folder), Pyodide.at(options.site))
            place = on_site(browser, Path(folder), **screen)
        else:
            place = in_lab(browser, folder, options.delay / 1000, **screen)
        with place as notebook:
            for name in options.scenes:
                measure(notebook, name, options.seconds, options.throttle, watcher)


if __name__ == "__main__":
    main()
