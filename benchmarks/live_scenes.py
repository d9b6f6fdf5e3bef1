"""The games that browser.py and hub.py play."""

SCROLLING = """
from gravitykit import Level, play
rows = ["#" + "." * 198 + "#"] * 14 + [
    "#" + "....===.." * 22 + "#",
    "#" + ".*......." * 22 + "#",
    "#P" + "......*.." * 21 + "........#",
    "#" * 8 + "~~~~~###" * 24,
    "#" * 200,
    "#" * 200,
]
run = play(Level.parse("\\n".join(rows)), sound=True)
"""
# Something is always going off: dust, sparks, teleports, springs, slides, timers and flips.
EFFECTS = """
from gravitykit import Level, play
stretch = [
    "########################",
    "########################",
    "....*....*......*..v..*.",
    "...................v....",
    "..*...........*.........",
    "......---...............",
    "........................",
    "........................",
    "...===..................",
    "............U...........",
    "..*.*..1..1.U..*.T..T.*.",
    "#####S########~~###BB###",
    "########################",
]
rows = ["#" + "".join(row.replace("1", n) for n in "123456789") + "#" for row in stretch]
rows[10] = "#P" + rows[10][2:]
run = play(Level.parse("\\n".join(rows)), sound=True)
"""
TURNING = """
from pathlib import Path
from gravitykit import play
rows = ["." * 24] * 6 + ["." * 12 + "P"] + ["......*..........*......"] + ["." * 24] * 11
Path("planet.toml").write_text("map = '''\\n" + "\\n".join(rows) + "\\n'''" + '''
[[planet]]
circle = [12, 9, 3]
[[zone]]
circle = [12, 9, 9]
towards = [12, 9]
''')
run = play("planet.toml", turning_camera=True, sound=True)
"""
# Twenty walkers, all in view, on shelves where they cannot reach the player.
WALKERS = """
from gravitykit import Level, play
shelf = ["#" + "..G..." * 5 + "#", "#" * 32, "#" + "." * 30 + "#"]
rows = shelf * 4 + ["#" + "." * 30 + "#"] * 2 + ["#P" + "." * 29 + "#", "#" * 32]
run = play(Level.parse("\\n".join(rows)), sound=True)
"""
MAZE = """
from gravitykit import play
run = play("glacier", sound=True)
"""
FOUNTAIN = """
import numpy as np
from gravitykit import loop
chance = np.random.default_rng(0)
def move(position, velocity, acceleration, dt):
    return position + velocity * dt + acceleration * dt**2 / 2, velocity + acceleration * dt
def step(state, controls, dt):
    position, velocity = move(*state, np.array([0, -9.81]), dt)
    velocity[(position[:, 1] < 0) & (velocity[:, 1] < 0), 1] *= -0.6
    again = chance.random(2000) < dt / 3
    position[again], velocity[again] = 0, chance.normal([0, 11], [1.5, 1], (again.sum(), 2))
    return position, velocity
def draw(canvas, state):
    canvas.fill_style = "#0072b2"
    canvas.fill_rects(320 + 40 * state[0][:, 0], 356 - 40 * state[0][:, 1], 3)
run = loop((np.zeros((2000, 2)), chance.normal([0, 8], [1.5, 3], (2000, 2))), step, draw)
"""
THERE_AND_BACK = ["ArrowRight"] * 40 + ["ArrowLeft"] * 40
SCENES = {  # the code, and the key to hold for each half second
    "scrolling": (SCROLLING, THERE_AND_BACK),
    "effects": (EFFECTS, THERE_AND_BACK),
    "instruments": (
        SCROLLING.replace("sound=True", "sound=True, graphs=True, arrows=True, trail=True"),
        THERE_AND_BACK,
    ),
    "turning": (TURNING, ["ArrowRight"]),
    "walkers": (WALKERS, ["ArrowRight"] * 6 + ["ArrowLeft"] * 6),
    "maze": (MAZE, ["ArrowRight", "ArrowLeft", "ArrowLeft", "ArrowRight"]),
    "fountain": (FOUNTAIN, ["ArrowRight"]),
}

# Much of the picture moves by itself, so a key's effect is marked: the game paints its top left
# corner white on frames whose last tick saw the jump key. It also starts again if it ends.
MARKER = """
from dataclasses import replace
from gravitykit.view.render.scene import Sprite, Stamp
runner, game = run._runner, run._runner.run
tick, ticks, shade = game.tick, 0, "#000000"
def marked_tick(held, controls=None):
    global ticks, shade
    ticks, shade = ticks + 1, "#ffffff" if "jump" in held else "#000000"
    if game.ended:
        game.start()
    return tick(held, controls)
def square(pen, shade):
    pen.box(-10, -10, 20, 20, shade)
def marked_scene(scene=game.still):
    mark = Stamp(Sprite(square, 20, 20, 1, (shade,)), 10, 10)
    return (it := scene()) and replace(it, stamps=(*it.stamps, mark))
def marked_draw(canvas, state):
    draw(canvas, state)
    canvas.fill_style = shade
    canvas.fill_rect(0, 0, 20, 20)
game.tick, game.still, game.student_draw = marked_tick, marked_scene, marked_draw
run
"""
