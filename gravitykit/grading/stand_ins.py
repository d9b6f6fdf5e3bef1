"""What a student's code meets in place of a notebook, and the undoing of its tinkering."""

import builtins
import runpy
import shlex
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from gravitykit.grading.statements import split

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

    def getoutput(self, command: str) -> list[str]:
        return []

    def run_line_magic(self, name: str, line: str) -> None:
        if name == "time":
            for each in split(line):
                exec(each.source, self.user_ns)
        elif name == "run":
            file = next(word for word in shlex.split(line) if not word.startswith("-"))
            self.user_ns.update(runpy.run_path(file.removesuffix(".py") + ".py", None, "__main__"))

    def run_cell_magic(self, name: str, line: str, body: str) -> None:
        if name == "writefile":
            *flags, file = shlex.split(line)
            with open(Path(file).name, "a" if flags else "w", encoding="utf-8") as written:
                written.write(body)


class Snapshot:
    """The functions and constants of every loaded module, to put back before each test."""

    def __init__(self) -> None:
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
        exercises = [each for module in ours for each in vars(module).get("EXERCISES", [])]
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
