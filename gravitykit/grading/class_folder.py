"""All that a class is handed: its lessons, its hacks, and the files that those use."""

import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote

from gravitykit.course.carried import carried_by
from gravitykit.course.copies import Copies, copy_lessons, edition_for, hand_out
from gravitykit.course.editions import stamped
from gravitykit.course.notebook import Json, NotebookCell, cells_of
from gravitykit.course.syllabus import Course
from gravitykit.files.saving import save_new
from gravitykit.grading.hack import Hack, shipped
from gravitykit.grading.proofreading import leaks

# The teacher's answers are in these, if they have run their notebook where it is.
PRIVATE = re.compile(r"(?i)\.ipynb$|(^|/)(\.|my_engine\.py$|my_answers\.json$)")
WRITES = re.compile(r"""\b(save|write|to_csv)\w*\(|\bout *=|["'][wax]b?["']\s*[,)]""")
IMPORTS = re.compile(r"(?m)^ *(?:from (\w+)|import ([\w, ]+))")
IN_CODE = re.compile(r"""["']([^"'\n]{1,200}\.\w+)["']""")
IN_PROSE = re.compile(r"""(?:\]\(<?|\b(?:src|href)=["'])([^"'()<>\n]{1,200}\.\w+)""")


def hacks_for(course: Course, also: Sequence[str] = ()) -> list[Hack]:
    """A class's hacks, and those that `--hack` names, each once. Our own course sets none."""
    names = [] if course.is_shipped else [str(each.path) for each in course.hacks]
    names += [each for name in also for each in (shipped() if name == "all" else [name])]
    hacks = {hack.path and hack.path.resolve(): hack for hack in map(Hack, names)}
    for hack in hacks.values():
        if found := leaks(hack):
            raise ValueError(f"{hack.path} would put an answer in students' hands. {found[0]}")
    return list(hacks.values())


def refuse_answers_in(folder: Path, course: Course, hacks: list[Hack]) -> None:
    """Students get the whole of `folder`, and not only what we put there."""
    solved = [each.path for each in course.lessons if each.is_own]
    solved += [hack.path for hack in hacks if hack.path and not hack.is_shipped]
    for path in solved:
        if path.resolve().is_relative_to(folder.resolve()):
            raise ValueError(
                f"{path.name} has answers in it, and it is inside {folder.resolve()}, which is "
                "for students. Name another folder."
            )


def copy_class(folder: Path, course: Course, hacks: list[Hack]) -> Copies:
    """Put students' copies in `folder`, but never in place of someone's work."""
    refuse_answers_in(folder, course, hacks)
    taken = {name.casefold() for name in course.names}
    for hack in hacks:
        if hack.name.casefold() in taken:
            raise ValueError(f"The course already has a {hack.name}.ipynb. Rename {hack.path}.")
        taken.add(hack.name.casefold())
    files = companions(course, hacks)
    done = copy_lessons(folder, course)
    for hack in hacks:
        hand_out(stamped(hack.handout), folder / f"{hack.name}.ipynb", done)
    for name, content in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        if save_new(path, content):
            done.added.append(path)
        elif path.read_bytes() != content:
            done.outdated.append(path)
    return done


def companions(course: Course, hacks: list[Hack]) -> dict[str, bytes]:
    """The files that go with a teacher's own notebooks, by their paths in a student's folder."""
    copies = [(edition_for(e, course, {}), e.path.parent) for e in course.lessons if e.is_own]
    copies += [(hack.handout, hack.path.parent) for hack in hacks if hack.path]
    files: dict[str, bytes] = {}
    for copy, home in copies:
        for name in files_used(copy, home):
            content = (home / name).read_bytes()
            if files.setdefault(name, content) != content:
                raise ValueError(f"The course already has another {name}. Rename {home / name}.")
    return files


def files_used(copy: Json, home: Path) -> list[str]:
    """The files in `home` that a student's copy reads or shows.

    One that only an answer or a hidden test names may hold the answer. So may one that it writes.
    """
    names: set[str] = set()
    written: set[str] = set()
    carried = carried_by(copy)
    checks = [NotebookCell(True, code) for code in carried.exercises.values()] if carried else []
    for cell in cells_of(copy) + checks:
        if not cell.is_code:
            names |= {*map(unquote, IN_PROSE.findall(cell.source))}
            continue
        imports = " ".join(map("".join, IMPORTS.findall(cell.source)))
        names |= {f"{name}.py" for name in re.findall(r"\w+", imports)}
        for line in cell.source.split("\n"):
            is_output = WRITES.search(IN_CODE.sub("", line))
            (written if is_output else names).update(IN_CODE.findall(line))
    near = [Path(name) for name in names - written if not Path(name).anchor]
    shown = [path.as_posix() for path in near if not PRIVATE.search(path.as_posix())]
    return sorted(name for name in shown if (home / name).is_file())
