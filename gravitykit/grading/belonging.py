"""Which class something is from, going by who is in it. No hack is needed, and nothing is run."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from gravitykit.course.notebook import read_cells
from gravitykit.grading.intake import content_of
from gravitykit.grading.ledger import Line, State
from gravitykit.grading.names import (
    FULL_NAME,
    UNNAMED,
    Person,
    could_be,
    label_of,
    name_in,
    people_in,
)
from gravitykit.grading.prose import typed_name
from gravitykit.grading.submissions import Submission
from gravitykit.grading.typed import content_in, person_in


class Sender(NamedTuple):
    """Somebody in a download or a table."""

    person: Person
    content: str = ""  # of their file
    is_late: bool = False


class Fit(NamedTuple):
    """How well some people fit a class."""

    is_likely: bool
    repeats: int  # files that the class already has
    known: int  # people who are in the class


def senders_of(submissions: list[Submission]) -> list[Sender]:
    senders = []
    for file in submissions:
        label, signed, content = label_of(file.file), "", ""
        with suppress(ValueError):
            cells = read_cells(file.read(), file.file)
            signed, content = typed_name(cells), content_of(cells)
        filed = name_in(file.file, [])
        filed = filed if " - " in file.file and FULL_NAME.fullmatch(filed) else ""
        if label.system:
            senders.append(Sender(label.person, content, label.late))
        elif content:
            names = people_in(signed or file.name_on_site or filed)
            people = [*map(Person, names)] or [Person("", UNNAMED)]
            senders += [Sender(person, content) for person in people]
    return senders


def senders_in(lines: list[Line]) -> list[Sender]:
    """Those in a grades.csv."""
    return [Sender(person_in(line), content_in(line)) for line in lines if line.get("file")]


def is_among(person: Person, people: list[Person]) -> bool:
    """By number where both have one from the same system, and otherwise by anything like a name."""
    return any(
        person.is_same(each)
        if person.is_numbered and person.system == each.system
        else could_be(person.name, each.name)
        for each in people
    )


def fit_of_work(senders: list[Sender], state: State) -> Fit:
    """Work is likely a class's if most of it is from its students, or it repeats most of theirs."""
    works = state.works.values()
    contents = {work.content for work in works}
    # A file that the teacher gave to another student is still this class's.
    people = state.people + [work.label.person for work in works if work.label.system]
    people += [Person(name) for w in works if not w.label.system for name in people_in(w.signed)]
    named = {e.person for e in senders if e.person.system != UNNAMED and not e.person.is_anonymous}
    known = {person for person in named if is_among(person, people)}
    strangers = named - known
    repeats = len(
        {e.content for e in senders if e.content and e.person not in strangers} & contents
    )
    if not state.roster:  # Then a late student is a stranger too.
        strangers -= {each.person for each in senders if each.is_late}
        strangers = strangers if len(senders) > 1 else set()
    is_hidden = all(each.is_anonymous for each in people)
    is_most = len(known) > len(strangers) or 2 * repeats > len(contents)
    return Fit(not strangers or is_hidden or is_most, repeats, len(known))


def fit_of_roster(roster: list[Person], state: State) -> Fit:
    """A gradebook is likely a class's if it lists most of those who have handed in."""
    named = [e for e in state.students if e.system != UNNAMED and not e.is_anonymous]
    known = sum(is_among(person, roster) for person in named)
    is_same = 2 * len({*roster} & {*state.roster}) > len(roster)
    return Fit(is_same or not named or 2 * known > len(named), 0, known)


def best_class(fits: Sequence[Fit]) -> int | None:
    """The place of the one class that fits. None means that the teacher must be asked."""
    likely = {n: (fit.repeats, bool(fit.known)) for n, fit in enumerate(fits) if fit.is_likely}
    best = [place for place, rank in likely.items() if rank == max(likely.values())]
    is_clear = len(best) == 1 and (len(fits) == 1 or any(likely[best[0]]))
    return best[0] if is_clear else None
