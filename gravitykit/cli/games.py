"""The commands for one game or level: `solve` and `share`."""

import argparse

import gravitykit
from gravitykit.cli.options import Commands, user_path


def add_solve(commands: Commands) -> None:
    """gravitykit solve LEVEL [--gif FILE]"""
    parser = commands.add_parser(
        "solve",
        help="look for a way to win a level",
        description="Exit with 0 if a win was found, 1 if not, and 2 for a bad file.",
    )
    add = parser.add_argument
    add("level", metavar="LEVEL", type=user_path, help="a .toml or .txt file, or a level's name")
    add("--gif", metavar="FILE", type=user_path, help="save the win, or the closest try, as a GIF")
    add("--budget", metavar="STEPS", type=int, help="of the game, before giving up")
    parser.set_defaults(run=solve)


def solve(arguments: argparse.Namespace) -> int:
    """Search a level, and say what was found."""
    from gravitykit.search.solver import BUDGET

    budget = BUDGET if arguments.budget is None else arguments.budget
    solution = gravitykit.solve(arguments.level, budget=budget)
    print(solution)
    if arguments.gif:
        print("Saved", gravitykit.save_gif(solution.game, solution.states, arguments.gif))
    return 0 if solution.won else 1


def add_share(commands: Commands) -> None:
    """gravitykit share FILE [--out PAGE.html] [--pyodide FOLDER_OR_URL]"""
    parser = commands.add_parser(
        "share",
        help="turn a game into one web page, for a friend with no Python",
        description="Write a page that plays the last play or loop in FILE. It runs FILE first.",
    )
    add = parser.add_argument
    add("file", metavar="FILE", type=user_path, help="a notebook, a .py script or a level")
    add("--out", metavar="PAGE.html", type=user_path, help="default: beside FILE, with its name")
    add(
        "--pyodide",
        metavar="FOLDER_OR_URL",
        help="where the page gets Python; a folder goes into the page, which then needs no network",
    )
    parser.set_defaults(run=share)


def share(arguments: argparse.Namespace) -> int:
    """Write a game's page."""
    gravitykit.share(arguments.file, out=arguments.out, pyodide=arguments.pyodide)
    return 0
