"""What rewind, the table and recording for Replay cost a `loop`. The aim is under a tenth.

python benchmarks/instruments.py             the lessons' own loops, and big states
python benchmarks/instruments.py --profile   and where the processor's time goes

Each game runs without them (as in a shared page), with them, and with the table open. They take
turns, a second at a time. A frame is the kernel's work: a tick, a picture and its message, and the
panels four times a second. The browser's work is not in it.

"Of a frame" is the added time as a share of 1/60 s. A game with time to spare loses no frames, and
one that only just kept up loses that share, which is the most that any game can lose.
"""

import cProfile
import json
import pstats
import sys
import time
from pathlib import Path

from gravitykit import loop
from gravitykit.view.live.hosts import without_widgets

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from notebooks import code_for, engine_before, lesson_path, run_in_scratch

SECONDS = 20
LESSONS = {  # each has its lesson, the names that it needs, and the arguments of its `loop`
    "2, crates": ("02", "step draw", "(0, 7.5, [(9, 5.8, -3.2)], 0), step, draw"),
    "6, the hold": ("06", "step draw Vec", "(Vec(3, 1.4), Vec(0, 0), 0, 0), step, draw"),
    "7, platformer": ("07", "new_game step draw", "new_game(), step, draw"),
    "8, 2,000 drops": (
        "08",
        "new_fountain step_fountain draw_fountain",
        "new_fountain(2000), step_fountain, draw_fountain",
    ),
}
BIG = """
class Crate:
    def __init__(self, x):
        self.x, self.y = x, 0.0
def step(state, controls, dt):
    for crate in state["crates"][:100]:
        crate.y += dt
    state["ticks"] += 1
def draw(canvas, state):
    for crate in state["crates"][:100]:
        canvas.fill_rect(crate.x, crate.y, 4)
crates = [Crate(n) for n in range({crates})]
tiles = {{(n % 500, n // 500): "#" for n in range({tiles})}}
arguments = {{"crates": crates, "tiles": tiles, "ticks": 0}}, step, draw
"""


def games():
    for name, (lesson, needs, arguments) in LESSONS.items():
        code = f"{code_for(lesson, needs.split())}\narguments = {arguments}"
        yield name, run_in_scratch(code, engine_before(lesson_path(lesson)))[0]["arguments"]
    for crates, tiles in ((1000, 0), (10_000, 50_000)):
        names = run_in_scratch(BIG.format(crates=crates, tiles=tiles))[0]
        yield f"{crates:,} objects, {tiles:,} tiles", names["arguments"]


def runners_of(arguments):
    with without_widgets() as runners:
        loop(*arguments)
    runners += [loop(*arguments)._runner for _ in range(2)]
    for runner in runners:
        runner.send = lambda message, buffers: json.dumps(message)
        runner.receive({"type": "hello", "ratio": 1, "reducedMotion": False})
    runners[-1].receive({"type": "switch", "name": "state", "on": True})
    for runner in runners:
        runner.focused = True  # The clock is ours.
    return runners


def one_second(runner, second):
    """The processor's seconds for each of 60 frames."""
    runner.held.report(["right" if second % 2 else "left", *["jump"] * (second % 3 == 0)])
    times = []
    for frame in range(60):
        began = time.process_time()
        runner.advance(1)
        runner._post({}) if frame % 15 else runner.refresh()
        times.append(time.process_time() - began)
    assert not runner.console.error, runner.console.error
    return times


def main():
    print(f"{'':30}{'ms a frame':^24}{'of a frame':^16}{'worst ms':^24}  ticks between")
    print(f"{'':30}{'without':>8}{'with':>8}{'table':>8}{'with':>8}{'table':>8}", end="")
    print(f"{'without':>8}{'with':>8}{'table':>8}  copies")
    for name, arguments in games():
        runners, times = runners_of(arguments), ([], [], [])
        for second in range(SECONDS):
            for runner, taken in zip(runners, times, strict=True):
                taken += one_second(runner, second)
        means = [sum(taken) / len(taken) for taken in times]
        history = runners[1].run.history
        assert not history.trouble, history.trouble
        print(
            f"{name:30}{''.join(f'{1e3 * mean:8.2f}' for mean in means)}"
            f"{''.join(f'{60 * (mean - means[0]):8.1%}' for mean in means[1:])}"
            f"{''.join(f'{1e3 * max(taken):8.1f}' for taken in times)}"
            f"{60 * SECONDS / len(history.album.ticks):8.1f}"
        )
        if "--profile" in sys.argv:
            with cProfile.Profile(time.process_time) as profile:
                one_second(runners[2], 0)
            pstats.Stats(profile).sort_stats("cumulative").print_stats("view/live", 12)


if __name__ == "__main__":
    main()
