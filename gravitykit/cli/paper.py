"""The command that prints: `worksheet`."""

import argparse
from pathlib import Path

from gravitykit.cli.options import Commands, user_path

OURS = b'<meta name="generator" content="gravitykit worksheet">'


def add_worksheet(commands: Commands) -> None:
    """gravitykit worksheet LESSON_OR_HACK ... [--key] [--names FILE] [--out FOLDER]"""
    parser = commands.add_parser(
        "worksheet",
        help="make a page to print from a lesson or a hack",
        description="Write NAME-worksheet.html, to open in a browser and print. It has no answers.",
    )
    add = parser.add_argument
    what = "a lesson's number or name, a hack's name, or your own solved notebook"
    add("notebooks", metavar="LESSON_OR_HACK", nargs="+", help=what)
    add("--key", action="store_true", help="also write the answers, in NAME-key.html")
    each = "a sheet for each student in this list or gradebook, with their own numbers"
    add("--names", metavar="FILE", type=user_path, help=each)
    add("--name", action="append", default=[], help="a sheet for this one student")
    add("--out", metavar="FOLDER", type=user_path, default=Path(), help="default: this folder")
    parser.set_defaults(run=worksheet)


def worksheet(arguments: argparse.Namespace) -> int:
    """Make every page before saving any, so that a mistake leaves no half of the job."""
    from gravitykit.files.saving import save
    from gravitykit.grading.class_list import read_names
    from gravitykit.paper import pages
    from gravitykit.paper.source import locate, read_source

    if arguments.out.is_file() or arguments.out.suffix.lower() in (".html", ".pdf"):
        raise ValueError("--out takes a folder. For a PDF, open the page in a browser and print.")
    names = read_names(arguments.names) if arguments.names else []
    names += filter(None, (" ".join(name.split()) for name in arguments.name))
    made: dict[Path, str] = {}
    for path in dict.fromkeys(map(locate, arguments.notebooks)):
        source, sheet = read_source(path), arguments.out / f"{path.stem}-worksheet.html"
        if sheet in made:
            raise ValueError(f"Two of those are called {path.stem}. Give each its own --out.")
        made[sheet] = pages.worksheet(source, names)
        if arguments.key:
            made[arguments.out / f"{path.stem}-key.html"] = pages.key(source, names)
    for path in made:
        if path.exists() and OURS not in path.read_bytes():
            raise ValueError(f"{path} is not a worksheet, so it was left alone. Choose an --out.")
    arguments.out.mkdir(parents=True, exist_ok=True)
    for path, page in made.items():
        save(path, page)
        print("Saved", path)
    print("Open it in a browser, and print." if len(made) == 1 else "Print each from a browser.")
    return 0
