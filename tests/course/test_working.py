"""A failed check shows the student's own working, and says only what is true of it."""

import dataclasses
import json
import linecache
import shutil
from pathlib import Path

import pytest
from course.working_cases import CASES, DOUBLE, cell, sums
from site_python import run_on_site

from gravitykit import Exercise, Vec, check
from gravitykit.course.checking.catalogue import find
from gravitykit.course.checking.general_hints import parameters
from gravitykit.course.checking.verdict import Verdict
from gravitykit.safety.advice import advise

NEW_VELOCITY = "velocity + acceleration * dt"


def answer(exercise, body):
    """The verdict on a function with these lines, which are separated by semicolons."""
    heading = f"def f({', '.join(parameters(find(exercise).reference))}):"
    names = cell("import math", {"Vec": Vec})
    return check(cell("\n    ".join([heading, *body.split(";")]), names)["f"], exercise)


@pytest.mark.parametrize("case", CASES)
def test_recording(case):
    case()


@pytest.mark.slow
def test_recording_on_the_sites_python(tmp_path):
    shutil.copy(Path(__file__).with_name("working_cases.py"), tmp_path)
    code = "sys.path.append('/folder')\nfrom working_cases import CASES\nfor each in CASES: each()"
    assert run_on_site(f"{code}\nprint('all ran')", tmp_path).strip() == "all ran"


@pytest.mark.parametrize(
    ("position", "mistake", "words"),
    [
        ("velocity*dt + acceleration*dt*2/2", "* for a power", "`dt*2` were `dt**2`"),
        ("velocity*dt + 0,5*acceleration*dt**2", "decimal comma", "`0,5` were `0.5`"),
        ("velocity*dt + 0.5*acceleration*(dt^2)", "^ for a power", "`dt^2` were `dt**2`"),
        ("velocity*dt + 1/(2*acceleration*dt**2)", "brackets", "were `1/2*acceleration*dt**2`"),
        ("velocity*(dt + acceleration*dt**2/2)", "brackets", "were `velocity*dt + acc"),
        ("velocity*dt + 1/2(acceleration*dt**2)", "missing *", "between `2` and `(`"),
    ],
)
@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_a_slip_of_typing_is_named_and_the_physics_is_not_explained_again(position, mistake, words):
    verdict = answer("move", f"return position + {position}, {NEW_VELOCITY}")
    assert verdict.mistake == mistake and words in str(verdict), verdict
    assert "triangle" not in str(verdict)


@pytest.mark.parametrize(
    ("exercise", "body", "words"),
    [
        ("to_pixels", "return x*40, 400 - y*40", "`400` were a certain smaller"),
        ("spend_time", "n = int(saved / dt);return n, saved - n", "multiplied by `dt`"),
        ("velocity_after", "velocity + acceleration * dt;return velocity", "thrown away"),
        ("velocity_after", "velocity =+ acceleration * dt;return velocity", "write `+=`"),
        ("velocity_after", "dt = 2;return velocity + acceleration * dt", "were given is lost"),
        ("to_pixels", "return x*40;return 360 - y*40", "line 3 never runs"),
        (
            "to_vector",
            "return Vec(math.cos(degrees * math.pi / 180), math.sin(degrees))",
            "radians",
        ),
        (
            "overshoot",
            "return speed * gravity / 2",
            "`gravity` should give half the answer, but yours gives twice",
        ),
        ("motor_force", "return min(power / speed, most)", "`speed` is 0"),
        ("ambusher", "return player.cell + player.heading * 4", "is a tuple"),
        (
            "count_flips",
            "for d in downs:;    if d.x > 90:;        return 1;return 0",
            "False every time",
        ),
        ("velocity_after", "return velocity + 1//2 * 2 * acceleration * dt", "`1//2` is 0"),
        ("is_firing", "return pressed & tank > 0", "Use the word `and`"),
        ("filled", "return [1 if heights == 0 else h for h in heights]", "needs a 1 in place"),
        ("fuel_for", "for i in heights:;    heights[i]", "not its position"),
        ("mirror", "for row in half:;    row = row * 2;return ''.join(half)", "not change `half`"),
        ("quarter_turn", "return Vec(-y, x)", "`direction.y`"),
        ("velocity_after", "return velocity + accelerationdt", "`acceleration * dt`"),
        ("next_ring", "return set(maze.neighbours(ring))", "`neighbours(cell)` could not use"),
        ("stick", "return (velocity_a + velocity_b) / 2", "The method: Add up"),
        ("chaser", "return player", "only its `.cell`"),
        ("pit", "return '#', 'X' * gap, '#'", "use `+`"),
        ("ballast_needed", "return volume * density * 9.81 - mass", "with no `9.81`"),
        ("towards", "return (centre - position).unit", "`.unit()`"),
        ("still_visible", "out = [];out = out.append(1);return out", "gives back `None`"),
        ("update_keys", "held.add('key');return held", "never uses `key` or `is_down`"),
        ("clean_run", "for c in chances:;    left = c;return left", "only the last turn counts"),
        ("next_mood", "return 'asleep' if mood == 'a' or 'b' else mood", "`'b'` stands alone"),
    ],
)
def test_the_line_at_fault_is_pointed_out(exercise, body, words):
    assert words in str(verdict := answer(exercise, body)), verdict


def test_a_term_is_blamed_only_if_it_accounts_for_every_case():
    square = Exercise("f", lambda x: x * x + 1, [3, 5, -4, 10])
    verdict = check(cell("def f(x):\n    return x * x - 1")["f"], square)
    assert "`x * x - 1` were `x * x + 1`" in verdict.hint
    # The same change would mend the first three cases, but not the last.
    f = cell("def f(x):\n    if x > 9:\n        return 0\n    return x * x - 1")["f"]
    assert "would be right" not in str(check(f, square))


