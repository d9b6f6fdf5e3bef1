"""Lessons 6 and 7: other right methods pass, slips are named, and the levels can be won."""

import ast
import math
import random
from functools import cache

import pytest
from notebooks import read_notebook

from gravitykit import Controls, Vec, check, move
from gravitykit.folders import course_folder

HALF = 0.375


def code_of(lesson):
    cells = read_notebook(course_folder("lessons") / f"{lesson}.ipynb").cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "code")


@cache
def lesson_seven(old="", new=""):
    """The lesson's own functions and constants, with one piece of text replaced."""
    code = code_of("07-platforms")
    assert not old or code.count(old) == 1
    tree = ast.parse(code.replace(old, new))
    tree.body = [
        node
        for node in tree.body
        if isinstance(node, ast.FunctionDef)
        or (isinstance(node, ast.Assign) and ast.unparse(node.targets[0]).isupper())
    ]
    names = {"math": math, "Vec": Vec, "move": move}
    exec(compile(tree, "lesson", "exec"), names)
    return names


def heading_by_angle(controls):
    x, y = controls.right - controls.left, controls.up - controls.down
    return Vec.from_angle(math.degrees(math.atan2(y, x))) if x or y else Vec(0, 0)


def heading_by_cases(controls):
    x, y = controls.right - controls.left, controls.up - controls.down
    return Vec(x, y) * (0.707 if x and y else 1)


def touching_by_corners(position, tiles, kind):
    columns, rows = (range(math.floor(n - HALF), math.ceil(n + HALF)) for n in position)
    return {(x, y) for y in rows for x in columns if tiles.get((x, y)) == kind}


def travel_by_creeping(position, shift, tiles):
    for _ in range(1000):
        if touching_by_corners(position + shift / 1000, tiles, "#"):
            return position, True
        position += shift / 1000 * (1 - 1e-9)
    return position, False


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("update_keys", lambda held, key, down: {k for k in [*held, key] if down or k != key}),
        ("heading", heading_by_angle),
        ("heading", heading_by_cases),
        ("jump_speed", lambda gravity, height: gravity * (2 * height / gravity) ** 0.5),
        (
            "read_map",
            lambda rows: {
                (x, len(rows) - 1 - n): row[x]
                for n, row in enumerate(rows)
                for x in range(len(row))
                if row[x] in "#*XPE"
            },
        ),
        ("touching", touching_by_corners),
        ("travel", travel_by_creeping),
    ],
)
def test_an_unusual_right_answer_passes(name, answer):
    verdict = check(answer, name)
    assert verdict, verdict


def step_of_another_kind(state, controls, dt):
    """Plain floats, a rough move, a skid, a short hop, y first, and small steps with no cap."""
    (x, y), (vx, vy), tiles, seconds = state
    if lesson_seven()["has_won"](Vec(x, y), tiles):
        return list(state)

    def on(kind, x, y):
        return touching_by_corners((x, y), tiles, kind)

    vx += max(-60 * dt, min(60 * dt, 7 * (controls.right - controls.left) - vx))
    if controls.jump and on("#", x, y - 0.03):
        vy = 11.5
    vy -= (90 if vy > 0 and not controls.jump else 30) * dt
    pieces = int(math.hypot(vx, vy) * dt / 0.02) + 1
    for _ in range(pieces):
        y, vy = (y, 0) if on("#", x, y + vy * dt / pieces) else (y + vy * dt / pieces, vy)
        x, vx = (x, 0) if on("#", x + vx * dt / pieces, y) else (x + vx * dt / pieces, vx)
    if on("X", x, y) or y < -3:
        (x, y), vx, vy = lesson_seven()["find"](tiles, "P"), 0, 0
    kept = {cell: kind for cell, kind in tiles.items() if cell not in on("*", x, y)}
    return [Vec(x, y), Vec(vx, vy), kept, seconds + dt]


@pytest.mark.slow
def test_a_platformer_made_quite_differently_passes():
    verdict = check(step_of_another_kind, "own-platformer")
    assert verdict, verdict


