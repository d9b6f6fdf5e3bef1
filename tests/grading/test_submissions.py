"""Reading a download, with nothing run: whose file is it, and what is in it?"""

import io
import zipfile

import pytest
from classroom import HALF_SPEED, RIGHT, as_bytes, bounce_half, code, filled, write_zip
from hypothesis import given, settings
from hypothesis import strategies as st

from gravitykit.course.notebook import read_cells
from gravitykit.course.statements import split
from gravitykit.grading import intake, submissions
from gravitykit.grading.bundles import Bundle, bundles
from gravitykit.grading.marks import unmarked
from gravitykit.grading.names import label_of
from gravitykit.grading.plan import Plan
from gravitykit.grading.submissions import collect


def read(content, name="mine.ipynb"):
    """What can be told of a file without running it."""
    hack = bounce_half()
    return unmarked(Plan(hack, read_cells(as_bytes(content), name, hack.wanted)), "")


def said(content, name="mine.ipynb"):
    """What the ledger is told of a file."""
    file = submissions.Submission(name, 1, lambda: io.BytesIO(as_bytes(content)))
    return intake.read(Bundle(file, []), bounce_half(), "").work


@pytest.mark.parametrize(
    ("file", "label"),
    [
        ("sampleada_12_345_bounce-half.ipynb", ("Canvas", "sampleada", "12", False, 345)),
        ("in/samplezoë_LATE_12_345_my_2_3_try (1).ipynb", ("Canvas", "samplezoë", "12", True, 345)),
        ("sampleada_12_text.html", ("Canvas", "sampleada", "12", False, 0)),
        ("LATE_anon_Xk3Fq_9001_a.ipynb", ("Canvas", "anon_Xk3Fq", "anon_Xk3Fq", True, 9001)),
        ("anon_12345_9001_a.ipynb", ("Canvas", "anon_12345", "anon_12345", False, 9001)),
        ("hw_2026_10_05/bo_12_345_work.zip/a.ipynb", ("Canvas", "bo", "12", False, 345)),
        ("Ada S_77_assignsubmission_file/a_1_2_b.ipynb", ("Moodle", "Ada S", "77", False, 0)),
        ("Ada S_77_assignsubmission_file_/sub/a.ipynb", ("Moodle", "Ada S", "77", False, 0)),
        ("Ada S_77_assignsubmission_file_a.ipynb", ("Moodle", "Ada S", "77", False, 0)),
        ("Submitted files/Ada S/Bounce/Version 2/a.ipynb", ("Teams", "Ada S", "Ada S", False, 2)),
        ("Submitted files/Ada S/Bounce/a.ipynb", ("Teams", "Ada S", "Ada S", False, 0)),
        ("hw_2026_10_05/ada.ipynb", ("", "", "", False, 0)),
    ],
)
def test_a_school_systems_label_is_read(file, label):
    assert label_of(file)[:5] == label


def test_the_name_cell():
    assert said(filled(name="Zoë O'Sample")).signed == "Zoë O'Sample"
    assert said(filled()).signed == ""
    assert said("NAME = Ada Sample  # no quotes\n" + RIGHT, "a.py").signed == "Ada Sample"


def test_a_students_own_folder_keeps_its_helper_and_reports_may_go_above_it(tmp_path):
    (tmp_path / "class/Ada").mkdir(parents=True)
    for name in ["Ada/bounce-half.ipynb", "Ada/helper.py", "bo.pdf"]:
        (tmp_path / "class" / name).write_text("x = 1")
    with collect(tmp_path / "class", [tmp_path]) as found:
        sorted_out = [(each.main.file, each.helpers()) for each in bundles(found, bounce_half())]
    assert sorted_out == [("Ada/bounce-half.ipynb", {"helper.py": b"x = 1"}), ("bo.pdf", {})]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_script_reads_the_same_however_it_was_saved(encoding, line_end):
    text = f'NAME = "Zoë Müller"  # 9.81 m/s²\n{RIGHT}\n'.replace("\n", line_end)
    found = read(text.encode(encoding), "mine.txt")
    assert said(text.encode(encoding), "mine.txt").signed == "Zoë Müller"
    assert found.code == RIGHT


def test_a_leftover_stub_does_not_replace_the_answer():
    assert read(filled(None, before=[RIGHT])).code == RIGHT


def test_an_answer_in_a_text_cell_runs_only_if_there_is_no_other():
    text = {"cell_type": "markdown", "source": f"```python\n{RIGHT}\n```"}
    assert read({"cells": [text]}).code == RIGHT
    assert read({"cells": [code(HALF_SPEED), text]}).code == HALF_SPEED


