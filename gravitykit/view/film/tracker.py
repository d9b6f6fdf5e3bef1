"""`track`: mark a ball in a film. page/tracker.js sends the marks, and shows what they come to."""

import inspect
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import traitlets

from gravitykit.files.saving import SaveError, save
from gravitykit.files.text import ReadError
from gravitykit.game.platformer import Game
from gravitykit.measure.fits import Fit, FitError
from gravitykit.measure.lab_motion import LabMotion, read_motion
from gravitykit.safety.signatures import plain_signature
from gravitykit.view.film import models
from gravitykit.view.film.ghost import Ghost
from gravitykit.view.film.marks import FilmError, Marks
from gravitykit.view.film.marks_file import as_text, change_film, read_marks
from gravitykit.view.film.plane import MOST_TILT, motion_of, plane_of
from gravitykit.view.film.source import Source, find_source
from gravitykit.view.film.widget import FilmWidget, script, still_of

IN_METRES = "That is far from 9.81. Check the known length, and type its length in metres."
WIDE = 0.1  # of g: a ± that is larger than this is hardly a measurement
TOO_WIDE = (
    "That ± is wide. Check that each mark is on the ball. If they are, the film has too few good "
    "frames: try a longer fall and brighter light, and close other tabs before you record."
)
ON_ITS_SIDE = (
    "It does not speed up down the picture. If the film lies on its side, "
    'choose "I will mark which way is down".'
)


class Tracker(FilmWidget):
    """The widget that `track` returns: see `motion`, `marked`, `file` and `ghost`."""

    _esm = script(
        "ball", "disc", "follower", "recorder", "marking", "handling", "controls", "tracker"
    )
    _facts = traitlets.Dict().tag(sync=True)

    def __init__(self, source: Source) -> None:
        self._source = source
        self._unsaved = ""  # why the marks on the screen are not those in the file
        marks = self._saved()
        super().__init__(source.film, "tracker.html")
        self._show(marks)

    @property
    def file(self) -> Path:
        """The CSV file that holds the marks."""
        path = self._source.marks_to_read
        return Path(path.name) if path.parent == Path.cwd() else path

    @property
    def marked(self) -> bool:
        """Whether there are marks and a known length yet, so that `motion` can be used."""
        try:
            self._finished()
        except FilmError:
            return False
        return True

    @property
    def motion(self) -> LabMotion:
        """The marks as they are now, as `read_motion` gives them: `t` (s), and `x` and `y` (m)."""
        self._finished()
        return read_motion(self.file)

    @plain_signature
    def ghost(
        self,
        model: Fit | Game | None = None,
        *,
        gravity: float | None = None,
        mass: float | None = None,
        restitution: float | None = None,
        start: float | None = None,
        end: float | None = None,
        **stages: Callable[..., Any],
    ) -> Ghost:
        """Race a model against the film. Put the call on a cell's last line.

        `tracker.ghost(fit)` draws a fit. `tracker.ghost(move=my_move, forces=my_forces, mass=0.05)`
        runs your own functions in the game's engine, one step for each frame.

        gravity (m/s²), mass (kg): 9.81 and 70, or those of the Game that you give.
        restitution: with this there is a floor, and the ghost bounces where the ball did.
        start, end (s): the part of the motion to race. It is the main fall, unless you say.
        """
        marks = self._finished()
        motion = motion_of(marks, plane_of(marks))
        settings = {"gravity": gravity, "mass": mass, "restitution": restitution}
        if isinstance(model, Fit):
            if stages or any(value is not None for value in (*settings.values(), start, end)):
                raise FilmError("A fit is a whole model, so give it alone: tracker.ghost(fit).")
            path, label = models.path_of_fit(model, motion), "The fit"
        elif model is None or isinstance(model, Game):
            game = models.game_for(model, settings, stages)
            path = models.path_of_game(game, motion, start, end)
            # mine("move") gives the library's, if the student has kept none.
            stages_run: tuple[Any, ...] = game.stages
            is_ours = tuple(map(inspect.unwrap, stages_run)) == Game.stages
            label = "The library's engine" if is_ours else "Your engine"
        else:
            raise FilmError(
                "ghost needs a fit, a Game, or your functions by name: "
                "tracker.ghost(move=my_move), or tracker.ghost(**mine())."
            )
        return Ghost(self._source.film, marks, motion, path, label, caption(*verdict(marks)))

    def _saved(self) -> Marks:
        path = self._source.marks_to_read
        return read_marks(path) if path.exists() else Marks()

    def _finished(self) -> Marks:
        if self._unsaved:
            raise FilmError(self._unsaved)
        marks = self._saved()
        if not marks.fingerprint and not self._film:
            raise FilmError("There is no motion yet. In the tracker, choose or record a film.")
        plane_of(marks)
        return marks

    def _receive(self, message: dict[str, Any]) -> None:
        if message["type"] == "piece":
            return super()._receive(message)
        marks, note = Marks.from_page(message["marks"]), ""
        try:
            # Another tracker of the same name may have gone on to another film.
            if marks.fingerprint != self._saved().fingerprint:
                aside = change_film(self._source.marks, marks)
                note = f"The last film's marks are now in {aside.name}." if aside else ""
            if message["type"] == "opened":
                marks = self._saved()
            else:
                save(self._source.marks, as_text(marks))
            self._unsaved = ""
        except (SaveError, ReadError) as error:
            self._unsaved = str(error)
        self._show(marks, note)
        self.send(message | {"marks": marks.for_page()})
        self._replace_still(self._still())

    def _show(self, marks: Marks, note: str = "") -> None:
        if self._source.marks_to_read != self._source.marks:
            note = "These marks came with the sample. Press Start again to make your own."
        elif marks.ball:
            note = f"Saved in {self._source.marks.name}. {note}"
        result, doubts = verdict(marks)
        self._shown = marks
        with self.hold_sync():
            self._marks = marks.for_page()
            self._facts = {
                "result": result,
                "caption": caption(result, doubts),
                "doubts": [self._unsaved] if self._unsaved else doubts,
                "note": "" if self._unsaved else note,
            }

    def _still(self) -> bytes:
        return still_of(self._shown, repr(self), [])

    def __repr__(self) -> str:
        marks = self._shown
        if not marks.ball:
            return "The tracker. Run this cell in Jupyter to mark a film."
        return f"The tracker, with {len(marks.ball)} marks on {marks.film}."


