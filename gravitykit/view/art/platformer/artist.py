"""The platformer's artist: the camera, the player's acting and the counters."""

import math
from collections.abc import Sequence

from gravitykit.game.bodies import PLAYER, Body
from gravitykit.game.cells import centre_of
from gravitykit.game.force_pieces import HOOK_REACH, can_reach, is_hook
from gravitykit.game.platformer import Game
from gravitykit.game.state import Player, State
from gravitykit.physics.vector import ZERO, Vec
from gravitykit.view.art import hud
from gravitykit.view.art.camera import Camera, following
from gravitykit.view.art.palette import GOLD, SNOW
from gravitykit.view.art.platformer import astronaut, free_body, overlays, props
from gravitykit.view.art.platformer.effects import TAKE_OFF, Effects, hatch_of
from gravitykit.view.art.platformer.figures import FIGURE, body_stamps
from gravitykit.view.art.platformer.landscape import Prop
from gravitykit.view.art.platformer.scenery import Scenery
from gravitykit.view.art.platformer.sky import sky, snowfall, weather_of
from gravitykit.view.art.watching import Cause, player_of, watched
from gravitykit.view.render.scene import HEIGHT, Options, Scene, Stamp
from gravitykit.view.render.tweens import Tween, ease_in, ease_in_out

SPRITE_RATE, CAMERA_RATE, FOLLOW_RATE = 18, 8, 5  # 1/s: how quickly each closes its gap
STRIDE = 2.4  # m in one cycle of the run
HINT = Tween(1, 0, 0.5, easing=ease_in_out, begins=8)
# These count from the end of the game.
BOARDING = Tween(1, 0, 0.35, easing=ease_in)
CURTAIN = {"won": 1.3, "lost": 0.6}  # s until the closing screen


