"""What a site holds for its page for teachers, all of which a student can fetch."""

import hashlib
import shutil
from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

import pytest
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from gravitykit.course.class_file import shipped_course
from gravitykit.folders import course_folder
from gravitykit.grading import lessons
from gravitykit.grading.hack import shipped
from gravitykit.web.teachers import build
from gravitykit.web.teachers.passphrases import weakness

PASSPHRASE = "walnut ferry lantern quilt otter"


@pytest.mark.slow
def test_answers_are_there_only_locked_and_a_private_hack_never(tmp_path, monkeypatch):
    course = shipped()
    secret = shutil.copy(course["bounce-half"], tmp_path / "secret.ipynb")
    monkeypatch.setattr("gravitykit.grading.hack.shipped", lambda: course | {"secret": secret})
    build.add_teachers_files(tmp_path / "teachers", shipped_course(), f" {PASSPHRASE} ")
    with ZipFile(tmp_path / "teachers/grading.zip") as archive:
        assert not [name for name in archive.namelist() if "exercises" in name or "sample" in name]
        assert b"secret" not in archive.read("gravitykit/web/teachers/titles.json")
        assert {"markdown_it/__init__.py", "mdurl/__init__.py"} <= set(archive.namelist())
        archive.extractall(tmp_path)

    locked = (tmp_path / "teachers/answers.locked").read_bytes()
    assert b"bounce-half" not in locked
    key = hashlib.pbkdf2_hmac("sha256", PASSPHRASE.encode(), locked[:16], 600_000)
    with ZipFile(BytesIO(AESGCM(key).decrypt(locked[16:28], locked[28:], None))) as answers:
        found = {name: answers.read(name) for name in answers.namelist()}
    assert b"BEGIN SOLUTION" in found.pop("gravitykit/course/template/my-springs.ipynb")
    assert found == {f"gravitykit/exercises/{p.name}": p.read_bytes() for p in course.values()}

    outlines = tmp_path / "gravitykit/lessons"
    assert len(list(outlines.iterdir())) == len(list(course_folder("lessons").glob("[0-9]*.ipynb")))
    assert not any("SOLUTION" in path.read_text() for path in outlines.iterdir())
    outlined = [replace(each, path=outlines / each.file) for each in shipped_course().lessons]
    on_the_page = replace(shipped_course(), lessons=tuple(outlined))
    assert lessons.lessons(on_the_page) == lessons.lessons(shipped_course())


@pytest.mark.parametrize(
    "passphrase",
    [
        " ",
        "Physics2027!",
        "Lincoln High School 2027",
        "gravitykit-teacher-answers",
        "correct horse battery staple",
        "one two three four five",
        "password " * 20,
    ],
)
def test_a_weak_passphrase_is_refused_before_anything_is_written(tmp_path, passphrase):
    with pytest.raises(ValueError, match="could be guessed"):
        build.add_teachers_files(tmp_path / "teachers", shipped_course(), passphrase)
    assert not (tmp_path / "teachers").exists()


def test_unrelated_words_will_do_in_any_script():
    assert weakness(PASSPHRASE) == weakness("яблоко река стол окно туча") == ""
