"""The free-body diagram, and the graphs of momentum and energy, against the textbook."""

import math
import re

import pytest
from runs import NOTHING, RIGHT, game_of, run

from gravitykit import Actor, Game, Level, Tile, Vec, play
from gravitykit.measure.totals import kinetic_energy, momentum, potential_energy
from gravitykit.view.art.artist import artist_for
from gravitykit.view.art.platformer import overlays
from gravitykit.view.live.graphs import graphs, momentum_and_energy
from gravitykit.view.live.recording import Recording
from gravitykit.view.render.scene import Options


def floor(friction, **physics):
    tiles = {"W": Tile("solid", solid=True, friction=friction), "Z": Actor("stone", mass=30)}
    return Game(Level.parse(".P" + "." * 17 + "Z....\n" + "W" * 24, tiles=tiles), **physics)


def drawn(game, states):
    return overlays._forces(game, states[-1], states[-2:-1])


@pytest.mark.parametrize(("degrees", "friction"), [(20, 0.5), (40, 0.5), (30, 0)])
def test_the_diagram_on_a_tilted_floor(degrees, friction):
    game, angle = floor(friction, gravity=10, down=270 + degrees), math.radians(degrees)
    forces = drawn(game, run(game, 0.3, start=game.start(position=Vec(1.5, 1.4))))
    assert forces.weight.length() == pytest.approx(10)
    assert forces.normal == pytest.approx((0, 10 * math.cos(angle)))
    holding = min(math.sin(angle), friction * math.cos(angle))
    assert forces.friction == pytest.approx((-10 * holding, 0))


@pytest.mark.parametrize(
    ("seconds", "then", "friction"), [(0.5, RIGHT, 5), (1.8, RIGHT, 0), (1.8, NOTHING, -5)]
)
def test_friction_starts_and_stops_a_run_and_does_not_keep_it_going(seconds, then, friction):
    game = floor(0.5, gravity=10)
    running = run(game, seconds, RIGHT, start=game.start(position=Vec(1.5, 1.4)))
    states = run(game, 0.1, then, start=running[-1])
    assert drawn(game, states).friction == pytest.approx((friction, 0), abs=1e-6)


def test_the_forces_button_adds_to_the_picture():
    game = floor(0.5)
    states, artist = run(game, 0.5), artist_for(game)
    plain, shown = (artist.scene(states[-1], Options(forces=on), states) for on in (False, True))
    assert len(shown.stamps) > len(plain.stamps) + 6


def test_a_crash_on_ice_keeps_its_momentum_on_the_graph_and_loses_energy():
    game = floor(0)
    states = run(game, 1, start=game.start(position=Vec(17, 1.4), velocity=Vec(5, 0)))
    above, below = momentum_and_energy(game, states)
    assert above["upward"][1] == pytest.approx(70 * 5)
    assert above["across"][1][[0, -1]] == pytest.approx([70 * 5, 70 * 3.5])
    assert below["across"][1][[0, -1]] == pytest.approx([0.875, 100 * 3.5**2 / 2000])
    recording = Recording(states[0])
    for state in states[1:]:
        recording.add(state)
    assert re.search("Momentum → 350 kg m/s.*kinetic 0.61 kJ", graphs(recording, game))


@pytest.mark.parametrize(
    "rest",
    [
        "",
        "[physics]\ndown = 45",
        "[[zone]]\ncircle = [3, 3, 30]\ntowards = [3, 3]\ninverse_square = 2",
    ],
)
def test_the_total_energy_is_flat_in_free_flight(rest):
    game = game_of(f'map = "P"\n{rest}', terminal_velocity=None)
    states = run(game, 0.4, start=game.start(position=Vec(0, 3), velocity=Vec(0, 4)))
    totals = [kinetic_energy(game, state) + potential_energy(game, state) for state in states]
    assert max(totals) - min(totals) < 1e-6
    assert momentum(game, states[-1]) != momentum(game, states[0]) == (0, 280)


def test_momentum_opens_the_graphs_on_momentum():
    facts = play(floor(0), momentum=True)._runner.run.facts()
    assert "Momentum and energy against time" in facts["graphs"]["svg"]