def test_a_test_that_turns_the_wrong_way_is_questioned():
    capped = Exercise("f", lambda x: 0 if abs(x) < 2 else x, [1, 3, 0.5, -5, -1, -3])
    f = cell("def f(x):\n    if x < 2:\n        return 0\n    return x")["f"]
    assert "In line 2, if `x` were `abs(x)`" in str(check(f, capped))


def test_nothing_is_said_that_implies_a_mistake_which_was_not_made():
    assert "strip" not in str(answer("mirror", "return [row + row[::-1] for row in half]"))
    assert "Did you mean" not in str(answer("win_rate", "play = 1;return replay(game, tries)"))
    energy = "energy = mass * speed**2 / 2 + joules;return math.sqrt(2 * energy / mass)"
    said = str(answer("speed_after", energy))
    assert "kept from going below 0" in said and "The method" not in said


def test_vectors_are_worked_through():
    verdict = answer("carry", "return velocity - old_floor_velocity - new_floor_velocity * 3")
    assert all(stage.count("Vec(") for stage in sums(verdict)[0].split(" = "))


def test_a_long_loop_is_summarised_and_more_can_be_unfolded():
    f = cell("def f(x):\n    for n in range(30):\n        x += n\n    return x")["f"]
    verdict = check(f, DOUBLE)
    assert "... 26 more turns of the loop" in str(verdict) and "n = 14" not in str(verdict)
    assert sums(verdict)[-1] == "438" and "n = 14" in verdict.html().split("<details")[1]
    assert str(Verdict(**json.loads(json.dumps(dataclasses.asdict(verdict))))) == str(verdict)


def test_of_many_calls_the_first_that_goes_astray_is_shown():
    verdict = answer("is_due", "return tick / every == 0")
    assert "in call 60 of" in str(verdict) and "60 / 60 == 0 → 1 == 0 → False" in sums(verdict)


def test_a_huge_number_is_described():
    f = cell("def f(x):\n    return 10**5000 * x")["f"]
    assert "Got: <a number of about 5001 digits>" in str(check(f, DOUBLE))


def test_their_text_stays_text():
    html = check(cell("def f(x):\n    y = '<b>' * 1\n    y\n    return y")["f"], DOUBLE).html()
    assert "&lt;b&gt;" in html and "<b>" not in html


def test_source_that_is_not_what_ran_is_neither_run_nor_shown():
    f = cell("def f(x):\n    return x * 3")["f"]
    file = f.__code__.co_filename
    linecache.cache[file] = 0, None, ["def f(x):\n", "    return x * 2\n"], file
    verdict = check(f, DOUBLE)
    assert not verdict and not verdict.working


def test_a_teachers_reference_in_the_same_notebook_is_never_shown():
    names = cell("def right(x):\n    return x * 1234\ndef f(x):\n    return right(x) + x * x")
    verdict = check(names["f"], Exercise("f", names["right"], [1.5, 2, 3]))
    assert sums(verdict) and "1234" not in verdict.html()


def test_a_hack_is_told_where_but_not_what_to_put():
    verdict = answer("measured-restitution", "return math.sqrt(rebound_height * drop_height)")
    assert "`rebound_height * drop_height` had one small change" in str(verdict)
    assert "should be" not in str(verdict) and "rebound_height / drop" not in verdict.html()


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("2 x 3", "“times” is `*`"),
        ("1 => 2", "write `>=`"),
        ("x = 6 : 3", "use `/`"),
        ("x = 6 * 80%", "`0.8`"),
        ("x = |-3|", "`abs(x)`"),
        ("x = 2π", "`math.pi`"),
        ("x = 3²", "`**2`"),
        ("x = ½ * 3", "`0.5`"),
        ("x = 3 * * 2", "two together"),
        ("x = (1 + 2))", "never opened"),
        ("x = [(1 + 2]", "cannot close the `(`"),
        ("x = (1 + 2", "never closed"),
        ("x = 2 y", "Nothing joins `2` to `y`"),
        ("x = (1 + 2) y", "Nothing joins `)` to `y`"),
        ("x = abs -", "ends in `-`"),
        ("if 1 = 2: pass", "write `==`"),
        ("if 1 < 2 and < 3: pass", "nothing on its left"),
        ("if 1 && 2: pass", "`and`"),
        ("if 1: pass\nelse if 2: pass", "`elif`"),
        ("if 1: pass\nelse 2 > 1: pass", "takes no test"),
        ("1 + 2 = x", "must be a name"),
        ("x = (1 + 2)(3)", "between `)` and `(`"),
        ("x = 3 / (0,5 * 2)", "write `0.5`"),
        ("import math\nmath.sqrt(9,81)", "write `9.81`"),
        ("x = 0,5\ny = x * 1.5", "In line 1, Python reads `0,5`"),
        ("x = (0, 5)\ny = x * 1.5", "A comma makes a tuple"),
        ("abs[3]", "use round ones"),
        ("x = [1]\nx(0)", "use square ones"),
        ("def drag(speed, area): pass\ndrag(1)", "`drag(speed, area)`"),
        ("def f(speed): return v\nf(1)", "is given `speed`"),
        ("x = 'a => b' +", "ends in `+`"),
    ],
)
@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_a_slip_that_python_stops_at_is_named(code, words):
    with pytest.raises(Exception) as raised:
        cell(code)
    assert words in advise(raised.value).sentence
