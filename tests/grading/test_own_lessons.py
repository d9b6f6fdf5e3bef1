"""A teacher's own lesson: the recipe in docs/own-lesson.md, and what proofreading catches."""

import json
import re
import shlex
import shutil
from pathlib import Path

import nbformat
import pytest
from classroom import read_csv
from nbclient import NotebookClient

from gravitykit import check
from gravitykit.cli import main
from gravitykit.course.answers import commit, remember
from gravitykit.course.carried import carried_by
from gravitykit.course.copies import lesson_copy
from gravitykit.course.editions import fingerprint
from gravitykit.course.ladder.taken import key_for
from gravitykit.course.notebook import read_notebook
from gravitykit.course.own_lesson import TEMPLATE
from gravitykit.course.questions import find
from gravitykit.folders import course_folder
from gravitykit.grading.lesson_proofs import proofread

RECIPE = (Path(__file__).parents[2] / "docs/own-lesson.md").read_text("utf-8")
STUB = re.compile(r"    # Replace the next line.*\n.*write (\w+).*")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def changed(old="", new="", *cells):
    """The template, with some words replaced and some cells of code added."""
    notebook = nbformat.read(TEMPLATE / "my-springs.ipynb", 4)
    assert any(old in cell.source for cell in notebook.cells)
    for cell in notebook.cells:
        cell.source = cell.source.replace(old, new)
    notebook.cells += map(nbformat.v4.new_code_cell, cells)
    nbformat.write(notebook, path := Path("my-springs.ipynb"))
    return path


def text_of(notebook):
    return "\n".join(cell["source"] for cell in notebook["cells"])


def answer(path, **lines):
    """Type one line for each of these functions."""
    notebook = nbformat.read(path, 4)
    for cell in notebook.cells:
        cell.source = STUB.sub(lambda stub: f"    {lines[stub[1]]}", cell.source)
    nbformat.write(notebook, path)
    return notebook


