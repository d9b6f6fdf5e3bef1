"""`read_motion`: times and positions from a real experiment."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from gravitykit.files.lab_columns import blocks_in_text, read_blocks
from gravitykit.files.lab_runs import Choice, Run, choose_run, has_unit, listed, readings, runs_in
from gravitykit.files.text import ReadError
from gravitykit.measure import fitting
from gravitykit.measure.curves import Values
from gravitykit.measure.fits import Fit, FitError
from gravitykit.measure.flights import Places
from gravitykit.safety import guards
from gravitykit.safety.errors import nearest, suggest

DATA_FILES = (".csv", ".tsv", ".txt", ".dat", ".xlsx", ".zip")
TYPED = "your typed table"
MODELS = ("gravity", "drag", "bounce")

File = str | os.PathLike[str]


@dataclass(frozen=True, eq=False, repr=False)
class LabMotion:
    """One run of an experiment, as numpy arrays of the same length, in order of time.

    t: times (s).
    x, y: positions (m), or None if the file has no such column. A lone position is y.
    """

    t: Values
    x: Values | None
    y: Values | None
    name: str
    has_unit: bool = True  # False if metres were only assumed

    def __repr__(self) -> str:
        positions = " and ".join(self._positions())
        return (
            f"<{self.name}: {len(self.t)} readings of {positions}, "
            f"from {self.t[0]:.3g} s to {self.t[-1]:.3g} s>"
        )

    def _positions(self) -> dict[str, Values]:
        return {key: each for key, each in {"x": self.x, "y": self.y}.items() if each is not None}

    def between(self, start: float, end: float) -> "LabMotion":
        """Only the readings from `start` to `end` (s): after letting go, and before landing."""
        kept = (self.t >= start) & (self.t <= end)
        if not kept.any():
            raise FitError(
                f"There are no readings between {start} s and {end} s. "
                f"They go from {self.t[0]:.3g} s to {self.t[-1]:.3g} s."
            )
        return self._only(np.flatnonzero(kept))

    def _only(self, kept: Places) -> "LabMotion":
        x, y = (None if each is None else each[kept] for each in (self.x, self.y))
        return replace(self, t=self.t[kept], x=x, y=y)

    def one_fall(self, *, gravity: float = 9.81) -> "LabMotion":
        """Only the readings of the main fall: no wait, no bounce, and no reading that is far off.

        `gravity` (m/s²) is needed only to know a fall through air when it sees one.
        """
        return self._only(fitting.the_fall(self._readings(), _checked(gravity)))

    def fit(self, model: str = "gravity", *, gravity: float = 9.81) -> Fit:
        """Fit a model to y, or to x if there is no y. Up or down may be positive.

        "gravity" is a steady acceleration, and finds `fit.gravity` (m/s²), even if the camera was
        tilted. The fit says so if that is far from `gravity` (m/s²).
        "drag" is a fall through air under `gravity`, and finds `fit.terminal_velocity`.
        "bounce" looks for the first bounce, and finds `fit.restitution` and `fit.gravity`.
        All find the starting place and speed too, so the clock may start at any moment.
        """
        if model not in MODELS:
            raise FitError(f"There is no model called {model!r}. {suggest(str(model), MODELS)}")
        return fitting.fit(model, self._readings(), _checked(gravity))

    def _readings(self) -> fitting.Readings:
        y = list(self._positions().values())[-1]
        x = None if self.y is None else self.x
        return fitting.Readings(self.t, x, y, self.name, self.has_unit)

    def plot(self) -> None:
        """Draw the readings against time, in a new pyplot figure."""
        import matplotlib.pyplot as plt

        _, axes = plt.subplots(figsize=(6, 3), layout="constrained")
        for (key, values), marker in zip(reversed(self._positions().items()), "ox", strict=False):
            axes.plot(self.t, values, marker, markersize=4, label=key)
        axes.set(xlabel="time (s)", ylabel="position (m)")
        axes.set_title(self.name, parse_math=False)
        axes.locator_params(axis="x", nbins=12)
        axes.grid(alpha=0.3)
        axes.legend()


def _checked(gravity: float) -> float:
    if not 0 < guards.as_number(gravity) <= 1000:
        raise FitError(f"gravity is {gravity}, but it must be above 0 and at most 1,000 m/s².")
    return float(gravity)


def read_motion(
    file: File | Sequence[File],
    run: str | int | None = None,
    *,
    t: str | int | None = None,
    x: str | int | None = None,
    y: str | int | None = None,
) -> LabMotion:
    """Read what `track`, Tracker, Vernier, PASCO, phyphox or a spreadsheet saved.

    Gives `motion.t` (s), and `motion.x` and `motion.y` (m, or None), as numpy arrays.
    A column with no unit is taken to be in seconds or metres. Rows with gaps are left out.
    Then try `motion.plot()` and `motion.one_fall().fit("gravity")`.

    file: a CSV, text or .xlsx file; a list of files, one for each run; or a table that you have
        typed between triple quotes.
    run: which run or sheet, by its name or number, if there are several.
    t, x, y: which columns, by title or by place from 1, if their titles do not say.
    """
    named = {key: column for key, column in {"t": t, "x": x, "y": y}.items() if column is not None}
    run = run.item() if isinstance(run, np.generic) else run  # as from a loop over an array
    if isinstance(file, list | tuple):
        return _one_of_several(file, run, named)
    name, runs = _runs_of(file, named)
    return _motion(name, choose_run(runs, run, name), is_one_of_several=len(runs) > 1)


def _runs_of(file: object, named: dict[str, Choice]) -> tuple[str, list[Run]]:
    if not isinstance(file, str | os.PathLike):
        raise ReadError('read_motion needs a file\'s name, in quotes: read_motion("drop.csv").')
    if isinstance(file, str) and "\n" in file.strip():
        return TYPED, runs_in(blocks_in_text(file, TYPED), named, TYPED)
    path = Path(file)
    if not os.path.exists(path):
        raise ReadError(_no_such_file(path))
    return str(path), runs_in(read_blocks(path), named, str(path))


def _motion(file: str, run: Run, is_one_of_several: bool) -> LabMotion:
    name = Path(file).name
    arrays = {key: np.array(values) for key, values in readings(run, name).items()}
    name = f"{name}, {run.name}" if is_one_of_several else name
    return LabMotion(arrays["t"], arrays.get("x"), arrays.get("y"), name, has_unit(run))


def _one_of_several(
    files: Sequence[File], choice: Choice | None, named: dict[str, Choice]
) -> LabMotion:
    """A number is a place in the list, and never a part of a name such as IMG_0002."""
    if not files:
        raise ReadError("The list of files is empty. Give it a file's name for each run.")
    for place, file in enumerate(files):
        if file in files[:place]:
            raise ReadError(f"{str(file)[:200]!r} is in the list twice. Each run needs its own.")
    found = [
        (f"{name}, {run.name}" if len(runs) > 1 else name, name, run, len(runs) > 1)
        for name, runs in (_runs_of(file, named) for file in files)
        for run in runs
    ]
    for place, (label, name, run, is_one_of_several) in enumerate(found, start=1):
        if choice in (place, label) or (choice is None and len(found) == 1):
            return _motion(name, run, is_one_of_several)
    labels = listed([label for label, *_ in found])
    start = "Which run?" if choice is None else f"There is no run {choice!r}."
    raise ReadError(
        f"{start} These files hold {len(found)}: {labels}. Give its name, or its place: run=1."
    )


def _no_such_file(path: Path) -> str:
    beside = path.parent.iterdir() if os.path.isdir(path.parent) else []
    names = sorted(each.name for each in beside if each.suffix.lower() in DATA_FILES)
    if meant := nearest(path.name, names):
        advice = f"Did you mean {meant!r}?"
    else:
        advice = "Drag your file into Jupyter's list of files, beside this notebook."
        advice += f" The data files there are {listed([*names])}." * bool(names)
    return f"There is no file called {str(path)[:200]!r}. {advice}"
