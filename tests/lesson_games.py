"""The games that lessons play, taken from their own cells."""

from notebooks import cell_with, code_for, run_in_scratch

PLAY = """
games = []
ready = display = lambda *anything: True
play = lambda game, **options: games.append(game)
"""


def game_in(lesson, words, *names, change=("", "")):
    """The game that the cell with these words plays, on the lesson's own answers."""
    needed = code_for(lesson, ["Game", "Level", "mine", *names])
    cell = cell_with(lesson, words).replace(*change)
    return run_in_scratch(f"{needed}\n{PLAY}\n{cell}")[0]["games"][0]


def played(game, keys_for, seconds, reaction=1):
    """Every state of a game in which `keys_for(state)` chooses again every `reaction` ticks."""
    states = [game.start()]
    for tick in range(round(60 * seconds)):
        if states[-1].status != "playing":
            break
        if tick % reaction == 0:
            keys = keys_for(states[-1])
        states.append(game.step(states[-1], keys))
    return states
