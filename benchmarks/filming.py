"""How long the tracker takes on the site, and how near its marks are. It needs ffmpeg.

    python benchmarks/filming.py [--rounds 3] [--site FOLDER]
    python benchmarks/filming.py --accuracy 4

The first times from a click on the ball until g is on the screen, for 100 frames of 1080p.
The peer is a <video> element in the same page, which only seeks to each of those frames.
The second follows throws through rooms that are drawn at random, with no site.
"""

import argparse
import math
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np

from gravitykit.cli import main as gravitykit
from gravitykit.view.film.plane import motion_of, plane_of
from gravitykit.web.hosting import host

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from browser.harness import open_browser  # noqa: E402
from browser.pyodide_source import pyodide_folder  # noqa: E402
from browser.tracking import Tracking  # noqa: E402
from browser.visitor import Visitor  # noqa: E402
from films import H264, G, Shot, follower_in  # noqa: E402

SHOT = Shot(times=[n / 120 for n in range(100)], size=(1920, 1080), shutter=1 / 250, clutter=30)
# The wall is pale grey, so the white ball's shaded side matches it.
COLOURS = {
    "orange": (235, 95, 25),
    "lime": (200, 220, 60),
    "red": (200, 35, 45),
    "white": (240,) * 3,
}
SEEK = """async (times) => {
    const video = document.createElement("video");
    video.src = URL.createObjectURL([...gravitykitFilms.values()][0]);
    await new Promise((resolve) => (video.onloadeddata = resolve));
    const start = performance.now();
    for (const time of times) {
        video.currentTime = time + 0.001;
        await new Promise((resolve) => (video.onseeked = resolve));
    }
    return (performance.now() - start) / 1000;
}"""


def speed(browser, folder, site, rounds):
    film = SHOT.save(folder / "throw.mp4", *H264, "-g", "30")  # A phone has a key frame that often.
    if not site:
        site = folder / "site"
        gravitykit(["site", str(site), "--pyodide", str(pyodide_folder())])
    with host(site) as url, Visitor(browser, url, saves_data=True) as visitor:
        notebook = visitor.open("00-start-here.ipynb")
        notebook.wait_for_kernel()
        notebook.start("from gravitykit import track\ntracker = track()\ntracker")
        page, tracking, ours, peers = notebook.page, Tracking(notebook.page, SHOT.size), [], []
        tracking.choose(film)
        for _ in range(rounds):
            tracking.mark_length(SHOT.stick, "1")
            start = time.perf_counter()
            tracking.click(SHOT.truth(0))
            page.wait_for_function("document.querySelector('.result').textContent", polling=20)
            ours.append(time.perf_counter() - start)
            print(notebook.ask("repr(tracker)"), tracking.part(".result").inner_text())
            peers.append(page.evaluate(SEEK, SHOT.times))
            tracking.press("Start again")
    ratio = median(ours) / median(peers)
    print(
        f"Following: {median(ours):.1f} s. Seeking alone: {median(peers):.1f} s. Ratio: {ratio:.2f}"
    )


def accuracy(follow, folder, count, colour, random):
    misses, errors = [], []
    for _ in range(count):
        shot = Shot(
            times=[n / 30 + random.uniform(0, 0.01) * bool(n) for n in range(25)],
            size=(1280, 720),
            colour=COLOURS[colour],
            shutter=1 / random.uniform(40, 200),
            noise=random.uniform(2, 10),
            clutter=int(random.integers(0, 60)),
            roll=random.uniform(-10, 10),
        )
        film = shot.save(folder / "film.mp4")
        marks, doubt = follow(film, shot.truth(0), ends=shot.stick, length=1)
        misses += [math.dist((it.x, it.y), shot.truth(it.frame)) for it in marks.ball]
        if not doubt:
            errors.append(abs(motion_of(marks, plane_of(marks)).fit().gravity / G - 1))
    print(
        f"{colour}: followed {len(errors)} of {count} to the end, with g within "
        f"{max(errors, default=math.nan):.2%}. {len(misses)} marks: "
        f"median {median(misses):.2f} px, worst {max(misses):.2f} px, "
        f"{np.mean(np.less(misses, 1)):.0%} within 1 px."
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--site", type=Path, help="one that is already built")
    parser.add_argument("--accuracy", type=int, metavar="FILMS", help="for each colour of ball")
    options = parser.parse_args()
    with TemporaryDirectory() as folder, open_browser() as browser:
        if options.accuracy:
            random = np.random.default_rng(1)
            with follower_in(browser) as follow:
                for colour in COLOURS:
                    accuracy(follow, Path(folder), options.accuracy, colour, random)
        else:
            speed(browser, Path(folder), options.site, options.rounds)


if __name__ == "__main__":
    main()
