"""The runs in a lab file: which columns belong together, and their numbers in s and m."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from gravitykit.files.column_titles import METRES, OTHER_QUANTITY, SECONDS, UNITS
from gravitykit.files.lab_columns import Block, Column, reading
from gravitykit.files.tables import number
from gravitykit.files.text import ReadError
from gravitykit.safety.errors import nearest

GAPS = {"", "-", "--", "–", "—", "?", "nan", "na", "n/a", "#n/a", "null", "none", "\ufffd"}
RUN_COLUMN = re.compile(r"(?i)(run|trial|drop|data ?set|track|object)( ?(#|no\.?|number))?")
MAYBE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")
MOST_LISTED = 30
MOST_RUNS = 1000

Choice = str | int


class Run(NamedTuple):
    name: str
    columns: dict[str, Column]  # by "t", "x" and "y"
    rows: list[int]  # places in those columns
    first_line: int


def runs_in(blocks: list[Block], named: Mapping[str, Choice], file: str) -> list[Run]:
    """Every run, each with a name of its own. `named` gives the columns that the user chose."""
    runs: list[Run] = []
    for block in blocks:
        for run in _side_by_side(block, named):
            parts = list(_one_below_another(run, block))
            prefix = block.name if len(blocks) > 1 else ""
            runs += [each._replace(name=f"{prefix} {each.name}".strip()) for each in parts]
            if len(runs) > MOST_RUNS:
                raise ReadError(f"{file} has too many runs: the limit is {MOST_RUNS:,}.")
    if not runs:
        raise ReadError(_which_column(blocks, named, file))
    names = [run.name for run in runs]
    if len(runs) > 1 and (len(set(names)) < len(names) or "" in names):
        titles = [run.columns.get("y", run.columns.get("x", run.columns["t"])) for run in runs]
        names = [
            f"{name} {each.title.text}".strip() for name, each in zip(names, titles, strict=True)
        ]
        if len(set(names)) < len(names):
            names = [f"Run {count}" for count in range(1, len(runs) + 1)]
    return [run._replace(name=name) for run, name in zip(runs, names, strict=True)]


def _columns_for(quantity: str, block: Block, named: Mapping[str, Choice]) -> list[Column]:
    """The columns that the user named; or else by their titles; or else by their units."""
    columns = [each for each in block.columns if any(map(_starts_as_number, each.cells))]
    if quantity in named:
        return [column for column in columns if _answers_to(column, named[quantity])]
    if quantity != "t" and {"x", "y"} & set(named):
        return []
    by_title = [column for column in columns if column.title.quantity == quantity]
    if by_title or quantity == "x":
        return by_title
    if quantity == "y" and any(column.title.quantity == "x" for column in columns):
        return []
    return [
        column
        for column in columns
        if column.title.unit in UNITS[quantity]
        and not OTHER_QUANTITY.search(column.title.text.casefold())
    ]


def _starts_as_number(cell: str) -> bool:
    return cell.lstrip("+-−.,")[:1].isdigit()


def _answers_to(column: Column, choice: Choice) -> bool:
    text = column.title.text
    spellings = {str(column.place), _plain(text), _plain(re.split(r"[(\[]", text)[0])}
    return _plain(str(choice)) in spellings - {""}


def _plain(name: str) -> str:
    return re.sub(r"[\s_#]", "", name).casefold()


def _side_by_side(block: Block, named: Mapping[str, Choice]) -> Iterator[Run]:
    times = _columns_for("t", block, named)
    groups: dict[tuple[str, int], dict[str, Column]] = {}
    for quantity in ("y", "x") if times else ():
        counts: dict[str, int] = {}
        for column in _columns_for(quantity, block, named):
            run = column.title.run
            counts[run] = counts.get(run, 0) + 1
            groups.setdefault((run, counts[run]), {})[quantity] = column
    leftmost = min((each.place for group in groups.values() for each in group.values()), default=0)
    for (name, _), group in groups.items():
        place = min(column.place for column in group.values())
        own = [time for time in times if time.title.run == name] or times
        # A run's time is the nearest on the side where the file's first time is.
        before = [time for time in own if time.place < place]
        after = [time for time in own if time.place > place]
        time = (
            before[-1] if before and (times[0].place < leftmost or not after) else (after or own)[0]
        )
        yield Run(name, {"t": time, **group}, list(range(len(time.cells))), block.first_line)


def _one_below_another(run: Run, block: Block) -> Iterator[Run]:
    """Split where a column called Run or Trial changes, or where the time starts again."""
    labels = next((each for each in block.columns if RUN_COLUMN.fullmatch(each.title.text)), None)
    times = [reading(cell)[0] for cell in run.columns["t"].cells]
    timed = [(row, time) for row, time in enumerate(times) if time is not None]
    parts: dict[str, list[int]] = {}
    if labels:
        label = ""
        for row, cell in enumerate(labels.cells):
            label = cell if cell and times[row] is not None else label
            parts.setdefault(f"{labels.title.text} {label}", []).append(row)
    # With a new label in most rows, each row is one timed drop, and together they are one run.
    if not 1 < len(parts) <= len(timed) / 3:
        starts = [row for (_, last), (row, time) in pairwise(timed) if last > time == timed[0][1]]
        edges = enumerate(pairwise([0, *starts, len(times)]), start=1)
        parts = {f"Run {count}" * bool(starts): run.rows[a:b] for count, (a, b) in edges}
    for name, rows in parts.items():
        yield run._replace(name=f"{run.name} {name}".strip(), rows=rows)


def _which_column(blocks: list[Block], named: Mapping[str, Choice], file: str) -> str:
    columns = [column for block in blocks for column in block.columns]
    choices = listed([column.title.text or column.place for column in columns])
    for quantity, choice in named.items():
        if not any(_columns_for(quantity, block, named) for block in blocks):
            return f"{file} has no column of numbers called {choice!r}. Its columns are {choices}."
    if not any(_columns_for("t", block, named) for block in blocks):
        return (
            f"Which column of {file} is the time in seconds, and which is the position? "
            f"Add t=... and y=... to read_motion, choosing from {choices}."
        )
    return (
        f"{file} seems to have no positions in metres, or in any other length. Its columns are "
        f"{choices}. If one of them is a position, add y=... to read_motion to say which. "
        "If not, export a position too, or film the motion with a ruler in view."
    )


def listed(choices: list[Choice]) -> str:
    """The choices as they would be typed in Python."""
    unique = list(dict.fromkeys(choices))
    rest = f" and {len(unique) - MOST_LISTED} more" * (len(unique) > MOST_LISTED)
    return ", ".join(map(repr, unique[:MOST_LISTED])) + rest


def choose_run(runs: list[Run], choice: Choice | None, file: str) -> Run:
    """The run with this name, or with this number in its name, or else in this place from 1."""
    names = [run.name for run in runs]
    if choice is None:
        if len(runs) == 1:
            return runs[0]
        raise ReadError(
            f"{file} holds {len(runs)} sets of positions: {listed([*names])}. Which one? "
            f"Say so like this: read_motion({file!r}, run={names[0]!r})"
        )
    numbers = [re.findall(r"\d+", name)[-1:] for name in names]
    numbers = numbers if any(numbers) else [[str(count + 1)] for count in range(len(runs))]
    wanted = _plain(str(choice))
    for found in (
        [run for run in runs if _plain(run.name) == wanted],
        [run for run, digits in zip(runs, numbers, strict=True) if digits == [wanted]],
        [run for run in runs if not wanted.isdigit() and _plain(run.name).startswith(wanted + "(")],
    ):
        if len(found) == 1:
            return found[0]
    if names == [""]:
        raise ReadError(
            f"{file} holds only one run, so it has no run {choice!r}. If each run has a file of "
            f"its own, give them all in a list: read_motion([{file!r}, ...], run={choice!r})"
        )
    meant = nearest(str(choice), names)
    raise ReadError(
        f"{file} has no run called {choice!r}. Its runs are {listed([*names])}."
        + f" Did you mean {meant!r}?" * bool(meant)
    )


def readings(run: Run, file: str) -> dict[str, list[float]]:
    """The run's times (s) and positions (m), in order of time, without the rows that have gaps."""
    _refuse_doubtful_marks(run, file)
    values = {key: _in_si(key, column, run, file) for key, column in run.columns.items()}
    timed = [place for place, time in enumerate(values["t"]) if time is not None]
    whole = []
    for place, row in enumerate(run.rows):
        cells = {key: column.cells[row] for key, column in run.columns.items()}
        unread = [key for key in cells if values[key][place] is None]
        slips = [key for key in unread if cells[key].casefold() not in GAPS]
        # Notes between the rows, and sums below them, are not readings.
        is_note = len(unread) == len(cells) or (bool(timed) and place > timed[-1])
        if slips and not is_note:
            raise ReadError(
                f"Line {run.first_line + row} of {file} has {cells[slips[0]][:40]!r} under "
                f"{run.columns[slips[0]].title.text!r}. Make it a number, or leave it empty."
            )
        if not unread:
            whole.append([values[key][place] or 0.0 for key in cells])
    if not whole:
        raise ReadError(f"No row of {file} has both a time and a position.")
    whole.sort(key=lambda reading: reading[0])
    return dict(zip(run.columns, map(list, zip(*whole, strict=True)), strict=True))


