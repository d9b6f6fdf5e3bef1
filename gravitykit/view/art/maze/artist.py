"""Draws a chase: the camera, who is where, the counters and the effects."""

import math
from collections.abc import Sequence
from functools import lru_cache

from gravitykit.maze.chase import HEAD_START, Chase, ChaseState
from gravitykit.maze.ghosts import Traveller
from gravitykit.maze.maze import CRYSTALS, Maze, RowColumn
from gravitykit.physics.vector import Vec
from gravitykit.view.art import hud
from gravitykit.view.art.camera import Camera
from gravitykit.view.art.lettering import heading
from gravitykit.view.art.maze import ghosts, scenery
from gravitykit.view.art.palette import GOLD, MINT, MIST, PINK, SNOW, faded
from gravitykit.view.art.particles import Burst
from gravitykit.view.render.scene import HEIGHT, WIDTH, Options, Scene, Sprite, Stamp
from gravitykit.view.render.tweens import Tween, ease_in

TOP = 24  # pixels kept clear for the counters
SMALLEST_UNIT, SCROLLING_UNIT, LARGEST_UNIT = 18, 22, 40  # pixels to a cell
PATCH = 10  # cells along the side of one piece of scenery
CHART = 82  # pixels along the longer side of the small map
FAREWELL = 0.7  # s from the end of the game to the won or lost screen


