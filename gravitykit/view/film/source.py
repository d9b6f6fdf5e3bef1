"""What the name that is given to `track` stands for: a file, a sample, or a film to be chosen."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from gravitykit.safety.errors import nearest
from gravitykit.view.film.marks import FilmError

SAMPLES = Path(__file__).parent / "samples"
MOST_BYTES = 250_000_000  # as in page/film.js
ENDINGS = (".mp4", ".mov", ".m4v", ".webm", ".mkv", ".3gp", ".avi", ".ogv", ".wmv", ".mpg", ".mts")


class Source(NamedTuple):
    film: Path | None  # None if the student is to choose it, and only their browser will have it
    marks: Path  # where their marks are saved, beside the notebook

    @property
    def marks_to_read(self) -> Path:
        """Their own marks; or until they have made any, those that come with a sample."""
        is_sample = self.film is not None and self.film.parent == SAMPLES
        return SAMPLES / self.marks.name if is_sample and not self.marks.exists() else self.marks


def find_source(name: object) -> Source:
    if not isinstance(name, str | os.PathLike) or not re.search(r"\w", os.fspath(name)):
        raise FilmError('track needs a name in quotes, as in track("drop.mp4"), or nothing at all.')
    typed = Path(os.path.expanduser(os.fspath(name).strip()))
    has_ending = typed.suffix.lower() in ENDINGS
    marks = _marks_for(typed)
    if len(marks.name.encode(errors="replace")) > 200:
        raise FilmError("That name is too long for a file. Give track a shorter one.")
    if os.path.isfile(typed):
        if typed.suffix.lower() == ".csv":
            raise FilmError(f"{typed.name} is a table. Open it with read_motion({typed.name!r}).")
        if typed.stat().st_size > MOST_BYTES:
            raise FilmError(
                f"{typed.name} is too big: the limit is 250 MB. "
                "Trim it to the few seconds that matter, in your gallery."
            )
        return Source(typed.absolute(), marks.absolute())

    films = [*_films_in(typed.parent), *_films_in(SAMPLES)]
    for film in films:
        if typed.name.lower() in (film.name.lower(), film.stem.lower()):
            return Source(film.absolute(), _marks_for(typed.with_name(film.name)).absolute())
    if has_ending and not marks.exists():
        meant = nearest(typed.name, [film.name for film in films])
        raise FilmError(
            f"There is no film called {str(typed)!r} beside this notebook. "
            + f"Did you mean {meant!r}? " * bool(meant)
            + f"To choose or record one, leave out the ending: track({typed.stem!r})."
        )
    return Source(None, marks.absolute())


def _marks_for(film: Path) -> Path:
    """Films in different folders may share a name, so the folders are part of this one."""
    whole = film.with_suffix("") if film.suffix.lower() in ENDINGS else film
    parts = whole.parts[-2:] if whole.is_absolute() else whole.parts
    return Path(re.sub(r'[<>:"/\\|?*\0]', "-", "-".join(parts)).lstrip(".-") + "-marks.csv")


def _films_in(folder: Path) -> list[Path]:
    files = sorted(folder.iterdir()) if os.path.isdir(folder) else []
    return [file for file in files if file.suffix.lower() in ENDINGS and file.is_file()]
