"""The free-body diagram: every force on one body, by name and to one scale."""

import math
from collections.abc import Sequence

from gravitykit.game.bodies import Body
from gravitykit.game.controls import Controls
from gravitykit.game.platformer import Game
from gravitykit.game.stages import no_rule
from gravitykit.game.state import State
from gravitykit.game.step import move_on
from gravitykit.game.world import World
from gravitykit.measure.forces import forces_on
from gravitykit.physics.vector import ZERO, Vec, quarter_turn
from gravitykit.view.art.camera import Camera
from gravitykit.view.art.hud import panel, shorten
from gravitykit.view.art.lettering import counter, text
from gravitykit.view.art.palette import GOLD, ICE, MINT, MIST, ORANGE, PINK, RED, SNOW, VIOLET
from gravitykit.view.art.platformer.overlays import arrow
from gravitykit.view.art.watching import Cause
from gravitykit.view.render.scene import HEIGHT, WIDTH, Stamp

Forces = dict[str, Vec]  # N, by name

WEIGHT_ARROW = 1.8  # m, on any planet, unless another arrow would then be too long
LONGEST_ARROW = 125  # pixels
SIDE_BY_SIDE = 0.3  # m between arrows that point the same way
MOST_FORCES = 9
ALWAYS_LISTED = ("weight", "normal", "friction")  # That one of these is 0 is worth seeing.
COLOURS = {"weight": GOLD, "normal": ICE, "friction": PINK, "push": SNOW, "steering": SNOW}
OTHER_COLOURS = (MINT, ORANGE, VIOLET, RED, MIST)
TABLE_WIDTH, ROW = 150, 14  # pixels


def forces_shown(
    game: Game, states: Sequence[State], causes: Sequence[Cause], body: Body
) -> Forces:
    """The forces on a body in the last of `states`. The last of `causes` led to that state.

    With no causes, as in a run that was given as bare states, the keys are worked out.
    """
    if not causes:
        pairs = list(zip(states, states[1:], strict=False))[-2:] or [(states[-1], states[-1])]
        causes = [Cause(game, _keys_between(game, *pair)) for pair in pairs]
    forces = forces_on(game, states[-1], causes[-1].controls, body.number)
    has_two_ticks = len(states) > 2 and len(causes) > 1 and causes[-2].game is causes[-1].game
    if game.stages.rule is not no_rule and has_two_ticks:
        # A rule that changes the velocity once is an impact. One that goes on doing so is a force.
        now = _push_of_rule(causes[-1], states[-2], states[-1], body)
        if now != ZERO and _push_of_rule(causes[-2], states[-3], states[-2], body) != ZERO:
            forces["your rule"] = forces.get("your rule", ZERO) + now
    forces = dict.fromkeys(ALWAYS_LISTED, ZERO) | forces
    if len(forces) > MOST_FORCES:
        smallest = sorted(forces, key=lambda name: -forces[name].length())[MOST_FORCES - 1 :]
        forces["the rest"] = sum((forces.pop(name) for name in smallest), ZERO)
    return forces


def _keys_between(game: Game, before: State, after: State) -> Controls:
    """The keys that best explain how the player's velocity changed."""
    jump, dt = after.legs.jump_held, after.time - before.time
    choices = [Controls(jump=jump), Controls(left=True, jump=jump), Controls(right=True, jump=jump)]
    if dt <= 0:
        return choices[0]

    def miss(keys: Controls) -> float:
        without_rule = _without_rule(Cause(game, keys), before, after)
        return round(math.dist(without_rule.player.velocity, after.player.velocity), 6)

    return min(choices, key=miss)


def _without_rule(cause: Cause, before: State, after: State) -> State:
    """The step again, with whatever the rule did to it except to the bodies' motion.

    The rule itself is not run twice, for it may print, or count, or draw a random number.
    """
    start = before._replace(memory=after.memory, ropes=after.ropes, level_down=after.level_down)
    world = World(cause.game, start)
    move_on(world, cause.controls, after.time - before.time)
    return world.snapshot()


def _push_of_rule(cause: Cause, before: State, after: State, body: Body) -> Vec:
    """The average force (N) that it takes to change a velocity as the rule did: F = m·Δv / Δt."""
    real, plain = (
        {-1: state.player.velocity, **{b.number: b.velocity for b in state.bodies}}.get(body.number)
        for state in (after, _without_rule(cause, before, after))
    )
    if real is None or plain is None or math.dist(real, plain) < 1e-6:
        return ZERO
    return (real - plain) * (body.mass / (after.time - before.time))


