"""Running a student's program with no Jupyter: in a page, and when `share` tries it beforehand."""

import ast
import codeop
import io
import linecache
import sys
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any

from gravitykit.safety.time_limit import EndlessLoop, within
from gravitykit.view.live.hosts import without_widgets
from gravitykit.view.live.runner import Runner
from gravitykit.web.sharing.inside.stand_ins import installed, replaced

FILE = "game.py"
PATIENCE = 60  # seconds for one statement
FAILURES = (Exception, EndlessLoop, SystemExit)


class Program:
    """A program's globals, the games that it has started, and what it has printed."""

    def __init__(self, names: dict[str, Any], runners: list[Runner]) -> None:
        self.names, self.runners, self.printed = names, runners, io.StringIO()
        self._compile: Callable[..., Any] = codeop.Compile()  # It remembers `from __future__`.

    def run(self, source: str, file: str = FILE) -> None:
        """Run some code. As in a notebook, each statement is compiled alone, to the same steps."""
        linecache.cache[file] = len(source), None, io.StringIO(source).readlines(), file
        for statement in ast.parse(source).body:
            code = self._compile(ast.Module([statement], []), file, "exec")
            with redirect_stdout(self.printed), redirect_stderr(self.printed):
                try:
                    within(PATIENCE, lambda: exec(code, self.names))  # noqa: B023
                except SystemExit:
                    if not self.runners:
                        raise
                    return

    def no_game(self) -> str:
        printed = self.printed.getvalue()[-500:]
        return f"The program ended before it came to play or loop.\n{printed}".strip()


@contextmanager
def program_in(folder: Path) -> Iterator[Program]:
    """A new main program, which works in this folder and imports from it."""
    main = ModuleType("__main__")
    with chdir(folder), installed(), without_widgets() as runners:
        main.__file__ = str(Path.cwd() / FILE)
        system = {"path": [str(Path.cwd()), *sys.path], "argv": [FILE], "dont_write_bytecode": True}
        with replaced(sys.modules, {"__main__": main}), replaced(vars(sys), system):
            yield Program(vars(main), runners)
