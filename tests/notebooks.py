"""The teacher's edition of the lessons: their code, and the engine that they build up."""

import ast
import runpy
from contextlib import chdir, redirect_stdout
from functools import cache
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from gravitykit.course.class_file import shipped_course
from gravitykit.course.keeping.engine_file import FILE
from gravitykit.course.names import names_in

LESSONS = [lesson.path for lesson in shipped_course().lessons]
DEFINITIONS = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef | ast.Assign


def read_notebook(path):
    """As Jupyter itself reads it."""
    return nbformat.read(path, as_version=4)


def lesson_path(start):
    """The lesson whose name starts like this, as "07" does."""
    (path,) = (path for path in LESSONS if path.name.startswith(start))
    return path


def text_of(notebook, cell_type):
    return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == cell_type)


def cell_with(lesson, words):
    (source,) = (c.source for c in read_notebook(lesson_path(lesson)).cells if words in c.source)
    return source


@cache
def statements(lesson):
    return ast.parse(text_of(read_notebook(lesson_path(lesson)), "code")).body


def code_for(lesson, names):
    """The lesson's statements that these names need, without its graphs and games."""
    candidates = [each for each in statements(lesson) if isinstance(each, DEFINITIONS)]
    defines = {each: names_in(each).defines for each in candidates}
    wanted, chosen = set(names), []
    while (found := [each for each in candidates if defines[each] & wanted]) != chosen:
        chosen = found
        wanted.update(name for each in chosen for name in names_in(each).uses)
    return "\n".join(map(ast.unparse, chosen))


def run_in_scratch(code, engine=""):
    """Run a script beside this my_engine.py. Return the script's names, and the file after."""
    with TemporaryDirectory() as folder, chdir(folder), redirect_stdout(StringIO()):
        FILE.write_text(engine, "utf-8")
        Path("lesson.py").write_text(code, "utf-8")
        return runpy.run_path(str(Path("lesson.py").resolve())), FILE.read_text("utf-8")


def from_lesson(lesson, *names):
    """Some of what a lesson defines, by name."""
    return run_in_scratch(code_for(lesson, names))[0]


@cache
def engine_after(path):
    """The my_engine.py of a student who has done every lesson up to and including this one."""
    calls = [ast.unparse(each) for each in statements(path.name) if isinstance(each, ast.Expr)]
    keeps = "\n".join(f"assert {call}" for call in calls if call.startswith("keep("))
    code = f"{code_for(path.name, names_in(keeps).uses)}\n{keeps}"
    return run_in_scratch(code, engine_before(path))[1]


def engine_before(path):
    earlier = LESSONS[: LESSONS.index(lesson_path(path.name))]
    return engine_after(earlier[-1]) if earlier else ""


def prepare(folder, notebook):
    """Make `folder` what a student who has kept up would have, before opening this notebook."""
    if notebook.parent.name == "lessons" and (engine := engine_before(notebook)):
        (Path(folder) / FILE).write_text(engine, "utf-8")
