"""From pixels in the picture to metres in the plane where the ball moves, and back."""

import math
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from gravitykit.measure.curves import Values
from gravitykit.measure.fits import FitError
from gravitykit.measure.lab_motion import LabMotion
from gravitykit.view.film.marks import FilmError, Marks, Pixel

MOST_TILT = 30  # degrees: more is likely to be a ramp or a swing, and no slip of the camera


@dataclass(frozen=True, eq=False)
class Plane:
    """A matrix that takes (across, down, 1) to a multiple of (x, y, 1). y is up."""

    matrix: Values
    tilt: float = 0  # degrees by which the fall showed the camera to be turned

    def metres(self, pixels: Values) -> Values:
        """A row of x and y for each row of across and down."""
        return _through(self.matrix, pixels)

    def pixels(self, metres: Values) -> Values:
        return _through(np.linalg.inv(self.matrix).astype(float), metres)


def _through(matrix: Values, points: Values) -> Values:
    moved = np.c_[points, np.ones(len(points))] @ matrix.T
    return np.asarray(moved[:, :2] / moved[:, 2:])


def plane_of(marks: Marks) -> Plane:
    """The plane of these marks. x is 0 at the first, and y is 0 at the lowest."""
    if marks.lack:
        raise FilmError(f"There is no motion yet. In the tracker, {marks.lack}.")
    tilt = 0.0
    if marks.camera == "leaning":
        matrix = _from_rectangle(marks.corners, marks.width, marks.length)
    else:
        scale = marks.length / math.dist(*marks.ends)
        matrix = np.diag([scale, -scale, 1])
        if marks.camera == "turned":
            across, down = np.subtract(marks.plumb[1], marks.plumb[0])
            matrix = _turn(-math.degrees(math.atan2(across, down))) @ matrix
        else:
            tilt = _tilt_of_fall(motion_of(marks, Plane(matrix)))
            matrix = _turn(tilt) @ matrix
    x, y = _through(matrix, pixels_of(marks)).T
    return Plane(np.array([[1, 0, -x[0]], [0, 1, -y.min()], [0, 0, 1]]) @ matrix, tilt)


def pixels_of(marks: Marks) -> Values:
    return np.array([(mark.x, mark.y) for mark in marks.ball])


def times_of(marks: Marks) -> Values:
    """The true time (s) of each mark, from the first."""
    return np.array([(mark.time - marks.ball[0].time) / marks.slowed for mark in marks.ball])


def motion_of(marks: Marks, plane: Plane) -> LabMotion:
    x, y = plane.metres(pixels_of(marks)).T
    return LabMotion(times_of(marks), x, y, marks.film)


def _turn(degrees: float) -> Values:
    """Counter-clockwise."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def _tilt_of_fall(motion: LabMotion) -> float:
    """Whatever falls freely speeds up straight down, so it is its own plumb line."""
    with suppress(FitError):
        fall = motion.one_fall()
        fit = fall.fit("gravity")
        assert fall.y is not None
        if abs(fit.tilt) <= MOST_TILT and fit.scatter < 0.005 * np.ptp(fall.y):
            return fit.tilt
    return 0.0


def _from_rectangle(corners: tuple[Pixel, ...], width: float, height: float) -> Values:
    """Undo perspective: the one matrix that puts four corners where a true rectangle has them."""
    middle = np.mean(corners, axis=0)
    clockwise = np.array(sorted(corners, key=lambda at: math.atan2(*(at - middle)[::-1])))
    sides = np.roll(clockwise, -1, axis=0) - clockwise
    following = np.roll(sides, -1, axis=0)
    if (sides[:, 0] * following[:, 1] - sides[:, 1] * following[:, 0] <= 0).any():
        raise FilmError("Those are not the four corners of a rectangle. Mark them again.")
    top = np.argmax(sides[:, 0] / np.hypot(*sides.T))  # the side that runs most nearly rightwards
    true = np.array([(0, height), (width, height), (width, 0), (0, 0)])
    equations = []
    for (across, down), (x, y) in zip(np.roll(clockwise, -top, axis=0), true, strict=True):
        equations.append([across, down, 1, 0, 0, 0, -x * across, -x * down])
        equations.append([0, 0, 0, across, down, 1, -y * across, -y * down])
    return np.append(np.linalg.solve(equations, true.ravel()), 1).reshape(3, 3)
