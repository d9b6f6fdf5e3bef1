"""A reply blames only what the run showed, and points at the slip where it can."""

import re

import pytest
from course.test_working import answer
from course.working_cases import DOUBLE, cell

from gravitykit import Exercise, Game, Level, Tile, check
from gravitykit.course.checking import checker
from gravitykit.course.checking.catalogue import declared, find
from gravitykit.course.checking.recording import recorder
from gravitykit.safety import time_limit, watching
from gravitykit.safety.advice import advise

STUB = 'raise NotImplementedError("Exercise 1 comes first: write f.")'
GUESS = re.compile(
    r"(Is your|Did you|Do you|Does your code|Are those lines|Or is)\b[^?]*\?|You (have )?used?\b"
    r"|`return` only after"
)


def test_an_answer_under_the_raise_is_not_called_unwritten():
    reply = str(answer("jump_for", f"{STUB};return 2 + 1.5 * cans"))
    assert "not written" not in reply and STUB in reply and "delete it" in reply
    assert "not written yet" in str(answer("jump_for", f'"""Metres.""";{STUB}'))


def test_no_hint_guesses_how_the_code_is_written():
    for exercise in map(find, declared()):
        hints = [exercise.hint, *dict(exercise.parts).values()]
        hints += [mistake.hint for mistake in exercise.mistakes]
        assert not [hint for hint in hints if GUESS.search(hint)], exercise.name


def test_a_loop_that_is_meant_to_take_the_first_item_is_not_blamed():
    first = Exercise("first", lambda items: items[0] + 1 if items else 0, [[4, 5], [], [2]])
    code = "def f(items):\n    for item in items:\n        return item\n    return 0"
    assert "inside the loop" not in str(check(cell(code)["f"], first))


@pytest.mark.parametrize(
    ("exercise", "body", "words"),
    [
        ("terminal_speed", "return math.sqrt(9.81 * mass - 0.6 * area)", "mass / (0.6 * area)`"),
        (
            "glide",
            "if elapsed >= duration: return end;return start + end * elapsed / duration",
            "were `(end - start)`",
        ),
        ("mirror", "return '/n'.join([row + row[::-1] for row in half])", "with a backslash"),
        ("thrust", "return -exhaust.length() * burn_rate", "A number has no direction"),
        ("jetpack", "return {'thrust': -exhaust}", '`state.memory["exhaust"]`'),
        ("pendulum_period", "return math.sqrt(mass / gravity)", "The mass cancels"),
        ("grapple", "state.ropes = [];return state", "`state.untie()`"),
        ("drag", "def air(speed, mass): return 1;return gravity * air", "`air(speed, mass)`"),
        (
            "stick",
            "return mass_a * velocity_a + mass_b * velocity_b / mass_a + mass_b",
            "velocity_b) / (mass_a + mass_b)`",
        ),
        (
            "stairs",
            "made = [];n = 1;while n <= count: made.append(0 * n)",
            "changes `count` or `n`",
        ),
        ("jump_for", "for can in cans:;    pass", "`range(cans)`"),
        ("still_visible", "return blocks[0]", "one item on its own"),
        ("mirror", "return half[0].reverse()", "`text[::-1]`"),
        ("spring_period", "return 2 * math.pi() * mass", "`math.pi` is a value"),
        ("pick_up_key", "return state.remember(keys=state.keys + 1)", '`.memory["keys"]`'),
        ("air_acceleration", "abs = abs(velocity);return abs", "hides the function `abs`"),
        ("limit_fall", "min = 20;return min(downwards, min)", "hides the function `min`"),
        ("jump_speed", "g = gravity;h = height;return math.sqrt(2 * gh)", "`g * h`"),
        ("fall_time", "return math.sqrt(2 * height / 9.81)", "`9.81` were `gravity`"),
        (
            "move",
            "velocity += acceleration * dt;"
            "return position + velocity * dt + acceleration * dt**2 / 2, velocity",
            "Line 2 replaces `velocity`",
        ),
        ("ambusher", "return player.cell[0], player.cell[1] + 4", "before the first wall"),
        (
            "my_rule",
            "if state.time % 2 == 0:;    return state.changed(status='won');return state",
            "`int(state.time)`",
        ),
        ("towards", "return unit(centre - position)", "`(...).unit()`"),
        ("towards", "return Vec(1, 2) * Vec(1, 2).unit().length()", "its own length is lost"),
        ("towards", "away = centre - position;return away / len(away)", "it is always 2"),
    ],
)
def test_the_reply_leads_to_the_fix(exercise, body, words, monkeypatch):
    monkeypatch.setattr(checker, "PATIENCE", 0.2)
    assert words in str(answer(exercise, body))