class ChaseArtist:
    camera_angle = 0.0

    def __init__(self, game: Chase) -> None:
        self.game = game
        self.maze = maze = game.maze
        self.size = Vec(len(maze.rows[0]), len(maze.rows))
        # Even, so that cells meet on whole pixels on screens of 1.5 pixels to a pixel.
        fit = int(min(WIDTH / self.size.x, (HEIGHT - TOP) / self.size.y, LARGEST_UNIT)) // 2 * 2
        self.scrolls = fit < SMALLEST_UNIT
        self.unit = SCROLLING_UNIT if self.scrolls else fit
        self.landscape = maze._shaped_by(game.stages.wall_shape)
        self.portals = [maze._centre(cell) for cell in maze.find("E")]
        self.total = len(maze.find(*CRYSTALS))
        self._patch = lru_cache(maxsize=64)(self._make_patch)
        self.reset(game.start())

    def reset(self, state: ChaseState) -> None:
        self.now = state.time  # s; goes on while the ending plays
        self.ended = math.inf if state.status == "playing" else -math.inf
        self.bursts: list[Burst] = []
        self.takings: list[tuple[RowColumn, float]] = []  # crystals just collected, and when

    def advance(self, before: ChaseState, after: ChaseState, dt: float) -> list[str]:
        self.now += dt
        self.bursts = [burst for burst in self.bursts[-4:] if not burst.over(self.now)]
        self.takings = [(cell, when) for cell, when in self.takings if self.now < when + 0.8]
        if before.score != after.score:
            for cell in before.crystals - after.crystals:
                colour = scenery.CRYSTAL_COLOURS[self._kind(cell)]
                self.bursts.append(Burst("sparkle", self.maze._centre(cell), self.now, 90, colour))
                self.takings.append((cell, self.now))
            if not after.crystals:
                self.bursts += [
                    Burst("explosion", at, self.now, 90, MINT) for at in self.portals[:2]
                ]
        if before.status != after.status:
            self.ended = self.now
            kind = "implosion" if after.status == "won" else "explosion"
            self.bursts.append(Burst(kind, after.player.position, self.now, 90, PINK))
        return [] if before is after else list(after.events)

    def scene(
        self,
        state: ChaseState,
        options: Options,
        trail: Sequence[ChaseState] = (),
        causes: object = (),
    ) -> Scene:
        calm = options.reduced_motion
        camera, beat = self._camera(state.player.position), 0.0 if calm else self.now
        since_end = math.inf if calm and state.status != "playing" else self.now - self.ended
        stamps = [Stamp(scenery.backdrop(1), WIDTH / 2, HEIGHT / 2)]
        if options.background:
            stamps = options.background(None if calm else camera, self.size.y)
        stamps += self._cave(state, camera, beat)
        if options.trail:
            mark = scenery.dot(4, PINK)
            stamps += [camera.stamp(mark, old.player.position, alpha=0.6) for old in trail[::-8]]
        if not calm:
            stamps += self._effects(camera)
        stamps += self._travellers(state, camera, beat, since_end)
        if options.arrows:
            for walker in (state.player, *state.ghosts):
                arrow = scenery.arrow(camera.unit, ghosts.COLOURS[walker.kind])
                stretch, angle = walker.velocity.length() / 5, walker.velocity.angle()
                stamps.append(camera.stamp(arrow, walker.position, angle, min(stretch, 3)))
        stamps += self._counters(state) + self._words(state, since_end, options.touch)
        return Scene(tuple(stamps), scenery.CAVE, to_pixels=camera.to_screen)

    def ghost(self, other: ChaseState, state: ChaseState, options: Options) -> list[Stamp]:
        camera, everyone = self._camera(state.player.position), (other.player, *other.ghosts)
        return [stamp for each in everyone for stamp in _ghost(each, camera, 0.0, asleep=False)]

    def _kind(self, cell: RowColumn) -> int:
        return self.maze.items[cell[0]][cell[1]]

    def _camera(self, player: Vec) -> Camera:
        """On the player, but no further than the edges, which stay clear of counters and chart."""
        chart = CHART + 14 if self.scrolls else 0
        centre = []
        for axis, (pixels, kept) in enumerate(((WIDTH, chart), (HEIGHT, TOP))):
            middle = self.size[axis] / 2
            slack = max(0, middle - (pixels - kept) / self.unit / 2)
            place = min(max(player[axis], middle - slack), middle + slack)
            centre.append(place + kept / self.unit / 2)
        return Camera(Vec(*centre), self.unit)

    def _cave(self, state: ChaseState, camera: Camera, beat: float) -> list[Stamp]:
        """The walls, portals and crystals that are in view."""
        unit, stamps = camera.unit, []
        top, left = (max(0, n) // PATCH * PATCH for n in self.maze._cell_at(camera.to_world(0, 0)))
        bottom, right = self.maze._cell_at(camera.to_world(WIDTH, HEIGHT))
        for row in range(top, min(bottom + 2, len(self.landscape)), PATCH):
            for column in range(left, min(right + 1, len(self.landscape[0])), PATCH):
                stamps.append(camera.stamp(*self._patch(row, column, unit)))
        for at in filter(lambda at: camera.sees(at, 2), self.portals):
            if state.crystals:
                stamps.append(camera.stamp(scenery.portal(unit, False), at))
            else:
                pulse = 0.8 + 0.2 * math.sin(beat * 5)
                stamps.append(camera.stamp(scenery.light(unit * 2, MINT), at, alpha=pulse))
                stamps.append(camera.stamp(scenery.portal(unit, True), at))
                stamps.append(camera.stamp(scenery.whirl(unit), at, -beat * 300))
        across, down = range(left, right + 1), range(top, bottom + 2)
        for row, column in sorted(c for c in state.crystals if c[0] in down and c[1] in across):
            x, y = camera.to_screen((column + 0.5, self.size.y - row - 0.5))
            if x > -unit and y > -unit:
                bob = 0.05 * unit * math.sin(beat * 3 + row + column * 0.7)
                stamps.append(Stamp(scenery.crystal(unit, self._kind((row, column))), x, y - bob))
        return stamps

    def _make_patch(self, row: int, column: int, unit: float) -> tuple[Sprite, Vec]:
        """The piece of scenery that begins at a cell, and its centre."""
        patch = tuple(line[column : column + PATCH] for line in self.landscape[row : row + PATCH])
        across, down = len(patch[0]), len(patch)
        centre = Vec(column + across / 2, self.size.y - row - down / 2)
        return Sprite(scenery.draw_patch, across, down, unit, (patch,)), centre

    def _travellers(
        self, state: ChaseState, camera: Camera, beat: float, since_end: float
    ) -> list[Stamp]:
        player, stamps = state.player, []
        leaving = Tween(0, 1, 0.6 if state.status == "won" else 0.15, easing=ease_in).at(since_end)
        if state.status == "won":
            portal = min(self.portals, key=lambda at: math.dist(at, player.position))
            pulled = player.position + (portal - player.position) * min(1, since_end * 6)
            player = player._replace(position=pulled)
        glow = scenery.light(camera.unit * 2.5, faded(PINK, 0.3))
        stamps.append(camera.stamp(glow, player.position, alpha=1 - leaving))
        for stamp in _ghost(player, camera, beat, asleep=False):
            size = 1 - leaving
            stamps.append(stamp._replace(angle=-360 * leaving, scale_x=size, scale_y=size))
        for number, ghost in enumerate(state.ghosts, start=1):
            if camera.sees(ghost.position, 1):
                stamps += _ghost(ghost, camera, beat + number * 0.37, state.time < HEAD_START - 0.4)
        if state.time < HEAD_START and state.status == "playing":
            x, y = camera.to_screen(player.position)
            for label in (hud.panel(32, 15, PINK), heading("you", 8, PINK)):
                alpha = min(1, 3 * (HEAD_START - state.time))
                stamps.append(Stamp(label, x, y - camera.unit / 2 - 9, alpha=alpha))
        return stamps

    def _effects(self, camera: Camera) -> list[Stamp]:
        stamps = []
        for burst in self.bursts:
            stamps += burst.stamps(self.now, camera.to_screen, camera.unit)
        for cell, when in self.takings:
            kind, age = self._kind(cell), self.now - when
            points = heading(f"+{CRYSTALS[str(kind)]}", 9, scenery.CRYSTAL_COLOURS[kind])
            x, y = camera.to_screen(self.maze._centre(cell))
            stamps.append(
                Stamp(points, x, y - camera.unit * (0.8 + age), alpha=min(1, 3 * (0.8 - age)))
            )
        return stamps

    def _counters(self, state: ChaseState) -> list[Stamp]:
        found = f"{self.total - len(state.crystals)}/{self.total}"
        stamps = self._chart(state) if self.scrolls else []
        stamps += hud.readout(scenery.crystal(22, 1), found, 5, SNOW if state.crystals else MINT)
        stamps += hud.readout(scenery.crystal(16, 4), str(state.score), 85, GOLD)
        return stamps + hud.clock(state.time)

    def _chart(self, state: ChaseState) -> list[Stamp]:
        """For a maze that does not fit the picture: a small map, and a plate for the counters."""
        zoom, rows = CHART / max(self.size), self.maze.rows
        across, down = self.size * zoom
        x, y = WIDTH - CHART / 2 - 9, TOP + 10 + down / 2
        stamps = [
            Stamp(hud.panel(WIDTH + 40, 2 * TOP + 8), WIDTH / 2, 0, alpha=0.8),
            Stamp(hud.panel(CHART + 10, down + 10), x, y, alpha=0.92),
            Stamp(Sprite(scenery.draw_chart, across, down, 1, (rows,)), x, y),
            Stamp(Sprite(scenery.draw_marks, across, down, 1, (state.crystals, zoom)), x, y),
        ]
        portal = scenery.portal(6, False) if state.crystals else scenery.portal(10, True)
        marks = [(portal, at) for at in self.portals[:9]]
        marks += [(ghosts.body(6, g.kind, 0), g.position) for g in state.ghosts]
        marks.append((ghosts.body(9, "player", 0), state.player.position))
        left, bottom = x - across / 2, y + down / 2
        return stamps + [
            Stamp(mark, left + at.x * zoom, bottom - at.y * zoom) for mark, at in marks
        ]

    def _words(self, state: ChaseState, since_end: float, touch: bool) -> list[Stamp]:
        if self.portals and self.total and not state.crystals and state.status == "playing":
            stamps = [Stamp(heading("The portal is open!", 10, MINT), WIDTH / 2, hud.TOP_ROW)]
        elif not self.portals and not self.maze.name:
            stamps = [Stamp(heading("No portal (E)", 8, MIST), WIDTH / 2, hud.TOP_ROW)]
        else:
            stamps = hud.caption(self.maze.name)
        if state.status == "playing":
            return stamps
        title, details = "You escaped!", f"{state.score:,} points in {state.time:.1f} s"
        if state.status == "lost":
            catcher = min(state.ghosts, key=lambda g: math.dist(g.position, state.player.position))
            name = "lazy one" if catcher.kind == "lazy" else catcher.kind
            title, details = "Caught!", f"The {name} got you, on {state.score:,} points"
        won, seconds = state.status == "won", min(9, since_end - FAREWELL)
        return stamps + hud.ending(title, details, won=won, seconds=seconds, touch=touch)


def _ghost(walker: Traveller, camera: Camera, beat: float, asleep: bool) -> list[Stamp]:
    x, y = walker.position
    y += 0.04 * math.sin(beat * 6)
    rows, columns = walker.heading
    body = ghosts.body(camera.unit, walker.kind, int(beat * 10) % ghosts.FRAMES)
    face = ghosts.face(camera.unit, walker.kind, asleep)
    return [camera.stamp(body, (x, y)), camera.stamp(face, (x + columns * 0.08, y - rows * 0.06))]


def maze_scene(maze: Maze) -> Scene:
    """The whole of a maze at the start, with no counters."""
    game = Chase(maze)
    artist, state = ChaseArtist(game), game.start()
    unit = min(WIDTH / artist.size.x, HEIGHT / artist.size.y, LARGEST_UNIT)
    camera = Camera(artist.size / 2, int(unit) or unit)
    stamps = artist._cave(state, camera, 0)
    for walker in (*state.ghosts, state.player):
        stamps += _ghost(walker, camera, 0, asleep=False)
    return Scene(tuple(stamps), scenery.CAVE)