def verdict(marks: Marks) -> tuple[str, list[str]]:
    """What the main fall comes to, and any reasons to doubt that."""
    if marks.lack:
        return "", []
    try:
        plane = plane_of(marks)
        # Twice, because a real fall is judged more finely once it is alone.
        fall = motion_of(marks, plane).one_fall().one_fall()
        fit, in_air = fall.fit("gravity"), fall.fit("drag")
    except FilmError as error:
        return "", [str(error)]
    except FitError:
        return "No clean fall of 6 marks or more is among these.", []
    if fit.doubts and not in_air.doubts and in_air.scatter < 0.6 * fit.scatter:
        fit = in_air
    result = f"From {fall.t[0]:.2f} s to {fall.t[-1]:.2f} s, {fit._result()}."
    if abs(plane.tilt) >= 1:
        result += f" The camera's tilt of {abs(plane.tilt):.0f}° is allowed for."
    # A fit's own advice is for tables too, and here the slip can only be in the tracker.
    doubts = [IN_METRES if "call their column" in doubt else doubt for doubt in fit.doubts]
    if doubts and fit.gravity < 9.81 / 3 and "slow motion" not in " ".join(doubts):
        doubts.append("If the film is in slow motion, say how many times slower it plays.")
    if not doubts and fit.terminal_velocity is None and fit.uncertainty > WIDE * fit.gravity:
        doubts.append(TOO_WIDE)
    assert fall.x is not None and fall.y is not None
    is_sideways = abs(fit.tilt) > MOST_TILT or np.ptp(fall.y) < np.ptp(fall.x) / 10
    if is_sideways and marks.camera == "square":
        return "", [ON_ITS_SIDE]
    return result, doubts


def caption(result: str, doubts: list[str]) -> str:
    """A verdict, for under a strobe picture."""
    return f"{result} (In doubt.)" if result and doubts else result


def track(film: str | os.PathLike[str] = "my-film") -> Tracker:
    """Follow a ball through a film. Put the result on a cell's last line, and then use `.motion`.

    `film` is a file beside the notebook, or "sample-drop.mp4" or "sample-filter.mp4".
    With a name that has no ending, or with none, you choose a film or record one, and it stays
    in your browser. The marks are saved beside the notebook, as NAME-marks.csv.
    """
    return Tracker(find_source(film))
