"""Is a step with no actors slower than it was? Times today's engine and an earlier one in turns.

    python benchmarks/earlier_step.py COMMIT

Both run runner.py's two courses, and seeded keys on each level that the earlier one shipped.
"""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import runner

from gravitykit import Controls, Game, Level

ROOT = Path(__file__).parents[1]
TURNS = 5


def wandering(files):
    """Five seconds on each level, mostly to the right, starting again if it ends."""
    games, dice, keys = [Game(Level.load(file)) for file in files], Random(1), []
    for _ in range(15):
        right = dice.random() < 0.7
        keys += [Controls(left=not right, right=right, jump=dice.random() < 0.4)] * 20

    def run():
        for game in games:
            state = game.start()
            for controls in keys:
                state = game.step(state if state.status == "playing" else game.start(), controls)

    return run


def measure(levels):
    """The seconds for each course, on whichever engine this process has imported."""
    runs = {
        "In the open": runner.ours(runner.open_course(200)),
        "Beneath ledges": runner.ours(runner.low_course()),
        "Its shipped levels": wandering(sorted(Path(levels).glob("*.toml"))),
    }
    return runner.timed(runs, rounds=5)[0]


def on_engine(folder, levels):
    program = "import earlier_step, json, sys; print(json.dumps(earlier_step.measure(sys.argv[1])))"
    settings = os.environ | {"PYTHONPATH": f"{folder}{os.pathsep}{ROOT / 'benchmarks'}"}
    command = [sys.executable, "-c", program, levels]
    return json.loads(subprocess.check_output(command, env=settings, cwd=folder))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    archive = subprocess.check_output(["git", "archive", parser.parse_args().commit], cwd=ROOT)
    with TemporaryDirectory() as earlier:
        subprocess.run(["tar", "-x"], input=archive, cwd=earlier, check=True)
        levels = Path(earlier, "gravitykit/levels")
        turns = [(on_engine(ROOT, levels), on_engine(earlier, levels)) for _ in range(TURNS)]
    for name in turns[0][0]:
        ratio = median(now[name] / then[name] for now, then in turns)
        print(f"{name:20} {ratio:.2f} times as long as then")


if __name__ == "__main__":
    main()
