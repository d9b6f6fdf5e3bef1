"""`solve`: the solver, with a progress bar."""

from collections.abc import Callable
from os import PathLike

from gravitykit.game.level import Level
from gravitykit.game.platformer import Game
from gravitykit.safety.signatures import plain_signature
from gravitykit.search.solver import BUDGET, Solution, search_for_win
from gravitykit.view.live.hosts import in_notebook
from gravitykit.view.loading import read_level


@plain_signature
def solve(
    game: Game | Level | str | PathLike[str],
    *,
    budget: int = BUDGET,
    progress: bool | Callable[[float], object] = True,
) -> Solution:
    """Look for a way to win.

    game      a Game, a Level, a map, or a level's name or file
    budget    it gives up after about this many steps, so a slow computer gets the same answer
    progress  whether to show a bar, or else a function that is told the fraction used

    What it returns has `.won`, and the `.controls` and `.states` of each tick of the win.

    >>> solve("P..*..E\\n###.###", progress=False).won
    True
    """
    if not isinstance(budget, int | float) or not budget >= 1:
        raise ValueError(f"The budget is {budget!r:.40}, but it must be 1 or more steps.")
    if isinstance(game, str | PathLike):
        game = read_level(game)
    if not isinstance(game, Game):
        game = Game(game)
    if callable(progress):
        return search_for_win(game, budget, progress)
    if not (progress and in_notebook()):
        return search_for_win(game, budget)
    from tqdm.auto import tqdm  # A shared page has neither this nor a place for a bar.

    layout = "Looking for a win {bar} {percentage:3.0f}% of the budget"
    with tqdm(total=1.0, bar_format=layout, leave=False, disable=None) as bar:
        return search_for_win(game, budget, lambda fraction: bar.update(fraction - bar.n))
