"""What a student's code meets in place of a notebook, and the undoing of its tinkering."""

import ast
import builtins
import os
import runpy
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from gravitykit.course.statements import split

# The functions below keep their own `len`, `vars` and so on, whatever a student does to builtins.
globals()["__builtins__"] = dict(vars(builtins))

ABSENT = object()


class Nothing:
    """Stands in for a game or a display: nobody is watching, and anything may be asked of it."""

    def __call__(self, *arguments: Any, **keywords: Any) -> "Nothing":
        return self

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return Nothing()


class Shell(Nothing):
    """What `get_ipython()` gives. Every `!command` and `%magic` ends here, and few do a thing."""

    def __init__(self, variables: dict[str, Any]) -> None:
        self.user_ns = variables
        self.recent = dict.fromkeys(["_", "__", "___"], "")
        self.outputs: dict[int, Any] = {}
        variables.update(self.recent, Out=self.outputs, _oh=self.outputs)

    def show(self, value: Any, number: int | None) -> None:
        """Keep what a cell ends in as IPython does: as `_`, and as `_7` and `Out[7]` for run 7."""
        if value is None:
            return
        if all(self.user_ns.get(name) is shown for name, shown in self.recent.items()):
            self.recent = dict(zip(self.recent, [value, *self.recent.values()], strict=False))
            self.user_ns.update(self.recent)  # unless the student has a `_` of their own
        if number is not None:
            self.user_ns[f"_{number}"] = self.outputs[number] = value

    def getoutput(self, command: str) -> list[str]:
        return []

    def run_line_magic(self, name: str, line: str) -> Any:
        if name in ("time", "prun"):
            values = [value_of(each.source, "<timed>", self.user_ns) for each in split(line)]
            return values[-1] if values else None
        if name == "pylab":
            from IPython.core.pylabtools import import_pylab

            import_pylab(self.user_ns, "--no-import-all" not in line)  # type: ignore[no-untyped-call]
        elif (
            name in ("env", "set_env")
            and len(words := line.replace("=", " ", 1).split(None, 1)) > 1
        ):
            os.environ[words[0]] = words[1]
        elif name == "run":
            file = next(word for word in shlex.split(line) if not word.startswith("-"))
            given = self.user_ns if "-i" in line.split() else None
            self.user_ns.update(runpy.run_path(file.removesuffix(".py") + ".py", given, "__main__"))
        return None

    def run_cell_magic(self, name: str, line: str, body: str) -> None:
        if name in ("writefile", "file"):
            *flags, file = shlex.split(line)
            with open(Path(file).name, "a" if flags else "w", encoding="utf-8") as written:
                written.write(body)


def value_of(source: str, file: str, variables: dict[str, Any], flags: int = 0) -> Any:
    """Run some code, and give the value of the expression that it ends in, if it does."""
    tree = ast.parse(source, file)
    last = tree.body[-1] if tree.body else None
    if isinstance(last, ast.Expr):
        tree.body.pop()
    exec(compile(tree, file, "exec", flags, dont_inherit=True, optimize=0), variables)
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), file, "eval", optimize=0), variables)
    return None


class Snapshot:
    """The functions and constants of every loaded module, to put back before each test."""

    def __init__(self, exercises: Sequence[object] = ()) -> None:
        self.modules = dict(sys.modules)
        del self.modules["__main__"]
        ours = [module for name, module in self.modules.items() if name.startswith("gravitykit")]
        classes = {
            value
            for module in ours
            for value in vars(module).values()
            if isinstance(value, type) and value.__module__.startswith("gravitykit")
        }
        self.whole = [(owner, dict(vars(owner))) for owner in [builtins, *ours, *classes]]
        self.parts = [
            (vars(module), name, value)
            for module in self.modules.values()
            if isinstance(module, ModuleType)
            for name, value in vars(module).items()
            if (callable(value) or type(value) is float) and not name.startswith("_")
        ]
        self.exercises = [(vars(each), dict(vars(each))) for each in exercises]

    def restore(self) -> None:
        for namespace, name, value in self.parts:
            namespace[name] = value
        for owner, saved in self.whole:
            now = dict(vars(owner))
            for name in now.keys() - saved.keys():
                if not is_harmless(owner, name, now[name]):
                    delattr(owner, name)
            for name, value in saved.items():
                if now.get(name, ABSENT) is not value:
                    setattr(owner, name, value)
        for fields, saved in self.exercises:
            fields.update(saved)
        sys.modules.update(self.modules)
        sys.setrecursionlimit(max(1000, sys.getrecursionlimit()))


def is_harmless(owner: Any, name: str, value: Any) -> bool:
    """Is this addition a submodule that was imported since, or a new method that hides none?"""
    if isinstance(owner, type):
        hides = any(hasattr(base, name) for base in owner.__bases__)
        return not hides and (not name.startswith("__") or name.startswith("__annot"))
    return isinstance(value, ModuleType)
