"""The student's copy of a notebook that uses `given`: no name, no formula, and a place to type."""

import ast
import re

from gravitykit.course.checking.given.numbers import seal
from gravitykit.course.checking.given.setting import Asking, Setting, askings_in
from gravitykit.course.notebook import Json
from gravitykit.course.statements import Statement, behind, split, written

NAME = re.compile(r"""(?m)^NAME *= *(["'])(?P<name>.*?)\1""")
STUB = re.compile(r"(?m)^# Your answer goes here\.$")


def signed(source: str, name: str) -> str:
    """One cell with this name in place of whichever it had.

    >>> signed("NAME = 'Ms Sample'  # yours", "")
    'NAME = ""  # yours'
    """
    quoted = name.replace("\\", "\\\\").replace('"', '\\"')
    return NAME.sub(lambda _: f'NAME = "{quoted}"', source)


def seal_answers(cells: list[Json], setting: Setting) -> None:
    """Finish the cells of a student's copy. `setting` was read from the solved ones."""
    code = {n: cell for n, cell in enumerate(cells) if setting and cell["cell_type"] == "code"}
    for number, cell in code.items():
        source = with_places(signed(cell["source"], ""), number, setting)
        cell["source"] = with_seals(source, number, setting)
    shown = [each for number, cell in code.items() for each in split(cell["source"], number)]
    for each in reversed(only_for_seals(shown, setting)):
        lines = code[each.cell]["source"].split("\n")
        del lines[each.line - 1 : each.last_line]
        code[each.cell]["source"] = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n")


def only_for_seals(shown: list[Statement], setting: Setting) -> list[Statement]:
    """Formulas and mistakes that were given a name first. The seal has its own copy of them.

    A constant in another cell stays, since students may be meant to use it.
    """
    inside = {
        (each.cell, each.source)
        for asking in setting.askings
        for each in (setting.needed_by(asking) if asking.has_formula else [])
        if each.cell == asking.statement.cell or re.search(r"\b(def|lambda)\b", each.source)
    }
    private = [each for each in shown if (each.cell, each.source) in inside]
    used = behind({name for each in shown if each not in private for name in each.reads}, private)
    return [each for each in private if each not in used]


def with_places(source: str, cell: int, setting: Setting) -> str:
    """Each number that is asked for starts as None, so that Run All gets to the end."""
    solved = [each for each in setting.statements if each.cell == cell]
    missing = written(solved) - written(split(source))
    units = {each.name: unit_of(each) for each in setting.askings if each.has_formula}
    places = [
        f"{name} = None  # Replace None with your answer{f', in {unit}' * bool(unit)}."
        for name, unit in units.items()
        if name in missing
    ]
    if len(places) == len(STUB.findall(source)):
        return STUB.sub(lambda _: places.pop(0), source)
    return STUB.sub(lambda _: "\n".join(places), source, count=1) if places else source


def unit_of(asking: Asking) -> str:
    units = asking.call.args[2:] + [e.value for e in asking.call.keywords if e.arg == "unit"]
    return str(units[0].value) if units and isinstance(units[0], ast.Constant) else ""


def with_seals(source: str, cell: int, setting: Setting) -> str:
    """One cell, with the seal of its formula in each `numbers.answer(...)`."""
    lines = source.split("\n")
    for statement in reversed(split(source, cell)):
        askings = [e for e in askings_in(statement, [*setting.draws]) if not e.is_sealed]
        for asking in askings:
            code = setting.code_of(with_formula(asking, setting))
            asking.call.args = asking.call.args[:1]
            asking.call.keywords = [ast.keyword("sealed", ast.Constant(seal(code)))]
        if askings:
            lines[statement.line - 1 : statement.last_line] = [ast.unparse(statement.tree)]
    return "\n".join(lines)


def with_formula(asking: Asking, setting: Setting) -> Asking:
    """The teacher's own call for this answer: this very one, or the last one of its name."""
    found = [
        each
        for each in setting.askings
        if each.has_formula and each[:2] == asking[:2]
        if each.statement.cell <= asking.statement.cell
    ]
    if not found:
        raise ValueError(
            f"Cell {asking.statement.cell + 1} checks {asking.name}, but it has no formula yet."
        )
    same = [each for each in found if ast.dump(each.call) == ast.dump(asking.call)]
    return (same or found)[-1]
