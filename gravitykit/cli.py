"""The `gravitykit` command. Each subcommand imports what it needs only when it runs."""

import argparse
import getpass
import io
import os
import secrets
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeAlias

import gravitykit

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
Command: TypeAlias = Callable[[argparse.Namespace], int]

PORT = 8642  # always the same, because a browser keeps work by its address
SWITCHES = ("--no-browser", "--allow-root", "--debug", "-y")  # JupyterLab flags that take no value

EXAMPLES = """examples:
  gravitykit lab                         copy the course to my-lessons and open it
  gravitykit lab period-3 --port 9000    another folder, and a flag for JupyterLab
  gravitykit lessons handouts            the copy alone
  gravitykit site --hack bounce-half     the course as a web site, with one handout
  gravitykit solve mine.toml --gif a.gif look for a way to win a level, and film it
  gravitykit share my-game.ipynb         write my-game.html, to send to a friend
  gravitykit assign bounce-half          write a notebook to hand out
  gravitykit assign --sample             a made-up class, to try grading on
  gravitykit grade bounce-half submissions.zip --gradebook export.csv
  gravitykit progress lessons.zip        who is stuck where, and on what
"""


def add_lab(commands: Commands) -> None:
    """gravitykit lab [FOLDER] [flags for JupyterLab]"""
    parser = commands.add_parser(
        "lab",
        help="copy the course and open it in JupyterLab",
        description="Copy any missing lessons to FOLDER and open it. Other flags go to JupyterLab.",
        usage="%(prog)s [FOLDER] [flags for JupyterLab]",
        allow_abbrev=False,
    )
    add_folder(parser)
    parser.set_defaults(run=lab)


def add_lessons(commands: Commands) -> None:
    """gravitykit lessons [FOLDER]"""
    parser = commands.add_parser(
        "lessons",
        help="copy the course, without its answers",
        description="Copy the lessons to FOLDER. One that you have changed is never replaced.",
    )
    add_folder(parser)
    parser.set_defaults(run=lessons)


def add_folder(parser: argparse.ArgumentParser) -> None:
    """The student's folder."""
    parser.add_argument(
        "folder",
        metavar="FOLDER",
        nargs="?",
        default="my-lessons",
        type=user_path,
        help="where your lessons are kept (default: my-lessons)",
    )


def lessons(arguments: argparse.Namespace) -> int:
    """Write the student's copy of the course."""
    from gravitykit.course.copies import copy_lessons

    copies = copy_lessons(arguments.folder)
    count = len(copies.added)
    added = f"Added {count} lesson{'s' * (count != 1)} to" if count else "No lesson is missing from"
    lines = [f"{added} {arguments.folder.resolve()}"]
    if copies.updated:
        lines.append(f"Updated {len(copies.updated)} that you had not changed.")
    if copies.outdated:
        lines.append("These hold your work, so they were left alone, but there is a newer edition:")
        lines += [f"  {path.name}" for path in copies.outdated]
        example = f"{copies.outdated[0].stem}-old.ipynb"
        lines.append(f"To get it beside yours, rename yours (say, {example}) and run this again.")
    print(*lines, sep="\n", flush=True)
    return 0


def lab(arguments: argparse.Namespace) -> int:
    """Write the student's copy, then serve it until Ctrl-C."""
    from gravitykit.course.lab import open_lab

    lessons(arguments)
    open_lab(arguments.folder, arguments.flags)
    return 0


def add_site(commands: Commands) -> None:
    """gravitykit site [FOLDER] [--pyodide FOLDER_OR_URL] [--hack HACK ...] [--serve]"""
    parser = commands.add_parser(
        "site",
        help="build the course as a web site, for students with only a browser",
        description="Build a static site in FOLDER, to put on any web host. "
        "A folder that holds anything else is refused.",
    )
    add = parser.add_argument
    add("folder", metavar="FOLDER", nargs="?", default="site", type=user_path, help="default: site")
    add("--pyodide", metavar="FOLDER_OR_URL", help="with a folder, the site needs no other host")
    hacks = "hand these out too: names, your own solved notebooks, or 'all'"
    add("--hack", metavar="HACK", nargs="+", action="extend", default=[], help=hacks)
    locks = "ask for one, to lock the solved hacks for teachers with; or set GRAVITYKIT_PASSPHRASE"
    add("--passphrase", action="store_true", help=locks)
    add("--serve", action="store_true", help="then show it on this computer, until Ctrl-C")
    add("--port", type=int, default=PORT, help="for --serve (default: %(default)s)")
    parser.set_defaults(run=site)


def site(arguments: argparse.Namespace) -> int:
    """Build the site, and perhaps show it."""
    from gravitykit.web.python.pyodide import Pyodide
    from gravitykit.web.site.build import build_site, serve

    chosen = ask_passphrase() if arguments.passphrase else os.getenv("GRAVITYKIT_PASSPHRASE", "")
    # Whoever serves the site here has the answers anyway, so they get a link that opens them.
    made_up = secrets.token_urlsafe(24) if arguments.serve and not chosen else ""
    build_site(arguments.folder, Pyodide.at(arguments.pyodide), arguments.hack, chosen or made_up)
    print(f"The site is in {arguments.folder.resolve()}", flush=True)
    if arguments.serve:
        serve(arguments.folder, arguments.port, teachers=made_up and f"teachers/#{made_up}")
    else:
        if not chosen:
            print("Its page for teachers will ask for each solved hack. --passphrase saves that.")
        print("Put that folder on an https:// web host, and send its link. Or add --serve to look.")
    return 0


