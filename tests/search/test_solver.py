"""What the solver says when it wins and when it does not, in Python and on the command line."""

from functools import reduce

import pytest
from PIL import Image

from gravitykit import Game, Level, LevelError, Tile, Vec, solve
from gravitykit.cli import main
from gravitykit.search.solver import LONGEST_HOLD

EASY = "P..*..E\n###.###"
WALLED_IN = "#######\n#P.*#E#\n#######"


def test_a_search_that_fails_says_how_far_it_got_and_never_impossible():
    solution = solve(WALLED_IN, progress=False)
    assert not solution and "impossible" not in str(solution).lower()
    assert "No win found" in str(solution) and "1 of 1 fuel, at row 2, column 4" in str(solution)


def test_the_budget_bounds_the_search_and_progress_is_reported():
    fractions = []
    solution = solve("long-way-home", budget=2000, progress=fractions.append)
    assert not solution.won and 2000 <= solution.steps <= 2000 + 6 * LONGEST_HOLD
    assert fractions == sorted(fractions) and fractions[0] == 0 and 0.7 < fractions[-1] < 1


def test_the_search_runs_on_the_games_own_physics_and_stages():
    game = Game(Level.parse("#...E\n#...#\n#...#\n#P..#\n#####"))
    assert not solve(game, progress=False)  # a wall of 3 m, and a jump of 2.2 m
    assert solve(game.changed(jump_height=3.5), progress=False)
    assert solve(game.using(jump_speed=lambda gravity, height: 15), progress=False)  # 3.75 m


def test_a_level_without_an_exit_is_answered_at_once():
    solution = solve("P...\n####", progress=False)
    assert solution.steps == 0 and "no exit" in str(solution)


def test_too_much_fuel_is_refused():
    with pytest.raises(LevelError, match="at most 500 fuel"):
        solve("P" + "*" * 501 + "E\n#")


@pytest.mark.parametrize(
    ("text", "code", "said"),
    [(EASY, 0, "Won in"), (WALLED_IN, 1, "No win found"), ("P?E\n###", 2, "Row 1, column 2")],
)
def test_the_command_exits_with_0_1_or_2(text, code, said, tmp_path, capsys):
    (tmp_path / "mine.txt").write_text(text)
    assert main(["solve", str(tmp_path / "mine.txt")]) == code
    assert said in "".join(capsys.readouterr())


@pytest.mark.parametrize(
    ("words", "said"), [("first-stpes", "'first-steps'?"), ("first-steps --budget 0", "1 or more")]
)
def test_a_slip_on_the_command_line_gets_a_message(words, said, capsys):
    assert main(["solve", *words.split()]) == 2
    assert said in capsys.readouterr().err


@pytest.mark.slow
def test_the_command_films_its_win(tmp_path):
    (tmp_path / "mine.txt").write_text(EASY)
    assert main(["solve", str(tmp_path / "mine.txt"), "--gif", str(tmp_path / "win.gif")]) == 0
    with Image.open(tmp_path / "win.gif") as film:
        assert film.format == "GIF" and film.n_frames > 10


def solved(game):
    solution = solve(game, budget=60_000, progress=False)
    assert solution.won, solution
    assert reduce(game.step, solution.controls, game.start()).status == "won"
    return solution


def test_a_key_is_fetched_from_the_wrong_way():
    solved(Game(Level.parse("############\n#K...P...L.E\n############")))


@pytest.mark.slow
def test_a_walker_that_is_run_into_is_jumped_instead():
    solution = solved(Game(Level.parse("P....G...E\n##########")))
    assert any(controls.jump for controls in solution.controls)


@pytest.mark.slow
def test_a_boulder_is_pushed_to_make_a_step():
    rows = "#.......E\n#.......#\n#.......#\n#P.O....#\n#########"
    solved(Game(Level.parse(rows)))
    assert not solve(rows.replace("O", "."), progress=False).won


def test_a_second_jump_in_mid_air_is_tried():
    def double_jump(state, controls, game):
        spare = state.grounded or state.memory["spare"]
        if controls.jump and not state.memory["held"] and spare and not state.grounded:
            state, spare = state.changed(velocity=Vec(state.player.velocity.x, 12)), False
        return state.remember(held=controls.jump, spare=spare)

    level = Level.parse("#...E\n#...#\n#...#\n#P..#\n#####")
    solved(Game(level, memory={"held": False, "spare": True}).using(rule=double_jump))
    assert not solve(level, progress=False).won


def test_an_action_is_tried_and_a_timer_does_not_drown_the_search():
    def dash(state, controls, game):
        if "dash" in controls.actions:
            state = state.changed(velocity=Vec(15, 0))
        return state.remember(ticks=state.memory["ticks"] + 1, clock=state.time)

    level = Level.parse("P............E\n##..........##")
    game = Game(level, memory={"ticks": 0}, actions={"dash": "shift"}).using(rule=dash)
    assert any(controls.actions for controls in solved(game).controls)


def test_a_door_that_opens_after_a_while_is_waited_for():
    def wait(state, controls, game):
        state = state.remember(ticks=state.memory["ticks"] + 1)
        return state.with_tile((2, 1), ".") if state.memory["ticks"] == 200 else state

    solved(Game(Level.parse("####\n#P#E\n####"), memory={"ticks": 0}).using(rule=wait))


@pytest.mark.parametrize("kept_in", ["global", "list"])
def test_a_key_that_is_kept_outside_the_state_gives_no_proof(kept_in):
    space = {"has_key": False, "bag": []}
    take, has = (
        ("global has_key; has_key = True", "has_key")
        if kept_in == "global"
        else ("bag.append(1)", "bag")
    )
    exec(
        f"def take(state, tile, game):\n    {take}\n    return state\n"
        f"def door(state, tile, game):\n    return state.changed(status='won') if {has} else state",
        space,
    )
    tiles = {"k": Tile("key", enter=space["take"]), "d": Tile("door", enter=space["door"])}
    # The key is in a pit with no way out, so only a search that remembers it can win.
    level = Level.parse(
        "#########\n#..P...d#\n" + "#.#######\n" * 4 + "#k#######\n#########", tiles=tiles
    )
    solution = solve(level, progress=False)
    assert not solution.won and "global" in repr(solution) and has in repr(solution)
