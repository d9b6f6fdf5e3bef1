"""The commands that set work and read it: `assign`, `grade` and `progress`."""

import argparse
import secrets
from pathlib import Path

from gravitykit.cli.options import PORT, Command, Commands, add_course, chosen_course, user_path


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
    add("--sheet", metavar="TITLE", help="the gradebook's sheet, if its workbook has several")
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
        sheet=arguments.sheet,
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

        from gravitykit.course.class_file import read_course
        from gravitykit.web.python.pyodide import Pyodide
        from gravitykit.web.site.build import build_site, serve

        given = [getattr(arguments, name, None) for name in ("hack", "submissions", "gradebook")]
        files = [Path(each).resolve() for each in given if each and Path(each).exists()]
        print("It has a sandbox of its own. Drop these on it, one at a time:", *files, sep="\n  ")
        print("If you trust all of the code, you can add --no-sandbox instead.", flush=True)
        folder, key = user_cache_path("gravitykit") / "teachers-site", secrets.token_urlsafe(24)
        course = read_course(getattr(arguments, "course", None))
        build_site(folder, Pyodide.at(None), passphrase=key, course=course)
        serve(folder, PORT, page=f"teachers/#{key}", teachers=f"teachers/#{key}")
        return 0

    return run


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
    add_course(parser)
    add_no_sandbox(parser)
    parser.set_defaults(run=or_the_page(progress))


def progress(arguments: argparse.Namespace) -> int:
    """Read a class's lessons."""
    from gravitykit.course.class_file import shipped_course
    from gravitykit.grading import commands

    course = chosen_course(arguments) or shipped_course()
    return commands.progress(
        arguments.submissions, arguments.out, course, sandbox=arguments.sandbox
    )
