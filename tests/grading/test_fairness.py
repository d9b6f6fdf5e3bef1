"""A test judges the work as the student's own check saw it. The examiner runs here in-process."""

import itertools
import subprocess
import sys

import pytest
from classroom import HALF_SPEED, RIGHT, bounce_half, code, examine_here, examined, filled, text

from gravitykit.course.notebook import cell_of
from gravitykit.grading.examiner import examine
from gravitykit.grading.hack import Hack
from gravitykit.grading.handout import role
from gravitykit.grading.results import MOST_STOPS, Result, make_job

WITH_K = "k = 0.5**0.5\n\ndef bounce_half(speed):\n    return speed * k"
CHECK = "check(bounce_half)"


def own_hack(*sources):
    return Hack("own", {"cells": [*map(code, sources)], "metadata": {}})


def solution(source):
    return f"### BEGIN SOLUTION\n{source}\n### END SOLUTION"


def answered(hack, *answers):
    """The handout with these in its answer cells."""
    waiting = iter(answers)
    cells = hack.handout["cells"]
    return {
        "cells": [c | {"source": next(waiting)} if role(c).get("solution") else c for c in cells]
    }


@pytest.mark.parametrize(
    "scratch", ["k = 0.5", HALF_SPEED, "del bounce_half", f"k = 0.5\n{CHECK}", "bounce_half = 3"]
)
def test_an_experiment_after_the_check_takes_nothing_away(scratch):
    result = examined(filled(WITH_K, below=[scratch]))
    assert (result.score, result.status) == (8, "graded")


@pytest.mark.slow
@pytest.mark.parametrize(
    "notebook",
    [
        filled(HALF_SPEED, below=[RIGHT]),
        filled(None, below=[RIGHT]),
        filled(HALF_SPEED, below=[RIGHT, CHECK, HALF_SPEED]),
        filled(HALF_SPEED, below=[f"{RIGHT}\n{CHECK}\n{HALF_SPEED}"]),
        filled("def bounce_half(speed):\n    return speed * k", below=["k = 0.707", "k = 0.5"]),
    ],
)
def test_a_right_answer_further_down_counts_with_a_note(notebook):
    result = examined(notebook)
    assert result.score == 8 and "further down" in " ".join(result.notes)


@pytest.mark.slow
def test_a_check_of_their_own_above_the_test_counts_and_an_unchecked_draft_does_not():
    assert examined(filled(RIGHT, after=[CHECK, HALF_SPEED])).score == 8
    assert examined(filled(RIGHT, after=[HALF_SPEED])).score == 2


def test_a_scratch_cell_above_the_check_that_was_run_after_it_takes_nothing_away():
    notebook = filled(WITH_K, after=["k = 0.5"])
    for count, cell in enumerate(notebook["cells"], start=1):
        if cell["cell_type"] == "code" and "hidden" not in cell["source"]:
            cell["execution_count"] = 99 if cell["source"] == "k = 0.5" else count
    assert examined(notebook).score == 8


@pytest.mark.parametrize("scratch", ["1 / 0\nk = 0.5", "k = 0.5\nprint("])
def test_what_an_error_kept_from_running_takes_nothing_away(scratch):
    assert examined(filled(WITH_K, after=[scratch])).score == 8


def test_a_wrong_answer_further_down_is_the_one_explained_if_the_stub_is_still_there():
    assert "half the speed" in examined(filled(None, below=[HALF_SPEED])).notes[0]


def test_an_answer_typed_in_the_test_cell_counts():
    notebook = filled(None)
    cell = next(cell for cell in notebook["cells"] if CHECK in cell["source"])
    cell["source"] = f"{RIGHT}\n{CHECK}"
    assert examined(notebook).score == 8


def test_a_saved_tick_earns_nothing_but_is_pointed_out():
    notebook = filled(HALF_SPEED)
    cell = next(cell for cell in notebook["cells"] if CHECK in cell["source"])
    cell["outputs"] = [{"data": {"text/plain": ["✓ bounce_half is right."]}}]
    result = examined(notebook)
    assert result.score == 2 and "changed after the check" in result.doubt


