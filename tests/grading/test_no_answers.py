"""Nothing that is packed for students gives a hack's answer, hidden test or model explanation."""

import ast
import inspect
import re
import tomllib
from functools import cache
from textwrap import dedent

import pytest

from gravitykit import check, mine
from gravitykit.course.checking import catalogue
from gravitykit.course.checking.comparison import Comparison
from gravitykit.course.checking.stored import Stored
from gravitykit.course.checking.storing import stored_text
from gravitykit.course.copies import copy_lessons
from gravitykit.course.keeping.parts import STAGES
from gravitykit.course.notebook import read_notebook
from gravitykit.grading.hack import Hack, shipped
from gravitykit.web.python import library

HACKS = [Hack(name) for name in shipped()]
EXERCISES = [(home, each) for home, table in catalogue.hack_tables().items() for each in table]
every_exercise = pytest.mark.parametrize(
    ("home", "exercise"), EXERCISES, ids=[each.name for _, each in EXERCISES]
)


def squeezed(text):
    return re.sub(r"\s+", "", text)


@cache
def secrets():
    """Each hidden region, each telling line of one, and the body of each reference."""
    solved = "\n".join(cell["source"] for hack in HACKS for cell in hack.cells)
    regions = re.findall(r"BEGIN (?:SOLUTION|HIDDEN TESTS).*\n((?s:.*?))\n.*END [SH]", solved)
    found = [*regions, *re.findall(r"cases=(\[.{12,}\])", solved), "0.5**0.5"]
    for _, exercise in EXERCISES:
        if not exercise.judge:
            (function,) = ast.parse(dedent(inspect.getsource(exercise.reference))).body
            found.append(ast.unparse(function.body[-1]))
    return {squeezed(each) for each in found}


def secrets_in(files):
    texts = {name: squeezed(text) for name, text in files.items()}
    return [(name, each) for name, text in texts.items() for each in secrets() if each in text]


def sources_in(notebook):
    return "\n".join(cell["source"] for cell in notebook["cells"])


def test_the_search_finds_what_is_there():
    for hack in HACKS:
        assert len(secrets_in({hack.name: sources_in(hack.notebook)})) > len(hack.tests)


def test_the_library_the_handouts_and_the_lessons_hold_no_secret(tmp_path):
    """A shared page holds a part of this library, and nothing else of ours."""
    packed = [*library.files_of("gravitykit"), *library.checks_and_questions()]
    files = {name: content.decode(errors="replace") for name, content in packed}
    assert not [name for name in files if "/answers/" in name or name.endswith(".ipynb")]
    files |= {hack.name: sources_in(hack.handout) for hack in HACKS}
    copy_lessons(tmp_path)
    files |= {path.name: sources_in(read_notebook(path)) for path in tmp_path.glob("*.ipynb")}
    assert "gravitykit/exercises/checks/bounce-half.toml" in files and secrets_in(files) == []


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # numpy, about a root of a negative number
def test_no_stage_and_no_other_function_of_a_lessons_check_is_a_hacks_answer():
    """As it stands, that is. Lessons do teach the physics that the hacks need."""
    functions = list(STAGES.items())
    for module, table in catalogue.by_module().items():
        for each in [] if module in catalogue.hack_tables() else table:
            wrong = [mistake.function for mistake in each.mistakes]
            functions += [(each.name, function) for function in [each.reference, *wrong]]
    found = set()
    for exercise in (each for _, each in EXERCISES if not each.judge):
        trying, count = Comparison(exercise, 0.2), exercise.reference.__code__.co_argcount
        for name, function in functions:
            if inspect.isfunction(function) and function.__code__.co_argcount == count:
                pairs = zip(trying.cases, trying.right, strict=True)
                if all(trying.agree(trying.attempt(function, c), right) for c, right in pairs):
                    found.add((exercise.name, name))
    assert not found


@every_exercise
def test_students_get_values_and_no_function_that_works_on_other_cases(home, exercise):
    theirs = catalogue.find(exercise.name)
    functions = [theirs.reference, *(mistake.function for mistake in theirs.mistakes)]
    assert all(isinstance(each, Stored) for each in functions)
    with pytest.raises(Exception, match="kept nothing"):
        mine(exercise.name)


@pytest.mark.slow
@every_exercise
def test_the_stored_words_and_cases_are_up_to_date(home, exercise):
    """If not, run storing.py. The stored values are tried by tests/lessons/test_exercises.py."""

    def without_values(text):
        table = tomllib.loads(text)
        return table | {"right": 0, "mistake": [each | {"values": 0} for each in table["mistake"]]}

    stored = catalogue.declared()[exercise.name].read_text("utf-8")
    assert without_values(stored) == without_values(stored_text(exercise, home))


@pytest.mark.parametrize(
    ("function", "name", "mistake"),
    [
        (lambda speed: 6.26, "bounce-half", "always the same answer"),
        (lambda speed: "fast", "bounce-half", "wrong kind of result"),
        (lambda v: v * v / 9.81, "highest-fair-drop", "forgot the half"),
        (lambda v, mu, g, dt: max(0, abs(v) - mu * g) * (1 if v > 0 else -1), "skid", "forgot dt"),
        (lambda bounces, ledge: ledge * 2**bounces, "drop-needed", "arguments in the wrong order"),
        (lambda state, tile, game, normal: state, "wear_out", "wrong answer"),
        (lambda speed, e: speed * e**0.5, "bounce", "restitution taken as a height ratio"),
        (lambda speed, e: speed * 0.5**0.5, "bounce", "typed in the restitution"),
    ],
)
def test_stored_values_give_the_same_hints(function, name, mistake):
    assert check(function, name).mistake == mistake


def test_other_cases_are_judged_where_the_answers_are_installed_and_refused_elsewhere(monkeypatch):
    def highest_fair_drop(speed):
        return speed**2 / 19.62

    def no_table(module):
        raise ModuleNotFoundError(module)

    assert check(highest_fair_drop, cases=[77])  # as under nbgrader
    monkeypatch.setattr(catalogue, "table", no_table)
    assert check(highest_fair_drop)
    assert "only its own cases" in check(highest_fair_drop, cases=[77]).hint
