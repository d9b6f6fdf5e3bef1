"""A model drawn over the film, with its residuals beside it."""

from pathlib import Path

import numpy as np
import traitlets

from gravitykit.measure.curves import Values
from gravitykit.measure.lab_motion import LabMotion
from gravitykit.view.film import models
from gravitykit.view.film.marks import Marks
from gravitykit.view.film.plane import plane_of
from gravitykit.view.film.widget import FilmWidget, script, still_of


class Ghost(FilmWidget):
    """The widget that `tracker.ghost` returns.

    t: the time (s) of each mark that the model covers.
    residuals: the ball's y minus the model's (m), at each of those.
    miss: the usual distance (m) between the two: the root of the mean of its square.
    """

    _esm = script("residuals", "ghost")
    _race = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        film: Path | None,
        marks: Marks,
        motion: LabMotion,
        path: models.Path,
        label: str,
        measured: str,
    ) -> None:
        assert motion.x is not None and motion.y is not None
        gaps = np.c_[motion.x, motion.y][path.kept] - path.metres
        self.t: Values = motion.t[path.kept]
        self.residuals: Values = gaps[:, 1]
        self.miss = float(np.sqrt(np.mean(np.sum(gaps**2, axis=1))))

        miss = f"{1000 * self.miss:.1f} mm" if self.miss < 1 else f"{self.miss:,.1f} m"
        words = f"{label} misses the ball by about {miss}."
        pixels = plane_of(marks).pixels(path.metres).tolist()
        steps = [
            {"frame": marks.ball[place].frame, "t": t, "x": x, "y": y, "gap": gap}
            for place, t, (x, y), gap in zip(
                path.kept, self.t.tolist(), pixels, gaps.tolist(), strict=True
            )
        ]
        self._picture = marks, words, pixels
        race = {"steps": steps, "words": words, "caption": f"{measured} {words}".strip()}
        super().__init__(film, "ghost.html", _marks=marks.for_page(), _race=race)

    def _still(self) -> bytes:
        return still_of(*self._picture)

    def __repr__(self) -> str:
        return self._picture[1]
