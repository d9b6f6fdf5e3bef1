"""`read_motion`: times and positions from a real experiment."""

import os
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from gravitykit.files.lab_columns import read_blocks
from gravitykit.files.lab_runs import choose_run, listed, readings, runs_in
from gravitykit.files.text import ReadError
from gravitykit.measure.fits import Fit, FitError, Values, fit_drag, fit_gravity
from gravitykit.safety import guards
from gravitykit.safety.errors import nearest, suggest

DATA_FILES = (".csv", ".tsv", ".txt", ".dat", ".xlsx", ".zip")
MODELS = ("gravity", "drag")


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
        x, y = (None if each is None else each[kept] for each in (self.x, self.y))
        return LabMotion(self.t[kept], x, y, self.name)

    def fit(self, model: str = "gravity", *, gravity: float = 9.81) -> Fit:
        """Fit a model to y, or to x if there is no y. Up or down may be positive.

        "gravity" is a steady acceleration, and finds `fit.gravity` (m/s²).
        "drag" is a fall through air under `gravity` (m/s²), and finds `fit.terminal_velocity`.
        Both find the starting place and speed too, so the clock may start at any moment.
        """
        if model not in MODELS:
            raise FitError(f"There is no model called {model!r}. {suggest(str(model), MODELS)}")
        positions = list(self._positions().values())[-1]
        if model == "gravity":
            return fit_gravity(self.t, positions, self.name)
        if not 0 < guards.as_number(gravity) <= 1000:
            raise FitError(f"gravity is {gravity}, but it must be above 0 and at most 1,000 m/s².")
        return fit_drag(self.t, positions, gravity, self.name)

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


def read_motion(
    file: str | os.PathLike[str],
    run: str | int | None = None,
    *,
    t: str | int | None = None,
    x: str | int | None = None,
    y: str | int | None = None,
) -> LabMotion:
    """Read what Tracker, Vernier, PASCO, phyphox or a spreadsheet exported as CSV, text or .xlsx.

    Gives `motion.t` (s), and `motion.x` and `motion.y` (m, or None), as numpy arrays.
    A column with no unit is taken to be in seconds or metres. Rows with gaps are left out.
    Then try `motion.plot()`, `motion.between(0.2, 0.8)` and `motion.fit("gravity").plot()`.

    run: which run, by its name or number, if the file holds several.
    t, x, y: which columns, by title or by place from 1, if their titles do not say.
    """
    if not isinstance(file, str | os.PathLike):
        raise ReadError('read_motion needs a file\'s name, in quotes: read_motion("drop.csv").')
    path = Path(file)
    if not os.path.exists(path):
        raise ReadError(_no_such_file(path))
    named = {key: column for key, column in {"t": t, "x": x, "y": y}.items() if column is not None}
    runs = runs_in(read_blocks(path), named, str(path))
    chosen = choose_run(runs, run, str(path))
    arrays = {key: np.array(values) for key, values in readings(chosen, path.name).items()}
    name = f"{path.name}, {chosen.name}" if len(runs) > 1 else path.name
    return LabMotion(arrays["t"], arrays.get("x"), arrays.get("y"), name)


def _no_such_file(path: Path) -> str:
    beside = path.parent.iterdir() if os.path.isdir(path.parent) else []
    names = sorted(each.name for each in beside if each.suffix.lower() in DATA_FILES)
    if meant := nearest(path.name, names):
        advice = f"Did you mean {meant!r}?"
    else:
        advice = "Drag your file into Jupyter's list of files, beside this notebook."
        advice += f" The data files there are {listed([*names])}." * bool(names)
    return f"There is no file called {str(path)[:200]!r}. {advice}"
