"""The download: which files were handed in."""

import json
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from gravitykit.files.text import decode

MEGABYTE = 1_000_000
LARGEST_FILE = 25 * MEGABYTE
LARGEST_DOWNLOAD = 2_000 * MEGABYTE  # unpacked, of the files that are not too large themselves
MOST_FILES = 5_000
SITE_RECORD = ".gravitykit/work.json"
LONGEST_NAME = 100

CLUTTER = re.compile(
    r"(?i)(^|/)(\.(?!gravitykit/work\.json$)[^./]|__MACOSX/|__pycache__/|~\$"
    r"|(thumbs\.db|desktop\.ini)$)|-checkpoint\.\w+$"
)
# Encrypted, damaged, or packed by a method that Python lacks.
UNPACKING_ERRORS = (OSError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error)


class AllWork(NamedTuple):
    """A zip or a folder of all of one student's work, as the site saves it."""

    place: PurePosixPath  # in the download
    name: str  # as they typed it on the site, or ""


@dataclass(frozen=True)
class Submission:
    """One file, not yet read. `file` is its place in the download, and never becomes a path."""

    file: str
    size: int
    open: Callable[[], IO[bytes]]
    among: AllWork | None = None

    @property
    def name_on_site(self) -> str:
        return self.among.name if self.among else ""

    def read(self) -> bytes:
        """The contents. Raises ValueError, with a reason for the teacher."""
        if self.size > LARGEST_FILE:
            raise ValueError(f"The file is over the limit of {LARGEST_FILE // MEGABYTE} MB.")
        try:
            with self.open() as file:
                return file.read(LARGEST_FILE)
        except UNPACKING_ERRORS as error:
            reason = "It has a password." if "password" in str(error) else str(error)
            raise ValueError(f"The file cannot be opened. {reason}") from error


@contextmanager
def collect(path: Path, leave_out: list[Path]) -> Iterator[list[Submission]]:
    """The files in a folder or a zip, or the one file given. Nothing is unpacked to disk."""
    if path.is_dir():
        yield within_limits(in_folder(path.resolve(), [each.resolve() for each in leave_out]), path)
    elif not path.exists():
        raise ValueError(f"There is no folder or file called {path}.")
    elif path.suffix.lower() == ".zip":
        try:
            archive = zipfile.ZipFile(path)
        except zipfile.BadZipFile:
            raise ValueError(f"{path} is not a whole zip file. Download it again.") from None
        with archive:
            yield within_limits(in_zip(archive), path)
    else:
        yield [Submission(tidy(path.name), path.stat().st_size, partial(open_file, path))]


def in_folder(folder: Path, leave_out: list[Path]) -> Iterator[Submission]:
    """The files under a folder. A link out of it is listed, but not followed."""
    inside = [each for each in leave_out if folder in each.parents]
    for path in folder.rglob("*"):
        if path.is_dir() or any(map(path.is_relative_to, inside)):
            continue
        name = tidy(path.relative_to(folder).as_posix())
        if path.is_file() and path.resolve().is_relative_to(folder):
            yield Submission(name, path.stat().st_size, partial(open_file, path))
        else:
            yield Submission(name, 0, refuse_link)


def open_file(path: Path) -> IO[bytes]:
    return path.open("rb")


def refuse_link() -> IO[bytes]:
    raise OSError("It is a link to something outside the folder.")


def in_zip(archive: zipfile.ZipFile, prefix: str = "") -> Iterator[Submission]:
    """The files in a zip."""
    for entry in archive.infolist():
        name = entry.filename
        if not (entry.flag_bits & 0x800 or name.isascii()):  # macOS writes UTF-8 but does not say
            name, _ = decode(name.encode("cp437", "replace"), legacy="cp437")
        if not name.endswith(("/", "\\")):
            yield Submission(prefix + tidy(name), entry.file_size, partial(archive.open, entry))


def unzipped(submission: Submission) -> list[Submission]:
    """What is in a zip that a student handed in; any other file stays as it is."""
    if not submission.file.lower().endswith(".zip"):
        return [submission]
    try:
        archive = zipfile.ZipFile(BytesIO(submission.read()))
    except (ValueError, zipfile.BadZipFile):
        return [submission]
    return list(in_zip(archive, f"{submission.file}/")) or [submission]


def within_limits(files: Iterator[Submission], path: Path) -> list[Submission]:
    """The files that matter, in order of name. Too much is refused before any is run."""
    kept: list[Submission] = []
    total = 0
    for outer in (file for file in files if not CLUTTER.search(file.file)):
        inner = [file for file in unzipped(outer) if not CLUTTER.search(file.file)]
        kept += inner
        total += sum(file.size for file in {outer, *inner} if file.size <= LARGEST_FILE)
        if len(kept) > MOST_FILES or total > LARGEST_DOWNLOAD:
            limits = f"{MOST_FILES:,} files or {LARGEST_DOWNLOAD // MEGABYTE:,} MB"
            raise ValueError(f"{path} holds more than {limits}. Grade it in parts.")
    if any("Submitted files/" in file.file for file in kept):  # Teams keeps drafts beside them
        kept = [file for file in kept if "Working files/" not in file.file]
    kept = with_owners(kept)
    if not kept:
        raise ValueError(f"There are no submissions in {path}.")
    return sorted(kept, key=lambda file: file.file.casefold())


def with_owners(files: list[Submission]) -> list[Submission]:
    """The site's record says whose the files beside it are, whatever their zip is called now."""
    records = [file for file in files if f"/{file.file}".endswith(f"/{SITE_RECORD}")]
    works = {work.place: work for work in map(all_work_in, records)}
    owned = []
    for file in (file for file in files if file not in records):
        around = [works[each] for each in PurePosixPath(file.file).parents if each in works]
        owned.append(replace(file, among=around[0]) if around else file)
    return owned


def all_work_in(record: Submission) -> AllWork:
    name = ""
    with suppress(KeyError, ValueError, TypeError, AttributeError, RecursionError):
        name = tidy(" ".join(json.loads(record.read())["name"].split()))[:LONGEST_NAME]
    return AllWork(PurePosixPath(record.file).parents[1], name)


def tidy(name: str) -> str:
    """A name as it would be typed, whichever system stored it."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode().replace("\\", "/"))
