"""Notebooks full of side effects, and what their games are when plain Python runs all of them.

This needs no pytest, so the site's Python can run it too.
"""

import json
import random
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import gravitykit
from gravitykit.web.python.pyodide import Pyodide
from gravitykit.web.sharing.packing import pack

START = """
import bisect, random
from dataclasses import dataclass, field
from random import choice
import numpy as np
from gravitykit import loop
random.seed(3)
np.random.seed(4)
a, b, c, n = [1], [2, 3], {"k": [4]}, 5
dice, counter, array = random.Random(6), (k for k in range(999)), np.zeros(2)
@dataclass
class Bag:
    things: list = field(default_factory=list)
    size = 1
    def add(self, thing):
        self.things.append(thing)
        return self
bag = Bag()
def add_roof(rows=a):
    rows.append(len(rows))
    return len(rows)
def bump():
    global n
    n += 1
"""
STATEMENTS = [
    *("print(add_roof())", "m = add_roof({x})", "assert add_roof({x})", "{x}.append(n)"),
    *("spare = random.choice([1, 2, 3])", "print(choice(range(9)))", "random.shuffle({x})"),
    *("n = random.randint(1, 99)", "n += dice.randint(1, 9)", "dice.random()", "random.seed(n)"),
    *("{x} = {y}", "{x} = list({y})", "c['k'] = {x}", "other = c['k']\nother += [n]"),
    *(
        "print(bump())",
        "[bump() for k in {x}[:3]]",
        "{x} = [k + n for k in {y}]",
        "n = next(counter)",
    ),
    *("print(next(counter))", "bisect.insort({x}, n)", "same = bag.add(n)", "Bag.size = n"),
    *("bag.things = {x}", "np.add(array, 1, out=array)", "print(np.random.rand())"),
    *(
        "n = int(np.random.randint(99))",
        "if n % 2:\n    {x} = [7]",
        "print(m := {x}.pop(), {x}.append(0))",
    ),
    *("for row in [{x}, {y}]:\n    row.append(8)", "def bump():\n    {x}.append(9)"),
    *("globals()['n'] = 11", "loop(0, lambda *given: 0, lambda *given: 0)", "unused = len({x})"),
]
USED = ["a", "b", "c", "n", "bag.things", "Bag.size", "array.tolist()", "random.random()"]
USED += ["dice.random()", "next(counter)", "np.random.rand()"]


def seeded_cells(seed):
    dice = random.Random(seed)
    middle = [dice.choice(STATEMENTS) for _ in range(12)]
    middle = [each.format(x=dice.choice("ab"), y=dice.choice("ab")) for each in middle]
    step = f"def step(state, controls, dt):\n    return [state, {dice.choice(USED)}]"
    game = f"loop([{dice.choice(USED)}], step, lambda canvas, state: None)"
    return [START, *middle[:5], "private = 'SECRET'", step, *middle[5:], game]


def played(code):
    """The state after two steps of the last game."""
    games = []
    noting = mock.patch.object(gravitykit, "loop", lambda *given: games.append(given))
    with noting, redirect_stdout(StringIO()):
        exec(code, {"__name__": "__main__"})
    state, step, _ = games[-1]
    keys = SimpleNamespace()
    return step(step(state, keys, 0), keys, 0)


def packed(cells, folder):
    path = Path(folder, "game.ipynb")
    path.write_text(json.dumps({"cells": [{"cell_type": "code", "source": it} for it in cells]}))
    return pack(path, Pyodide(Path(folder).as_uri() + "/"))


def check_seeded_programs(seeds, folder):
    for seed in seeds:
        cells = seeded_cells(seed)
        parcel = packed(cells, folder)
        assert played(parcel.code) == played("\n".join(cells)), seed
        assert not parcel.notes, (seed, parcel.notes)
        assert "SECRET" not in parcel.code or "globals()" in parcel.code, seed
