"""Runs in the sandbox, for assets/sandbox-worker.js."""

import importlib
import json
import os
import pkgutil
import random
import sys
from collections.abc import Callable
from contextlib import suppress

from gravitykit.grading.examiner import examine
from gravitykit.grading.sandbox.places import Places
from gravitykit.grading.sandbox.refusals import Refusals
from gravitykit.web.python import bytecode
from gravitykit.web.python.inside import LateImports

OFTEN_NEEDED = ["physics", "game", "maze", "search", "measure", "course.checks"]
DESK = "/desk"


def warm_up() -> None:
    """Import what most jobs need. Every later worker starts from a copy of this Python's memory."""
    for name in OFTEN_NEEDED:
        package = importlib.import_module(f"gravitykit.{name}")
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            with suppress(ImportError):  # Compiled packages, such as numpy, cannot be copied so.
                importlib.import_module(module.name)


def set_up(installers: dict[str, Callable[[], bool]], compiled: bytes) -> None:
    """Make a copy ready for use. `compiled` is from `compile_ahead`, or is empty."""
    random.seed()  # or every copy would throw the same dice
    sys.meta_path.append(LateImports(installers))
    bytecode.remember_compiling(compiled)
    os.mkdir(DESK)
    os.chdir(DESK)
    os.environ["TMPDIR"] = DESK


def compile_ahead(modules: list[str]) -> bytes | None:
    """Each job has to import these for itself, but need not compile them."""
    for name in modules:
        importlib.import_module(name)
    warm_up()
    return bytecode.to_save()


def run(job: str, watch: Callable[[str], None]) -> str:
    """Examine one job. The job, each step and the result are JSON text."""
    encode = json.JSONEncoder(default=float).encode
    asked = json.loads(job)
    refusals = Refusals(asked, Places(["/"], []))  # Nothing is here but Python and this job.
    return encode(refusals.noted_in(examine(asked, lambda step: watch(encode(step)))))
