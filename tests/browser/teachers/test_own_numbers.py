"""A made-up class with their own numbers, on the page for teachers."""

from classroom import write_zip
from grading.test_own_numbers import work

from gravitykit.grading.hack import Hack


def test_each_student_is_marked_on_their_own_numbers_and_a_copy_is_pointed_out(teacher, tmp_path):
    hack = Hack("bungee")
    zoes = {each.name: f"{each.right:.3g}" for each in hack.setting.answers("Zoë Sample")}
    files = {
        "zoe.ipynb": work("ZOE  sample", zoes, hack=hack),
        "bo.ipynb": work("Bo Sample", zoes, hack=hack),
    }
    teacher.drop(write_zip(tmp_path / "class.zip", files))
    rows = teacher.grades(tmp_path)
    assert [rows[file]["score"] for file in files] == ["8", "0"]
    assert "but right for those of ZOE sample" in rows["bo.ipynb"]["note"]
