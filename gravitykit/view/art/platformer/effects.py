"""How the step's events show: particles, squash and stretch, a flash, a shake."""

import math

from gravitykit.game.bodies import PLAYER
from gravitykit.game.cells import centre_of
from gravitykit.game.level import Level
from gravitykit.game.platformer import Game
from gravitykit.game.state import State
from gravitykit.physics.vector import Vec
from gravitykit.view.art.camera import Camera
from gravitykit.view.art.palette import GOLD, ICE, MINT, ORANGE, PINK, SNOW, VIOLET
from gravitykit.view.art.particles import Burst
from gravitykit.view.art.platformer.fluids import meetings
from gravitykit.view.render.scene import Stamp
from gravitykit.view.render.tweens import Tween, ease_in, ease_out, overshoot

MOST_BURSTS = 6
MOST_PUFFS = 3  # in one tick, for things that have gone
STILL = Tween(0, 0, 0)
TAKE_OFF = Tween(0, 26, 1.3, easing=ease_in, begins=0.5)  # m, from the end of the game


class Effects:
    """Those that are playing. The tweens are read by the artist's clock."""

    def __init__(self, game: Game) -> None:
        self._game, self._level = game, game.level
        self._bursts: list[Burst] = []
        self.stretch = self.flash = self.shake = STILL
        self.size = Tween(1, 1, 0)

    def follow(self, before: State, after: State, now: float) -> None:
        """Begin the effects of one tick, and drop those that are over."""
        if before is not after:
            self._puff(before, after, now)
            for event in (*after.events, *meetings(self._game, before, after)):
                self._react(event, before, after, now)
        self._bursts = [each for each in self._bursts[-MOST_BURSTS:] if not each.over(now)]

    def stamps(self, camera: Camera, now: float) -> list[Stamp]:
        seen = (burst for burst in self._bursts if camera.sees(burst.position, 4))
        return [it for burst in seen for it in burst.stamps(now, camera.to_screen, camera.unit)]

    def _puff(self, before: State, after: State, now: float) -> None:
        """A body that goes or a tile that changes makes a puff, whoever's rule did it."""
        places: list[Vec] = []
        if len(after.bodies) < len(before.bodies) + after.spawned - before.spawned:
            left = {body.number for body in after.bodies}
            places += (body.position for body in before.bodies if body.number not in left)
        if after.changed_tiles is not before.changed_tiles:
            changes = set(after.changed_tiles.items()) - set(before.changed_tiles.items())
            places += (centre_of(cell) for cell, _ in changes)
        colour = VIOLET if "unlock" in after.events else None
        places.sort(key=lambda place: (math.dist(place, after.player.position), place))
        self._bursts += (Burst("puff", at, now, colour=colour) for at in places[:MOST_PUFFS])

    def _react(self, event: str, before: State, after: State, now: float) -> None:
        position, up = after.player.position, (-after.down).angle()

        def burst(kind: str, where: Vec = position, colour: str | None = None) -> None:
            self._bursts.append(Burst(kind, where, now, up, colour))

        def stretch(amount: float) -> None:
            self.stretch = Tween(amount, 0, 0.28, easing=overshoot, begins=now)

        def shake(metres: float) -> None:
            self.shake = Tween(metres, 0, 0.35, easing=ease_out, begins=now)

        def appear(colour: str) -> None:
            burst("sparkle", colour=colour)
            self.size = Tween(0.2, 1, 0.25, easing=overshoot, begins=now)

        match event:
            case "jump":
                stretch(0.3)
                burst("dust", before.player.position + before.down * PLAYER.radius)
            case "land":
                stretch(-min(0.4, 0.025 * abs(before.player.velocity.dot(before.down))))
                burst("dust", position + after.down * PLAYER.radius)
            case "bounce" | "spring":
                stretch(-0.3 if event == "bounce" else 0.45)
                foot = position - after.player.velocity.unit() * PLAYER.radius
                burst("sparkle", foot, PINK if event == "bounce" else MINT)
            case "stomp":
                stretch(-0.35)
                burst("sparkle", position + after.down * PLAYER.radius)
            case "bump" if after.bodies:
                other = min(after.bodies, key=lambda body: math.dist(body.position, position))
                burst("dust", position + (other.position - position).unit() * PLAYER.radius)
            case "fuel":
                for cell in after.collected - before.collected:
                    burst("sparkle", centre_of(cell))
            case "open":
                for cell in self._level.cells("exit")[:3]:
                    burst("sparkle", centre_of(cell))
            case "toggle" | "key" | "flag":
                burst("sparkle", colour={"toggle": ORANGE, "key": GOLD, "flag": MINT}[event])
            case "splash":
                burst("spray", position + after.down * PLAYER.radius, ICE)
            case "grab":
                for rope in after.ropes[-1:]:
                    burst("sparkle", rope.anchor, ORANGE)
            case "unlock":
                shake(0.07)
            case "teleport":
                twin = self._level.twins.get(after.cell or (-1, -1))
                burst("implosion", centre_of(twin) if twin else before.player.position)
                appear(SNOW)
            case "respawn":
                burst("explosion", before.player.position)
                shake(0.12)
                appear(MINT)
            case "flip-up" | "flip-down" | "flip-side":
                self.flash = Tween(1, 0, 0.7, begins=now)
            case "won":
                hatch = hatch_of(after, self._level)
                burst("implosion", hatch, GOLD)
                self._bursts.append(Burst("smoke", hatch, now + TAKE_OFF.begins, up))
            case "lost":
                shake(0.2)
                burst("explosion")


def hatch_of(state: State, level: Level) -> Vec:
    """Where a player who has won disappears. A student's rule may win far from any ship."""
    at_ship = state.cell is not None and level.tile_at(state.cell).name == "exit"
    return centre_of(state.cell) if state.cell and at_ship else state.player.position