@pytest.mark.parametrize(
    ("exercise", "body", "words"),
    [
        ("fall_time", "return height / gravity", "**"),
        ("count_flips", "n = 0;for down in downs[1:]:;    n = 1;return n", "`return`"),
        (
            "fraction_under",
            "own = mass / volume;if own > density:;    return 0;return own / density",
            "%",
        ),
        ("spring_speed", "e = stiffness * squeeze;return math.sqrt(2 * e / mass)", "if `2`"),
        ("glide_distance", "return (2 * height / terminal_velocity) ** 0.5 * run_speed", "if `"),
        ("my_rule", "state.changed(status='won');return state", "state.time"),
        (
            "air_acceleration",
            "return gravity * (abs(velocity / terminal_velocity) ** 2 - 1)",
            "quar",
        ),
        ("jump_for", "return;2 + 1.5 * cans", "#"),
        ("stairs", "return [0, 1, 2, 3, 4, 5, 6, 7, 8, 9][:count]", "`range` starts"),
        ("residuals", "return abs(heights - 0.5 * gravity * times**2)", "abs(heights) -"),
        ("still_visible", "return [block for block in blocks if block.y > -1]", "listcomp"),
        ("is_stomp", "return normal.dot(-down) > 60", "depend on"),
        ("jump_for", "for n in range(3):;    hit = True;return hit * cans", "only the last"),
    ],
)
def test_the_reply_speaks_of_nothing_that_is_not_there(exercise, body, words):
    reply = str(answer(exercise, body))
    assert "not right yet" in reply and words not in reply


def test_a_list_from_outside_the_function_is_pointed_at():
    code = "made = [9]\ndef stairs(count):\n    made.append(count)\n    return made"
    assert "`made` was made outside" in str(check(cell(code)["stairs"]))


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("dict(jump_height=4,5)", "`jump_height=4.5`"),
        ("cans = [(0, 1), (4, 3) (1, 3)]", "need a comma"),
        ("boots = 1,5  # m\njump = 2 + 2 * boots", "In line 1, Python reads `1,5`"),
        ("sum = 0\nsum([1, 2])", "`del sum`"),
        ("import numpy as np\nnumpy.diff([1, 2])", "Did you mean `np`?"),
        ("numpy.diff([1, 2])", "`import numpy as np`"),
        ("import numpy as np\npolyfit([1, 2], [1, 2], 1)", "`np.polyfit`"),
        ("import numpy as np\nnp.array([1, 2]).diff()", "`np.diff(...)`"),
        ('def f():\n    return {"a" = 1, "b" = 2}', "In a dictionary"),
        ('forces = {"a": max(1, 2), "b" = 2}', "In a dictionary"),
        ('forces = {\n    "a" = 1,\n}', "In a dictionary"),
        ("def f(x):\n    return {n for n in x if n = 1}", "write `==`"),
        ("world = moon", '`"moon"`'),
    ],
)
def test_a_slip_in_a_first_edit_is_named(code, words):
    with pytest.raises((SyntaxError, TypeError, NameError, AttributeError)) as caught:
        cell(code)
    assert words in advise(caught.value).sentence


def test_a_long_value_is_not_cut_in_the_middle_of_a_word():
    with pytest.raises(ValueError, match=r"The cell is Tile\(\.\.\.\), but"):
        Game(Level.parse("P.\n##")).start().with_tile(Tile("door"), ".")


def test_a_wrong_index_is_pointed_at():
    top = Exercise("top", lambda block: block[1] + 1, [[2, 5, -3], [4, 1, 9], [0, 7, 2]])
    reply = str(check(cell("def f(block):\n    return block[2] + 1")["f"], top))
    assert "`block[2]` were `block[1]`" in reply


def test_a_steady_factor_is_given():
    metres = Exercise("metres", lambda millimetres: millimetres / 1000, [5, 20, 300])
    reply = str(check(cell("def f(length):\n    return length")["f"], metres))
    assert "yours is 1000 times the right answer" in reply


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_the_method_is_left_out_once_the_fix_is_given():
    for body in ["return 2 + 1.5 * cnas", "return 2 + 1.5(cans)"]:
        assert "The method" not in str(answer("jump_for", body))
    reply = str(answer("restitution_for", "return fraction / 2"))
    assert "Use `math.sqrt(x)`" in reply and "The method" not in reply


@pytest.mark.parametrize(
    ("code", "opening"),
    [("x = math.sqrt(2 * (h / g)", "math.sqrt("), ("é = [max(1,\n2), 3", "[")],
)
def test_a_bracket_left_open_is_named(code, opening):
    with pytest.raises(SyntaxError) as caught:
        compile(code, "cell", "exec")
    assert f"`{opening}` is never closed" in advise(caught.value).sentence


def test_a_test_of_a_list_shows_the_list():
    reply = str(answer("stairs", "if list(range(count)):;    return [9]"))
    assert re.search(r"\[0, 1.*\] → True", reply)


def test_one_stall_of_the_machine_does_not_fail_a_right_answer(monkeypatch):
    stalls, now = [100], [0]
    for module in (time_limit, watching):
        monkeypatch.setattr(module, "perf_counter", lambda: now[0])

    def double(x):
        now[0] += stalls.pop() if stalls else 0
        return sum(x for _ in range(2))

    assert check(double, DOUBLE) and not stalls


def test_slow_recording_does_not_fail_a_right_answer(monkeypatch):
    spent = [0]

    def slowly(value):
        spent[0] += 10
        return value

    monkeypatch.setattr(recorder, "kept", slowly)
    monkeypatch.setattr(time_limit, "work_done", lambda: spent[0])
    for module in (time_limit, watching):
        monkeypatch.setattr(module, "perf_counter", lambda: spent[0])
    code = "def f(x):\n    total = 0\n    for _ in range(2):\n        total += x\n    return total"
    assert check(cell(code)["f"], DOUBLE) and spent[0]
