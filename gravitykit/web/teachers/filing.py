"""Which class each part of a drop belongs to. Where that is not sure, the teacher chooses."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from gravitykit.grading.belonging import Fit, Sender, best_class, fit_of_roster, fit_of_work
from gravitykit.grading.earlier import open_ledger
from gravitykit.grading.ledger import State
from gravitykit.grading.names import Person
from gravitykit.web.teachers.classes import FILES, GRADEBOOK, LESSONS, SHEET, WORK, Class
from gravitykit.web.teachers.dropped import Item
from gravitykit.web.teachers.groups import groups_of
from gravitykit.web.teachers.hacks import Hacks, is_called

NEW = "new"
WITH = "with "  # and the place of an earlier part of the drop, whose class it shares
BEYOND_NAMESAKES = 3  # so many names in common are no accident


@dataclass
class Part:
    """Items of one kind that go to one class."""

    items: list[Item]
    to: str = ""  # a class's number, NEW or WITH; empty if the teacher must choose
    doubt: str = ""
    choices: list[tuple[str, str]] = field(default_factory=list)

    @property
    def kind(self) -> str:
        return self.items[0].kind

    @property
    def title(self) -> str:
        return self.items[0].title

    @property
    def what(self) -> str:
        first, *others = [each.path.name for each in self.items]
        return f"{first} and {len(others)} more" if others else first


class Home:
    """Somewhere for a part to go: a class, or wherever an earlier part of the drop goes."""

    def __init__(self, to: str, label: str, hack: str, titles: set[str], items: list[Item]) -> None:
        self.to, self.label, self.hack, self.items = to, label, hack, items
        self.titles = titles - {""}
        self.kept: Class | None = None
        self.listed: list[str] = []  # the names in its class list

    @classmethod
    def of(cls, kept: Class, hacks: Hacks, listed: list[str]) -> "Home":
        about = kept.about
        items = [
            Item(path, each.kind, LESSONS * (about.hack == LESSONS))
            for each in kept.parcels()
            for path in each.folder.iterdir()
        ]
        titles = {hacks.title_of(about.hack), about.seemed}
        home = cls(kept.number, kept.label, about.hack, titles, items)
        home.kept, home.listed = kept, listed
        return home

    @cached_property
    def state(self) -> State:
        """Who is in it. A class list stands in for a gradebook."""
        state = self._handed_in()
        state.roster = state.roster or [*map(Person, self.listed)]
        return state

    def _handed_in(self) -> State:
        """Until it has a ledger, this is read from its files."""
        if self.kept and (state := open_ledger(self.kept.reports).state).works:
            return state
        state = State()
        for item in self.items:
            for person, content, _ in item.senders:
                if item.kind == GRADEBOOK:
                    state.roster.append(person)
                else:
                    state.handed(str(len(state.works)), person, content=content)
        return state


class Filing:
    """Works out the `parts` of one drop. `open_number` is the class that the teacher has open."""

    def __init__(
        self, items: list[Item], classes: list[Class], hacks: Hacks, open_number: str
    ) -> None:
        self.hacks, self.open_number = hacks, open_number
        self.titles = hacks.titles() | {LESSONS: LESSONS}
        listed = {each: group.listed for group in groups_of(classes) for each in group.classes}
        self.classes = [Home.of(each, hacks, listed.get(each, [])) for each in classes]
        self.parts = self._group([each for each in items if each.kind in WORK])
        self.arriving: list[Home] = []
        for place, part in enumerate(self.parts):
            self._place_work(part)
            if part.title != LESSONS:
                label, hack = f"the same class as {part.what}", self.titles.get(part.title, "")
                self.arriving.append(Home(f"{WITH}{place}", label, hack, {part.title}, part.items))
        for item in items:
            if item.kind not in WORK:
                self.parts.append(part := Part([item]))
                (self._place_sheet if item.kind == SHEET else self._place_gradebook)(part)

    def _group(self, items: list[Item]) -> list[Part]:
        """A whole class's zip or folder stands alone. Students' own go with others like them."""
        if len(items) == 1:
            return [Part(items)]
        parts, alike = [], defaultdict(list)
        for item in items:
            if item.is_many_students:
                parts.append(Part([item]))
                continue
            homes = self._homes_for(item.title)
            known = tuple(e.to for e in homes if fit_of_work(item.senders, e.state).known)
            is_numbered = any(each.person.is_numbered for each in item.senders)
            alike[item.title, known, is_numbered and bool(known)].append(replace(item, kind=FILES))
        # A script or a picture has no title, and goes with the notebooks if they all go together.
        if len(titled := [key for key in alike if key[0]]) == 1:
            alike[titled[0]] += alike.pop(("", (), False), [])
        return parts + [*map(Part, alike.values())]

    def _homes_for(self, title: str) -> list[Home]:
        """A title that is no hack's may be one that a student changed, so it rules nothing out."""
        same = [each for each in self.classes if title in each.titles]
        waiting = [each for each in self.classes if not each.titles and title != LESSONS]
        return same + waiting if same or title in self.titles else self.classes

    def _place_work(self, part: Part) -> None:
        homes = self._homes_for(part.title)
        if not homes:
            return self._settle(part, homes, NEW)
        senders = senders_in(part.items)
        home, fit = best_home(senders, homes)
        if not (home and fit):
            doubt = "None of your classes is clearly the one that this is from."
            return self._settle(part, homes, doubt=doubt)
        if home.titles and part.title not in home.titles:
            doubt = f"It may be from “{home.label}”, but it does not have the title of their hack."
            return self._settle(part, homes, doubt=doubt)
        # A class with no gradebook may have a namesake who has handed in nothing so far.
        is_by_name = not (fit.repeats or any(each.person.is_numbered for each in senders))
        has_rival = any(each is not home and not each.state.roster for each in homes)
        if is_by_name and has_rival and fit.known < BEYOND_NAMESAKES:
            doubt = f"“{home.label}” has a student of that name, but so might another class."
            return self._settle(part, homes, doubt=doubt)
        self._settle(part, homes, home.to)

    def _place_sheet(self, part: Part) -> None:
        """One class has the same students for every hack, so they alone do not settle it."""
        senders = senders_in(part.items)
        homes = [each for each in self.arriving + self.classes if each.hack != LESSONS]
        named = [each for each in homes if part.title and is_called(each.hack, part.title)]
        if self.hacks.called(part.title):
            homes = named + [each for each in homes if not each.hack]
        # A table from version 1 names no hack, so it is trusted only with work that came with it.
        together = [e for e in self.arriving if e in named or not (part.title and e.hack)]
        home = best_home(senders, together)[0] or best_home(senders, named)[0]
        doubt = "It is not clear which class and hack these marks are for."
        self._settle(part, homes, home.to if home else "" if homes else NEW, doubt)

    def _place_gradebook(self, part: Part) -> None:
        roster = [each.person for each in senders_in(part.items)]
        homes = self.arriving + [each for each in self.classes if each.hack != LESSONS]
        fitting = [each for each in homes if fit_of_roster(roster, each.state).is_likely]
        # One export serves all of a class's hacks, so it is for the one that is in hand.
        in_hand = [each for each in fitting if each in self.arriving]
        in_hand = in_hand or [each for each in fitting if each.to == self.open_number] or fitting
        to = in_hand[0].to if len(in_hand) == 1 else "" if homes else NEW
        doubt = "It fits several classes." if fitting else "It lists few of any class's students."
        self._settle(part, homes, to, doubt)

    def _settle(self, part: Part, homes: list[Home], to: str = "", doubt: str = "") -> None:
        part.to, part.doubt = to, "" if to else doubt
        part.choices = [*((each.to, each.label) for each in homes), (NEW, "a class of its own")]


def senders_in(items: Iterable[Item]) -> list[Sender]:
    return [sender for item in items for sender in item.senders]


def best_home(senders: list[Sender], homes: list[Home]) -> tuple[Home, Fit] | tuple[None, None]:
    """The one that these are from. Being the only class is not enough: it must know them."""
    fits = [fit_of_work(senders, each.state) for each in homes]
    best = best_class(fits)
    if best is None or not (fits[best].known or fits[best].repeats):
        return None, None
    return homes[best], fits[best]
