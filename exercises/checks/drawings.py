"""Pictures of one answer to a hack's case.

Students can read this file. So each draws only the answer that it is handed, and works out none.
"""

from typing import Any

from gravitykit.course.checking.pictures.picture import Picture
from gravitykit.course.checking.values import show
from gravitykit.physics.vector import ZERO, Vec


def skid(after: float, velocity: float, *_: float) -> Picture:
    return Picture.line("velocity (m/s)").arrow(velocity, "before").arrow(after, "after")


def speed_from_marks(speed: float, length: float, *_: float) -> Picture:
    return Picture.line("speed (m/s)").note(f"it stops in {length:g} m").arrow(speed, "at first")


def rebound(reached: float, height: float, *_: float) -> Picture:
    return Picture.line("height (m)").arrow(height, "drop").arrow(reached, "rebound")


def hit_floor(after: float, height: float, velocity: float) -> Picture:
    scene = Picture.line("velocity upwards (m/s)").note(f"at a height of {height:g} m")
    return scene.arrow(velocity, "before").arrow(after, "after")


def speeds(leaving: float, arriving: float) -> Picture:
    return Picture.line("speed (m/s)").arrow(arriving, "arrives").arrow(leaving, "leaves")


def restitution(share: float, *_: float) -> Picture:
    return speeds(10 * share, 10).note("for a block that arrives at 10 m/s")


def drop_needed(height: float, ledge: float, bounces: int) -> Picture:
    return Picture.line("height (m)").arrow(ledge, "ledge").arrow(height, "drop")


def highest_fair_drop(height: float, terminal_velocity: float) -> Picture:
    scene = Picture.line("height (m)").note(f"terminal velocity is {terminal_velocity:g} m/s")
    return scene.arrow(height, "drop")


def block_normal(normal: Vec, tilt: float) -> Picture:
    end = Vec.from_angle(tilt)
    return Picture("").path([-end, end], "the block").arrow(normal, "normal")


def deflect(after: Vec, velocity: Any, normal: Any, *_: float) -> Picture:
    before = Vec(*velocity)
    scene = Picture("m/s").surface(ZERO, normal, max(before.length(), 4))
    return scene.arrow(before, "before", start=-before).arrow(after, "after")


def wear_out(after: dict[str, Any], velocity: Any, normal: Any, _: int) -> Picture:
    return deflect(after["velocity"], velocity, normal).note(f"landings: {show(after['landings'])}")


def top_in_zone(top: Vec, start: Vec, wall: Vec, angle: float) -> Picture:
    down = Vec.from_angle(angle)
    scene = Picture().surface(wall, -down, 2 * (wall - start).length(), "wall")
    return scene.point(start, "start").arrow(down, "down", start=start).point(top, "top")


def top_on_planet(top: Vec, start: Vec, centre: Vec, radius: float) -> Picture:
    return Picture().circle(centre, radius, "planet").point(start, "start").point(top, "top")


def short_cut(found: tuple[list[str], list[Vec]], _: float) -> Picture:
    """A student's map, and any way to win that it should not have."""
    rows, way = found
    scene = Picture().tiles(rows)
    return scene.path(way, "the solver's way") if way else scene.note("no such way")
