"""The licences of other people's work that a site or a page holds.

Most packages carry their own. The files here are for those that come without.
"""

import re
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution
from pathlib import Path
from zipfile import ZipFile

HERE = Path(__file__).parent
IS_LICENCE = re.compile(r"(^|/)(LICEN[CS]E|COPYING)[^/]*$", re.IGNORECASE)
RULE = "=" * 78

Notice = tuple[str, str]  # whose it is, and its text


def of_python() -> list[Notice]:
    """What goes with a copy of Pyodide."""
    return [(name, (HERE / f"{name}.txt").read_text("utf-8")) for name in ("Pyodide", "CPython")]


def of_package(installed: Distribution) -> Iterator[Notice]:
    """An installed package's."""
    for file in filter(lambda file: IS_LICENCE.search(file.name), installed.files or []):
        yield installed.name, file.read_text("utf-8")


def in_zip(path: Path) -> Iterator[Notice]:
    """Those of the packages in a zip or a wheel."""
    with ZipFile(path) as archive:
        for name in filter(IS_LICENCE.search, archive.namelist()):
            yield f"{name}, in {path.name}", archive.read(name).decode(errors="replace")


def as_text(notices: Iterable[Notice]) -> str:
    """One after another, each under its name."""
    return "\n".join(f"{RULE}\n{name}\n{RULE}\n\n{text}\n" for name, text in notices)
