"""What must hold for every shipped hack, and the commands that hand one out."""

import ast
import json
import math
import re
import subprocess

import pytest
from classroom import grade, gravitykit, read_grades
from gravitykit.course.checks.hack_level import pit
from gravitykit.course.checks.level_rules import judge_level

import gravitykit as package
from gravitykit import Game, Level, Vec, check, solve
from gravitykit.cli import main
from gravitykit.course.checks import hack_limits, hack_vectors
from gravitykit.grading.hack import Hack, shipped
from gravitykit.grading.handout import role
from gravitykit.grading.proofreading import false_ticks, leaks, refuse_disagreement

every_hack = pytest.mark.parametrize("name", shipped())


def test_there_are_at_least_eight_and_assign_lists_them(capsys):
    assert main(["assign"]) == 0
    listed = [line.split()[0] for line in capsys.readouterr().out.split("\n\n")[0].splitlines()]
    assert sorted(listed) == list(shipped()) and len(listed) >= 8


@pytest.mark.slow
@every_hack
def test_the_solved_edition_scores_full_and_the_handout_nothing(name, tmp_path, quickly):
    hack = Hack(name)
    blank = json.dumps(hack.handout)
    if hack.setting:  # The solved edition is signed, so an unsigned file would be asked about.
        blank = blank.replace('NAME = \\"\\"', "NAME = 'Aaron Sample'")
    rows = grade(name, {"solved.ipynb": hack.notebook, "blank.ipynb": blank}, tmp_path)
    assert [(row["score"], row["out_of"], row["note"]) for row in rows.values()] == [
        ("0", "8", "Mistake: not written yet."),
        ("8", "8", ""),
    ]


@every_hack
def test_a_handout_gives_nothing_away(name):
    hack = Hack(name)
    handout = json.dumps(hack.handout, ensure_ascii=False)
    solved = "\n".join(cell["source"] for cell in hack.cells)
    regions = re.findall(r"BEGIN (?:SOLUTION|HIDDEN TESTS).*\n((?s:.*?))\n.*END [SH]", solved)
    assert len(regions) > len(hack.tests)
    assert [
        each for each in regions if json.dumps(each.strip(), ensure_ascii=False)[1:-1] in handout
    ] == []
    assert "cases" not in "".join(cell.source for cell in hack.blank if cell.is_code)
    assert not any(cell.get("outputs") for cell in hack.handout["cells"]) and not leaks(hack)


@every_hack
def test_a_hack_gives_the_points_that_it_states_and_a_tick_means_the_points_of_its_cell(name):
    refuse_disagreement(Hack(name))
    assert false_ticks(Hack(name)) == []


@every_hack
def test_a_hack_has_all_its_parts_in_nbgraders_terms(name):
    hack = Hack(name)
    assert [question.points for question in hack.questions] == [2]
    assert any(re.search(r"\b(play|loop)\(", each.source) for each in hack.given)
    assert any(each.source.startswith("check(") for each in hack.testing)
    roles = [role(cell) for cell in hack.cells if role(cell)]
    assert len({each["grade_id"] for each in roles}) == len(roles)
    for each in roles:
        assert each["schema_version"] == 3
        assert set(each) - {"points"} == {
            "schema_version",
            "grade_id",
            "grade",
            "solution",
            "locked",
            "task",
        }
    for node in (node for each in hack.given for node in each.tree.body):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("gravitykit"):
            assert {alias.name for alias in node.names} <= set(package.__all__)


@pytest.mark.parametrize(
    "name",  # Those with each student's own numbers are played in test_own_levels.py.
    [
        name
        for name, path in shipped().items()
        if "play(" in (text := path.read_text("utf-8")) and "given(NAME" not in text
    ],
)
def test_the_answer_wins_the_hacks_own_scene(name, monkeypatch):
    games, variables, hack = [], {}, Hack(name)
    monkeypatch.setitem(vars(package), "play", lambda game, **options: games.append(game))
    for each in sorted(hack.given + hack.solved, key=lambda each: (each.cell, each.line)):
        exec(each.source, variables)
    variables["FRACTION"] = 0.75  # in bounce-any, the student must find that 5/7 or more is needed
    assert solve(games[0], budget=20_000, progress=False)


