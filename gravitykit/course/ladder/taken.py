"""Which help a student took. It is stored as their answers are, and so goes wherever those go."""

import re
from typing import Any

OFFERED = "offered"
RUNGS = ("shuffled lines", "blanks", "blanks filled in")  # from the least help to the most
KEY = re.compile(r"help with (.+)/(\w+): (.+)")


def key_for(lesson: str, exercise: str, rung: str) -> str:
    """A key for each rung, so that merging two copies of a student's answers loses none."""
    return f"help with {lesson}/{exercise}: {rung}"


def help_in(texts: dict[str, Any]) -> dict[tuple[str, str], str]:
    """The highest rung that was taken at each (lesson, exercise), among stored answers.

    >>> help_in({key_for("01-falling", "move", rung): "" for rung in ["blanks", "shuffled lines"]})
    {('01-falling', 'move'): 'blanks'}
    """
    keys = [found for key in texts if (found := KEY.fullmatch(str(key)))]
    return {(key[1], key[2]): rung for rung in RUNGS for key in keys if key[3] == rung}
