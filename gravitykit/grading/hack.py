"""The teacher's notebook: what to hand out, what to run against an answer, and what to ask."""

import ast
import copy
import re
from dataclasses import dataclass
from pathlib import Path

from gravitykit.course.checking.given.sealing import signed
from gravitykit.course.checking.given.setting import Setting
from gravitykit.course.markers import MARKER, solution_lines
from gravitykit.course.notebook import cell_of, read_notebook, title_of
from gravitykit.course.statements import Statement, behind, split, written
from gravitykit.folders import course_folder
from gravitykit.grading.handout import (
    NAME_LINE,
    Json,
    infer_roles,
    prose_above,
    role,
    with_name_cell,
    without_answers,
)
from gravitykit.safety.errors import suggest

BLANK = re.compile(r"""\w+ *= *(""|'') *(#.*)?$""")  # such as STUDENT_ID = ""


@dataclass(frozen=True, eq=False)
class Test:
    """A cell of the teacher's that earns points."""

    cell: int
    title: str
    points: float
    statements: list[Statement]
    reads: set[str]  # the names that it uses, itself or through the teacher's helper functions


@dataclass(frozen=True)
class Question:
    """A cell that the teacher marks by reading it."""

    cell: int
    prompt: str
    model_answer: str
    points: float


class Hack:
    """A solved notebook, with nbgrader's cell metadata or with its markers alone."""

    def __init__(self, name: str, notebook: Json | None = None, path: Path | None = None) -> None:
        """A shipped hack's name or a notebook's path; or else a name and the notebook itself."""
        if notebook is None:
            path = locate(name)
            name, notebook = path.stem, read_notebook(path)
        self.name, self.notebook, self.path = name, copy.deepcopy(notebook), path
        self.cells: list[Json] = self.notebook["cells"]
        infer_roles(self.cells)
        self.setting = Setting(self.cells)  # each student's own numbers, if it has any
        blank = without_answers(self.notebook)
        self.blank = [cell_of(cell) for cell in blank["cells"]]  # each cell, as it is handed out
        self.handout = with_name_cell(blank)
        self.title = title_of(self.blank) or name

        self.tests: list[Test] = []
        self.questions: list[Question] = []
        self.given: list[Statement] = []  # neither answer nor test: imports, helpers, scenes
        self.solved: list[Statement] = []
        for number, cell in enumerate(self.cells):
            self._read_cell(number, cell)
        if not self.tests:
            raise ValueError(
                f"{name} has no tests. Put them between ### BEGIN HIDDEN TESTS and "
                "### END HIDDEN TESTS in a code cell."
            )
        self.testing = [each for test in self.tests for each in test.statements]
        self.imports = [each for each in self.given + self.testing if each.is_import]
        # What students fill in about themselves. A hack may make their own numbers from it.
        asking = [e for e in self.given if NAME_LINE.match(e.source) or BLANK.match(e.source)]
        self.personal = {"NAME"} | written(asking)
        self.out_of = sum(test.points for test in self.tests)
        self.written_out_of = sum(question.points for question in self.questions)
        self.total_out_of = self.out_of + self.written_out_of
        self.needed = {name for test in self.tests for name in test.reads}
        self.answers = {name for each in self.solved for name in each.binds} - self._imported()
        self.wanted = sorted(self.answers & self.needed or self.answers)
        is_sealed = any(each.is_sealed for each in self.setting.askings)
        if is_sealed or not self.answers & written(self.solved):
            edition = "the teacher's edition, with its answer between the SOLUTION markers"
            wanted = f"just its name, {name}" if name in shipped() else edition
            raise ValueError(f"{name}.ipynb has no solution. Give {wanted}, and not the handout.")
        if empty := [test for test in self.tests if test.points and not test.statements]:
            raise ValueError(
                f"Cell {empty[0].cell + 1} of {name} is worth points but holds no code, so a "
                "blank answer would earn them. Give it an `assert`, or delete the cell."
            )

    @property
    def is_shipped(self) -> bool:
        return self.path == shipped().get(self.name, "")

    def _read_cell(self, number: int, cell: Json) -> None:
        grade, solution = role(cell).get("grade"), role(cell).get("solution")
        source, points = cell["source"], float(role(cell).get("points", 0))
        if grade and solution:
            model = "\n".join(line for line in source.split("\n") if not MARKER.match(line))
            prompt = prose_above(self.cells, number)
            self.questions.append(Question(number, prompt, model.strip(), points))
        if cell["cell_type"] != "code":
            return
        if re.search(r"(?m)^\s*#{3,}\s*(HASHED\s+)?AUTOTEST\b", source):
            raise ValueError(
                f"Cell {number + 1} of {self.name} has an AUTOTEST line. Only nbgrader turns those "
                "into tests, so here a blank answer would pass. Write it out as an `assert`."
            )
        statements = split(signed(source, "") if self.setting else source, number)
        if grade and not solution:
            comment = re.match(r"# +(.+?)(?: *\(\S+ points?\))?\.?$", source, re.MULTILINE)
            title = comment[1] if comment else role(cell).get("grade_id", "Test")
            reads = {name for each in statements for name in each.reads}
            for helper in behind(reads, [each for each in self.given if each.is_definition]):
                reads |= helper.reads_later
            self.tests.append(Test(number, title, points, statements, reads))
            return
        marked = solution_lines(source)
        for each in statements:
            inside = marked & set(range(each.line, each.last_line + 1))
            is_answer = (inside or (solution and not marked)) and not each.is_import
            (self.solved if is_answer else self.given).append(each)

    def _imported(self) -> set[str]:
        nodes = [node for each in self.imports for node in ast.walk(each.tree)]
        return {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}

    def is_idle(self, statement: Statement) -> bool:
        """Is this a check, a game, or one of our `if ready(...)` blocks that no test needs?"""
        if statement.source.startswith("if ready(") and not statement.binds & self.needed:
            return any(statement.source == each.source for each in self.given)
        return statement.is_for_show

    def companions(self) -> dict[str, bytes]:
        """Files beside the notebook that its code names or imports, such as a level."""
        code = "\n".join(cell["source"] for cell in self.cells if cell["cell_type"] == "code")
        names = set(re.findall(r"""["']([\w./ -]+\.\w+)["']""", code))
        names |= {f"{name}.py" for name in re.findall(r"^(?:from|import) (\w+)", code, re.M)}
        near = [name for name in sorted(names) if ".." not in name and name[0] != "/"]
        paths = {name: self.path.parent / name for name in near if self.path}
        return {name: path.read_bytes() for name, path in paths.items() if path.is_file()}


def shipped() -> dict[str, Path]:
    """The hacks that come with the course, by name."""
    return {path.stem: path for path in sorted(course_folder("exercises").glob("*.ipynb"))}


def locate(name_or_path: str) -> Path:
    """A bare name is first a shipped hack, so that a handout in this folder is never taken."""
    hacks, path = shipped(), Path(name_or_path).expanduser()
    name = name_or_path.strip().lower().replace("_", "-")
    for candidate in (hacks.get(name), path, Path(f"{path}.ipynb")):
        if candidate and candidate.is_file():
            return candidate
    advice = suggest(path.stem, hacks, most_listed=0) or "`assign` alone lists the hacks."
    raise ValueError(f"There is no hack or notebook called {name_or_path}. {advice}")
