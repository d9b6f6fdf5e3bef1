"""Students' names, as school systems put them on files and as students type them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import PurePosixPath
from typing import NamedTuple

MOODLE = re.compile(
    r"(?:^|/)(?P<name>[^/]+?)(?:_(?P<id>\d+))?_assignsubmission_(?:file|onlinetext)[_/]*"
)
CANVAS = re.compile(
    r"(?:^|/)(?:(?P<hidden_late>LATE_)?(?P<hidden>anon_[A-Za-z0-9]{5})"
    r"|(?P<name>[^/\s]+?)(?P<late>_(?i:late))?_(?P<id>\d+))"
    r"_((?P<order>\d+)_|(?=(text|link)\.html$))"
    r"(?=[^/]*((?i:\.zip)/|$))"  # Canvas labels files, so a folder like hw_2026_10_05 is nobody
)
TEAMS = [
    re.compile(r"(?:^|/)(?P<name>[^/]+)/[^/]+/(?:Vers[iã]\w+|Wersja) (?P<order>\d+)/"),
    re.compile(r"(?:^|/)(?:Submitted|Working) files/(?P<name>[^/]+)/"),
]
FULL_NAME = re.compile(r"([^\W\d_][^\s\d_]*,? ){1,3}[^\W\d_][^\s\d_]*")
# What the site calls a zip. It tells whose that is only if the record inside has been lost.
SITE_ZIP = re.compile(r"gravitykit-work-(?:([^/]+)-)?\d{4}-\d\d-\d\d[^/]*\.zip/")

UNNAMED = "file"  # in place of a system, for whoever handed in a file that does not say who


class Label(NamedTuple):
    """What a school system says of a file. All is empty for a file that came some other way."""

    system: str = ""  # "Canvas", "Moodle" or "Teams"
    name: str = ""
    id: str = ""
    late: bool = False
    order: int = 0  # higher for a file that was handed in later
    original: str = ""  # what the student called the file

    @property
    def person(self) -> "Person":
        if self.id == self.name and self.system != "Canvas":  # there is no number
            return Person(self.name)
        return Person(self.name, self.system, self.id.lstrip("0") or "0")


class Person(NamedTuple):
    """A student: the school system's number, or else their name."""

    name: str
    system: str = ""  # "Canvas", "Moodle", or UNNAMED
    id: str = ""

    @property
    def is_numbered(self) -> bool:
        return self.system not in ("", UNNAMED)

    @property
    def is_anonymous(self) -> bool:
        return self.id.startswith("anon_") or simple(self.name) == "participant"

    @property
    def number(self) -> str:
        return f"{self.system} {self.id}".strip()

    def __str__(self) -> str:
        return f"{self.name} ({self.number})" if self.is_numbered else self.name

    def is_same(self, other: "Person") -> bool:
        """Are these certainly one student?"""
        if self.number != other.number:
            return False
        if self.system == "Moodle" and not (self.is_anonymous or other.is_anonymous):
            return could_be(self.name, other.name)  # A group may have a student's number.
        return bool(self.system) or exact_words(self.name) == exact_words(other.name)


def called(name: str, people: Iterable[Person]) -> list[Person]:
    """Those who go by this name. Only a school system's spelling may differ from it."""
    found: list[Person] = []
    for each in people:
        fits = same_name(each.name, name) if each.is_numbered else each.is_same(Person(name))
        if fits and not any(map(each.is_same, found)):
            found.append(each)
    return found


def first_name_first(name: str) -> str:
    """
    >>> first_name_first("Sample, Ada"), first_name_first("Ada Sample")
    ('Ada Sample', 'Ada Sample')
    """
    return " ".join(reversed(name.split(", "))) if name.count(", ") == 1 else name


def first_few(names: list[str], most: int) -> str:
    """
    >>> first_few(["Ada", "Bo"], 2), first_few(["Ada", "Bo", "Cy", "Di"], 2)
    ('Ada, Bo', 'Ada, Bo and 2 more')
    """
    return ", ".join(names[:most]) + f" and {len(names) - most} more" * (len(names) > most)