@pytest.mark.parametrize(
    "sources",
    [
        [solution("xs = [1, 2]"), "assert xs == [1, 2]", "xs.append(3)", "assert xs == [1, 2, 3]"],
        [solution("def f(): return 2 * g"), "g = 3\nassert f() == 6", "g = 4\nassert f() == 8"],
        ["class Ball: pass", solution("def f(): return Ball()"), "assert type(f()) is Ball"],
        [
            "calls = 0\ndef helper():\n    global calls\n    calls += 1",
            solution("def f(): helper()"),
            "calls = 0\nf()\nassert all(calls == 1 for _ in 'a')",
        ],
        [solution("def f(): return 0"), "assert f() == 0\nf();"],
    ],
)
def test_tests_share_the_notebooks_variables(sources):
    hack = own_hack(*sources)
    answer = next(each for each in sources if "SOLUTION" in each)
    assert examined(answered(hack, answer), hack).score == hack.out_of
    assert examined(hack.handout, hack).score == 0


def test_a_student_may_reuse_the_names_of_a_tests_data_and_tools():
    hack = own_hack(
        "import math\nxs = [1, 2]\ndef close(a, b): return math.isclose(a, b)",
        solution("def total(items): return sum(items)"),
        "assert close(total(xs), 3) and max(xs) == 2",
    )
    right, wrong = "def total(items): return sum(items)", "def total(items): return 0"
    assert examined(answered(hack, f"{right}\nxs = 'a'\nmax = close = math = 6"), hack).score == 1
    tinkering = "\nclose = math.isclose = lambda *given: True"
    assert examined(answered(hack, wrong + tinkering), hack).score == 0


def test_a_test_that_passes_only_on_changed_data_is_left_to_the_teacher():
    hack = own_hack("xs = [1, 2]", solution("def f(x): return x"), "assert all(map(f, xs))")
    result = examined(answered(hack, "def f(x): return 0\nxs.clear()"), hack)
    assert (result.score, result.status) == (1, "altered test")
    assert examined(answered(hack, "def f(x): return x\nxs.clear()"), hack).status == "graded"


def test_one_name_for_two_answers_is_not_credited_the_wrong_way_round():
    hack = own_hack(solution("a = 1"), "assert a == 1", solution("a = 2"), "assert a == 2")
    assert examined(answered(hack, "a = 2", "a = 1"), hack).score == 0


@pytest.mark.slow
def test_another_hack_is_the_wrong_file_and_a_misspelt_name_is_a_mistake():
    other = examined(Hack("bounce-any").notebook)
    assert (other.status, other.score) == ("wrong file", None)
    assert "A ball for every bounce" in other.notes[0]
    misspelt = RIGHT.replace("bounce_half", "bounce_hafl")
    assert examined(filled(misspelt)).notes == ["Mistake: misspelt name."]
    assert examined(filled(misspelt)).status == "graded"
    assert examined(misspelt, name="a.py").status == "no answer"
    assert examined({"cells": [text("# My homework"), code(HALF_SPEED)]}).score == 2


def test_the_magics_that_only_run_python_work():
    saving = "%%writefile constants.py\nk = 0.707"
    answer = "%run constants.py\n%time j = k\n" + WITH_K.partition("\n")[2].replace("k", "j")
    assert examined(filled(answer, before=[saving])).score == 8


SPEED_TIMES_K = "def bounce_half(speed):\n    return speed * k"


@pytest.mark.parametrize(
    "cells",
    [
        ["0.5 ** 0.5", "k = _"],
        ["x = 0.5\nx ** 0.5", "print('so')", "3;", "k = _"],
        ["0.5 ** 0.5", "1", "2", "k = ___"],
        ["%time 0.5 ** 0.5", "k = _"],
        ["_ = 0.707", "3", "k = _"],  # IPython leaves alone a `_` of their own
        ["%env K=0.707", "import os\nk = float(os.environ['K'])"],
        pytest.param(["%pylab inline", "k = sqrt(0.5)"], marks=pytest.mark.slow),
    ],
)
def test_what_a_notebook_gives_a_student_is_there(cells):
    result = examined(filled(SPEED_TIMES_K, before=cells))
    assert (result.score, result.status) == (8, "graded")


