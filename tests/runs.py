"""Short ways to make a game and run it, for the platformer's tests."""

import math
from itertools import accumulate, combinations, groupby

from hypothesis import settings

from gravitykit import Controls, Game, Level, Vec
from gravitykit.game.controls import KEYS

RATES = [15, 30, 60, 144, 240]  # Hz
RADIUS = 0.4  # m
NOTHING, LEFT, RIGHT = Controls(), Controls(left=True), Controls(right=True)
JUMP = Controls(jump=True)
seeded = settings(derandomize=True, deadline=None, max_examples=60, database=None)


def game_of(text, **physics):
    return Game(Level.from_toml(text) if "map" in text else Level.parse(text), **physics)


def shaft(floor="#", height=14, width=5, **physics):
    """An open map whose floor's top is at y = 1, with no cap on falling."""
    rows = ["." * width] * (height - 2) + ["P".center(width, "."), floor * width]
    return game_of("\n".join(rows), **{"terminal_velocity": None, **physics})


def run(game, seconds, controls=NOTHING, start=None, rate=60):
    """Every state of a run, the first one too."""
    ticks = [controls] * round(seconds * rate)
    first = start or game.start()
    return list(accumulate(ticks, lambda s, keys: game.step(s, keys, 1 / rate), initial=first))


def run_until(game, happened, controls=NOTHING, start=None, rate=60):
    states = [start or game.start()]
    while not happened(states[-1]):
        assert len(states) < 30 * rate and states[-1].status == "playing", states[-1]
        states.append(game.step(states[-1], controls, 1 / rate))
    return states


def peak(state, gravity=30):
    """The height (m) that the centre of a ball in flight reaches: y + v²/2g."""
    return state.player.position.y + state.player.velocity.y**2 / (2 * gravity)


def replay(text):
    """The controls of a stored run, such as "right:30 right+jump:12 :5"."""
    holds = [hold.split(":") for hold in text.split()]
    pressed = [({key: True for key in keys.split("+") if key}, int(n)) for keys, n in holds]
    return [Controls(**keys) for keys, ticks in pressed for _ in range(ticks)]


def stored(controls):
    """The text that `replay` reads."""
    keys = ["+".join(key for key in KEYS if getattr(each, key)) for each in controls]
    return " ".join(f"{key}:{len(list(ticks))}" for key, ticks in groupby(keys))


def space(tables="", size=40, **physics):
    """An empty square map, with some tables of a level file."""
    rows = ["P".ljust(size, "."), *["." * size] * (size - 1)]
    return game_of("map = '''\n" + "\n".join(rows) + f"\n'''\n{tables}", **physics)


def incline(degrees, friction, way=1, **physics):
    """A game, a start at rest near the top of a 36 m slope, and the unit vector down it."""
    downhill = Vec(way * math.cos(math.radians(degrees)), -math.sin(math.radians(degrees)))
    top = Vec(20 - way * 18, 37)
    foot = top + downhill * 36
    corners = [list(top), list(foot), [top.x, foot.y]]
    tables = (
        f"[tiles.W]\nlike = '#'\nfriction = {friction}\n[[solid]]\npolygon = {corners}\nlike = 'W'"
    )
    game = space(tables, terminal_velocity=None, **physics)
    return game, game.start(top + downhill + downhill.rotated(90 * way) * RADIUS), downhill


def with_bodies(game, *bodies):
    """The first state, with a body for each (actor, position, velocity)."""
    state = game.start()
    for actor, position, velocity in bodies:
        state = state.spawn(actor, Vec(*position), Vec(*velocity))
    return state


def momentum(state):
    return sum((body.velocity * body.actor.mass for body in state.bodies), Vec(0, 0))


def energy(state):
    return sum(body.actor.mass * body.velocity.length() ** 2 / 2 for body in state.bodies)


def overlap(state):
    """The deepest (m) that any two bodies are inside each other."""
    balls = [(state.player.position, RADIUS), *((b.position, b.actor.radius) for b in state.bodies)]
    return max([0, *(r + s - math.dist(a, b) for (a, r), (b, s) in combinations(balls, 2))])
