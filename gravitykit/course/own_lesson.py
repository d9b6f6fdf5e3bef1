"""Taking the checks and questions out of a teacher's own lesson, where they stand in its cells.

In the student's copy each `Exercise(...)` and `Question(...)` gives way to its full name, such as
"my-springs/spring_force". The copy carries the rest: see carried.py.
"""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from gravitykit.course.markers import solution_lines
from gravitykit.course.names import COMPREHENSIONS, DEFINITIONS, names_in
from gravitykit.course.notebook import Json
from gravitykit.course.questions import Choice, Question, as_table, find, no_such_question
from gravitykit.course.statements import Statement, behind, split

TEMPLATE = Path(__file__).with_name("template")
KINDS = ("Exercise", "Question")
TOOLS = {*KINDS, "Mistake", "Choice", "Picture"}  # which a student need not see imported
# What is inside one of these has no single meaning until the notebook is run.
REPEATED = (*DEFINITIONS, *COMPREHENSIONS, ast.Lambda, ast.For, ast.While)


class Taken(NamedTuple):
    """What was taken out, by full name, and the notebook that is left, with its answers."""

    notebook: Json
    exercises: dict[str, str]
    questions: dict[str, Json]


class Making(NamedTuple):
    """One `Exercise(...)` or `Question(...)`."""

    kind: str
    name: str
    code: str
    right: str  # the code of an Exercise's right answer
    statement: Statement


def take_out(notebook: Json, lesson: str) -> Taken:
    """Raises ValueError, with the cell's number, for one that cannot be taken out."""
    cells = notebook["cells"]
    code = {n: cell["source"] for n, cell in enumerate(cells) if cell["cell_type"] == "code"}
    if not any(kind in source for source in code.values() for kind in KINDS):
        return Taken(notebook, {}, {})
    statements = [each for number, source in code.items() for each in split(source, number)]
    taken, edits = Taken(notebook, {}, {}), dict[Statement, str]()
    needed: list[Statement] = []  # by the checks: in their own cells, or as a right answer
    for making in (making for each in statements for making in makings_in(each)):
        name, statement = f"{lesson}/{making.name}", making.statement
        if name in (taken.exercises if making.kind == "Exercise" else taken.questions):
            raise mistake(statement, f"Another {making.kind} is already called {making.name!r}.")
        if making.kind == "Exercise":
            above = needs(making.code, statements[: statements.index(statement)])
            lines = [*(each.source for each in above), f"EXERCISE = {making.code}"]
            taken.exercises[name] = "\n".join(lines)
            needed += [each for each in above if each.cell == statement.cell]
            needed += [each for each in needs(making.right, above) if each.is_definition]
        else:
            taken.questions[name] = as_table(replace(question_of(making), name=name))
        source = edits.get(statement, statement.source)
        edits[statement] = on_one_line(source.replace(making.code, f'"{name}"'), name)
    private = [e for e in needed if not (e.is_import or e in edits or is_answer(e, code[e.cell]))]
    private += [each for each in statements if imports_only_tools(each)]
    shown = [edits.get(each, each.source) for each in statements if each not in private]
    used = {name for source in shown for each in split(source) for name in each.reads}
    kept = behind(used, private) + [each for each in private if each.names.imports & used]
    edits |= {each: "" for each in private if each not in kept}
    changed = [cell | {"source": edited(cell["source"], n, edits)} for n, cell in enumerate(cells)]
    return taken._replace(notebook=notebook | {"cells": changed})


def refuse_broken_questions(statements: list[Statement]) -> None:
    """Raise ValueError for an `ask` that would stop a student, in a lesson or in a hack."""
    for statement in statements:
        for making in makings_in(statement, ["Question"]):
            question_of(making)
        for node in ast.walk(statement.tree):
            match node:
                case ast.Call(ast.Name("ask"), [ast.Constant(name)], []) if not find(str(name)):
                    advice = "For one of your own, write ask(Question(...))."
                    raise mistake(statement, f"{no_such_question(str(name))} {advice}")
                case ast.Call(ast.Name("ask"), given, named) if len(given) + len(named) != 1:
                    raise mistake(statement, "`ask` takes one Question, or the name of one.")


