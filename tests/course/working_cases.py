"""What recording must do on any Python. test_working.py runs these here and on the site's."""

import itertools
import linecache
import textwrap

from gravitykit import Exercise, check
from gravitykit.course.checking import checker

CELLS = itertools.count()
DOUBLE = Exercise("f", lambda x: 2 * x, [3, 5, -4])


def cell(source, names=None):
    """Run some code as a notebook does, and return its names."""
    source, names = textwrap.dedent(source).lstrip("\n"), {} if names is None else names
    file = f"<working {next(CELLS)}>"
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    exec(compile(source, file, "exec"), names)
    return names


def sums(verdict, form="short"):
    return [each for row in verdict.working[form] for each in row["sums"]]


def each_term_is_shown_with_its_value():
    move = cell("""
        def move(position, velocity, acceleration, dt):
            gain = acceleration * dt
            return position + velocity*dt + 0.5*acceleration*dt*2, velocity + gain
    """)["move"]
    verdict = check(move)
    assert sums(verdict) == [
        "gain = -10 * 0.5 = -5",
        "20 + (-4) * 0.5 + 0.5 * (-10) * 0.5 * 2 = 20 + (-2) + (-5) = 13",
        "-4 + (-5) = -9",
    ], verdict
    assert verdict.mistake == "* for a power" and "`dt*2` were `dt**2`" in str(verdict)


def nothing_of_theirs_runs_more_often_than_in_a_check_that_records_nothing():
    source = """
        log = []
        class Spy:
            def __bool__(self): log.append("bool"); return False
            def __repr__(self): log.append("repr"); return "Spy"
            def __eq__(self, other): log.append("eq"); return False
            def __getattr__(self, name): log.append(name); return 1
        def noisy(x):
            log.append(x)
            return x
        def f(x):
            spy = Spy()
            both = [spy, {1: spy}]
            if spy and noisy(1) or not both:
                return noisy(2)
            return noisy(x) * 3 * spy.size + sum(noisy(n) for n in (0, 0) if not spy)
    """
    recorded, plain = cell(source), cell(source)
    own = recorded["f"].__code__
    assert check(recorded["f"], DOUBLE).working["short"]
    assert not check(plain["f"], DOUBLE, cases=DOUBLE.cases).working
    assert recorded["log"] == plain["log"], (recorded["log"], plain["log"])
    assert recorded["f"].__code__ is own


def a_list_is_shown_as_it_was_then():
    f = cell("""
        def f(x):
            items = []
            items.append(x)
            items.append(1)
            return sum(items)
    """)["f"]
    assert sums(check(f, DOUBLE)) == ["items = [3]", "items = [3, 1]", "sum([3, 1]) = 4"]


def an_error_in_a_helper_is_followed_into_it():
    names = cell("def share(a, b):\n    return a / (b - 3)")
    verdict = check(cell("def f(x):\n    return share(12, x) + 1", names)["f"], DOUBLE)
    assert sums(verdict)[-3:] == ["a = 12, b = 3", "12 / (3 - 3) = 12 / 0", "it stopped here"]
    assert "In share, line 2:" in str(verdict) and verdict.mistake == "ZeroDivisionError"


def an_error_that_is_caught_does_not_upset_the_rest():
    f = cell("""
        def f(x):
            try:
                y = 1 / (x - 3)
            except ZeroDivisionError:
                y = x + 4
            return y
    """)["f"]
    rows = check(f, DOUBLE).working["short"]
    assert [(row["number"], row["depth"]) for row in rows] == [(3, 0), (5, 0), (6, 0)]


def an_endless_loop_is_stopped_and_its_first_turns_are_shown():
    patience, checker.PATIENCE = checker.PATIENCE, 0.2
    try:
        verdict = check(cell("def f(x):\n    while x > 0:\n        y = x\n")["f"], DOUBLE)
        assert verdict.mistake == "endless loop" and "changes `x`" in str(verdict), verdict
        assert sums(verdict)[0] == "3 > 0 → True" and len(str(verdict).splitlines()) < 25
        for body in [
            "while True: pass",
            "while True:\n        try:\n            while x: pass\n        except: pass",
            "return sum(1 for _ in iter(int, 1))",
        ]:
            assert check(cell(f"def f(x):\n    {body}")["f"], DOUBLE).mistake == "endless loop"
    finally:
        checker.PATIENCE = patience


def any_python_gives_what_it_would_have():
    for body in [
        "return (lambda n: n + x)(x)",
        "def add(n):\n        nonlocal x\n        x += n\n    add(x)\n    return x",
        "return sum([y := x, y][0:2])",
        "return int(f'{x * 2:d}')",
        "return sum({n: x for n in 'ab'}.values())",
        "a, *b = x, x\n    return sum([a, *b])",
        "y: int = x\n    del x\n    return max(*[y * 2], -99, **{})",
        "match x:\n        case int(n):\n            return n * 2",
        "return 0 if x == 0 else f(x - 1) + 2 if x > 0 else -f(-x)",
        "for _ in []:\n        pass\n    else:\n        return eval('x + x')",
        "assert list(locals()) == ['x']\n    return (x +  # é\n        x)",
        "class A:\n        n = x\n    é = A.n\n    return é + é",
    ]:
        assert check(cell(f"def f(x):\n    {body}")["f"], DOUBLE), body
        wrong = check(cell(f"def f(x):\n    x += 1\n    {body}")["f"], DOUBLE)
        assert not wrong and wrong.working["short"], body


CASES = [
    each_term_is_shown_with_its_value,
    nothing_of_theirs_runs_more_often_than_in_a_check_that_records_nothing,
    a_list_is_shown_as_it_was_then,
    an_error_in_a_helper_is_followed_into_it,
    an_error_that_is_caught_does_not_upset_the_rest,
    an_endless_loop_is_stopped_and_its_first_turns_are_shown,
    any_python_gives_what_it_would_have,
]
