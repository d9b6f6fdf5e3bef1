"""A thing in a pool is in the water, for the forces and for the picture."""

import dataclasses
import math

import pytest

from gravitykit import Game, Level
from gravitykit.game.force_pieces import displaced
from gravitykit.game.level import BUILT_IN
from gravitykit.view.art.platformer.scenery import Scenery, _changes_by_chunk
from gravitykit.view.art.watching import player_of

BALL = 1000 * 4 / 3 * math.pi * 0.4**3  # kg of water


@pytest.mark.parametrize(
    ("rows", "is_wet"),
    [
        ("#WWW# #WPW# #WWW#", True),
        ("#...# #WPW# #WWW#", True),  # at the surface
        ("#W### #XPX# #####", True),  # on the bed, under an overhang
        ("#W# #*# #P# ###", True),
        ("##### #XPX# #WWW#", True),  # on the roof of a flooded tunnel
        ("#WWWW# #OP=W# ######", True),
        ("#...# #.P.# #WWW#", False),
        ("#.# #P# #W#", False),
        ("#W..# #WP.# #####", False),  # beside a wall of water
        ("#W#.# #W#P# #####", False),
    ],
)
def test_the_forces_and_the_picture_agree_on_what_is_in_water(rows, is_wet):
    game = Game(Level.parse(rows.replace(" ", "\n")))
    state = game.start()
    assert displaced(player_of(game, state), state, game) == pytest.approx(BALL * is_wet)
    assert bool(Scenery(game.level)._land.liquid(game.level.cells("start")[0])) == is_wet


def test_draining_a_pool_dries_the_things_in_it_however_far_off():
    level = Level.parse("#W" + "X" * 20 + "P#")
    drained = {(1, 0): "."}
    assert level._liquid_now((22, 0), {}).density == 1000
    assert level._liquid_now((22, 0), drained).density == 0
    assert _changes_by_chunk(level, drained)[20, 4] == {((1, 0), ".")}


def test_fuel_with_a_density_is_drawn_as_fuel_in_water():
    wet = dataclasses.replace(BUILT_IN["*"], density=1000)
    land, pool = (Scenery(Level.parse(row, tiles={"f": wet}))._land for row in ("P.f", "P.W"))
    assert land.prop((2, 0)).tile.name == "fuel"
    assert land.liquid((2, 0)) == pool.liquid((2, 0))
