"""Ropes and springs. A rope is drawn at its true length, so a slack one hangs."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from gravitykit.game.rope import Rope
from gravitykit.game.state import State
from gravitykit.physics.vector import Vec, quarter_turn
from gravitykit.view.art.camera import Camera
from gravitykit.view.art.palette import GOLD, INK, SNOW, STEEL, faded
from gravitykit.view.render.pen import Pen
from gravitykit.view.render.scene import Sprite, Stamp, sprite

PIECES = 16  # straight ones, in a rope
SLACK = 0.005  # m: a rope with less than this to spare is taut
LOOSE_ROPE = "#c9a577"
COIL = 0.16  # m to each side


def rope_stamps(camera: Camera, state: State) -> list[Stamp]:
    if not state.ropes:
        return []
    ends = {body.number: (body.position, body.down) for body in state.bodies}
    ends[-1] = state.player.position, state.down
    stamps: list[Stamp] = []
    for rope in state.ropes:
        if rope.body not in ends:
            continue
        end, down = ends[rope.body]
        if rope.stiffness is None:
            colour = LOOSE_ROPE if rope.stretch(end) < -SLACK else GOLD
            stamps += _line(camera, hanging(rope, end, down), colour)
        else:
            way = (end - rope.anchor).unit()
            rest, side = rope.anchor + way * rope.length, quarter_turn(way) * (2.2 * COIL)
            stamps += _line(camera, [rest - side, rest + side], GOLD)  # where it pulls with 0 N
            stamps += _line(camera, coils(rope, end), SNOW)
        if camera.sees(rope.anchor, 1):
            stamps.append(camera.stamp(_pin(camera.unit), rope.anchor))
    return stamps


def hanging(rope: Rope, end: Vec, down: Vec) -> list[Vec]:
    """Points along a rope: a parabola that sags just enough to be as long as the rope is."""
    shares = [piece / PIECES for piece in range(PIECES + 1)]

    def curve(sag: float) -> list[Vec]:
        return [
            rope.anchor + (end - rope.anchor) * s + down * (4 * sag * s * (1 - s)) for s in shares
        ]

    low, high = 0.0, rope.length
    for _ in range(12 if rope.stretch(end) < -SLACK else 0):  # Halve the range, again and again.
        sag = (low + high) / 2
        is_short = sum(math.dist(*piece) for piece in pairwise(curve(sag))) < rope.length
        low, high = (sag, high) if is_short else (low, sag)
    return curve(low)


def coils(spring: Rope, end: Vec) -> list[Vec]:
    """The corners of a zigzag. It keeps its number of turns, so they spread and close up."""
    along, turns = end - spring.anchor, 2 * min(max(round(spring.length * 2), 5), 12)
    side = quarter_turn(along.unit()) * COIL
    first, coiled = spring.anchor + along * 0.06, along * 0.82
    zigzag = [first + coiled * ((n + 0.5) / turns) + side * (-1) ** n for n in range(turns)]
    return [spring.anchor, first, *zigzag, first + coiled, end]


def _line(camera: Camera, points: Sequence[Vec], colour: str) -> Iterator[Stamp]:
    for start, end in pairwise(points):
        middle, length = (start + end) / 2, math.dist(start, end)
        if length > 1e-6 and camera.sees(middle, length):
            # Strands come in a few lengths, and are stretched a little to the one wanted.
            metres = min(8.0, 2.0 ** max(-2, round(math.log2(length))))
            strand = Sprite(_draw_strand, metres, 0.25, camera.unit, (metres, colour))
            yield camera.stamp(strand, middle, (end - start).angle(), (length + 0.03) / metres)


def _draw_strand(pen: Pen, length: float, colour: str) -> None:
    pen.box(-length, -0.06, 2 * length, 0.12, faded(INK, 0.5))
    pen.box(-length, -0.035, 2 * length, 0.07, colour)


@sprite(0.5, 0.5)
def _pin(pen: Pen) -> None:
    pen.circle(0, 0, 0.15, INK)
    pen.circle(0, 0, 0.11, STEEL)
    pen.circle(0, 0, 0.05, SNOW)
