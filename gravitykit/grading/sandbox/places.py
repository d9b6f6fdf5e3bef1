"""What a student's code may read: Python and its packages, but none of the course's answers."""

import site
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gravitykit.folders import PACKAGE, check_folders, course_folder

# What Python and its compiled packages load from the system, on Linux or on macOS.
SYSTEM = [
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/usr/share/zoneinfo"),
    *("/etc/ld.so.cache", "/etc/localtime", "/etc/mime.types", "/dev/random", "/dev/urandom"),
    *("/System/Library", "/opt/homebrew/Cellar", "/usr/local/Cellar", "/nix/store"),
]
# Not the whole of an installation's folder, which may be one that the teacher also works in.
OF_PYTHON = ["bin", "lib", "lib64", "share", "pyvenv.cfg", "Python", "Resources"]


class Places(NamedTuple):
    """Full paths, with no links in them."""

    readable: list[str]  # files, and folders with all that is in them
    listable: list[str]  # folders that also hold something hidden. `import` has to list them


@cache
def places() -> Places:
    """A sandbox can only allow. So a folder with answers in it is allowed a piece at a time."""
    prefixes = {sys.prefix, sys.base_prefix, sys.exec_prefix, sys.base_exec_prefix}
    python = [Path(prefix, part) for prefix in prefixes for part in OF_PYTHON]
    packages: list[str | Path] = [*site.getsitepackages(), site.getusersitepackages(), PACKAGE]
    roots = existing([*SYSTEM, *python, *packages])
    installed = [each for root in roots for each in root.glob("python*/*-packages/gravitykit")]
    lessons = course_folder("lessons")
    hidden = existing(
        [lessons, course_folder("exercises"), PACKAGE / "grading/sample_class.toml"]
        + [each for each in installed if each.resolve() != PACKAGE]
    )
    above = {folder for path in hidden for folder in path.parents}

    def pieces(path: Path) -> Iterator[Path]:
        if path in above:
            for child in path.iterdir():
                if not child.is_symlink():
                    yield from pieces(child)
                elif child.exists() and child.resolve() not in above | hidden:
                    yield child.resolve()
        elif path not in hidden:
            yield path

    readable = {piece for root in roots for piece in pieces(root)}
    readable |= existing([*check_folders(), lessons / "questions", *lessons.glob("*.toml")])
    listable = [folder for folder in above if roots & {folder, *folder.parents}]
    return Places(sorted(map(str, readable)), sorted(map(str, listable)))


def existing(paths: Iterable[str | Path]) -> set[Path]:
    return {Path(path).resolve() for path in paths if Path(path).exists()}