def has_unit(run: Run) -> bool:
    """Whether the file says what its positions are in."""
    column = run.columns.get("y") or run.columns["x"]
    return bool(column.title.unit) or any(reading(column.cells[row])[1] for row in run.rows)


def _in_si(quantity: str, column: Column, run: Run, file: str) -> list[float | None]:
    units, unit = UNITS[quantity], column.title.unit
    if not unit and "frame" in column.title.text.casefold():
        raise ReadError(
            f"In {file}, {column.title.text!r} counts frames. Divide it by the frames a second, "
            "in a new column called 'time (s)'."
        )
    if unit and unit not in units:
        example = "time (s)" if units is SECONDS else "height (m)"
        kind = "length" if units is METRES else "time"
        raise ReadError(
            f"In {file}, {column.title.text!r} is in {unit}, which is not a {kind} that gravitykit "
            f"knows. Convert it, and give it a title such as {example!r}."
        )
    values = []
    for row in run.rows:
        value, typed = reading(column.cells[row])
        scale = units.get(typed or unit) if typed or unit else 1
        values.append(None if value is None or scale is None else value * scale)
    return values


def _refuse_doubtful_marks(run: Run, file: str) -> None:
    """1,250 may be a thousand times 1.250. Any number such as 0,5 or 1,25 settles it."""
    cells = [(row, column.cells[row]) for column in run.columns.values() for row in run.rows]
    numbers = [(row, cell) for row, cell in cells if number(cell) is not None]
    sure = [cell for _, cell in numbers if not MAYBE_THOUSANDS.fullmatch(cell)]
    decimal_marks = {mark for cell in sure for mark in re.findall("[.,]", cell)[-1:]}
    if not decimal_marks and not any(re.fullmatch(r"-?\d{3}", cell) for cell in sure):
        decimal_marks = {"."}  # but beside 950, even 1.000 is in doubt
    for row, cell in numbers:
        if (doubt := MAYBE_THOUSANDS.fullmatch(cell)) and doubt[1] not in decimal_marks:
            raise ReadError(
                f"Line {run.first_line + row} of {file} has {cell}. Is that "
                f"{cell.replace(doubt[1], '')}, or about {cell.split(doubt[1])[0]}? Save the file "
                "with no separator for thousands, and with one kind of decimal mark."
            )
