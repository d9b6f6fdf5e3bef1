"""The `gravitykit` command. Each subcommand imports what it needs only when it runs."""

import argparse
import io
import sys
from collections.abc import Sequence

import gravitykit
from gravitykit.cli.course import add_lab, add_lessons, add_site
from gravitykit.cli.games import add_share, add_solve
from gravitykit.cli.marking import add_assign, add_grade, add_progress
from gravitykit.cli.paper import add_worksheet

SWITCHES = ("--no-browser", "--allow-root", "--debug", "-y")  # JupyterLab flags that take no value

EXAMPLES = """examples:
  gravitykit lab                         copy the course to my-lessons and open it
  gravitykit lab period-3 --port 9000    another folder, and a flag for JupyterLab
  gravitykit lessons handouts            the copy alone
  gravitykit site --hack bounce-half     the course as a web site, with one handout
  gravitykit site --course class.toml    your own choice of lessons, hacks and due dates
  gravitykit solve mine.toml --gif a.gif look for a way to win a level, and film it
  gravitykit share my-game.ipynb         write my-game.html, to send to a friend
  gravitykit assign bounce-half          write a notebook to hand out
  gravitykit assign --sample             a made-up class, to try grading on
  gravitykit grade bounce-half submissions.zip --gradebook export.csv
  gravitykit progress lessons.zip        who is stuck where, and on what
  gravitykit worksheet 4 --key           lesson 4 as a page to print, and its answers
"""

COMMANDS = [
    add_lab,
    add_lessons,
    add_site,
    add_solve,
    add_share,
    add_assign,
    add_grade,
    add_progress,
    add_worksheet,
]


def main(words: Sequence[str] | None = None) -> int:
    """Run one command and return its exit code: 2 means that the input was bad."""
    parser = argparse.ArgumentParser(
        prog="gravitykit",
        description="Learn the physics of games by building a platformer in Jupyter notebooks.",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {gravitykit.__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for add in COMMANDS:
        add(commands)

    ours, flags = split_lab_flags(list(sys.argv[1:] if words is None else words))
    arguments = parser.parse_args(ours, argparse.Namespace(run=None, flags=flags))
    if arguments.run is None:
        parser.print_help()
        return 0
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a Windows pipe cannot carry every name
    try:
        return int(arguments.run(arguments))
    except (ValueError, OSError) as error:
        print(f"gravitykit: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def split_lab_flags(words: list[str]) -> tuple[list[str], list[str]]:
    """Our words and JupyterLab's. argparse alone would take the 9000 below for the folder.

    >>> split_lab_flags(["lab", "--port", "9000"])
    (['lab'], ['--port', '9000'])
    >>> split_lab_flags(["lab", "--no-browser", "--port=9000", "mine"])
    (['lab', 'mine'], ['--no-browser', '--port=9000'])
    """
    if words[:1] != ["lab"]:
        return words, []
    ours, flags = ["lab"], []
    for before, word in zip(words, words[1:], strict=False):
        is_value = before.startswith("-") and "=" not in before and before not in SWITCHES
        is_course = before == "--course" or word.partition("=")[0] == "--course"
        if is_course or word in ("-h", "--help") or not (word.startswith("-") or is_value):
            ours.append(word)
        else:
            flags.append(word)
    return ours, flags
