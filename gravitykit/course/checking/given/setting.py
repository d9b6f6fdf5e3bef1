"""What a teacher's notebook draws with `given` and asks for with `answer`, read from its code."""

import ast
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from gravitykit.course.checking.given.answer import Answer
from gravitykit.course.checking.given.numbers import Numbers
from gravitykit.course.notebook import Json
from gravitykit.course.statements import Statement, behind, split


class Asking(NamedTuple):
    """One `numbers.answer("speed", ...)` in the code."""

    variable: str  # "numbers"
    name: str  # "speed"
    call: ast.Call
    statement: Statement

    @property
    def alone(self) -> Statement:
        """The call as a statement of its own, for `Numbers._answer_in` to run."""
        method = ast.Attribute(ast.Name("_numbers"), "answer")
        call = ast.Call(method, self.call.args, self.call.keywords)
        return split(f"_answer = {ast.unparse(call)}")[0]

    @property
    def is_sealed(self) -> bool:
        return any(each.arg == "sealed" for each in self.call.keywords)

    @property
    def has_formula(self) -> bool:
        return len(self.call.args) > 1 or any(e.arg == "formula" for e in self.call.keywords)


class Setting:
    """It is true if the notebook uses `given`. Raises ValueError if it does so in a way that
    a grader could not follow. Nothing is run until `numbers` or `answers` is called.
    """

    def __init__(self, cells: Sequence[Json]) -> None:
        sources = {n: cell["source"] for n, cell in enumerate(cells) if cell["cell_type"] == "code"}
        code = "\n".join(sources.values())
        is_used = "given" in code and "gravitykit" in code
        self.statements = [e for n in sources if is_used for e in split(sources[n], n)]
        self.imports = [each for each in self.statements if each.is_import]
        self.draws = dict(self._draws())
        self.askings = [each for e in self.statements for each in askings_in(e, [*self.draws])]

    def __bool__(self) -> bool:
        return bool(self.draws)

    def _draws(self) -> Iterator[tuple[str, Statement]]:
        if any(each.is_definition and "given" in each.binds for each in self.statements):
            return  # It is the teacher's own function of that name.
        taken, spellings = set(), {*spellings_of_given(self.imports)}
        for each in self.statements:
            calls = [node.func for node in ast.walk(each.tree) if isinstance(node, ast.Call)]
            if not spellings & {*map(ast.unparse, calls)}:
                continue
            match each.tree.body:
                case [ast.Assign([ast.Name(variable)], ast.Call(args=[ast.Name("NAME")]))] if (
                    variable not in taken
                ):
                    taken.add(variable)
                    yield variable, each
                case _:
                    raise ValueError(
                        f"In cell {each.cell + 1}, write `numbers = given(NAME, ...)` as a line of "
                        "its own, and set that variable only once."
                    )

    def numbers(self, name: str) -> dict[str, Numbers]:
        """What the notebook draws for this student, by the name of its variable."""
        found = {}
        for variable, draw in self.draws.items():
            variables: dict[str, Any] = {}
            above = self._above(draw)
            for each in self.imports_for(draw.reads, above) + behind(draw.reads - {"NAME"}, above):
                exec(each.source, variables)
            call = next(node for node in ast.walk(draw.tree) if isinstance(node, ast.Call))
            ranges = ast.Call(ast.Name("dict"), [], call.keywords)
            found[variable] = Numbers(name, eval(ast.unparse(ranges), variables))
        return found

    def answers(self, name: str) -> list[Answer]:
        """The key for this student. Each has a `name`, a `right` value and a `unit`."""
        numbers, asked = self.numbers(name), [each for each in self.askings if each.has_formula]
        return [numbers[each.variable]._answer_in(self.code_of(each)) for each in asked]

    def code_of(self, asking: Asking) -> str:
        """A program that makes one answer, with the imports, constants and helpers that it uses."""
        imports = self.imports_for(asking.alone.reads, self._above(asking.statement))
        return "\n".join(
            ast.unparse(e.tree) for e in [*imports, *self.needed_by(asking), asking.alone]
        )

    def needed_by(self, asking: Asking) -> list[Statement]:
        needed = behind(asking.alone.reads, self._above(asking.statement))
        if any(each in self.draws.values() for each in needed):
            raise ValueError(
                f"In cell {asking.statement.cell + 1}, the formula for {asking.name} must work for "
                f"anyone's numbers. Take them as its parameters, as in `lambda g, height: ...`, "
                f"and use neither `{asking.variable}` nor a variable that is made from it."
            )
        return needed

    def imports_for(self, names: set[str], statements: list[Statement]) -> list[Statement]:
        """The imports that these names need, themselves or through the statements behind them."""
        names = names.union(*(each.reads for each in behind(names, statements)), "*")
        return [each for each in self.imports if names & imported_by(each)]

    def _above(self, statement: Statement) -> list[Statement]:
        return self.statements[: self.statements.index(statement)]


def spellings_of_given(imports: list[Statement]) -> Iterator[str]:
    """What the notebook may call our `given`. Other libraries have one too."""
    for node in (node for each in imports for node in each.tree.body):
        match node:
            case ast.ImportFrom("gravitykit", names):
                yield from (each.asname or "given" for each in names if each.name in ("given", "*"))
            case ast.Import(names):
                yield from (f"{e.asname or e.name}.given" for e in names if e.name == "gravitykit")


def imported_by(statement: Statement) -> set[str]:
    aliases = [node for node in ast.walk(statement.tree) if isinstance(node, ast.alias)]
    return {each.asname or each.name.partition(".")[0] for each in aliases}


def askings_in(statement: Statement, variables: Sequence[str]) -> Iterator[Asking]:
    for node in ast.walk(statement.tree):
        match node:
            case ast.Call(ast.Attribute(ast.Name(variable), "answer")) if variable in variables:
                name = getattr(node.args[0], "value", None) if node.args else None
                if not (isinstance(name, str) and name.isidentifier()):
                    raise ValueError(
                        f"In cell {statement.cell + 1}, begin with the name of the student's "
                        f'variable in quotes, as in `{variable}.answer("speed", ...)`.'
                    )
                yield Asking(variable, name, node, statement)
