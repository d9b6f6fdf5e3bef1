"""One drop of files, from the tray where they arrive into the cabinet."""

from pathlib import Path

from gravitykit.web.teachers.cabinet import Cabinet
from gravitykit.web.teachers.classes import LESSONS, SHEET, WORK, Class
from gravitykit.web.teachers.dropped import contents_of, item_for, teachers_editions
from gravitykit.web.teachers.filing import NEW, WITH, Filing, Part


class Drop:
    """Making one moves nothing. `current` is the class that the teacher has open.

    Whatever there is to tell the teacher is added to `said`.
    """

    def __init__(self, tray: Path, cabinet: Cabinet, current: Class, said: list[str]) -> None:
        self.cabinet, self.hacks, self.current, self.said = cabinet, cabinet.hacks, current, said
        self.editions = teachers_editions(tray, self.hacks)
        self.companions = self.hacks.companions_in(tray, self.editions)
        items = []
        for path in contents_of(tray):
            try:
                if path not in self.editions + self.companions:
                    items.append(item_for(path))
            except ValueError as error:  # One wrong file does not hold up the rest.
                said.append(f"{error} It was left out.")
        # With "Another class" open, the teacher has already said that it is none of these.
        classes = cabinet.classes() if current.path.exists() else []
        self.parts = Filing(items, classes, self.hacks, current.number).parts

    @property
    def what(self) -> str:
        names = [each.name for each in self.editions + self.companions]
        return ", ".join(names + [each.what for each in self.parts])

    def take(self, destinations: list[str], is_unmarked: bool) -> list[str]:
        """Send each part to its destination. Return the numbers of the classes to be graded.

        If the open class `is_unmarked`, a solved hack with its title takes the place of its own.
        """
        self.cabinet.begin_drop(self.what)
        numbers: list[str] = []
        changed = self._take_hacks(is_unmarked) if self.editions or self.companions else []
        for part, to in zip(self.parts, destinations, strict=True):
            to = numbers[int(to.removeprefix(WITH))] if to.startswith(WITH) else to
            numbers.append(self._file(part, to))
        return [*dict.fromkeys(changed + numbers)]

    def _take_hacks(self, is_unmarked: bool) -> list[str]:
        """Return the numbers of the classes that were waiting for these, or that use them."""
        classes = self.cabinet.classes()
        in_use = [each.about.hack for each in classes]
        own = [self.hacks.take(path, in_use) for path in self.editions]
        self.hacks.take_companions(self.companions)
        self.said += [
            f"{name} is a solved hack. It is locked up with your classes." for name in own
        ]
        numbers = []
        for kept in classes:
            is_open = kept.number == self.current.number
            kept = self.current if is_open else kept
            found = self.hacks.titles().get(kept.about.seemed)
            if found in own and (is_open and is_unmarked or not kept.about.hack):
                kept.about.hack = found or ""
                kept.save()
            hack = self.hacks.find(kept.about.hack)
            if is_open or (hack and hack.path and hack.path.name in own):
                numbers.append(kept.number)
        return sorted(numbers, key=self.current.number.__eq__)

    def _file(self, part: Part, to: str) -> str:
        kept = self.cabinet.new_class() if to == NEW else self.cabinet.numbered(to)
        if kept.number == self.current.number:
            kept = self.current  # with whatever the teacher has chosen for it
        starts, goes = ("starts", "goes") if len(part.items) == 1 else ("start", "go")
        where = f"{starts} class {kept.number}" if to == NEW else f"{goes} to “{kept.label}”"
        self.said.append(f"{part.what} {where}.")
        about = kept.about
        if part.kind in WORK:
            about.seemed = about.seemed or part.title
            found = LESSONS if part.title == LESSONS else self.hacks.titles().get(part.title, "")
            about.hack = about.hack or found
        elif part.kind == SHEET:
            about.hack = about.hack or self.hacks.called(part.title)
        kept.add(self.cabinet.new_parcel(), part.kind, [each.path for each in part.items])
        return kept.number