def test_the_written_answer_is_found_wherever_a_student_puts_it():
    def found(notebook, name="mine.ipynb"):
        return said(notebook, name).written[0]

    assert found(filled()) == ""
    older = filled()
    older["cells"][0]["source"] += "\n\nA line that an earlier handout had."
    assert found(older) == ""
    assert found(filled(why="*Your answer here.* A quarter.")) == "A quarter."
    bare = [{key: c[key] for key in ("cell_type", "source")} for c in filled(why="¼")["cells"]]
    assert found({"cells": bare}) == "¼"
    below = filled()
    below["cells"].insert(-1, {"cell_type": "markdown", "source": "In a new cell."})
    assert found(below) == "In a new cell."
    inside = filled()
    inside["cells"][-3]["source"] += "\n\nUnder the question."
    assert found(inside) == "Under the question."
    for place in (len(filled()["cells"]), 2):
        elsewhere = filled(name="Ada Sample")
        elsewhere["cells"].insert(place, {"cell_type": "markdown", "source": "As $v^2$."})
        assert found(elsewhere) == "As $v^2$."
    on_our_line = filled()
    on_our_line["cells"][-1]["source"] = on_our_line["cells"][-1]["source"].replace("\n", " ¼\n", 1)
    assert found(on_our_line) == "¼"
    for source in ["# It is a quarter as high.\nx = 1", "It is a quarter as high."]:
        assert found(filled(f"{RIGHT}  \n# my note", below=[source])) == "It is a quarter as high."
    script = f"{RIGHT}\n# {bounce_half().questions[0].prompt.splitlines()[-1]}\n# A quarter."
    assert found(script, "mine.py") == "A quarter."


def test_a_syntax_error_spoils_only_its_own_statement():
    source = (
        'x = [\n1,\n2]\ny = = 1\n@cache\ndef f():\n    """a\nb"""\nif x:\n  pass\nelse:\n  z = 1'
    )
    assert [(each.line, each.binds, bool(each.error)) for each in split(source)] == [
        (1, {"x"}, False),
        (4, set(), True),
        (5, {"f"}, False),
        (9, {"z"}, False),
    ]
    assert [each.source for each in split(f"{RIGHT}\n)))") if not each.error] == [RIGHT]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text("ab =(['\"\\\n\t%!?@#:\0\f") | st.binary(), st.sampled_from(["a.py", "a.ipynb"]))
def test_junk_is_read_or_refused_with_a_reason(junk, name):
    assert said(junk, name).content
    try:
        read(junk, name)
    except ValueError as error:
        assert type(error) is ValueError and str(error).endswith(".")


def test_nothing_in_a_zip_is_written_to_disk_and_a_students_own_zip_is_opened(tmp_path):
    inner = write_zip(io.BytesIO(), {"work/a.py": RIGHT, "__MACOSX/work/._a.py": ""}).getvalue()
    files = {"../../escape.py": RIGHT, "ada_1_2_work.zip": inner, "dos\\b.py": RIGHT}
    with collect(write_zip(tmp_path / "class.zip", files), []) as found:
        assert {each.read() for each in found} == {RIGHT.encode()}
    names = [each.file for each in found]
    assert names == ["../../escape.py", "ada_1_2_work.zip/work/a.py", "dos/b.py"]


def test_a_link_out_of_the_folder_is_not_followed(tmp_path):
    (tmp_path / "secret.py").write_text(RIGHT)
    (tmp_path / "class").mkdir()
    try:
        (tmp_path / "class/ada.py").symlink_to(tmp_path / "secret.py")
    except OSError:
        pytest.skip("this user may not make links")
    with collect(tmp_path / "class", []) as (link,), pytest.raises(ValueError, match="outside"):
        link.read()


def test_too_much_is_refused(tmp_path, monkeypatch):
    path = write_zip(tmp_path / "class.zip", {"big.py": b" " * 25_000_001, "b.py": "", "c.py": ""})
    with collect(path, []) as found, pytest.raises(ValueError, match="limit of 25 MB"):
        found[1].read()
    monkeypatch.setattr(submissions, "MOST_FILES", 2)
    with pytest.raises(ValueError, match="Grade it in parts"), collect(path, []):
        pass
    path.write_bytes(path.read_bytes()[:100])
    assert not zipfile.is_zipfile(path)
    with pytest.raises(ValueError, match="Download it again"), collect(path, []):
        pass