def ask_passphrase() -> str:
    """Typed unseen, and not as an argument, which the shell would remember."""
    try:
        passphrase = getpass.getpass("A passphrase for the solved hacks: ")
        if passphrase == getpass.getpass("Once more: "):
            return passphrase
    except EOFError:
        raise ValueError("There is no keyboard here, so set GRAVITYKIT_PASSPHRASE.") from None
    raise ValueError("Those two were not the same, so nothing was built.")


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


def add_assign(commands: Commands) -> None:
    """gravitykit assign [HACK] [--out FOLDER]"""
    parser = commands.add_parser(
        "assign",
        help="write a hack's notebook, to hand out",
        description="Write FOLDER/HACK.ipynb without its answers. With no HACK, list the hacks.",
    )
    add = parser.add_argument
    add("hack", metavar="HACK", nargs="?", help="a hack's name, or your own solved notebook")
    add("--out", metavar="FOLDER", type=user_path, default=".", help="default: this folder")
    instead = parser.add_mutually_exclusive_group().add_argument
    instead("--solved", action="store_true", help="write the teacher's edition instead, to edit")
    instead("--sample", action="store_true", help="write a made-up class instead, to try grading")
    parser.set_defaults(run=assign)


def assign(arguments: argparse.Namespace) -> int:
    """Write a handout, or list the hacks."""
    from gravitykit.grading import commands

    if hack := arguments.hack or (arguments.sample and "bounce-half"):
        commands.assign(hack, arguments.out, solved=arguments.solved, sample=arguments.sample)
    else:
        commands.list_hacks()
    return 0


def add_grade(commands: Commands) -> None:
    """gravitykit grade HACK SUBMISSIONS [--out FOLDER] [--gradebook EXPORT.csv]"""
    parser = commands.add_parser(
        "grade",
        help="turn a class's notebooks into marks, feedback and a summary",
        description="Write grades.csv, a page for each student, and summary.html. "
        "Students' code runs in a sandbox. Where there is none, the page for teachers opens.",
    )
    add = parser.add_argument
    add("hack", metavar="HACK", help="a hack's name, or your own solved notebook")
    add("submissions", metavar="SUBMISSIONS", type=user_path, help="a zip, a folder or one file")
    add("--out", metavar="FOLDER", type=user_path, help="one for each class (default: HACK-grades)")
    add("--gradebook", metavar="EXPORT.csv", type=user_path, help="from Canvas or Moodle, to fill")
    add("--column", metavar="TITLE", help="the gradebook's column, if it is not named for the hack")
    add("--time-limit", metavar="SECONDS", type=float, default=10, help="for a cell (default: 10)")
    add_no_sandbox(parser)
    parser.set_defaults(run=or_the_page(grade))


def grade(arguments: argparse.Namespace) -> int:
    """Grade a class."""
    from gravitykit.grading import commands

    return commands.grade(
        arguments.hack,
        arguments.submissions,
        arguments.out,
        export=arguments.gradebook,
        column=arguments.column,
        seconds=arguments.time_limit,
        sandbox=arguments.sandbox,
    )


def add_no_sandbox(parser: argparse.ArgumentParser) -> None:
    """For a command that runs students' code."""
    risk = "run students' code with your own rights, so that it can reach your files and network"
    parser.add_argument("--no-sandbox", dest="sandbox", action="store_false", help=risk)


def or_the_page(command: Command) -> Command:
    """Where the sandbox does not hold, the page for teachers does the job in the browser's own."""

    def run(arguments: argparse.Namespace) -> int:
        from gravitykit.grading.sandbox import NoSandbox

        try:
            return command(arguments)
        except NoSandbox as reason:
            print(f"{reason}\nSo no student's code was run, and the page for teachers will open.")
        from platformdirs import user_cache_path

        from gravitykit.web.python.pyodide import Pyodide
        from gravitykit.web.site.build import build_site, serve

        given = [getattr(arguments, name, None) for name in ("hack", "submissions", "gradebook")]
        files = [Path(each).resolve() for each in given if each and Path(each).exists()]
        print("It has a sandbox of its own. Drop these on it, one at a time:", *files, sep="\n  ")
        print("If you trust all of the code, you can add --no-sandbox instead.", flush=True)
        folder, key = user_cache_path("gravitykit") / "teachers-site", secrets.token_urlsafe(24)
        build_site(folder, Pyodide.at(None), passphrase=key)
        serve(folder, PORT, page=f"teachers/#{key}", teachers=f"teachers/#{key}")
        return 0

    return run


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


def add_progress(commands: Commands) -> None:
    """gravitykit progress SUBMISSIONS [--out FOLDER]"""
    parser = commands.add_parser(
        "progress",
        help="see who is stuck where in the lessons",
        description="Write progress.html and progress.csv from a class's lesson notebooks. "
        "Work with no saved tick is run in a sandbox, as for grade.",
    )
    add = parser.add_argument
    add("submissions", metavar="SUBMISSIONS", type=user_path, help="a folder or zip, of zips too")
    add("--out", metavar="FOLDER", type=user_path, default="progress", help="default: progress")
    add_no_sandbox(parser)
    parser.set_defaults(run=or_the_page(progress))


def progress(arguments: argparse.Namespace) -> int:
    """Read a class's lessons."""
    from gravitykit.grading import commands

    return commands.progress(arguments.submissions, arguments.out, sandbox=arguments.sandbox)


def user_path(text: str) -> Path:
    """A path as typed, where Windows leaves `~` for us to expand."""
    return Path(text).expanduser()


COMMANDS = [
    add_lab,
    add_lessons,
    add_site,
    add_solve,
    add_share,
    add_assign,
    add_grade,
    add_progress,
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
        if word in ("-h", "--help") or not (word.startswith("-") or is_value):
            ours.append(word)
        else:
            flags.append(word)
    return ours, flags
