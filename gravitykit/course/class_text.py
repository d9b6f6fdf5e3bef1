"""A class file's TOML, as teachers really type it, and the line that each value is on."""

import re
import tomllib
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any, NoReturn

from gravitykit.files.text import ReadError, read_text
from gravitykit.files.toml_text import LONG_KEY, TEXT_OR_COMMENT, as_typed
from gravitykit.safety.errors import suggest

Place = tuple[str | int, ...]  # the keys and positions that lead to a value

MOST_BYTES = 50_000
DATE_ADVICE = "Write a date as year-month-day with no quotes, as in due = 2027-02-01."
KINDS = {
    str: "some text in quotes",
    bool: "true or false",
    list: "a list in square brackets",
    dict: "a table, under a heading in square brackets",
}
# Between double quotes, TOML would take the \n of "mine\new.ipynb" for a new line.
NOTEBOOK_PATH = re.compile(r"""(?i)(["'])[^"'\n]*\.ipynb\1""")
# An item of a list that needs quotes, such as 01, 0a or 04-bouncing. A plain 4 does not.
BARE_NAME = re.compile(r"(?:^|=\s*\[|,)\s*(?!(?:0|[1-9]\d*)\s*(?:[],]|$))(\d[\w.-]*)\s*(?=[],]|$)")


class ClassText:
    """The values in a class file. Whatever is wrong with one is reported with its line."""

    def __init__(self, path: Path) -> None:
        self.path = path
        text = as_typed(read_text(path, MOST_BYTES))
        text = NOTEBOOK_PATH.sub(lambda found: re.sub(r"\\+", "/", found[0]), text)
        self.lines = text.split("\n")
        if text.lstrip().startswith(("{", "PK", "%PDF")):
            raise ReadError(f"{path.name} is not a class file, which is plain text.")
        if LONG_KEY.search(TEXT_OR_COMMENT.sub("text", text)):
            raise ReadError(f"{path.name} has a key with too many dots in it.")
        try:
            self.values = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            self._refuse_syntax(str(error))

    def _refuse_syntax(self, error: str) -> NoReturn:
        found = re.search(r"at line (\d+)", error)
        number = int(found[1]) if found else len("\n".join(self.lines).rstrip().split("\n"))
        line = self.lines[number - 1].strip()
        if set(line) & set("“”‘’„«»"):
            advice = 'Use straight quotes ("), not curly ones.'
        elif re.match(r"(?i)due\b", line) and "overwrite" not in error:
            advice = date_advice(line)
        elif re.search("overwrite|twice", error):
            advice = "That is there already. Each hack needs a line [[hack]] of its own above it."
        elif bare := BARE_NAME.search(TEXT_OR_COMMENT.sub("", line)):
            advice = f'Put that in quotes, as "{bare[1]}".'
        elif "array" in error:
            advice = "A list has a comma after each name, and a ] at its end. Look above too."
        else:
            advice = 'Each line is like title = "Year 11 physics", with its text in quotes.'
        raise ReadError(f"{self.path.name}, line {number}: cannot read `{line[:80]}`. {advice}")

    def refuse(self, place: Place, why: str) -> NoReturn:
        number = self._line_of(place)
        raise ReadError(f"{self.path.name}{f', line {number}' * bool(number)}: {why}")

    def _line_of(self, place: Place) -> int:
        """The first line by which the file has this value. tomllib itself keeps no positions."""
        for number, line in enumerate(self.lines if place else [], start=1):
            for ending in ("", "\n]") if line.partition("#")[0].strip() else ():  # a list is open
                with suppress(ValueError):
                    so_far = tomllib.loads("\n".join(self.lines[:number]) + ending)
                    if value_at(so_far, place) is not None:
                        return number
        return 0

    def get(self, place: Place, kind: type, default: Any = None) -> Any:
        """The value there, which must be of this kind. With no default, there must be one."""
        value = value_at(self.values, place)
        key = next(key for key in reversed(place) if isinstance(key, str))
        if value is None and default is None:
            self.refuse(place[:-1], f"this needs a line that starts {key} =")
        if value is not None and not isinstance(value, kind):
            what = key if place[-1] == key else f"each of {key}"
            self.refuse(place, f"{what} must be {KINDS[kind]}.")
        return default if value is None else value

    def each(self, place: Place) -> list[Place]:
        """The places in a list, which need not be there."""
        return [(*place, number) for number in range(len(self.get(place, list, [])))]

    def tables(self, key: str, keys: list[str]) -> list[Place]:
        """The places of the tables headed [[key]], each of which may have these keys."""
        found = self.values.get(key, [])
        if not isinstance(found, list) or not all(isinstance(each, dict) for each in found):
            self.refuse((key,), f'start each {key} with a line [[{key}]], and then name = "..."')
        for place in self.each((key,)):
            self.allow(place, keys)
        return self.each((key,))

    def allow(self, place: Place, keys: list[str]) -> None:
        """Refuse any other key in the table there."""
        for key in self.get(place, dict) if place else self.values:
            if key in ("title", "lessons") and key not in keys:
                self.refuse((*place, key), f"{key} must go at the top, above any [[hack]].")
            if key not in keys:
                self.refuse((*place, key), f"there is no setting {key!r}. {suggest(key, keys)}")


def date_advice(line: str) -> str:
    """What to do about a line with a due date that TOML refuses."""
    if not (found := re.search(r"= *(\d{4})[-/.](\d\d?)[-/.](\d\d?) *(#|$)", line)):
        return DATE_ADVICE
    try:
        return f"Write it as due = {date(*map(int, found.groups()[:3]))}."
    except ValueError:
        return f"There is no such day. {DATE_ADVICE}"


def value_at(values: Any, place: Place) -> Any:
    try:
        for key in place:
            values = values[key]
    except (LookupError, TypeError):
        return None
    return values
