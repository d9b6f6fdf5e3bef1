"""Measures a game in any open notebook, for browser.py and hub.py."""

import math
import random
import statistics
import time
from typing import NamedTuple

import psutil

# Looks at a shrunken copy of the canvas each time that the browser paints.
WATCH = """(game) => {
    const small = new OffscreenCanvas(64, 36).getContext("2d", {willReadFrequently: true});
    small.imageSmoothingEnabled = false;
    const seen = (window.seen = {pictures: 0, lags: [], started: performance.now()});
    let pressed = null, last = null, wasLit = false;
    // The game stops its keys at the window, on their way in.
    window.addEventListener("keydown", (event) => {
        if (event.code === "Space") pressed ??= event.timeStamp;
    }, {capture: true});
    const look = () => {
        if (window.seen !== seen) return;  // Another meter has taken over.
        small.clearRect(0, 0, 64, 36);
        small.drawImage(game.querySelector("canvas"), 0, 0, 64, 36);
        const pixels = new Uint32Array(small.getImageData(0, 0, 64, 36).data.buffer);
        seen.pictures += last !== null && pixels.some((pixel, n) => pixel !== last[n]);
        last = pixels;
        const lit = pixels[0] === 0xffffffff;
        if (lit && !wasLit && pressed !== null) {
            seen.lags.push(performance.now() - pressed);
            pressed = null;
        }
        wasLit = lit;
        requestAnimationFrame(look);
    };
    look();
}"""


class Figures(NamedTuple):
    pictures: float  # distinct ones a second
    ticks: float  # a second; 60 means that the game kept time
    lag: float  # ms from key to pixel, median
    slow_lag: float  # ms, 95th percentile
    cpu: float  # the kernel's, in per cent of one core
    memory: float  # the kernel's resident MB


class PageWatcher:
    """Watches a game from inside its page."""

    def __init__(self, notebook):
        self.page = notebook.page
        notebook.games.evaluate(WATCH)

    def start(self):
        self.page.evaluate(
            "Object.assign(seen, {pictures: 0, lags: [], started: performance.now()})"
        )

    def read(self):
        """The pictures a second since `start`, and the lag (ms) of each jump."""
        seen = self.page.evaluate("({...seen, now: performance.now()})")
        return 1000 * seen["pictures"] / (seen["now"] - seen["started"]), seen["lags"]


class Meter:
    """Measures a notebook, on this machine, that is showing a scene followed by MARKER."""

    def __init__(self, notebook, watcher=PageWatcher):
        self.notebook, self.watcher = notebook, watcher(notebook)
        in_browser = notebook.ask("__import__('sys').platform == 'emscripten'")
        process = notebook.ask("__import__('os').getpid()")
        self.kernel = None if in_browser else psutil.Process(process)
        self.start()

    def _counts(self):
        cpu = sum(self.kernel.cpu_times()[:2]) if self.kernel else math.nan
        ticks, now = self.notebook.ask("ticks, __import__('time').perf_counter()")
        return now, cpu, ticks

    def start(self):
        self.before = self._counts()
        self.watcher.start()

    def read(self):
        """The figures since `start`."""
        pictures, lags = self.watcher.read()
        seconds, cpu, ticks = (b - a for a, b in zip(self.before, self._counts(), strict=True))
        lags = sorted(lags) or [float("nan")]
        return Figures(
            pictures=pictures,
            ticks=ticks / seconds,
            lag=statistics.median(lags),
            slow_lag=lags[int(0.95 * len(lags))],
            cpu=100 * cpu / seconds,
            memory=self.kernel.memory_info().rss / 1e6 if self.kernel else math.nan,
        )


def press_keys(notebook, keys, seconds):
    """Hold the next of `keys` (an iterator) and jump, about twice a second."""
    page, chance, end = notebook.page, random.Random(0), time.perf_counter() + seconds
    held = next(keys)
    page.keyboard.down(held)
    while time.perf_counter() < end:
        with notebook.holding("Space"):
            time.sleep(0.25)
        time.sleep(chance.uniform(0.2, 0.3))  # Out of step with the ticks, as a person is.
        if (key := next(keys)) != held:
            page.keyboard.up(held)
            page.keyboard.down(held := key)
    page.keyboard.up(held)
