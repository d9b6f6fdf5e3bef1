"""The commands that give students the course: `lab`, `lessons` and `site`."""

import argparse
import getpass
import os
import secrets
import sys
from typing import TYPE_CHECKING

from gravitykit.cli.options import PORT, Commands, add_course, chosen_course, user_path

if TYPE_CHECKING:
    from gravitykit.course.syllabus import Course


def add_lab(commands: Commands) -> None:
    """gravitykit lab [FOLDER] [--course class.toml] [flags for JupyterLab]"""
    parser = commands.add_parser(
        "lab",
        help="copy the course and open it in JupyterLab",
        description="Copy any missing lessons to FOLDER and open it. Other flags go to JupyterLab.",
        usage="%(prog)s [FOLDER] [--course class.toml] [flags for JupyterLab]",
        allow_abbrev=False,
    )
    add_folder(parser)
    parser.set_defaults(run=lab)


def add_lessons(commands: Commands) -> None:
    """gravitykit lessons [FOLDER] [--course class.toml] [--template]"""
    parser = commands.add_parser(
        "lessons",
        help="copy the course, without its answers",
        description="Copy the lessons to FOLDER. One that you have changed is never replaced.",
    )
    add_folder(parser)
    starts = "write a solved lesson and a class file instead, to make your own from"
    parser.add_argument("--template", dest="run", action="store_const", const=template, help=starts)
    parser.set_defaults(run=lessons)


def add_folder(parser: argparse.ArgumentParser) -> None:
    """The student's folder, and the course that goes in it."""
    parser.add_argument(
        "folder",
        metavar="FOLDER",
        nargs="?",
        default="my-lessons",
        type=user_path,
        help="where your lessons are kept (default: my-lessons)",
    )
    add_course(parser)


def course_to_hand_out(arguments: argparse.Namespace) -> "Course | None":
    """The course that --course names, once the teacher's own notebooks have been looked over."""
    from gravitykit.grading.class_folder import companions, hacks_for
    from gravitykit.grading.commands import proofread_hack
    from gravitykit.grading.lesson_proofs import proofread

    course = chosen_course(arguments)
    for lesson in [each for each in course.lessons if each.is_own] if course else []:
        for warning in proofread(lesson.path):
            print(f"Warning: {lesson.file}: {warning}", file=sys.stderr)
    hacks = hacks_for(course) if course else []
    for hack in [each for each in hacks if not each.is_shipped]:
        for warning in proofread_hack(hack):
            print(f"Warning: {hack.name}.ipynb: {warning}", file=sys.stderr)
    if course and (files := companions(course, hacks)):
        print(f"Students also get these files, which your notebooks use: {', '.join(files)}")
    return course


def lessons(arguments: argparse.Namespace) -> int:
    """Write the student's copy of the course."""
    from gravitykit.course.class_file import course_in
    from gravitykit.course.copies import copy_lessons
    from gravitykit.grading.class_folder import copy_class, hacks_for

    folder, course = arguments.folder, course_to_hand_out(arguments)
    copies = copy_class(folder, course, hacks_for(course)) if course else copy_lessons(folder)
    count, kind = len(copies.added), "file" if course and not course.is_shipped else "lesson"
    added = f"Added {count} {kind}{'s' * (count != 1)} to" if count else "No lesson is missing from"
    lines = [f"{added} {folder.resolve()}"]
    if copies.updated:
        lines.append(f"Updated {len(copies.updated)} that you had not changed.")
    if copies.outdated:
        lines.append("These hold your work, so they were left alone, but there is a newer edition:")
        lines += [f"  {path.name}" for path in copies.outdated]
        example = f"{copies.outdated[0].stem}-old{copies.outdated[0].suffix}"
        lines.append(f"To get it beside yours, rename yours (say, {example}) and run this again.")
    for hack in sorted((e for e in course_in(folder).hacks if e.due), key=lambda e: str(e.due)):
        lines.append(f"{hack.file} is due on {hack.due:%A} {hack.due}.")
    print(*lines, sep="\n", flush=True)
    return 0


def template(arguments: argparse.Namespace) -> int:
    """Give a teacher something to start from."""
    from gravitykit.course.own_lesson import TEMPLATE
    from gravitykit.files.saving import save_new

    arguments.folder.mkdir(parents=True, exist_ok=True)
    for name in ("my-springs.ipynb", "class.toml"):
        is_new = save_new(path := arguments.folder / name, (TEMPLATE / name).read_bytes())
        print(f"Wrote {path}" if is_new else f"{path} is there already, and was left alone.")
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
    add_course(parser)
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

    course, pyodide = course_to_hand_out(arguments), Pyodide.at(arguments.pyodide)
    chosen = ask_passphrase() if arguments.passphrase else os.getenv("GRAVITYKIT_PASSPHRASE", "")
    # Whoever serves the site here has the answers anyway, so they get a link that opens them.
    made_up = secrets.token_urlsafe(24) if arguments.serve and not chosen else ""
    build_site(arguments.folder, pyodide, arguments.hack, chosen or made_up, course)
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
        instead = "set GRAVITYKIT_PASSPHRASE, and leave out --passphrase"
        raise ValueError(f"There is no keyboard here, so {instead}.") from None
    raise ValueError("Those two were not the same, so nothing was built.")
