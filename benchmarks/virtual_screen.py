"""Watches a game from outside the browser, on a virtual screen. Linux only: it needs Xvfb.

The meter in the page has to read the canvas back at each refresh, which on a dense screen costs
the page about as much as the game does. This one costs the page nothing, and its lag includes
the browser's compositor.
"""

import os
import subprocess
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

WIDTH, HEIGHT = 2800, 1800  # room for a Chromebook's window at pixel ratio 2
ONE_PICTURE = 0.005  # s: a picture takes a moment to copy, so closer changes are the same one
# The canvas's left, top, right and bottom on the screen, and from now on the time of each jump.
PREPARE = """(game) => {
    window.jumps = [];
    window.addEventListener("keydown", (event) => {
        if (event.code === "Space") jumps.push(Date.now() - performance.now() + event.timeStamp);
    }, {capture: true});
    const {left, top, right, bottom} = game.querySelector("canvas").getBoundingClientRect();
    const [x, y] = [screenX + (outerWidth - innerWidth) / 2, screenY + outerHeight - innerHeight];
    return [x + left, y + top, x + right, y + bottom].map((n) => Math.round(n * devicePixelRatio));
}"""


@contextmanager
def virtual_screen():
    """Start a screen that new windows open on, and give its pixels, which change with it."""
    with TemporaryDirectory() as folder:
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-fbdir", folder]
        command += ["-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
            try:
                os.environ["DISPLAY"] = f":{int(server.stdout.readline())}"
                file = np.asarray(np.memmap(Path(folder, "Xvfb_screen0"), np.uint8, "r"))
                yield file[-WIDTH * HEIGHT * 4 :].view(np.uint32).reshape(HEIGHT, WIDTH)
            finally:
                server.terminate()


class ScreenWatcher:
    """Like live_meter's PageWatcher, but it looks at the screen's `pixels` every millisecond."""

    def __init__(self, notebook, pixels):
        self.page, self.watching = notebook.page, False
        left, top, right, bottom = notebook.games.evaluate(PREPARE)
        gap = (right - left) // 64
        self.grid = pixels[top + gap : bottom - gap : gap, left + gap : right - gap : gap]

    def _watch(self):
        last = self.grid.tobytes()
        while self.watching:
            picture, now = self.grid.tobytes(), time.time()
            if picture != last and now - self.changes[-1] > ONE_PICTURE:
                self.changes.append(now)
            if picture[:3] == b"\xff\xff\xff" != last[:3]:
                self.lit.append(now)
            last = picture
            time.sleep(0.001)

    def start(self):
        self.page.evaluate("jumps.length = 0")
        self.changes, self.lit = [time.time()], []
        if not self.watching:
            self.watching = True
            threading.Thread(target=self._watch, daemon=True).start()

    def read(self):
        self.watching = False
        rate = (len(self.changes) - 1) / (time.time() - self.changes[0])
        jumps, lags = self.page.evaluate("jumps"), []
        for lit in (1000 * moment for moment in self.lit):
            if jumps and jumps[0] < lit:  # If a jump was never shown, its wait goes on.
                lags.append(lit - jumps[0])
                jumps = [jump for jump in jumps if jump > lit]
        return rate, lags