@pytest.mark.slow
def test_the_recipe_from_the_template_to_a_class_s_progress(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr("gravitykit.course.lab.open_lab", lambda folder, flags: None)
    steps = [shlex.split(step) for step in re.findall(r"(?m)^\d\. Run `gravitykit (.*?)`", RECIPE)]
    assert main(steps[0]) == main(steps[1]) == 0
    solved = nbformat.read("my-class/my-springs.ipynb", 4)
    added = re.findall(r"(?s)```python\n(.*?)\n```", RECIPE)
    solved.cells[-1:-1] = map(nbformat.v4.new_code_cell, added)
    NotebookClient(solved, resources={"metadata": {"path": "my-class"}}).execute()
    nbformat.write(solved, "my-class/my-springs.ipynb")
    assert main(steps[2]) == main(steps[3]) == 0
    assert capsys.readouterr().err == ""

    (published,) = Path("site").rglob("my-springs.ipynb")
    text = text_of(read_notebook(published))
    assert 'check(spring_energy, "my-springs/spring_energy")' in text
    assert not re.search(r"Mistake|Choice|stretch\*\*2|stiffness \* stretch", text)

    for name in ("Ada Sample", "Bo Sample"):
        shutil.copytree("try-out", f"class/{name}")
    monkeypatch.chdir("class/Ada Sample")
    lines = {"spring_pull": "return stretch * stiffness"}
    theirs = answer("my-springs.ipynb", **lines, spring_energy="return stiffness * stretch**2")
    shown = json.dumps(NotebookClient(theirs).execute())
    assert "spring_pull is right" in shown and "so use its average" in shown
    commit(question := find("my-springs/stored-energy"), question.choices[0])
    remember(key_for("my-springs", "spring_pull", "blanks"))
    monkeypatch.chdir(tmp_path)

    # Their outputs were not saved, so the checks are run. The class file only gives the order.
    for flags in (["--course", "my-class/class.toml"], []):
        assert main(["progress", "class", *flags]) == 0
        ada, bo = read_csv(Path("progress/progress.csv"))
        assert ada["my-springs: spring_pull"] == "right"
        assert ada["my-springs: spring_energy"] == "wrong: no half"
        assert ada["my-springs: stored-energy?"] == "wrong: energy is in step with stretch"
        assert ada["help_taken"] == "my-springs: spring_pull (blanks)"
        assert (bo["exercises_done"], bo["stuck_on"], bo["help_taken"]) == ("0", "", "")


ONE_RIGHT = 'Choice("Twice as hard", "The force keeps in step with the stretch.")'
REFUSED = [
    (ONE_RIGHT, ONE_RIGHT[:-1] + ', "a slip")', "has no right choices"),
    (', "a spring has one force"', "", "has 2 right choices"),
    ("Four times as hard", "Just as hard", "no two the same"),
    (ONE_RIGHT, '"Twice as hard"', "a list of choices"),
    (ONE_RIGHT, 'Choice("Twice as hard")', "Cell 4, line 3: .*reply"),
    (ONE_RIGHT, ONE_RIGHT[:-1], "Python cannot read cell 4"),
    ("if ready(", 'ask("top-of-the-jmp")\nif ready(', "Did you mean 'top-of-the-jump'"),
    ("if ready(", 'ask("Which?", ["a", "b"])\nif ready(', "takes one Question"),
    ("BEGIN SOLUTION", "BEGIN_SOLUTION", "would hide nothing"),
    ("    ### END SOLUTION", "", "no END SOLUTION"),
    ("if ready(", "### BEGIN HIDDEN TESTS\n### END HIDDEN TESTS\nif ready(", "has hidden tests"),
    ("return stiffness * stretch", "return stiffness / 2", "cell 7 fails.\n✗ spring_pull"),
    ("Level.parse", "Level.prase", "cell 9 fails"),
    ("[(0.5, 100), (2, 30), (0, 700)]", "[]", "needs at least one case"),
]


@pytest.mark.parametrize(("old", "new", "said"), REFUSED)
def test_a_broken_lesson_is_refused_with_its_cause(old, new, said):
    with pytest.raises(ValueError, match=f"(?s)my-springs.ipynb cannot be handed out.*{said}"):
        proofread(changed(old, new))


WARNED = [
    (
        "lambda x, k: k * x**2",
        "lambda x, k: k * x",
        "'stretch squared' of spring_pull would get a ✓",
    ),
    ("\nif ready(spring_pull):", "\nspring_pull(1, 2)\nif ready(spring_pull):", "stops at cell 9"),
    ("SOLUTION", "", "Students are given spring_pull whole"),
    ("#.P.......#\n    #.........#", "#.P.......#\n    ###########", "found no way to win"),
    ("# Springs", "Springs", "no title"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("old", "new", "said"), WARNED)
def test_a_doubtful_lesson_gets_one_warning(old, new, said):
    (warning,) = proofread(changed(old, new))
    assert said in warning


@pytest.mark.slow
def test_an_edited_copy_of_one_of_ours_needs_no_warning():
    assert proofread(Path(shutil.copy(course_folder("lessons") / "01-falling.ipynb", "."))) == []


def test_a_right_answer_in_another_cell_is_hidden_and_what_students_use_is_not():
    path = changed(
        "",
        "",
        "G = 9.81",
        "def secret(mass):\n    return mass * G",
        "def weight(mass):\n    ### BEGIN SOLUTION\n    return 9.81 * mass\n    ### END SOLUTION",
        'masses = [1, 2]\ncheck(weight, Exercise("weight", secret, masses))',
        "print(masses)",
    )
    copy = lesson_copy(read_notebook(path), "my-springs")
    assert "secret" not in text_of(copy) and all(cell["source"] for cell in copy["cells"])
    assert "G = 9.81" in text_of(copy) and "masses = [1, 2]" in text_of(copy)
    Path("renamed.ipynb").write_text(json.dumps(copy))
    assert check(lambda mass: mass * 9.81, "my-springs/weight")
    assert not check(lambda mass: mass * 10, "my-springs/weight")
    Path("renamed.ipynb").unlink()
    assert "no copy of it in this folder" in check(abs, "my-springs/weight").hint


@pytest.mark.slow
def test_a_lesson_may_give_each_student_their_own_numbers():
    path = changed(
        "",
        "",
        'from gravitykit import given\nNAME = "Ms Sample"\nnumbers = given(NAME, k=(100, 900))',
        "### BEGIN SOLUTION\npull = 2 * numbers.k\n### END SOLUTION",
        'check(pull, numbers.answer("pull", lambda k: 2 * k, "N"))',
    )
    assert proofread(path) == []
    copy = lesson_copy(read_notebook(path), "my-springs")
    for cell in copy["cells"]:
        typed = cell["source"].replace('NAME = ""', 'NAME = "Ada Sample"')
        cell["source"] = typed.replace("pull = None", "pull = numbers.k + numbers.k")
    Path("class").mkdir()
    Path("class/Ada Sample - springs.ipynb").write_text(json.dumps(copy))
    assert main(["progress", "class"]) == 0
    assert read_csv(Path("progress/progress.csv"))[0]["my-springs: pull"] == "right"


def test_a_mended_hint_is_a_newer_edition():
    before = lesson_copy(read_notebook(changed()), "my-springs")
    after = lesson_copy(
        read_notebook(changed("Each metre of stretch adds", "A metre adds")), "my-springs"
    )
    assert text_of(before) == text_of(after) and fingerprint(before) != fingerprint(after)


@pytest.mark.slow
def test_a_file_that_only_a_check_needs_is_handed_out():
    changed("[(0.5, 100), (2, 30), (0, 700)]", '[*map(tuple, json.load(open("cases.json")))]')
    notebook = nbformat.read("my-springs.ipynb", 4)
    notebook.cells[1].source += "\nimport json"
    nbformat.write(notebook, "my-springs.ipynb")
    Path("cases.json").write_text("[[2, 30]]")
    Path("class.toml").write_text('lessons = ["my-springs.ipynb"]')
    assert main(["lessons", "out", "--course", "class.toml"]) == 0
    assert Path("out/cases.json").is_file()


def test_a_students_copy_is_not_taken_for_the_solved_lesson():
    copy = lesson_copy(read_notebook(path := changed()), "my-springs")
    assert carried_by(copy).lesson == "my-springs"
    path.write_text(json.dumps(copy))
    with pytest.raises(ValueError, match="This is a student's copy"):
        proofread(path)


@pytest.mark.slow
def test_a_hack_with_a_broken_question_is_refused(capsys):
    hack = nbformat.read(course_folder("exercises") / "bounce-third.ipynb", 4)
    hack.cells.append(nbformat.v4.new_code_cell('from gravitykit import ask\nask("no-such")'))
    nbformat.write(hack, "mine.ipynb")
    assert main(["assign", "mine.ipynb", "--out", "out"]) == 2
    assert "There is no question called 'no-such'" in capsys.readouterr().err
