"""The CSV of a film's marks: its settings, and then a table that `read_motion` opens."""

import csv
import io
import itertools
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from gravitykit.files.saving import save
from gravitykit.files.tables import LARGEST_TABLE, number, read_table
from gravitykit.files.text import ReadError, read_bytes
from gravitykit.view.film.marks import FilmError, Mark, Marks, Pixel
from gravitykit.view.film.plane import pixels_of, plane_of, times_of

HEADER = ["frame", "time (s)", "x (m)", "y (m)", "pixel across", "pixel down", "placed by"]
VERSION = 1


def as_text(marks: Marks) -> str:
    """Frames are counted from 1, as on the screen. With no scale yet, x and y are left empty."""

    def flat(places: tuple[Pixel, ...]) -> list[str]:
        return [f"{part:.2f}" for place in places for part in place]

    metres = [["", ""]] * len(marks.ball)
    with suppress(FilmError):
        places = plane_of(marks).metres(pixels_of(marks))
        metres = [[f"{x:z.5f}", f"{y:z.5f}"] for x, y in places]
    rows: list[list[object]] = [
        ["gravitykit marks version", VERSION],
        ["film", f"file {marks.film}"],  # so that no name is a formula to a spreadsheet
        ["fingerprint", marks.fingerprint],
        ["picture size", *marks.size],
        ["slowed by", marks.slowed],
        ["first and last", marks.first + 1, marks.last + 1],
        ["camera", marks.camera],
        ["known length", marks.length],
        ["known width", marks.width],
        ["ends", *flat(marks.ends)],
        ["plumb", *flat(marks.plumb)],
        ["corners", *flat(marks.corners)],
        [],
        [*HEADER],
    ]
    for mark, time, place in zip(marks.ball, times_of(marks), metres, strict=True):
        pixel, placer = flat(((mark.x, mark.y),)), "hand" if mark.by_hand else "tracker"
        rows.append([mark.frame + 1, f"{time:.6f}", *place, *pixel, placer])
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def read_marks(path: Path) -> Marks:
    """The marks in a file, even after a spreadsheet has saved it again."""
    with suppress(LookupError, ValueError):
        return _parsed(read_bytes(path, LARGEST_TABLE), path.name)
    raise ReadError(
        f"{path.name} is not as track saved it, so its marks cannot be shown. "
        "Rename it to start afresh. read_motion may still open it."
    )


def _parsed(data: bytes, name: str) -> Marks:
    table = read_table(data, name, lambda row: HEADER[4] in map(_plain, row))
    if table is None:
        raise ValueError("no table")
    rows = [[cell.strip() for cell in row] for row in table.rows]
    filled = ([cell for cell in row if cell] for row in rows[: table.top])
    said = {_plain(row[0]): row[1:] for row in filled if row}

    def numbers(label: str) -> list[float]:
        return [_number(cell) for cell in said[label]]

    def places(label: str) -> tuple[Pixel, ...]:
        return tuple(zip(numbers(label)[::2], numbers(label)[1::2], strict=True))

    (slowed,), (first, last) = numbers("slowed by"), numbers("first and last")
    if numbers("gravitykit marks version") != [VERSION] or slowed <= 0:
        raise ValueError("a later version, or no speed")
    ball = []
    for row in filter(any, rows[table.top + 1 :]):
        cells = dict(zip(map(_plain, rows[table.top]), row, strict=False))
        frame, time, x, y = (_number(cells[HEADER[place]]) for place in (0, 1, 4, 5))
        ball.append(Mark(int(frame) - 1, time * slowed, x, y, _plain(cells[HEADER[6]]) == "hand"))
    return Marks(
        film=said["film"][0].removeprefix("file "),
        fingerprint="".join(said["fingerprint"]),
        size=places("picture size")[0],
        slowed=slowed,
        first=int(first) - 1,
        last=int(last) - 1,
        camera=_plain(said["camera"][0]),
        length=numbers("known length")[0],
        width=numbers("known width")[0],
        ends=places("ends")[:2],
        plumb=places("plumb")[:2],
        corners=places("corners")[:4],
        ball=tuple(sorted(ball)),
    )


def _plain(cell: str) -> str:
    return cell.strip().casefold()


def _number(cell: str) -> float:
    if (value := number(cell)) is None:
        raise ValueError("not a number")
    return value


def change_film(path: Path, fresh: Marks) -> Path | None:
    """Make `path` hold another film's marks: those that it had before, or else `fresh`.

    The marks that were there move to a numbered file, which is returned.
    """
    earlier = next((it for it in _put_aside(path) if _is_of(it, fresh.fingerprint)), None)
    aside = None
    if path.exists() and read_marks(path).ball:
        names = (path.with_stem(f"{path.stem}-{count}") for count in itertools.count(2))
        aside = next(name for name in names if not name.exists())
        save(aside, path.read_bytes())
    save(path, earlier.read_bytes() if earlier else as_text(fresh))
    if earlier:
        earlier.unlink()  # or the same run would be there twice
    return aside


def _put_aside(path: Path) -> Iterator[Path]:
    for other in sorted(path.parent.iterdir()):
        stem, _, count = other.stem.rpartition("-")
        if stem == path.stem and count.isdecimal() and other.suffix == path.suffix:
            yield other


def _is_of(path: Path, fingerprint: str) -> bool:
    with suppress(ReadError):
        return read_marks(path).fingerprint == fingerprint
    return False