@cache
def label_of(file: str) -> Label:
    """Read a file's place in a download.

    >>> label_of("sampleada_LATE_12_345_hack.ipynb")
    Label(system='Canvas', name='sampleada', id='12', late=True, order=345, original='hack.ipynb')
    """
    for system, pattern in [("Moodle", MOODLE), ("Canvas", CANVAS), *(("Teams", p) for p in TEAMS)]:
        if found := pattern.search(file):
            parts = found.groupdict()
            name = parts.get("hidden") or parts["name"]
            late = bool(parts.get("late") or parts.get("hidden_late"))
            original = file[found.end() :].rpartition("/")[2]
            order = int(parts.get("order") or 0)
            return Label(system, name, parts.get("id") or name, late, order, original)
    return Label(original=file.rpartition("/")[2])


def name_in(file: str, titles: Iterable[str]) -> str:
    """What is left of a file's name without the name of the work: often, whose it is.

    >>> [name_in(f, ["hop"]) for f in ["Bo Li - hop (1).ipynb", "hop_bo.py", "Copy of hop.ipynb"]]
    ['Bo Li', 'bo', '']
    """
    if from_site := SITE_ZIP.search(file):
        return from_site[1] or ""
    stem = re.sub(
        r"(?i)^copy of |-copy\d+| - copy\b| ?\(\d+\)|\.ipynb", "", PurePosixPath(file).stem
    )
    for words in sorted(filter(None, map(name_words, titles)), key=len, reverse=True):
        stem = re.sub(r"(?i)(?<![^\W_])" + r"[\W_]*".join(words) + r"(?![^\W_])", "", stem)
    stem = stem.strip(" -–_.")
    full_names = [part for part in stem.split(" - ") if FULL_NAME.fullmatch(part)]
    return full_names[0] if len(full_names) == 1 else stem


def folder_of(file: str) -> str:
    """The name of the folder or zip that a file is in."""
    return re.sub(r"(?i)\.zip$", "", PurePosixPath(file).parent.name)


@cache
def exact_words(name: str) -> list[str]:
    """Words in any script, without case or punctuation. A vowel sign is part of its word."""
    letters = unicodedata.normalize("NFKC", re.sub("['’\u200c\u200d]", "", name.casefold()))
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in letters).split()


@cache
def name_words(name: str) -> list[str]:
    """The same without the accents of Latin letters, which people and systems often leave off.

    >>> name_words("O'Neil-Díaz, Zoë"), name_words("रीमा Йон")
    (['oneil', 'diaz', 'zoe'], ['रीमा', 'йон'])
    """
    letters = unicodedata.normalize("NFD", " ".join(exact_words(name)))
    return unicodedata.normalize("NFC", re.sub("(?<=[a-z])[\u0300-\u036f]+", "", letters)).split()


def simple(text: str) -> str:
    return "".join(name_words(text))


@cache  # Each name is compared with the whole class's.
def spellings(name: str) -> set[str]:
    """A name's words run together, in each order that a system may put them."""
    words = name_words(name)
    turns = ["".join(words[n:] + words[:n]) for n in range(len(words))]
    return {*turns, " ".join(sorted(words))} - {""}


def same_name(one: str, other: str) -> bool:
    """Are these one name, in any order or case, or with the accents left off?

    >>> same_name("Ada Sample", "sampleada"), same_name("Amy Lee", "May Lee")
    (True, False)
    >>> same_name("Lê Hà", "Le Ha"), same_name("Lê Hà", "Lê Hạ")
    (True, False)
    """
    if not spellings(one) & spellings(other):
        return False
    first, second = ("".join(exact_words(name)) for name in (one, other))
    return first.isascii() or second.isascii() or sorted(first) == sorted(second)


def could_be(one: str, other: str) -> bool:
    """Is one of these the other, or short for it?

    >>> could_be("Ben B", "Baker, Benjamin"), could_be("Ben Adams", "Amy Adams")
    (True, False)
    """
    few, many = sorted([name_words(one), name_words(other)], key=len)
    either_way = len(few) > 1  # One word may be two that Canvas has run together.
    fits = all(any(b.startswith(a) or either_way and a.startswith(b) for b in many) for a in few)
    return same_name(one, other) or (bool(few) and fits)


def people_in(typed: str) -> list[str]:
    """The names in a name cell, which partners share.

    >>> people_in("Dan Davis, Fay Fox & Eve Evans"), people_in("Davis, Dan")
    (['Dan Davis', 'Fay Fox', 'Eve Evans'], ['Davis, Dan'])
    """
    names = []
    for part in re.split(r"(?i),? +and +|[&+/;]", typed):
        pieces = [piece for piece in part.split(",") if piece.strip()]
        names += pieces if all(len(piece.split()) > 1 for piece in pieces) else [part]
    return [name.strip(" ,") for name in names if name.strip(" ,")]
