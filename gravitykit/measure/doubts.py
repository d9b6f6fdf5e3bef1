"""The reasons not to believe a fit, each in words that say what to do."""

import math

import numpy as np

from gravitykit.measure.curves import Values
from gravitykit.measure.flights import Flight, Recording

SLOWED = (2, 4, 5, 8, 10, 16, 32)  # times: filmed at 60 to 960 a second, and played at 24 or 30
LENGTHS = {  # each one's symbol, and how many make a metre
    "centimetres": ("cm", 100.0),
    "millimetres": ("mm", 1000.0),
    "inches": ("in", 39.37),
    "feet": ("ft", 3.281),
}
SLOWEST_FALL = 0.35  # m/s: a feather or a sheet of tissue sinks faster
TALLEST_ROOM = 10  # m: a longer fall with no unit is more likely to be in centimetres
FASTEST_FALL = 60  # m/s: that of a skydiver


def what_else_happens(recording: Recording, fall: Flight) -> list[str]:
    """All that a recording holds besides its fall."""
    t, y, (first, last) = recording.t, recording.steady, fall.kept[[0, -1]]
    slack, events = max(2 * recording.allowed, recording.height / 30), []
    if first > 0:
        is_still = np.ptp(y[first // 2 : first + 1]) < slack
        events.append(
            f"Before {t[first]:.3f} s it is {'held still' if is_still else 'off the curve'}."
        )
    if len(strays := fall.strays) == 1:
        events.append(f"The reading at {t[strays[0]]:.3f} s is far from its neighbours.")
    elif len(strays):
        events.append(
            f"{len(strays)} readings are far from their neighbours, from {t[strays[0]]:.3f} s on."
        )
    if last < len(t) - 1:
        way = np.sign(np.diff(fall.curve.at(t[[last - 1, last]])))
        later = way * y[last:]
        comes_back = (np.maximum.accumulate(later) - later).max() > slack
        what = "bounces or comes back" if comes_back else "lands or leaves the curve"
        events.append(f"After {t[last]:.3f} s it {what}.")
    return events


def about_gravity(low: float, high: float, expected: float) -> str:
    """What may be wrong, if g (m/s²) is from `low` to `high` and far from `expected`."""
    if 0.95 * low <= expected <= 1.05 * high:
        return ""
    ratio = (low + high) / 2 / expected
    if low <= 0:
        return "It hardly speeds up at all. Is it a free fall?"

    def is_near(factor: float) -> bool:
        return abs(math.log(ratio / factor)) < 0.16

    for name, (unit, in_a_metre) in LENGTHS.items():
        if is_near(in_a_metre):
            return f"That is {ratio:.3g} times {expected:g}. {are_they_in(name, unit)}"
    if is_near(1e-6) or is_near(1e-4):
        return "That is tiny. Are the times in milliseconds? If so, call their column 'time (ms)'."
    for factor in SLOWED:
        if is_near(factor**-2):
            return (
                f"If this was a free fall, it looks like slow motion, {factor} times slower than "
                f"life: g would then be {ratio * expected * factor**2:.3g} m/s². Tell the tracker "
                f"so, or divide the times by {factor}."
            )
        if is_near(factor**2):
            return (
                f"That is {ratio:.3g} times {expected:g}, as if the clock ran {factor} times too "
                "slowly. Check the frames a second, and any setting for slow motion."
            )
    others = " Air drag or a ramp would also make it smaller." * (ratio < 1)
    return (
        f"That is {ratio:.3g} times {expected:g}. If this was a free fall, the scale may be wrong. "
        "Check the known length and its unit, and that it is as far from the camera as the ball is."
        + others
    )


def about_size(recording: Recording, has_unit: bool) -> str:
    """A steady speed looks right at any scale, so a drag fit goes by how far the fall is."""
    height, seconds = recording.height, np.ptp(recording.t)
    if height < TALLEST_ROOM or (has_unit and height / seconds < FASTEST_FALL):
        return ""
    name = "centimetres" if height < 100 * TALLEST_ROOM / 2 else "millimetres"
    return (
        f"Do not trust this: as metres, these readings fall {height:.0f} m in {seconds:.2g} s. "
        + are_they_in(name, LENGTHS[name][0])
        + " If they are metres, call it 'y (m)'." * (not has_unit)
    )


def about_sinking(fastest: float, x: Values | None, y: Values) -> str:
    """What may be wrong with a terminal velocity that is at most `fastest` (m/s)."""
    if fastest < SLOWEST_FALL:
        return "That is slower than a feather. Was it filmed in slow motion, or is the scale wrong?"
    if x is not None and np.ptp(x) > np.ptp(y) / 2:
        return "It moves a long way sideways, and this model is for a straight fall."
    return ""


def are_they_in(name: str, unit: str) -> str:
    return (
        f"Are the positions in {name}, and not metres? For a film, type the tracker's known length "
        f"in metres. For a table, call their column 'y ({unit})'."
    )
