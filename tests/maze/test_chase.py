"""The rules of the maze game."""

import json
import math
import random
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gravitykit import Chase, Controls, LevelError, Maze, StageError
from gravitykit.files.finding import shipped
from gravitykit.maze.maze import MAZES

REPLAYS = json.loads((Path(__file__).parent / "maze_replays.json").read_text())
RATES = [15, 60, 240]
SIDE_DOOR = Maze.parse("###.###\n###.###\nP......")  # the gap is 3 m from the start


def run(game, presses, rate=60, state=None):
    """Every state of a game in which each ("keys held", seconds) is played in turn."""
    states = [state or game.start()]
    for keys, seconds in presses:
        controls, ticks = Controls(**dict.fromkeys(keys.split(), True)), math.ceil(seconds * rate)
        for _ in range(ticks):
            states.append(game.step(states[-1], controls, seconds / ticks))
    return states


def cells_visited(game, seconds):
    cells = [state.ghosts[0].cell for state in run(game, [("", seconds)], rate=10)]
    return [cells[0], *(after for before, after in pairwise(cells) if before != after)]


@pytest.mark.parametrize("rate", RATES)
def test_the_player_runs_reverses_between_cells_and_stops_at_a_wall(rate):
    game = Chase(Maze.parse("P....#"))
    for presses, x in [
        ([("right", 0.33)], 0.5 + 5 * 0.33),
        ([("right", 0.33), ("left", 0.05), ("", 1)], 0.5 + 5 * 0.28),
        ([("right", 3)], 4.5),
        ([("left", 1), ("up", 1)], 0.5),
        ([("left", 0.1), ("left right", 2.03)], 4.5),
    ]:
        assert run(game, presses, rate)[-1].player.position == pytest.approx((x, 0.5))


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize("threshold", [0, 0.25, 0.5, 0.8])
@pytest.mark.parametrize("miss", [-0.9, -0.6, -0.3, -0.02, 0, 0.02, 0.3, 0.6, 0.9])
def test_an_overlap_under_the_threshold_is_nudged_away_and_a_larger_one_blocks(
    miss, threshold, rate
):
    game = Chase(SIDE_DOOR, threshold=threshold)
    end = run(game, [("right", (3 + miss) / 5), ("up", 0.3)], rate)[-1].player.position
    if miss == 0 or abs(miss) < threshold:
        assert end == pytest.approx((3.5, 0.5 + 5 * 0.3 - abs(miss)))
    else:
        assert end == pytest.approx((3.5 + miss, 0.5))


def test_a_turn_pressed_while_the_old_key_is_held_is_taken_at_the_gap():
    states = run(Chase(SIDE_DOOR), [("right", 0.1), ("right up", 2)])
    assert (states[-1].player.cell, states[-1].moves) == ((0, 3), 2)


def test_open_floor_has_no_corners_to_catch_on():
    states = run(Chase(Maze.parse("...\nP.."), threshold=0), [("right", 0.27), ("up", 1)])
    assert states[-1].player.cell == (0, 1)


def test_the_portal_opens_after_the_last_crystal():
    states = run(Chase(Maze.parse("P1E234")), [("right", 1), ("left", 1)])
    assert sorted({state.score for state in states}) == [0, 10, 30, 80, 180]
    assert states[60].status == "playing"
    assert (states[-1].status, states[-1].time) == ("won", pytest.approx(1 + (3 - 0.6) / 5))


@pytest.mark.parametrize("rate", [0.1, 1, *RATES])
def test_passing_through_a_ghost_between_ticks_is_a_catch(rate):
    game = Chase(Maze.parse("P" + "." * 29 + "C" + "." * 30))
    end = run(game, [("right", 10)], rate)[-1]
    # 30 m apart, less the reach; the player has 1.5 s alone, then they close at 5 + 2.5 m/s.
    assert (end.status, end.time) == ("lost", pytest.approx(1.5 + (30 - 0.6 - 7.5) / 7.5))
    assert game.step(end, Controls(right=True)) is end


def test_the_chaser_takes_the_shortest_way_round():
    game = Chase(Maze.parse(".....\n.#P#.\n.###.\n...C."))
    way = [(3, 3), (3, 4), (2, 4), (1, 4), (0, 4), (0, 3), (0, 2), (1, 2)]
    assert cells_visited(game, 10) == way


@pytest.mark.parametrize(("top", "cell"), [("P........", (0, 5)), ("P...#....", (0, 3))])
def test_the_ambusher_waits_up_to_four_open_cells_ahead(top, cell):
    game = Chase(Maze.parse(f"{top}\n###.#.###\n###...A##"))
    end = run(game, [("right", 0.2), ("", 10)], rate=5)[-1]
    assert (end.status, end.ghosts[0].cell) == ("playing", cell)


def test_the_wanderer_chooses_evenly_and_reverses_only_in_a_dead_end():
    game = Chase(Maze.parse("P##.##\n###.##\n#..W..\n###.##"))
    cells, choices = cells_visited(game, 600), Counter()
    for before, cell, after in zip(cells, cells[1:], cells[2:], strict=False):
        assert (before == after) == (len(game.maze.neighbours(cell)) == 1)
        choices[after] += cell == (2, 3)
    for arm in game.maze.neighbours((2, 3)):
        assert choices[arm] / choices.total() == pytest.approx(1 / 4, abs=0.05)


def test_the_lazy_one_is_the_slowest():
    ghosts = run(Chase(Maze.load("echo-hall")), [("", 2)])[-1].ghosts
    speeds = {ghost.kind: ghost.velocity.length() for ghost in ghosts}
    assert 0 < speeds.pop("lazy") < min(speeds.values()) and len(speeds) == 3