def arrows_of(forces: Forces, weight: float, longest: float) -> dict[str, Vec]:
    """Each force as an arrow (m). They shrink together, so that they still add up."""
    largest = max(force.length() for force in forces.values())
    scale = min(WEIGHT_ARROW / weight, longest / largest if largest else math.inf)
    return {name: force * scale for name, force in forces.items()}


def diagram(camera: Camera, body: Body, forces: Forces) -> list[Stamp]:
    """An arrow for each force, and a table of their sizes."""
    weight = forces.get("weight", ZERO).length() or body.mass * 9.81
    others = sorted(name for name in forces if name not in COLOURS)
    colours = COLOURS | {name: OTHER_COLOURS[n % 5] for n, name in enumerate(others)}
    stamps: list[Stamp] = []
    labels: list[Stamp] = []
    ways: list[Vec] = []
    for name, line in arrows_of(forces, weight, LONGEST_ARROW / camera.unit).items():
        if line.length() < 0.03:
            continue
        way = line.unit()
        hidden_by = sum(way.dot(other) > 0.97 for other in ways)
        start = body.position + quarter_turn(way) * (SIDE_BY_SIDE * hidden_by)
        ways.append(way)
        stamps += arrow(camera, start, line, colours[name])
        labels.append(_label(camera, start + line, way, name, colours[name], labels))
    for label in labels:
        plate = panel(label.sprite.width + 2, 13)
        stamps += [Stamp(plate, label.x, label.y, alpha=0.75), label]
    return stamps + _table(body, forces, colours)


def _label(
    camera: Camera, tip: Vec, way: Vec, name: str, colour: str, placed: Sequence[Stamp]
) -> Stamp:
    """A name just beyond an arrow's tip, inside the picture and clear of those already placed."""
    words, (x, y) = text(shorten(name, 16), 10, colour, bold=True), camera.to_screen(tip)
    across, up = way.rotated(-camera.angle)
    x, y = x + across * (words.width / 2 + 3), y - up * 9
    x = min(max(x, words.width / 2), WIDTH - words.width / 2)
    y = min(max(y, 7), HEIGHT - 7)
    aside = 13 if y < HEIGHT / 2 else -13
    while any(
        abs(x - other.x) < (words.width + other.sprite.width) / 2 and abs(y - other.y) < 12
        for other in placed
    ):
        y += aside
    return Stamp(words, x, y)


def _table(body: Body, forces: Forces, colours: dict[str, str]) -> list[Stamp]:
    rows = [(name, force, colours[name]) for name, force in forces.items()]
    rows.append(("net (m·a)", sum(forces.values(), ZERO), SNOW))
    left, height = WIDTH - 5 - TABLE_WIDTH, ROW * (len(rows) + 1) + 6
    title = text(f"Forces on {shorten(body.name, 14)}", 10, MIST)
    stamps = [
        Stamp(panel(TABLE_WIDTH, height), left + TABLE_WIDTH / 2, 28 + height / 2, alpha=0.85),
        Stamp(title, left + 5 + title.width / 2, 38),
    ]
    for row, (name, force, colour) in enumerate(rows, 1):
        y, label = 38 + ROW * row, text(shorten(name, 15), 10, colour, bold=True)
        digits, unit = in_newtons(force.length())
        stamps.append(Stamp(label, left + 5 + label.width / 2, y))
        stamps += counter(digits, left + 86, y, 8)
        stamps.append(Stamp(text(unit, 10), left + TABLE_WIDTH - 14, y))
    return stamps


def in_newtons(size: float) -> tuple[str, str]:
    """A force as at most five digits, and their unit.

    >>> in_newtons(2100), in_newtons(0.981), in_newtons(250_000), in_newtons(1e-9)
    (('2100', 'N'), ('0.981', 'N'), ('250', 'kN'), ('0', 'N'))
    """
    for unit in ("N", "kN", "MN", "GN"):  # noqa: B007
        if size < 99_999:
            break
        size /= 1000
    return f"{size:.0f}" if size >= 100 else f"{round(size, 4):.3g}", unit
