"""Which files in a download are answers, and which only go along with one."""

import re
from collections import defaultdict
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from gravitykit.course.notebook import read_cells, title_of
from gravitykit.files.text import decode
from gravitykit.grading.hack import Hack
from gravitykit.grading.names import SITE_ZIP, could_be, label_of
from gravitykit.grading.prose import typed_name
from gravitykit.grading.submissions import Submission

OTHER, CODE, ANSWER, HANDOUT = range(4)  # how much a file looks like this hack
NEW_EDITION = re.compile(r"\(new edition( \d+)?\)\.ipynb$")


class Bundle(NamedTuple):
    """A file to grade, and what its student handed in with it."""

    main: Submission
    extras: list[Submission]

    def helpers(self) -> dict[str, bytes]:
        """The modules among the extras, for the notebook to import."""
        modules = {}
        for file in self.extras:
            # Canvas renames a file that is handed in again: helper.py becomes helper-1.py.
            if name := re.fullmatch(r"(\w+)(-\d+)?\.py", label_of(file.file).original):
                with suppress(ValueError):
                    modules[f"{name[1]}.py"] = decode(file.read()).text.encode()
        return modules


def bundles(submissions: list[Submission], hack: Hack) -> list[Bundle]:
    """One bundle for each file that may be an answer, and one at least for each student."""
    groups: dict[object, list[Submission]] = defaultdict(list)
    paths = [PurePosixPath(submission.file) for submission in submissions]
    homes = {path.parent for path in paths if path.stem == hack.name and path.parent.name}
    for submission, path in zip(submissions, paths, strict=True):
        # Files go together if they are in one zip, or beside the handout under its own name.
        own = [each for each in path.parents if each in homes or each.suffix.lower() == ".zip"]
        label = label_of(submission.file)
        place = submission.among or (own[0] if own else submission)
        groups[label[:3] if label.system else place].append(submission)
    found = []
    for files in groups.values():
        chosen = answers_among(files, hack) if len(files) > 1 else files
        found += [Bundle(file, [each for each in files if each not in chosen]) for file in chosen]
    return found


def answers_among(files: list[Submission], hack: Hack) -> list[Submission]:
    """The files that look like answers, or else the one that comes nearest."""
    ranks = {file: likeness(file, hack) for file in files}
    best = max(files, key=lambda file: (ranks[file], is_notebook(file)))
    if best.among or SITE_ZIP.search(best.file):  # a whole folder of lessons, with spare copies
        alike = [f for f in files if ranks[f] == ranks[best]]
        alike.sort(key=lambda f: (PurePosixPath(f.file).stem != hack.name, len(f.file)))
        # They may have solved either edition of a hack that was published again.
        editions = alike[:1] + [f for f in alike[1:] if NEW_EDITION.search(f.file)]
        names = [best.name_on_site, *(signer(f, hack) for f in editions)]
        others = [f for f in alike if ranks[f] >= ANSWER and is_anothers(signer(f, hack), names)]
        return editions + others
    # A mere folder may be a whole class's, so each notebook in it is somebody's.
    is_shared = not label_of(best.file).system
    return [f for f in files if ranks[f] >= ANSWER or (is_shared and is_notebook(f))] or [best]


def signer(submission: Submission, hack: Hack) -> str:
    with suppress(ValueError):
        return typed_name(read_cells(submission.read(), submission.file, hack.wanted), hack.blank)
    return ""


def is_anothers(signed: str, names: list[str]) -> bool:
    return bool(signed) and signed not in names and not any(could_be(signed, e) for e in names)


def is_notebook(submission: Submission) -> bool:
    return submission.file.lower().endswith(".ipynb")


def likeness(submission: Submission, hack: Hack) -> int:
    """A damaged notebook counts as an answer, since it may have been one."""
    try:
        cells = read_cells(submission.read(), submission.file, hack.wanted)
    except ValueError:
        return ANSWER if is_notebook(submission) else OTHER
    if title_of(cells) == hack.title:
        return HANDOUT
    sets_one = re.compile(
        rf"(?m)^\s*(def +({'|'.join(hack.wanted)})\b|({'|'.join(hack.wanted)}) *=)"
    )
    return ANSWER if any(sets_one.search(cell.source) for cell in cells) else CODE
