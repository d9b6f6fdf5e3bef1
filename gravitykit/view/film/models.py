"""Where a model says that the ball is at each mark: a fit, or a student's engine."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from gravitykit.game.bodies import PLAYER, Body
from gravitykit.game.level import Level
from gravitykit.game.platformer import Game
from gravitykit.game.state import State
from gravitykit.measure.curves import Values
from gravitykit.measure.fits import Fit, FitError, turned
from gravitykit.measure.lab_motion import LabMotion
from gravitykit.physics.vector import Vec
from gravitykit.safety.errors import StageError
from gravitykit.safety.time_limit import EndlessLoop, within
from gravitykit.view.film.marks import FilmError

HALL = 200  # m: the width and the height of the empty level in which the ghost flies
LONGEST_STEP = 3  # s that the student's functions may take over one frame
SAME_TIME = 1e-5  # s: a file holds times to a microsecond


class Path(NamedTuple):
    kept: Any  # the places of the marks that the model covers
    metres: Values  # a row of x and y for each


def path_of_fit(fit: Fit, motion: LabMotion) -> Path:
    assert motion.x is not None and motion.y is not None
    nearest = np.searchsorted(motion.t, fit.t - SAME_TIME).clip(max=len(motion.t) - 1)
    x, y = fit.at(fit.t)
    gaps = motion.x[nearest] - (0 if x is None else x), motion.y[nearest] - y
    is_at_our_times = np.allclose(motion.t[nearest], fit.t, rtol=0, atol=SAME_TIME)
    has_our_gaps = np.allclose(turned(*gaps, fit.tilt)[1], fit.residuals, rtol=0, atol=1e-4)
    if x is None or not (is_at_our_times and has_our_gaps):
        raise FilmError(
            "This fit is not of the marks that the tracker has now. "
            "Run the cell that makes the fit again, with tracker.motion."
        )
    kept = np.arange(nearest[0], nearest[-1] + 1)  # with any stray marks that the fit left out
    return Path(kept, np.column_stack(fit.at(motion.t[kept])))  # type: ignore[arg-type]


@cache
def _hall() -> Level:
    return Level.parse("\n".join(["P".ljust(HALL, "."), *["." * HALL] * (HALL - 2), "#" * HALL]))


def game_for(
    game: Game | None, settings: Mapping[str, float | None], stages: Mapping[str, Any]
) -> Game:
    """A game in an empty hall, with no cap on speed. A rule belongs to a level, so it goes."""
    like = game or Game(_hall(), gravity=9.81)
    given = {name: value for name, value in settings.items() if value is not None}
    chosen: dict[str, Any] = {"gravity": like.gravity, "mass": like.mass, "restitution": 0} | given
    own = like.stages._replace(rule=Game.stages.rule)
    return Game(_hall(), terminal_velocity=None, memory=like.memory, stages=own, **chosen).using(
        **stages
    )


def path_of_game(game: Game, motion: LabMotion, start: float | None, end: float | None) -> Path:
    """Start the player as the ball started, and take one step of the game for each frame."""
    fall = motion
    with suppress(FitError):
        fall = motion.one_fall()
    if end is None:
        is_in_fall = start is None or start < fall.t[-1]
        end = fall.t[-1] if is_in_fall and not game.restitution else motion.t[-1]
    part = motion.between(fall.t[0] if start is None else start, end)
    if len(part.t) < 3:
        raise FilmError("A ghost needs 3 marks or more, to know how fast the ball set off.")
    position, velocity = _setting_off(part, fall)

    # The hall has no places below 0, and a film has. Without a bounce, keep clear of its floor.
    height = 1 + PLAYER.radius - _floor_of(motion) if game.restitution else HALL / 2
    shift = Vec(HALL / 2, height)
    game = _with_forces_shifted(game, shift)
    state, places = game.start(position + shift, velocity), [position]
    for dt in np.diff(part.t):
        try:
            state = within(LONGEST_STEP, partial(game.step, state, dt=float(dt)))
        except EndlessLoop as error:
            raise StageError(f"One of your functions did not return. {error}") from None
        places.append(state.player.position - shift)
    return Path(np.flatnonzero(np.isin(motion.t, part.t)), np.array(places))


def _setting_off(part: LabMotion, fall: LabMotion) -> tuple[Vec, Vec]:
    """The position (m) and velocity (m/s) at the first mark of `part`.

    They come from the marks alone. A start that was tuned to suit the engine would hide its faults.
    """
    times = part.t[0] + np.array([0, 1e-5])
    fits = []
    for model in ("gravity", "drag") if fall.t[0] <= part.t[0] < fall.t[-1] else ():
        with suppress(FitError):
            fits.append(fall.fit(model))
    if fits:
        x, y = min(fits, key=lambda fit: fit.scatter).at(times)
    else:
        assert part.x is not None and part.y is not None
        x, y = (np.polyval(np.polyfit(part.t[:5], it[:5], 2), times) for it in (part.x, part.y))
    assert x is not None
    here, next_ = (Vec(float(x[n]), float(y[n])) for n in (0, 1))
    return here, (next_ - here) / 1e-5


def _floor_of(motion: LabMotion) -> float:
    """The ball's y (m) as it touches the floor, which is nearly always between two frames."""
    with suppress(FitError):
        fit = motion.fit("bounce")
        return min(0.0, float(fit.at(np.linspace(fit.t[0], fit.t[-1], 5000))[1].min()))
    return 0.0


def _with_forces_shifted(game: Game, shift: Vec) -> Game:
    """A student's forces see the film's own x and y, as a spring needs."""
    forces: Callable[..., Mapping[str, Vec]] = game.stages.forces
    if forces is Game.stages.forces:
        return game

    def shifted(body: Body, state: State, game: Game) -> Mapping[str, Vec]:
        position = body.position - shift
        seen = state._replace(player=state.player._replace(position=position))
        return forces(body._replace(position=position), seen, game)

    return game.changed(stages=game.stages._replace(forces=shifted))
