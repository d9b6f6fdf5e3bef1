"""Seeded hacks and submissions that reuse, rebind and mutate a few names, in nbgrader's format."""

import copy
from contextlib import suppress
from random import Random

from gravitykit.grading.handout import code_cell, give_role, role

SET_UP = "k = 2\nxs = [1, 2]\n\n\nclass Box:\n    size = 1\n\n\ndef helper(x):\n    return x + k"
GIVEN = ["k = k + 1", "xs.append(k)", "xs = xs + [7]", "xs.reverse()", "Box.size += 1"]
# Each answer: the teacher's, another that is right, a wrong one, and what a test may look at.
ANSWERS = [
    ("a = k * 3", "a = k + k + k", "a = -1", ["a", "a + k"]),
    ("a = [k, 5]", "a = [k]\na.append(5)", "a = []", ["a", "a + xs", "a.append(1) or len(a)"]),
    ("ys = xs", "ys = xs if True else None", "ys = [0]", ["ys", "ys is xs", "xs.pop() + len(ys)"]),
    ("xs.append(9)", "xs += [9]", "xs.append(8)", ["xs", "sum(xs)"]),
    (
        "def f(x):\n    return x * k",
        "f = lambda x: k * x",
        "def f(x):\n    return x * 2",
        ["f(3)", "[f(x) for x in xs]"],
    ),
    (
        "def f(x):\n    return helper(x) + len(xs)",
        "def f(x):\n    n = len(xs)\n    return n + helper(x)",
        "def f(x):\n    return 0",
        ["f(1)", "max(map(f, xs), default=0)"],
    ),
    (
        "def g():\n    global k\n    k += 1\n    return Box()",
        "def g():\n    global k\n    k = k + 1\n    return Box()",
        "def g():\n    return Box()",
        ["(g().size, k)", "(isinstance(g(), Box), k)"],
    ),
]
IN_A_TEST = ["", "", "k = 5\n", "xs.append(4)\n", "k *= 2\n"]
SCRATCH = [
    *GIVEN,
    *(source for answer in ANSWERS for source in answer[:3]),
    *["k = 0.5", "xs = 'ab'", "del k", "a = f = g = None", "xs.clear()", "len = max = 3"],
    *["old = k\nk = 9\nk = old", "1 / 0\nk = 0", "k = 0\nprint(", "assert False\nxs = []"],
    *["for k in range(3):\n    pass", "xs = list(xs)", "def helper(x):\n    return k + x"],
]


def generated_hack(seed):
    """A solved notebook whose tests expect whatever its own answers give, and those answers."""
    dice, variables, cells, answers = Random(seed), {}, [], []

    def add(source, **flags):
        cells.append(code_cell(source) | {"id": f"cell{len(cells)}"})
        if flags:
            give_role(cells[-1], f"part{len(cells)}", **flags)

    exec(SET_UP, variables)
    add(SET_UP)
    for answer in dice.choices(ANSWERS, k=dice.randint(2, 4)):
        answers.append(answer)
        exec(answer[0], variables)
        add(f"### BEGIN SOLUTION\n{answer[0]}\n### END SOLUTION", solution=True, points=None)
        for _ in range(dice.randint(1, 2)):
            if dice.random() < 0.4:
                exec(given := dice.choice(GIVEN), variables)
                add(given)
            first, seen = dice.choice(IN_A_TEST), dice.choice(answer[3])
            exec(first, variables)
            test = f"{first}assert ({seen}) == {eval(seen, variables)!r}"
            hidden = f"# A test\n### BEGIN HIDDEN TESTS\n{test}\n### END HIDDEN TESTS"
            add(dice.choice([test, hidden]), solution=False, points=1)
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {"cells": cells, "metadata": {"kernelspec": kernel}}
    return notebook | {"nbformat": 4, "nbformat_minor": 5}, answers


def generated_submission(handout, answers, seed):
    """The handout, mostly answered rightly, with scratch cells and copies anywhere."""
    dice, notebook, waiting = Random(seed), copy.deepcopy(handout), iter(answers)
    cells = notebook["cells"]
    for cell in cells:
        if role(cell).get("solution"):
            cell["source"] = dice.choices(next(waiting)[:3], [4, 4, 1])[0]
    for number in range(dice.randint(1, 3)):
        extra = dice.choice(cells) if dice.random() < 0.2 else code_cell(dice.choice(SCRATCH))
        cells.insert(dice.randint(2, len(cells)), extra | {"id": f"extra{number}", "metadata": {}})
    return notebook


def score_from_the_top(solved, submission):
    """What nbgrader does, in brief: each test is put back, and the cells run."""
    tests = {role(c)["grade_id"]: c["source"] for c in solved["cells"] if role(c).get("grade")}
    variables, score = {}, 0
    for cell in submission["cells"]:
        name = role(cell).get("grade_id")
        is_test = name in tests
        with suppress(Exception):
            exec(tests[name] if is_test else cell["source"], variables)
            score += is_test
    return score
