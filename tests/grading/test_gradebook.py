"""Whose mark is whose, and filling in the teacher's own gradebook."""

import pytest
from classroom import HALF_SPEED, RIGHT, bounce_half, filled, grade, read_csv, saved

from gravitykit.grading.gradebook import Gradebook
from gravitykit.grading.hack import Hack

pytestmark = pytest.mark.usefixtures("quickly")

CANVAS = [
    ["Student", "ID", "SIS User ID", "Section", "Quiz (7)", "Bounce Half (8)", "Current Score"],
    ["", "", "", "", "Manual Posting", "", ""],
    ["    Points Possible", "", "", "", "5.00", "10.00", "(read only)"],
    ["Sample, Zoë", "11", "007", "A; B", "4.50", "", "90.00"],
    ["Müller-Sample, Bo", "12", "008", "A", "EX", "", ""],
    ["Sample, Cy", "13", "009", "A", "", "", ""],
]
MOODLE = [
    ["Identifier", "Full name", "Group", "Grade", "Maximum Grade", "Grade can be changed"],
    ["Participant 11", "Zoë Sample", "Blue\nTeam", "", "100.00", "Yes"],
    ["Participant 12", "Bo Sample", "", "", "100.00", "No"],
    ["Participant 13", "Cy Sample", "Red Team", "", "100.00", "Yes"],
    ["Participant 14", "Di Sample", "Red Team", "", "100.00", "Yes"],
]


@pytest.fixture
def fill(tmp_path, capsys):
    def fill(data, files, *flags):
        """The filled copy, and what was printed."""
        (tmp_path / "export.csv").write_bytes(data)
        grade("bounce-half", files, tmp_path, "--gradebook", "export.csv", *flags)
        assert (tmp_path / "export.csv").read_bytes() == data
        return (tmp_path / "out/export-filled.csv").read_bytes(), capsys.readouterr().out

    return fill


def having(rows, column, marks):
    return [
        row[:column] + [marks.get(n, row[column])] + row[column + 1 :] for n, row in enumerate(rows)
    ]


def to_import(rows, marks):
    """Canvas's own columns, and this assignment's."""
    return [row[:4] + row[5:6] for row in having(rows, 5, marks)]


@pytest.mark.parametrize(
    ("separator", "encoding", "above"),
    [
        (",", "utf-8", []),
        (";", "utf-8-sig", [["Period 3"], []]),
        ("\t", "utf-16", []),
        (",", "cp1252", [["Period 3"], []]),
    ],
)
def test_only_this_assignment_is_imported_however_it_was_saved(fill, separator, encoding, above):
    files = {"x_11_1_a.py": RIGHT, "a.ipynb": filled(HALF_SPEED, name="bo MULLER sample")}
    form = (separator, encoding, "\r\n")
    copy, lines = fill(saved([*above, *CANVAS, [""] * 7], *form), files)
    assert copy == saved([*above, *to_import(CANVAS, {3: "8", 4: "2"}), [""] * 5], *form)
    assert "No submission from: Sample, Cy." in lines


def test_decimal_commas_and_a_shouted_header(fill, tmp_path):
    rows = [[cell.replace(".", ",") for cell in row] for row in CANVAS]
    rows[0] = [f" {title.upper()}" for title in rows[0]]
    (tmp_path / "out").mkdir()
    (tmp_path / "out/grades.csv").write_text("student,file,written\nx,x_13_1_a.py,0.5")
    copy, _ = fill(saved(rows, ";"), {"x_13_1_a.py": HALF_SPEED})
    assert copy == saved(to_import(rows, {5: "2,5"}), ";")


def test_moodle_goes_by_participant_or_group_and_respects_a_locked_grade(fill):
    folders = ["Zoe Sample_11", "Bo Sample_12", "Any_99", "Green Team_11"]
    files = {f"{folder}_assignsubmission_file/a.py": RIGHT for folder in folders}
    files["Red Team_11_assignsubmission_file/a.ipynb"] = filled(HALF_SPEED, name="Cy Sample")
    copy, lines = fill(saved(MOODLE), files)
    assert copy == saved(having(MOODLE, 3, {1: "8", 3: "2", 4: "2"}))
    assert "Bo Sample has a locked grade" in lines
    assert "Any_99_assignsubmission_file/a.py) is not in the gradebook" in lines
    assert "Green Team_11_assignsubmission_file/a.py) is not in the gradebook" in lines
    assert "out of 100" in lines