@pytest.mark.parametrize(
    ("level", "kept"),
    [
        (pit(4, 3), 0),  # a bounce reaches 2 m of the 3
        (pit(3, 0), 1),
        (pit(5, 1), 2),  # a quarter of 5 m is over 1 m
        (pit(5, 2).replace("\n", "\r\n"), 3),
    ],
)
def test_a_level_keeps_so_many_of_the_three_rules(level, kept):
    rules = [None, 0, 0.25][: kept + 1]
    verdicts = [judge_level(lambda: level, too_weak) is None for too_weak in rules]
    assert verdicts == ([True] * kept + [False])[:3]


@pytest.mark.parametrize(
    ("share", "passes"), [(0.47, False), (0.48, True), (0.52, True), (0.53, False)]
)
def test_half_means_within_five_percent_of_the_height(share, passes):
    assert bool(check(lambda speed: speed * math.sqrt(share), "bounce-half")) is passes


def test_a_bounce_that_never_returns_is_called_an_endless_loop(monkeypatch):
    def bounce_half(speed):
        while True:
            pass

    monkeypatch.setattr("gravitykit.course.checking.checker.PATIENCE", 0.1)
    assert check(bounce_half).mistake == "endless loop"


def turning_point(game, start):
    """Where the player of a real game stops rising after its first bounce."""
    state, has_bounced = game.start(position=start), False
    while (rising := state.player.velocity.dot(state.down) < 0) or not has_bounced:
        state, has_bounced = game.step(state, dt=1 / 240), has_bounced or rising
    return state.player.position


@pytest.mark.parametrize(("height", "cap"), [(2, 10), (20, 10)])
def test_the_capped_rebound_is_what_the_game_does(height, cap):
    game = Game(Level.parse("P\n" + ".\n" * height + "B"), gravity=9.81, terminal_velocity=cap)
    top = turning_point(game, Vec(0.5, 1.4 + height))
    assert top.y - 1.4 == pytest.approx(hack_limits.capped_rebound(height, cap), abs=1e-3)


def test_the_top_in_a_zone_is_what_the_game_does():
    level = Level.from_toml('map = "P........B"\n[[zone]]\nbox = [0, 0, 10, 1]\nangle = 0')
    top = turning_point(Game(level, terminal_velocity=None), Vec(1, 0.5))
    assert top == pytest.approx(hack_vectors.top_in_zone(Vec(1, 0.5), Vec(8.6, 7), 0), abs=1e-3)


def test_assign_never_replaces_work_and_grade_refuses_a_handout(tmp_path, capsys):
    command, path = (
        ["assign", "Bounce_Half", "--out", str(tmp_path)],
        tmp_path / "bounce-half.ipynb",
    )
    assert main(command) == main(command) == 0
    assert main(["grade", str(path), str(path)]) == 2
    assert "just its name, bounce-half, and not the handout" in capsys.readouterr().err
    path.write_text("my changes")
    assert main(command) == 2
    assert path.read_text() == "my changes"
    assert main(["assign", "bounce-hlaf"]) == 2
    assert "Did you mean 'bounce-half'?" in capsys.readouterr().err


@pytest.mark.slow
def test_the_made_up_class_can_be_graded_as_assign_says(tmp_path):
    advice = gravitykit("assign", "--sample", cwd=tmp_path).stdout.splitlines()[-1]
    assert subprocess.run(advice, shell=True, cwd=tmp_path).returncode == 0
    rows = read_grades(tmp_path / "bounce-half-grades")
    assert [row["score"] for row in rows] == ["8", "2", "8", "2", "2", "8", "0", "2", "0", "", "8"]
    filled = (tmp_path / "bounce-half-grades/sample-gradebook-filled.csv").read_text("utf-8")
    assert '"Sample, Chloé",1003,,A made-up class,8' in filled
