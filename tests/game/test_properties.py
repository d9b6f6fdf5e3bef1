"""What must hold in any level, for any keys."""

import math
import pickle
from collections import Counter
from itertools import pairwise, product, takewhile
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import assume, given, reject
from hypothesis import strategies as st
from pytest import approx
from runs import RADIUS, RATES, energy, game_of, momentum, overlap, run, seeded, space, with_bodies

from gravitykit import Actor, Controls, LevelError, Vec
from gravitykit.game import substep
from gravitykit.game.crowds import crowd
from gravitykit.game.gravity import feel_gravity

SIZE = 9
EVERY_PIECE = "#####~=BS^v<>RUDT*-|KLF//\\GOO"
seeds = st.integers(0, 10**9)


def room(dice, tiles):
    """A closed square map, strewn with tiles."""
    grid = [[dice.choice(tiles + "." * 3 * len(tiles)) for _ in range(SIZE)] for _ in range(SIZE)]
    for n in range(SIZE):
        grid[0][n] = grid[-1][n] = grid[n][0] = grid[n][-1] = "#"
    grid[SIZE // 2][SIZE // 2] = "P"
    return ["".join(row) for row in grid]


def presses(dice, ticks):
    keys = []
    while len(keys) < ticks:
        keys += [Controls(*(dice.random() < 0.4 for _ in range(5)))] * dice.randint(1, 20)
    return keys[:ticks]


def play_out(game, keys, rate=60, velocity=(0, 0)):
    states = [game.start(velocity=Vec(*velocity))]
    for controls in keys:
        states.append(game.step(states[-1], controls, 1 / rate))
    return states


def any_game(dice):
    text = "map = '''\n" + "\n".join(room(dice, "####~=BS^v<>RUDT*-|")) + "'''\n"
    if dice.random() < 0.5:
        text += "[[planet]]\ncircle = [2, 2, 1.3]\n[[zone]]\ncircle = [2, 2, 4]\ntowards = [2, 2]"
    if dice.random() < 0.3:
        text += f"\n[[zone]]\nbox = [0, 4, 9, 5]\nangle = {dice.choice([90, 180, 300])}"
    physics = {
        "restitution": dice.choice([0, 0, 0.5]),
        "terminal_velocity": dice.choice([20, None]),
    }
    return game_of(text, down=dice.choice([270, dice.uniform(0, 360)]), **physics)


@pytest.mark.slow
@seeded
@given(seeds, st.sampled_from(RATES))
def test_the_player_is_never_inside_a_solid(seed, rate):
    dice = Random(seed)
    game = any_game(dice)
    rows = list(enumerate(reversed(game.level.rows)))
    solids = [(x, y) for y, row in rows for x, tile in enumerate(row) if tile in "#~BS"]
    thrown = dice.uniform(-50, 50), dice.uniform(-50, 50)
    for state in play_out(game, presses(dice, 120), rate, thrown):
        x, y = state.player.position
        gaps = (math.hypot(max(a - x, 0, x - a - 1), max(b - y, 0, y - b - 1)) for a, b in solids)
        assert min(gaps) > RADIUS - 1e-6
        assert all(math.dist((x, y), (2, 2)) > 1.7 - 1e-6 for _ in game.level.planets)


@pytest.mark.slow
@seeded
@given(seeds, st.sampled_from(RATES), st.sampled_from([0, 0.5, 1]), st.floats(0, 360))
def test_no_energy_comes_from_nowhere(seed, rate, restitution, down):
    dice = Random(seed)
    game = game_of("\n".join(room(dice, "##~=B")), down=down, restitution=restitution)
    thrown, least = (dice.uniform(-20, 20), dice.uniform(-20, 20)), math.inf
    for state in play_out(game, [Controls()] * 150, rate, thrown):
        position, velocity = state.player
        energy = velocity.dot(velocity) / 2 - 30 * position.dot(state.down)  # J/kg
        assert energy < least + 1e-5
        least = min(least, energy)


@seeded
@given(seeds)
def test_the_same_inputs_give_the_same_state(seed):
    first, second = (play_out(any_game(Random(seed)), presses(Random(seed), 60)) for _ in range(2))
    assert first == second
    assert hash(first[-1]) == hash(pickle.loads(pickle.dumps(second[-1])))


@pytest.mark.slow
@seeded
@given(seeds)
def test_a_turned_level_gives_the_turned_path(seed):
    dice = Random(seed)
    rows, keys = room(dice, "###~=BSR*"), presses(dice, 90)
    assume(any(controls.left != controls.right for controls in keys))
    anticlockwise = ["".join(column) for column in zip(*rows, strict=True)][::-1]
    upright = play_out(game_of("\n".join(rows)), keys)
    turned = play_out(game_of("\n".join(anticlockwise), down=0), keys)
    for state, twin in zip(upright, turned, strict=True):
        x, y = state.player.position
        assert twin.player.position == approx((SIZE - y, x), abs=1e-5)


def wild_game(dice, tiles=EVERY_PIECE):
    """Every tile and actor, with planets, zones, solids and slides, in any physics."""
    rows = room(dice, tiles)
    text = "map = '''\n" + "\n".join(rows) + "'''\n[tiles.W]\nlike = '#'\nfriction = 0.2\n"
    if dice.random() < 0.5:
        text += "[[planet]]\ncircle = [1, 1, 1.3]\n"
        text += "[[solid]]\npolygon = [[7, 1], [8, 1], [8, 3]]\nlike = 'W'\n"
    if dice.random() < 0.6:
        x, y = dice.choice([(1, 1), (4.5, 4.5), (3.3, 6)])
        text += f"[[zone]]\ncircle = [{x}, {y}, 4]\ntowards = [{x}, {y}]\n"
        text += "inverse_square = 1\n" * dice.randint(0, 1)
    if dice.random() < 0.3:
        text += f"[[zone]]\nbox = [0, 4, 9, 5]\nangle = {dice.choice([90, 180, 300])}\n"
    if dice.random() < 0.2:
        text += "[[flip_assist]]\nbox = [0, 3, 9, 0.5]\nangle = 90\n"
    down = dice.choice([270, 270, dice.uniform(0, 360)])
    return game_of(text, down=down, restitution=dice.choice([0, 0, 0.5, 1]))


def started(game):
    try:
        game.start()
    except LevelError:
        reject()  # an actor starts inside the planet
    return game


def places(state):
    return [state.player.position, *(body.position for body in state.bodies)]


@pytest.mark.slow
@seeded
@given(seeds, st.sampled_from(RATES))
def test_time_passes_and_no_body_is_left_inside_anything(seed, rate):
    dice = Random(seed)
    game = started(wild_game(dice))
    states = [s for s in play_out(game, presses(dice, 60), rate) if s.status == "playing"]
    for tick, state in enumerate(states):
        assert state.time == approx(tick / rate)
        tiles = [game.solid_at(place, state) for place in places(state)]
        assert all(tile is None or tile.one_way for tile in tiles)
    for before, after in pairwise(states):
        is_parting = "respawn" in after.events or overlap(after) < overlap(before)
        assert overlap(after) < 0.01 or is_parting or before is states[0]


@pytest.mark.slow
@seeded
@given(seeds, st.sampled_from([15, 60]), st.booleans())
def test_a_body_vanishes_only_when_it_is_stomped_or_a_slide_is_at_work(seed, rate, has_slides):
    dice = Random(seed)
    tiles = EVERY_PIECE if has_slides else EVERY_PIECE.replace("-|", "OO")
    game = started(wild_game(dice, tiles))
    for before, after in pairwise(play_out(game, presses(dice, 60), rate)):
        slides = [slide.at(before.time)[0].shape for slide in game.level.slides]
        if any(box.distance(*place) < 1 for box in slides for place in places(before)):
            continue
        gone = {body.number for body in before.bodies} - {body.number for body in after.bodies}
        names = {body.name for body in before.bodies if body.number in gone}
        assert names <= ({"walker"} if {"stomp", "respawn"} & set(after.events) else set())
        if "lost" in after.events:
            walkers = [body.position for body in after.bodies if body.name == "walker"]
            assert min(math.dist(at, after.player.position) for at in walkers) < 1.3


@pytest.mark.slow
@seeded
@given(seeds)
def test_a_step_takes_a_bounded_number_of_substeps(seed):
    dice, counts = Random(seed), Counter()
    game = started(wild_game(dice))

    def count(body, world, dt):  # every body feels gravity once in every substep
        counts[tick, body.number] += 1
        return feel_gravity(body, world, dt)

    state = game.start()
    with patch.object(substep, "feel_gravity", count), patch.object(crowd, "feel_gravity", count):
        for tick, controls in enumerate(presses(dice, 60)):  # noqa: B007
            state = game.step(state, controls)
    assert 1 <= max(counts.values()) <= 60


@pytest.mark.slow
@seeded
@given(seeds, st.sampled_from(RATES), st.sampled_from([0, 0.5, 1]))
def test_free_bodies_of_any_masses_keep_their_momentum_and_gain_no_energy(seed, rate, restitution):
    dice, bodies = Random(seed), []
    for x, y in dice.sample(list(product(range(-2, 3), repeat=2)), dice.randint(2, 20)):
        actor = Actor("ball", mass=10 ** dice.uniform(-3, 6), radius=dice.choice([0.5, 0.3, 0.7]))
        bodies.append((actor, (20 + x, 20 + y), (dice.uniform(-2, 2) - x, dice.uniform(-2, 2) - y)))
    game = space(gravity=0, restitution=restitution, terminal_velocity=None)
    start, *states = run(game, 0.2, start=with_bodies(game, *bodies), rate=rate)
    scale = sum(actor.mass for actor, _, _ in bodies)
    for state in takewhile(lambda state: len(state.bodies) == len(bodies), states):  # on the map
        assert momentum(state) == approx(momentum(start), abs=1e-8 * scale)
        assert energy(state) < energy(start) * (1 + 1e-6)


@pytest.mark.slow
@seeded
@given(seeds)
def test_a_level_and_its_mirror_image_agree(seed):
    dice = Random(seed)
    rows, keys = room(dice, "#####~=BS^v<>UDT*|KLF/\\OO"), presses(dice, 45)  # none favours a hand
    mirrored = [row[::-1].translate(str.maketrans("<>/\\", "><\\/")) for row in rows]
    swapped = [each.changed(left=each.right, right=each.left) for each in keys]
    states = play_out(game_of("\n".join(rows)), keys)
    for state, twin in zip(states, play_out(game_of("\n".join(mirrored)), swapped), strict=True):
        assert len(state.bodies) == len(twin.bodies)
        for x, y in places(state):
            assert min(math.dist((SIZE - x, y), place) for place in places(twin)) < 1e-3


def at_fifteenths(game, keys, rate):
    """The state every 1/15 s, with the keys changing only at those moments."""
    each = rate // 15
    return play_out(game, [controls for controls in keys for _ in range(each)], rate)[::each]


@pytest.mark.slow
@seeded
@given(seeds)
def test_the_same_presses_give_the_same_path_at_every_rate_until_a_corner(seed):
    dice, first_corner = Random(seed), math.inf
    game = game_of("\n".join(room(dice, EVERY_PIECE.replace("GOO", ""))))
    keys = [Controls(*(dice.random() < 0.4 for _ in range(5))) for _ in range(15)]

    def note_corners(body, world, dt):
        nonlocal first_corner
        if any(contact.bend for contact in body.contacts):
            first_corner = min(first_corner, world.time)
        return feel_gravity(body, world, dt)

    with patch.object(substep, "feel_gravity", note_corners):
        paths = [at_fifteenths(game, keys, rate) for rate in (15, 30, 60, 240)]
    for state, *others in zip(*paths, strict=True):
        if state.time < first_corner and state.status == "playing" and not state.checkpoint:
            for other in others:
                assert other.player.position == approx(state.player.position, abs=1e-4)


@pytest.mark.slow
@seeded
@given(seeds)
def test_with_actors_the_same_presses_give_the_same_paths_at_any_slow_rate(seed):
    dice = Random(seed)
    game = started(wild_game(dice, EVERY_PIECE.replace("F", "")))
    keys = [Controls(*(dice.random() < 0.4 for _ in range(5))) for _ in range(8)]
    for slow, fast in zip(*(at_fifteenths(game, keys, rate) for rate in (15, 60)), strict=True):
        if not fast.bodies:
            break
        assert slow.status == fast.status
        for place, twin in zip(places(slow), places(fast), strict=True):
            assert place == approx(twin, abs=1e-4)


@pytest.mark.slow
@seeded
@given(seeds, st.sampled_from(RATES), st.sampled_from([0, 0.5, 1]), st.booleans())
def test_no_energy_comes_from_slopes_boulders_or_a_pull(seed, rate, restitution, has_zone):
    dice = Random(seed)
    text = "map = '''\n" + "\n".join(room(dice, "##~=B//O")) + "'''\n[tiles.'/']\nfriction = 0\n"
    text += "[[zone]]\nbox = [0, 0, 9, 9]\ntowards = [4, 3.5]" * has_zone
    game = game_of(text, restitution=restitution)

    def energy(mass, position, velocity):
        height = math.dist(position, (4, 3.5)) if has_zone else position.y
        return mass * (velocity.dot(velocity) / 2 + 30 * height)

    thrown = dice.uniform(-15, 15), dice.uniform(-15, 15)
    totals = [
        energy(70, *state.player) + sum(energy(100, *body[2:4]) for body in state.bodies)
        for state in play_out(game, [Controls()] * 40, rate, thrown)
    ]
    assert max(totals) < totals[0] * 1.01