def test_a_mark_that_is_there_or_in_doubt_is_left_to_the_teacher(fill):
    rows = having(CANVAS, 5, {3: "EX"})
    files = {"z_11_1_a.py": RIGHT, "b_12_1_a.ipynb": Hack("bounce-any").notebook, "c_13_1_a.py": ""}
    copy, lines = fill(saved(rows), files)
    assert copy == saved(to_import(rows, {}))
    for line in [
        "already has EX",
        "Sample: wrong file, so no mark",
        "Cy has no mark yet (unreadable)",
    ]:
        assert line in lines


def test_namesakes_are_not_guessed_between(fill):
    rows = [*CANVAS, ["Sample, Cy", "14", "", "B", "", "", ""]]
    copy, lines = fill(saved(rows), {"a.ipynb": filled(name="Cy Sample")})
    assert copy == saved(to_import(rows, {})) and "2 students are called Cy Sample" in lines


@pytest.mark.parametrize(
    ("file", "name", "marks"),
    [
        ("Zoë Sample - bounce-half.ipynb", "Cy Sample", {}),
        ("zoe_sample.ipynb", "Cy Sample", {}),
        ("samplezoe_11_1_bounce-half.ipynb", "Cy Sample", {}),
        ("Zoë Sample - bounce-half.ipynb", "", {3: "8"}),
        ("bounce-half (1) - Zoe Sample.ipynb", "Zo", {3: "8"}),
        ("samplezoe_11_1_bounce-half.ipynb", "Captain Z", {3: "8"}),
        ("Final Version - bounce-half.ipynb", "Cy Sample", {5: "8"}),
        ("bounce-half.ipynb", "Zoe Sample and Cy Sample", {3: "8", 5: "8"}),
        ("Cy Sample - bounce-half.ipynb", "Zoe Sample, Cy Sample", {3: "8", 5: "8"}),
        ("samplezoe_11_1_bounce-half.ipynb", "Zoe Sample & Cy Sample", {3: "8", 5: "8"}),
        ("Submitted files/Cy Sample/Bounce/Version 1/bounce-half.ipynb", "", {5: "8"}),
    ],
)
def test_the_files_name_and_the_name_cell_together_say_whose_it_is(fill, file, name, marks):
    copy, lines = fill(saved(CANVAS), {file: filled(name=name)})
    assert copy == saved(to_import(CANVAS, marks))
    assert ("two names, so no mark is entered" in lines) == (not marks)


def test_two_names_are_noticed_with_no_gradebook_too(tmp_path):
    files = {
        "Ben Baker - bounce-half.ipynb": filled(HALF_SPEED, name="Amy Adams"),
        "Amy Adams - bounce-half.ipynb": filled(name="Amy Adams"),
    }
    rows = grade("bounce-half", files, tmp_path).values()
    assert [(row["student"], row["status"], row["total"]) for row in rows] == [
        ("Amy Adams", "graded", "8"),
        ("Ben Baker", "two names", ""),
    ]


def test_a_students_own_file_comes_before_one_that_names_them(fill):
    files = {"z_11_1_a.ipynb": filled(name="Zoe Sample and Cy Sample"), "c_13_1_a.py": HALF_SPEED}
    assert fill(saved(CANVAS), files)[0] == saved(to_import(CANVAS, {3: "8", 5: "2"}))


def test_anonymous_grading_keeps_lateness_and_says_why_nothing_is_entered(fill, tmp_path):
    rows = having(CANVAS, 5, dict.fromkeys([3, 4, 5], "N/A"))
    files = {
        "LATE_anon_Xk3Fq_9001_a.py": RIGHT,
        "anon_Zz9Aa_9002_a.ipynb": filled(name="Cy Sample"),
    }
    copy, lines = fill(saved(rows), files)
    assert copy == saved(to_import(rows, {}))
    assert "graded anonymously" in lines
    assert "No submission" not in lines and "already has" not in lines and "Cy" not in lines
    assert read_csv(tmp_path / "out/grades.csv")[0]["note"] == "Late."


def test_an_unclear_column_must_be_named(fill):
    rows = having(CANVAS, 5, {0: "Homework (8)"})
    with pytest.raises(ValueError, match=r'--column .* "Quiz \(7\)", "Homework \(8\)"$'):
        Gradebook(saved(rows), "export.csv").for_hack(bounce_half())
    copy, _ = fill(saved(rows), {"x_11_1_a.py": RIGHT}, "--column", "homework")
    assert copy == saved(to_import(rows, {3: "8"}))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\3\4", "save it as CSV"),
        (b"", "no header row"),
        (b"name,mark\nAda,3", "no header row"),
        (saved(CANVAS[:3]), "lists no students"),
    ],
)
def test_a_wrong_file_is_refused_by_its_cause(data, cause):
    with pytest.raises(ValueError, match=cause):
        Gradebook(data, "export.csv")
