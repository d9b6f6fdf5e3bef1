"""What the page asks about terms. A group is known by the number of any of its classes."""

from collections.abc import Callable
from datetime import date

from gravitykit.grading.class_list import names_listed
from gravitykit.grading.handout import Json
from gravitykit.web.teachers.class_files import ClassFiles
from gravitykit.web.teachers.classes import WORK, Class, dated_name
from gravitykit.web.teachers.groups import Group, choices_of, choose_for, groups_of
from gravitykit.web.teachers.term import Term


class Terms:
    def __init__(self, classes: Callable[[], list[Class]], files: ClassFiles) -> None:
        self.classes, self.files = classes, files

    def note_site(self, kept: Class) -> None:
        """A class follows the class file of the first site that shows it and has one."""
        if self.files.here and "course" not in choices_of(kept):
            choose_for(kept, course=self.files.here)

    def _groups(self) -> list[Group]:
        return groups_of(self.classes())

    def _term(self, number: str, groups: list[Group]) -> Term:
        holding = (each for each in groups if number in [kept.number for kept in each.classes])
        group = next(holding, groups[0])
        return Term(group, self.files.courses().get(self._course(group)), date.today())

    def _course(self, group: Group) -> str:
        chosen = group.choice("course")
        return self.files.here if chosen is None else str(chosen)

    def view(self, number: str) -> Json:
        groups = self._groups()
        shown = {kept.number for group in groups for kept in group.classes}
        notes = [
            f"“{each.label}” is left out until it is graded. Open it to see what it needs."
            for each in self.classes()
            if each.number not in shown and each.parcels(*WORK)
        ]
        if not groups:
            return {"number": "", "notes": notes}
        term = self._term(number, groups)
        table, group = term.view(), term.group
        return table | {
            "number": group.classes[0].number,
            "name": group.name,
            "listed": group.listed,
            "groups": [(each.classes[0].number, each.label) for each in groups],
            "classes": [(each.number, each.label) for each in group.classes],
            "course": self._course(group),
            "courses": self.files.listing(),
            "notes": notes + table["notes"],
        }

    def choose(self, number: str, choices: Json) -> None:
        """Set a group's "name", "course" or class "list", or add to its "links" (None undoes)."""
        group = self._term(number, self._groups()).group
        if "name" in choices:
            for kept in group.classes:
                kept.about.name = choices["name"]
                kept.save()
        if "course" in choices:
            group.choose(course=choices["course"])
        if "list" in choices:
            typed = choices["list"].strip()
            group.choose(listed=names_listed(typed.encode(), "the class list") if typed else [])
        if "links" in choices:
            group.choose(links={} if choices["links"] is None else group.links | choices["links"])

    def sheet(self, number: str) -> Json:
        term = self._term(number, self._groups())
        name = dated_name(f"term {term.group.name or 'class ' + number}")
        return {"name": name, "text": term.spreadsheet().decode()}