def makings_in(statement: Statement, kinds: Sequence[str] = KINDS) -> Iterator[Making]:
    if not any(re.search(rf"\b{kind} *\(", statement.source) for kind in kinds):
        return
    if statement.error:
        raise ValueError(f"Python cannot read cell {statement.cell + 1}, {statement.error}.")
    tree = ast.parse(statement.source)
    loops = [node for node in ast.walk(tree) if isinstance(node, REPEATED)]
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name(kind) | ast.Attribute(attr=kind)) if kind in kinds:
                if any(node in ast.walk(loop) for loop in loops):
                    raise mistake(statement, f"Write each {kind} outside any loop or function.")
                code = ast.get_source_segment(statement.source, node) or ""
                right = [*map(ast.unparse, argument(node, 1, "reference")), "None"][0]
                yield Making(kind, name_of(node, kind, statement), code, right, statement)


def argument(call: ast.Call, place: int, name: str) -> list[ast.expr]:
    """One argument, however it is given, or none."""
    return call.args[place : place + 1] + [e.value for e in call.keywords if e.arg == name]


def name_of(call: ast.Call, kind: str, statement: Statement) -> str:
    match argument(call, 0, "name"):
        case [ast.Constant(str(name))] if re.fullmatch(r"[\w -]+", name):
            return name
    raise mistake(statement, f'Start the {kind} with a short name in quotes, as in "my-first".')


def needs(code: str, above: list[Statement]) -> list[Statement]:
    """The statements that some code cannot run without. NAME will be each student's own."""
    names = names_in(f"({code})").uses
    found = behind(names, [each for each in above if "NAME" not in each.binds])
    names |= {name for each in found for name in each.reads}
    imports = [e for e in above if e.is_import and (e.names.imports & names or "*" in e.source)]
    return [each for each in above if each in found or each in imports]


def question_of(making: Making) -> Question:
    try:
        question: Question = eval(making.code, {"Question": Question, "Choice": Choice})
    except NameError as error:
        advice = f"Write a Question's words out in it, with no variable such as `{error.name}`."
        raise mistake(making.statement, advice) from None
    except Exception as error:
        raise mistake(making.statement, str(error)) from None
    return question


def on_one_line(source: str, name: str) -> str:
    r"""A call that has become short, without its line breaks.

    >>> on_one_line('check(\n    f,\n    "a/f",\n)', "a/f")
    'check(f, "a/f")'
    """
    call = re.compile(rf'\(\s*(?:(\w+),\s*)?("{re.escape(name)}"),?\s*\)')
    return call.sub(lambda found: f"({', '.join(filter(None, found.groups()))})", source)


def imports_only_tools(statement: Statement) -> bool:
    return statement.is_import and set() < statement.names.imports <= TOOLS


def is_answer(statement: Statement, cell: str) -> bool:
    return bool(solution_lines(cell) & set(statement.rows))


def edited(source: str, cell: int, edits: dict[Statement, str]) -> str:
    """A cell with some of its statements replaced, or taken out with the comments above them."""
    here = sorted((each for each in edits if each.cell == cell), key=lambda each: -each.line)
    lines = source.split("\n")
    for each in here:
        start = each.line - 1
        while not edits[each] and start and re.match(r"#(?!##)|\s*$", lines[start - 1]):
            start -= 1
        lines[start : each.last_line] = [edits[each]] if edits[each] else []
    return "\n".join(lines).strip("\n") if here else source


def mistake(statement: Statement, advice: str) -> ValueError:
    return ValueError(f"Cell {statement.cell + 1}, line {statement.line}: {advice}")