GROUNDED = 'controls.jump and touching(position - Vec(0, 0.01), tiles, "#")'
ACROSS = "position, hit = travel(position, Vec(shift.x, 0), tiles)"
UPWARDS = "position, hit = travel(position, Vec(0, shift.y), tiles)"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "mistake"),
    [
        ("", "", ""),
        ("max(velocity.y, -20)", "velocity.y", "tunnels"),
        ("max(velocity.y, -20)", "min(velocity.y, -20)", "wrong gravity"),
        (GROUNDED, "controls.jump", "jumps in mid-air"),
        (GROUNDED, "controls.jump and velocity.y == 0", "sticks to ceilings"),
        (GROUNDED, GROUNDED.replace("-", "+"), "does not jump"),
        ("math.sqrt(2 * 30 * 2.2)", "2.2", "wrong jump height"),
        ("velocity = Vec(velocity.x, 0)", "velocity.y = 0", "changed part of a Vec"),
        ("velocity = Vec(velocity.x, 0)", "pass", "speed builds up on the ground"),
        (ACROSS, ACROSS.replace(", hit", ""), "wrong number of values"),
        (f"{ACROSS}\n    {UPWARDS}", f"{UPWARDS}\n    {ACROSS}", "sticks to walls"),
        (f"{ACROSS}\n    {UPWARDS}", "position, hit = position + shift, False", "no floor"),
        (
            f"{ACROSS}\n    {UPWARDS}",
            ACROSS.replace("Vec(shift.x, 0)", "shift"),
            "the floor stops the run",
        ),
        ("seconds += dt", "seconds += 1", "wrong clock"),
    ],
)
def test_slips_in_the_lessons_own_step_are_named(old, new, mistake):
    verdict = check(lesson_seven(old, new)["step"], "own-platformer")
    assert verdict.mistake == mistake, verdict


@pytest.mark.parametrize(
    ("old", "new", "mistake"),
    [
        ("", "", ""),
        ("max(0, position.x - 8)", "position.x // 16 * 16", ""),
        ("max(0, position.x - 8)", "0", "the camera does not follow"),
        ("max(0, position.x - 8)", "8 - position.x", "the camera does not follow"),
        ("max(0, position.x - 8)", "position.x - 320", "the camera does not follow"),
        ("max(0, position.x - 8)", "position.x", "the camera does not follow"),
        ("to_screen(x, y + 1, camera)", "to_screen(x, y, camera)", "tiles one row too low"),
        ("position.y, camera)", "position.y, 0)", "player missing or misplaced"),
        ("x - 15, y - 15, 30", "x, y, 30", "player missing or misplaced"),
        ("fill_rect(left, top, 40, 40)", "fill_rect(x, y, 40, 40)", "wrong scale"),
    ],
)
def test_slips_in_the_lessons_own_draw_are_named(old, new, mistake):
    verdict = check(lesson_seven(old, new)["draw"], "own-drawing")
    assert verdict.mistake == mistake, verdict


def test_a_drawing_made_quite_differently_passes():
    def draw(canvas, state):
        """Moved axes, a camera that also climbs, paths, twinkling stars and a fuel gauge."""
        position, _, tiles, _ = state
        canvas.fill_circles([random.uniform(0, 640) for _ in range(9)], 50, 2)
        for can in range(list(tiles.values()).count("*")):
            canvas.fill_rect(20 * can, 0, 15)
        canvas.save()
        canvas.translate(320, 180)
        canvas.scale(40, -40)
        canvas.translate(*-position)
        for (x, y), kind in tiles.items():
            if kind == "#":
                canvas.fill_polygon([(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)])
            else:
                canvas.stroke_line(x, y, x + 1, y + 1)
        canvas.restore()
        canvas.begin_path()
        canvas.ellipse(320, 180, 12, 16, 0, 0, 2 * math.pi)
        canvas.fill()

    verdict = check(draw, "own-drawing")
    assert verdict, verdict


# A way through lesson 7's level: a letter for each tenth of a second, a capital with Space held.
ROUTE = "rrrrRrrrrRrrrrrrrrrrrrrrrRrrrrrrrrrSllllRrrrrrrrrrrrrRrrrrRrrrrrrRrrrrrrrrrrrrrRrrrrrrr"


def test_the_students_level_can_be_won_on_the_lessons_own_step():
    names = lesson_seven()
    state = names["new_game"]()
    for letter in ROUTE:
        controls = Controls(letter in "lL", letter in "rR", jump=letter.isupper())
        for _ in range(6):
            state = names["step"](state, controls, 1 / 60)
    assert names["has_won"](state[0], state[2])