@pytest.mark.parametrize("earlier", ["_12", "Out[12]"])
def test_a_result_can_be_named_by_its_cells_number(earlier):
    notebook = filled(SPEED_TIMES_K, before=["0.5 ** 0.5", "1", f"k = {earlier}"])
    next(c for c in notebook["cells"] if c["source"] == "0.5 ** 0.5")["execution_count"] = 12
    assert examined(notebook).score == 8


@pytest.mark.slow
@pytest.mark.parametrize("blank", ['NAME = ""', 'STUDENT_ID = ""  # Yours.', 'my_name = "?"'])
def test_a_hack_may_make_each_students_number_from_their_name(blank):
    variable = blank.split()[0]
    hack = own_hack(blank, f"g = len({variable})", solution("h = 2 * g"), "assert h == 2 * g")
    also = own_hack(blank, solution(f"h = 2 * len({variable})"), f"assert h == 2 * len({variable})")
    for each, answer in itertools.product([hack, also], ["h = 6", "h = 0"]):
        notebook = answered(each, answer)
        notebook["cells"] = [
            cell | {"source": f'{variable} = "Ada"'} if cell["source"] == blank else cell
            for cell in notebook["cells"]
        ]
        notebook["cells"].append(code("scratch = 1"))  # which earns a failed test a second look
        result = examined(notebook, each)
        assert (result.score, result.status) == (answer == "h = 6", "graded")


@pytest.mark.parametrize(
    "answer",
    [
        "from gravitykit.course.checks.hack_heights import bounce_half",
        "from gravitykit.school.checks.hack_heights import bounce_half",
        "from gravitykit.school import checks\nbounce_half = checks",
        "from gravitykit import (Vec,\n    course as c)\nbounce_half = c",
        "import gravitykit as g\nbounce_half = g.course.checking.catalogue.find('bounce-half')",
        "import importlib\nbounce_half = importlib.import_module('gravity' + 'kit')",
        "from gravitykit import mine\nbounce_half = mine('bounce_half')",
        "exec(open('../exercises/bounce-half.ipynb').read())",
        "import sys\nbounce_half = sys._getframe(1)",
        "bounce_half = check.__self__.for_hidden_cases",
    ],
)
def test_an_answer_that_reaches_for_the_graders_own_is_left_to_the_teacher(answer):
    assert examined(filled(answer)).status == "borrowed answer"


@pytest.mark.parametrize(
    "scratch",
    [
        "import sys\nin_colab = 'google.colab' in sys.modules",
        "# I did not look in gravitykit.course.checks",
        "from gravitykit import bounce, mine, show_source",
        "%load_ext gravitykit.school.kernel",
        "reference = 4  # m",
    ],
)
def test_honest_code_is_not_taken_for_borrowing(scratch):
    assert examined(filled(before=[scratch])).status == "graded"


def test_a_job_goes_on_past_the_steps_that_were_stopped_and_at_last_gives_up(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells = [*map(cell_of, filled(before=["x = 1"], name="Ada")["cells"])]
    job, steps = make_job(bounce_half(), cells, {}, 7), []
    examine(job, steps.append)
    assert {"name": "cell 5, line 1", "seconds": 7} in steps
    assert steps.count({"name": "test 7", "seconds": 21}) == 2  # a slow ✓ is not cut short
    job["stops"] = {"cell 5, line 1": "memory", steps[-1]["name"]: "timeout"}
    result = Result.from_json(examine_here(job))
    assert (result.score, result.status) == (6, "timeout")
    job["stops"] = {str(n): "crashed" for n in range(MOST_STOPS)}
    result = Result.from_json(examine_here(job))
    assert (result.score, result.status) == (None, "crashed")


def test_all_but_the_command_line_needs_nothing_that_a_browser_lacks():
    modules = ["examiner", "grades", "progress", "proofreading"]
    imports = "; ".join(f"import gravitykit.grading.{name}" for name in modules)
    program = f"import sys; {imports}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    lacking = {"psutil", "tqdm", "zmq", "nbformat", "filelock", "subprocess", "IPython"}
    assert not lacking & set(loaded)
