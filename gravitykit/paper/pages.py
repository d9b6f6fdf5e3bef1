"""A worksheet and its key, each as one HTML file that a browser prints."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from gravitykit.course.checking.given.drawing import shown
from gravitykit.course.checking.given.numbers import EXAMPLE
from gravitykit.course.checking.given.setting import Setting
from gravitykit.grading.typesetting import typeset
from gravitykit.paper.sheet import sheet_of
from gravitykit.paper.source import Source

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
)
TEMPLATES.filters.update(typeset=typeset)


class Student(NamedTuple):
    """With no name, the sheet has gaps for the name and the numbers."""

    name: str
    numbers: dict[int, dict[str, str]]  # by the cell that draws them


def worksheet(source: Source, names: Sequence[str] = ()) -> str:
    """The student's sheet, or one after another for these students."""
    setting = Setting(source.solved)
    students = [student(name, setting) for name in names or [""]]
    return TEMPLATES.get_template("sheet.html").render(sheet=sheet_of(source), students=students)


def key(source: Source, names: Sequence[str] = ()) -> str:
    """The answers, and a table of each student's own if the notebook uses `given`."""
    setting = Setting(source.solved)
    rows = [(name, row_for(name, setting)) for name in names if setting]
    page = TEMPLATES.get_template("key.html")
    return page.render(sheet=sheet_of(source), rows=rows, is_personal=bool(setting))


def student(name: str, setting: Setting) -> Student:
    numbers: dict[int, dict[str, str]] = {}
    for variable, drawn in setting.numbers(name or EXAMPLE).items():
        values = {label: shown(value) if name else "" for label, value in drawn._values.items()}
        numbers.setdefault(setting.draws[variable].cell, {}).update(values)
    return Student(name, numbers)


def row_for(name: str, setting: Setting) -> list[tuple[str, str, bool]]:
    """For each column: its title, this student's value, and whether that is an answer."""
    given = student(name, setting).numbers.values()
    answers = {
        f"{each.name} ({each.unit})" if each.unit else each.name: shown(each.right)
        for each in setting.answers(name)
    }
    row = [(label, value, False) for values in given for label, value in values.items()]
    return row + [(label, value, True) for label, value in answers.items()]
