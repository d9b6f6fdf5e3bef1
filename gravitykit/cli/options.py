"""What several commands share."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from gravitykit.course.syllabus import Course

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
Command: TypeAlias = Callable[[argparse.Namespace], int]

PORT = 8642  # always the same, because a browser keeps work by its address


def user_path(text: str) -> Path:
    """A path as typed, where Windows leaves `~` for us to expand."""
    return Path(text).expanduser()


def add_course(parser: argparse.ArgumentParser) -> None:
    """For a command that can follow a class file."""
    chooses = "a class file: your lessons, their order and your hacks; 'all' is the whole course"
    parser.add_argument("--course", metavar="class.toml", type=user_path, help=chooses)


def chosen_course(arguments: argparse.Namespace) -> "Course | None":
    """The course that --course names, once its warnings have been shown."""
    from gravitykit.course.class_file import read_course

    if arguments.course is None:
        return None
    course = read_course(arguments.course)
    for warning in course.warnings():
        print(f"Warning: {warning}", file=sys.stderr)
    return course