def test_walled_in_ghosts_stay_put():
    start, *_, end = run(Chase(Maze.parse("P#C#A#W#L")), [("", 5)], rate=2)
    assert [ghost.position for ghost in end.ghosts] == [ghost.position for ghost in start.ghosts]


@st.composite
def chases(draw):
    dice = random.Random(draw(st.integers(0, 10**6)))
    tiles = dice.choices("..#", k=9 * 8 - 5) + list("PCAWL")
    dice.shuffle(tiles)
    maze = Maze.parse("\n".join("".join(tiles[row : row + 9]) for row in range(0, 72, 9)))
    keys = ["left", "right", "up", "down"]
    presses = [
        (" ".join(dice.sample(keys, dice.choice([0, 1, 1, 1, 2, 2, 3]))), dice.randint(1, 20) / 60)
        for _ in range(30)
    ]
    return Chase(maze, threshold=dice.choice([0, 0.25, 0.5, 1]), seed=dice.randrange(99)), presses


quickly = settings(derandomize=True, deadline=None, max_examples=25, database=None)


@pytest.mark.slow
@quickly
@given(chases(), st.sampled_from([None, lambda *_: -50, lambda position, *_: position + 1e-7]))
def test_nobody_enters_a_wall_or_jumps_whatever_the_corner_stage(chase, stage):
    game, presses = chase
    states = run(game.using(correct_corner=stage) if stage else game, presses, rate=30)
    for before, after in pairwise(states):
        everyone = zip((before.player, *before.ghosts), (after.player, *after.ghosts), strict=True)
        for old, new in everyone:
            x, y = new.position
            for across, up in [(-0.499, -0.499), (-0.499, 0.499), (0.499, -0.499), (0.499, 0.499)]:
                assert game.maze.is_free((7 - math.floor(y + up), math.floor(x + across)))
            assert math.dist(old.position, new.position) <= 5 * (after.time - before.time) + 1e-6


@quickly
@given(chases())
def test_the_game_is_the_same_at_any_frame_rate(chase):
    def outcome(state):
        places = [n for walker in (state.player, *state.ghosts) for n in walker.position]
        return [state.time, state.status == "lost", *places]

    slow, *others = (outcome(run(*chase, rate)[-1]) for rate in (1, 47, 100))
    assert others == [pytest.approx(slow, abs=1e-6)] * 2


@quickly
@given(chases())
def test_the_same_seed_gives_the_same_game_even_after_a_rewind(chase):
    game, presses = chase
    first_half, whole = run(game, presses[:15], rate=1), run(game, presses, rate=1)
    again = run(game.changed(), presses[15:], rate=1, state=first_half[-1])
    assert first_half + again[1:] == whole and hash(again[-1]) == hash(whole[-1])


def test_another_seed_gives_another_game():
    maze = Maze.parse("P#...\n##.W.\n##...")
    assert len({tuple(cells_visited(Chase(maze, seed=seed), 15)) for seed in range(5)}) == 5


def test_a_students_stages_really_run_the_game():
    game = Chase(Maze.parse("P.#.C...W"))
    end = run(game.using(chaser=lambda *_: [0, 6], wanderer=lambda *_: (0, 2)), [("", 5)])[-1]
    assert [ghost.cell for ghost in end.ghosts] == [(0, 6), (0, 8)]
    assert cells_visited(Chase(Maze.parse("P..C")).using(find_path=lambda *_: None), 5) == [(0, 3)]
    strict = Chase(SIDE_DOOR).using(correct_corner=lambda position, gap, threshold: position)
    assert run(strict, [("right", 0.58), ("up", 1)])[-1].player.cell == (2, 3)


@pytest.mark.parametrize(
    ("stages", "message"),
    [
        ({"chaser": lambda *_: None}, "Is a return missing"),
        ({"chaser": lambda *_: (0.5, 1)}, "both whole numbers"),
        ({"chaser": lambda maze: (0, 0)}, "maze, ghost, player, dice"),
        ({"find_path": lambda maze, start, goal: maze.path(goal, start)}, "begins with the start"),
        ({"find_path": lambda *_: 3}, "a list of cells"),
        ({"correct_corner": lambda *_: math.nan}, "a finite number"),
        ({"ambush": print}, "Did you mean 'ambusher'"),
    ],
)
def test_a_broken_stage_stops_the_game_with_a_message(stages, message):
    with pytest.raises(StageError, match=message):
        game = Chase(Maze.parse("#.#####\nP.....C")).using(**stages)
        run(game, [("right", 0.1), ("up", 2)])


@pytest.mark.parametrize("setting", [{"threshold": -1}, {"ghost_speed": 0}, {"run_speed": "5"}])
def test_a_bad_setting_is_refused_by_name(setting):
    with pytest.raises(LevelError, match=next(iter(setting))):
        Chase(SIDE_DOOR, **setting)


@pytest.mark.parametrize("name", shipped(MAZES))
def test_each_shipped_maze_has_four_ghosts_and_a_winning_replay(name):
    game = Chase(Maze.load(name))
    presses = [press.split(":") for press in REPLAYS[name].split()]
    end = run(game, [(key, int(ticks) / 60) for key, ticks in presses], rate=1)[-1]
    assert end.status == "won"
    assert [ghost.kind for ghost in end.ghosts] == ["chaser", "ambusher", "wanderer", "lazy"]
    assert {kind for row in game.maze.items for kind in row} == {0, 1, 2, 3, 4}