class PlatformerArtist:
    def __init__(self, game: Game, watch: str | None = None) -> None:
        self._game, self._watch = game, watch
        self._hooks = [centre_of(cell) for cell in game.level.cells("hook")]
        self._scenery = Scenery(game.level)
        self._weather = weather_of(game.level)
        self.camera_angle = 0.0
        # Not game.start(), which runs a student's stages: their errors are the caller's to show.
        down = Vec.from_angle(game.down)
        self.reset(State(Player(game.level.start, ZERO), down, down, down))

    def reset(self, state: State) -> None:
        self._clock = state.time  # s; unlike the game's, it runs on through the ending
        self._ended = -math.inf if state.status != "playing" else math.inf
        self._focus = self._followed(state).position
        self._sprite_down = self._camera_down = state.down.angle()
        self._facing, self._distance = 1, 0.0
        self._longest_timer = state.timer
        self._effects = Effects(self._game)

    def advance(self, before: State, after: State, dt: float) -> None:
        self._clock += dt
        self._sprite_down = self._turned(self._sprite_down, after.down, SPRITE_RATE * dt)
        self._camera_down = self._turned(self._camera_down, after.down, CAMERA_RATE * dt)
        if after.status == "playing":
            pace = _pace(player_of(self._game, after))
            self._distance += abs(pace) * dt
            if abs(pace) > 0.5:
                self._facing = 1 if pace > 0 else -1
            body = self._followed(after)
            ahead = body.position + Vec(-body.down.y, body.down.x) * (_pace(body) * 0.35)
            self._focus += (ahead - self._focus) * (1 - math.exp(-FOLLOW_RATE * dt))
        if after.timer > before.timer:
            self._longest_timer = after.timer
        if before.status == "playing" and after.status != "playing":
            self._ended = self._clock
        self._effects.follow(before, after, self._clock)

    def _followed(self, state: State) -> Body:
        """The camera is on the player while there is no actor to watch."""
        return watched(self._game, state, self._watch) or player_of(self._game, state)

    def _turned(self, angle: float, down: Vec, amount: float) -> float:
        """Physics turns at once. The picture eases round, on the game's own `lerp_angle`."""
        target = down.angle()
        angle = self._game.stages.lerp_angle(angle, target, 1 - math.exp(-amount))
        return target if abs(math.remainder(angle - target, 360)) < 0.1 else angle

    def scene(
        self,
        state: State,
        options: Options,
        trail: Sequence[State] = (),
        causes: Sequence[Cause] = (),
    ) -> Scene:
        calm = options.reduced_motion
        # Seconds since the game ended. A state that was never advanced to shows its last picture.
        ending = self._clock - self._ended if state.status != "playing" else 0
        if state.status != "playing" and (calm or ending < 0):
            ending = math.inf
        camera = self._camera(state, options)
        stamps = self._backdrop(camera, options)
        world, exits = self._scenery.stamps(camera, state, 0 if calm else self._clock)
        stamps += world
        if options.zones:
            stamps += self._scenery.overlay(camera, state, self._game.stages)
        stamps += self._ships(camera, state, exits, 0 if calm else ending)
        body = watched(self._game, state, self._watch)
        if options.trail and body:
            stamps += overlays.strobe(camera, trail, body)
        stamps += self._player(camera, state, ending, options)
        if not calm:
            stamps += self._effects.stamps(camera, self._clock)
        if state.status == "playing":
            stamps += self._signs(camera, state, calm)
            game = causes[-1].game if causes else self._game
            if options.arrows and body:
                stamps += overlays.arrows(camera, body, game.gravity)
            if options.forces and body:
                states = [*(each for each in trail[-3:] if each.time < state.time), state]
                forces = free_body.forces_shown(game, states, causes, body)
                stamps += free_body.diagram(camera, body, forces)
            if self._watch and not body:
                stamps += hud.notice(f"There is no {hud.shorten(self._watch, 20)} to watch")
        stamps += self._counters(state)
        if state.status != "playing":
            stamps += self._closing(state, ending - CURTAIN[state.status], options.touch)
        coming = self._scenery.coming(camera, state, self._clock)
        return Scene(tuple(stamps), to_pixels=camera.to_screen, coming=coming)

    def ghost(self, other: State, state: State, options: Options) -> list[Stamp]:
        camera, pictures = self._camera(state, options), self._scenery.pictures
        position, pace = other.player.position, _pace(player_of(self._game, other))
        if options.player is None:
            sprite = astronaut.astronaut(camera.unit, self._pose(other, calm=True))
        else:
            sprite = pictures.figure(options.player, camera.unit, FIGURE, 0)
            position -= other.down * (FIGURE / 2 - PLAYER.radius)
        facing = self._facing if abs(pace) <= 0.5 else math.copysign(1, pace)
        player = camera.stamp(sprite, position, other.down.angle() + 90, facing)
        return [*body_stamps(camera, other.bodies, pictures), player]

    def _camera(self, state: State, options: Options) -> Camera:
        self.camera_angle = 0.0
        if options.turning_camera:
            self.camera_angle = (self._camera_down - 270) % 360
            if options.reduced_motion:  # cut, by quarter turns, where it would have swung
                self.camera_angle = (round(state.down.angle() / 90) * 90 - 270) % 360
        camera = following(
            self._game.level,
            self._focus,
            self._followed(state).position,
            self.camera_angle,
            floored=self._scenery.floored and not options.turning_camera,
        )
        if not options.reduced_motion and (shake := self._effects.shake.at(self._clock)):
            camera.centre += Vec(math.sin(self._clock * 70), math.sin(self._clock * 95)) * shake
        return camera

    def _backdrop(self, camera: Camera, options: Options) -> list[Stamp]:
        calm = options.reduced_motion
        # A level that fits the picture never scrolls, so the sky answers the player a little too.
        nudge = self._focus.x * 4
        if options.background:
            return options.background(None if calm else camera, self._game.level.height, nudge)
        if calm:
            return sky(weather=self._weather)
        x = camera.centre.x * camera.unit + nudge
        y = camera.centre.y * camera.unit - HEIGHT / 2
        return sky(x, y, self._weather) + snowfall(self._clock, x)

    def _ships(self, camera: Camera, state: State, exits: list[Prop], ending: float) -> list[Stamp]:
        ready, stamps = state.fuel >= self._game.level.fuel, []
        for exit in exits:
            boarded = state.status == "won" and exit.cell == state.cell
            stamps += self._scenery.ship(camera, exit, ready, TAKE_OFF.at(ending) if boarded else 0)
        return stamps

    def _player(self, camera: Camera, state: State, ending: float, options: Options) -> list[Stamp]:
        if state.status == "lost":
            return []
        position, angle = state.player.position, self._sprite_down + 90
        calm = options.reduced_motion
        size, tall = self._effects.size.at(self._clock), 1 + self._effects.stretch.at(self._clock)
        size, tall = (1, 1) if calm else (size, tall)
        down = Vec.from_angle(self._sprite_down)
        if state.status == "won":
            size = BOARDING.at(ending)
            angle -= 300 * (1 - size) * self._facing
            position += (hatch_of(state, self._game.level) - position) * (1 - size)
        elif tall != 1:  # the boots stay on the ground
            position -= down * (PLAYER.radius * (tall - 1))
        if options.player is None:
            sprite = astronaut.astronaut(camera.unit, self._pose(state, calm))
        else:
            seconds = self._clock if abs(_pace(player_of(self._game, state))) > 0.5 else 0
            sprite = self._scenery.pictures.figure(options.player, camera.unit, FIGURE, seconds)
            position -= down * ((FIGURE / 2 - PLAYER.radius) * size * tall)
        return [camera.stamp(sprite, position, angle, self._facing * size / tall, size * tall)]

    def _pose(self, state: State, calm: bool) -> astronaut.Pose:
        if not state.grounded and state.time > 0.1:  # the start is a hair above the floor
            return astronaut.RISE if state.player.velocity.dot(state.down) < 0 else astronaut.FALL
        if abs(_pace(player_of(self._game, state))) > 0.5:
            return astronaut.running(int(self._distance / STRIDE % 1 * astronaut.RUN_FRAMES))
        return astronaut.BREATHE if self._clock % 1.6 > 0.9 and not calm else astronaut.STAND

    def _signs(self, camera: Camera, state: State, calm: bool) -> list[Stamp]:
        """Hooks in reach, the ring of a running timer, and the arrow of a new direction."""
        position, stamps = state.player.position, []
        for hook in (at for at in self._hooks if math.dist(at, position) <= HOOK_REACH):
            if is_hook(hook, state, self._game) and can_reach(hook, state, self._game):
                stamps.append(camera.stamp(props.halo(camera.unit), hook))
        if state.timer > 0:
            steps = math.ceil(30 * state.timer / max(self._longest_timer, state.timer))
            ring = props.countdown(camera.unit, steps * 12)
            stamps.append(Stamp(ring, *camera.to_screen(position)))
        if fresh := self._effects.flash.at(self._clock):
            angle = state.down.angle()
            arrow = props.pointer(camera.unit * 1.8, props.direction_colour(angle))
            place = position + state.down * (1.7 if calm else 2.3 - fresh**2)
            stamps.append(camera.stamp(arrow, place, angle, alpha=min(0.9, 2 * fresh)))
        return stamps

    def _counters(self, state: State) -> list[Stamp]:
        level = self._game.level
        stamps, left = hud.clock(state.time), 5
        if level.fuel:
            colour = GOLD if state.fuel >= level.fuel else SNOW
            stamps += hud.readout(props.fuel(20, False), f"{state.fuel}/{level.fuel}", left, colour)
            left += 80
        if level.par or state.moves:
            moves = f"{state.moves}/{level.par}" if level.par else str(state.moves)
            stamps += hud.readout(props.switch(16, None, None, True), moves, left)
            left += 80
        if isinstance(keys := state.memory.get("keys"), int) and keys > 0:
            stamps += hud.readout(props.key(19, False), str(keys), left, GOLD)
        high = self._scenery.floored  # The ground is then at the very bottom of the picture.
        alpha = HINT.at(state.time) if state.status == "playing" else 0
        return stamps + hud.caption(level.name, level.hint, alpha, high=high)

    def _closing(self, state: State, seconds: float, touch: bool) -> list[Stamp]:
        level, facts = self._game.level, [f"{state.time:.1f} s"]
        if level.fuel:
            facts.append(f"fuel {state.fuel} of {level.fuel}")
        if level.par or state.moves:
            moves = f"{state.moves} move{'s' * (state.moves != 1)}"
            facts.append(moves if level.par is None else f"{moves}, par {level.par}")
        won = state.status == "won"
        title = ("Lift-off!" if level.cells("exit") else "You win!") if won else "Signal lost"
        return hud.ending(title, "  ·  ".join(facts), won=won, seconds=seconds, touch=touch)


def _pace(body: Body) -> float:
    """The speed (m/s) along the floor, to the body's own right."""
    velocity = body.velocity - body.legs.floor_velocity
    return velocity.y * body.down.x - velocity.x * body.down.y
