"""Taking in a download: what each file says, whether it is new, and whose it is."""

import itertools
import json
import re
from collections import Counter
from dataclasses import asdict, replace
from pathlib import PurePosixPath
from typing import NamedTuple

from gravitykit.course.notebook import MOST_CODE, NotebookCell, read_cells
from gravitykit.grading.bundles import Bundle
from gravitykit.grading.hack import Hack, shipped
from gravitykit.grading.ledger import State, Work
from gravitykit.grading.names import (
    FULL_NAME,
    SITE_ZIP,
    UNNAMED,
    Person,
    called,
    could_be,
    folder_of,
    label_of,
    name_in,
    people_in,
    same_name,
    simple,
)
from gravitykit.grading.prose import LONG_WORDING, is_name, typed_name, wording_of, written_answer
from gravitykit.grading.results import Result, fingerprint

NO_NAME = re.compile(r"(?i)(untitled|notebook)?\d*")
CONTENT_DIGITS = 12
FROM_THE_FILE = (
    "file",
    "content",
    "copy",
    "told",
    "signed",
    "written",
    "own_part",
    "extras",
    "name_on_site",
)
LONG_CODE = 200  # characters. Two students may well think of the same shorter answer.


class Arrival(NamedTuple):
    """Where one file would go. `work` says whose it is, or has the question to ask."""

    work: Work
    cells: str  # as JSON, with the student's own modules
    is_new: bool = True


def content_of(cells: list[NotebookCell]) -> str:
    sources = [cell.source.strip() for cell in cells if cell.source.strip()]
    return fingerprint(sources)[:CONTENT_DIGITS]


def read(bundle: Bundle, hack: Hack, source: str) -> Arrival:
    """All that a file says for itself. Nothing is run, and it is nobody's yet."""
    file, extras = bundle.main.file, [label_of(each.file).original for each in bundle.extras]
    on_site, data, kept = bundle.main.name_on_site, b"", ""
    work = Work("", Person(""), file, source=source, extras=extras, name_on_site=on_site)
    try:
        data = bundle.main.read()
        cells = read_cells(data, file, hack.wanted)
    except ValueError as error:
        told = asdict(Result("unreadable", [str(error)]))
        work = replace(work, content=fingerprint(data)[:CONTENT_DIGITS], told=told)
    else:
        helpers = {name: module.decode() for name, module in bundle.helpers().items()}
        cells = [cell._replace(source=cell.source[:MOST_CODE]) for cell in cells]
        kept = json.dumps({"cells": [cell._asdict() for cell in cells], "helpers": helpers})
        written = [written_answer(cells, hack, question) for question in hack.questions]
        work = replace(
            work,
            content=content_of(cells),
            copy=fingerprint(kept),
            signed=typed_name(cells, hack.blank),
            written=written,
            own_part=own_part(cells, written, hack),
        )
    id = fingerprint(file, work.content, source)[:CONTENT_DIGITS]
    return Arrival(replace(work, id=id), kept)


def own_part(cells: list[NotebookCell], written: list[str], hack: Hack) -> str:
    """A fingerprint of a student's code and words, without their name, spacing or capitals.

    Where each has their own numbers, a copy has those changed, so only its wording is compared.
    """
    if hack.setting and len(wording := wording_of(written)) >= LONG_WORDING:
        return fingerprint(wording)
    handed_out = {line for cell in hack.blank for line in cell.source.split("\n")}
    lines = [line for cell in cells if cell.is_code for line in cell.source.split("\n")]
    own = [line for line in lines if not (line in handed_out or is_name(line.split("#")[0]))]
    code = "".join("".join(own).split())
    is_enough = any(written) or len(code) > LONG_CODE
    return fingerprint(code, simple(" ".join(written))) if is_enough else ""


class Intake:
    """Places the files of one download. It changes nothing.

    If the download `may_be_strangers`, a name alone does not show who somebody is.
    """

    def __init__(
        self,
        hack: Hack,
        state: State,
        arrivals: list[Arrival],
        roster: list[Person],
        may_be_strangers: bool,
    ) -> None:
        self.hack, self.state, self.may_be_strangers = hack, state, may_be_strangers
        works = [each.work for each in arrivals]
        self.titles = [hack.name, hack.title, *shipped()]
        self.has_many_folders = len({folder_of(work.file) for work in works}) > 1
        self.roster, self.is_alone = roster, len(works) == 1
        labelled = [work.label.person for work in works if work.label.system]
        listed = roster + [e for e in labelled if e.is_numbered or not called(e.name, roster)]
        self.links = {} if may_be_strangers else self._links(listed, works)
        self.people = [self.links.get(each, each) for each in state.students] + listed
        self.unclaimed = list(state.works.values())
        # One file that is like another may be a second student's. Several are the same download.
        contents = {work.content for work in self.unclaimed}
        self.is_again = len(contents & {work.content for work in works}) > 1
        self.works = [  # and then each new one, as it is placed
            replace(work, student=self.links.get(work.student, work.student))
            for work in state.works.values()
            if not work.is_removed
        ]
        self.names = Counter(simple(self._name_on(work)) for work in works)
        self.is_signing = any(work.signed for work in works + self.works)
        self.arrivals = self._placed(arrivals)

    def _links(self, listed: list[Person], works: list[Work]) -> dict[Person, Person]:
        """The numbers of students who had none: from the gradebook, or from this download."""
        links, students = {}, self.state.students
        in_doubt = {work.student for work in self.state.works.values() if work.question}
        for student in (each for each in students if not (each.is_numbered or each in in_doubt)):
            found = called(student.name, [each for each in students + listed if each.is_numbered])
            if len(found) == 1 and found[0] not in students:
                links[student] = found[0]
        # Canvas numbers each file too, even while it hides who handed it in.
        named = {work.label.order: work.label for work in works if work.label.system == "Canvas"}
        for work in self.state.works.values():
            label = named.get(work.label.order) if work.student.is_anonymous else None
            if label and label.order and not label.person.is_anonymous:
                links[work.student] = next(filter(label.person.is_same, listed))
        counts = Counter(links.values())
        return {student: number for student, number in links.items() if counts[number] == 1}

    def _placed(self, arrivals: list[Arrival]) -> list[Arrival]:
        known: dict[str, Work] = {}
        for by_file in (True, False):  # Downloads renumber files of one name: (1), (2).
            for work in (each.work for each in arrivals if each.work.id not in known):
                olds = [old for old in self.unclaimed if old.file == work.file or not by_file]
                if old := next((old for old in olds if self._is_repeat(work, old)), None):
                    known[work.id] = old
                    self.unclaimed.remove(old)
        placed = []
        for work, cells, _ in arrivals:
            if old := known.get(work.id):
                fresh = {fact: getattr(work, fact) for fact in FROM_THE_FILE}
                work = replace(old, student=self.links.get(old.student, old.student), **fresh)
            else:
                work = self._with_owner(work)
                self.people.append(work.student)
                self.works.append(work)
            placed.append(Arrival(work, cells, is_new=old is None))
        return placed

    def _is_repeat(self, work: Work, old: Work) -> bool:
        """Is this the very file that was handed in before?"""
        if not old.content:  # It is known only from a row of grades.csv.
            is_theirs = same_name(self._with_owner(work).student.name, old.student.name)
            return old.file == work.file and bool(work.label.system or is_theirs)
        is_brought_back = old.is_removed and old.source != work.source and self.is_alone
        if old.content != work.content or is_brought_back:
            return False
        if work.label.system and old.label.system:
            new, was = work.label.person, old.label.person
            is_unveiled = was.is_anonymous and old.student in self.links
            return work.label.order == old.label.order and (new.is_same(was) or is_unveiled)
        filed = self._filed(work)
        # Work that was kept without its name on the site is compared without that too.
        alike = work if old.name_on_site else replace(work, name_on_site="")
        is_anothers = self._filed(alike) != self._filed(old) and (
            self._is_a_name(filed, work) or not work.signed
        )
        if is_anothers or (self.may_be_strangers and not self.is_again):
            return old.source == work.source and old.file == work.file
        was_only_told = not old.copy and old.file == work.file
        # A student may go back to an earlier answer, but a whole download is not sent for that.
        is_carried_along = bool(work.signed or filed) and not self.is_alone
        return old.source == work.source or self.is_again or was_only_told or is_carried_along

    def _filed(self, work: Work) -> str:
        """What the site, the file's name or its folder's may say of whose it is."""
        if work.label.system:
            return work.label.name
        in_name = work.name_on_site or name_in(work.file, self.titles)
        is_home = self.has_many_folders or PurePosixPath(work.file).stem == self.hack.name
        filed = in_name or (folder_of(work.file) if is_home else "")
        return "" if NO_NAME.fullmatch(filed) else filed

    def _is_a_name(self, filed: str, work: Work) -> bool:
        is_from_the_site = bool(filed and (work.name_on_site or SITE_ZIP.search(work.file)))
        if work.label.system or is_from_the_site or called(filed, self.roster):
            return True
        if self.roster and work.signed:
            return False
        # Google Classroom puts "Ada Sample - " before a file's name, and Forms puts it after.
        is_marked = " - " in work.file or (self.has_many_folders and filed == folder_of(work.file))
        looks_it = is_marked and bool(FULL_NAME.fullmatch(filed)) and not filed[0].islower()
        return looks_it or (not work.signed and bool(called(filed, self.people)))

    def _with_owner(self, work: Work) -> Work:
        filed, signers = self._filed(work), people_in(work.signed)
        is_named = self._is_a_name(filed, work)
        owner = work.label.person if work.label.system else Person(filed)
        if is_named and self._is_signed_by_another(work, owner):
            question = f"The file is {filed}'s, but is signed {work.signed}."
            choices = [self._one_for(owner), *(self._one_for(Person(name)) for name in signers)]
            return asked(replace(work, has_two_names=True), filed, question, choices)
        if owner.is_numbered:
            return replace(work, student=self._one_for(owner))
        if work.label.system or (is_named and len(signers) < 2):
            return self._by_name(work, filed)
        if signers:
            return self._by_name(work, work.signed)
        return self._unnamed(work, filed)

    def _is_signed_by_another(self, work: Work, owner: Person) -> bool:
        signers = people_in(work.signed)
        listed = [each.name for each in self.roster if each.number == owner.number != ""]
        names = [owner.name, *listed]
        if not signers or any(could_be(signer, name) for signer in signers for name in names):
            return False
        # Canvas files a group's work under the group's name, and one member's number.
        is_group = any(not could_be(name, owner.name) for name in listed)
        is_group |= any(not e.is_numbered and same_name(e.name, owner.name) for e in self.roster)
        is_known = any(called(signer, self.people) for signer in signers)  # or else a nickname
        return not (owner.is_anonymous or is_group) and (is_known or not work.label.system)

    def _one_for(self, person: Person) -> Person:
        found = [person] if person.is_numbered else called(person.name, self.people)
        return next(filter(found[0].is_same, self.people)) if len(found) == 1 else person

    def _by_name(self, work: Work, name: str) -> Work:
        found = [self._one_for(each) for each in called(name, self.people)]
        if len(found) > 1:
            return asked(work, name, f"{len(found)} students are called {name}.", found)
        if found:
            return self._theirs_or_a_namesakes(work, name, found[0])
        near = [
            self._one_for(each)
            for each in self.state.people + self.roster
            if could_be(each.name, name) and len(people_in(each.name)) == len(people_in(name))
        ]
        if near:
            return asked(work, name, f"Nobody is called just {name}.", near)
        return replace(work, student=Person(name))

    def _theirs_or_a_namesakes(self, work: Work, name: str, student: Person) -> Work:
        """A second file under one name may be a correction, or another student's."""
        before = [
            e for e in self.works if e.student == student or same_name(self._name_on(e), name)
        ]
        settled = [old for old in before if not old.question]
        is_only_one = self.names[simple(name)] <= 1 and {e.student for e in before} == {student}
        is_revision = is_only_one and any(map(self._is_class_again, {e.source for e in before}))
        is_listed = student.is_numbered or student in self.roster  # so a namesake would be too
        authors = {old.student for old in settled if self._is_same_author(old, work)}
        if self.may_be_strangers and student in self.state.students:
            question = f"This may be another class's {name}, as most of its download was new."
        elif is_listed or is_revision or not settled:
            return replace(work, student=student)
        elif len(authors) == 1:
            return replace(work, student=authors.pop())
        else:
            question = f"{settled[-1].file} came from {name} too, but this may be a namesake's."
        # It waits as "Cy Fox 2", so that typing "Cy Fox" over that is an answer.
        taken = {simple(each.name) for each in self.people}
        free = next(f"{name} {n}" for n in itertools.count(2) if simple(f"{name} {n}") not in taken)
        return asked(work, free, question, [student, *(e.student for e in settled), Person(free)])

    def _name_on(self, work: Work) -> str:
        return work.signed or self._filed(work)

    def _is_class_again(self, source: str) -> bool:
        """Are most of those who were in that download in this one too?"""
        names = {simple(self._name_on(e)) for e in self.state.works.values() if e.source == source}
        return len(names & self.names.keys()) > max(1, len(names) / 2)

    def _is_same_author(self, old: Work, new: Work) -> bool:
        """Does more than their name show that one student handed in both?"""
        if old.label.system and old.label[:3] == new.label[:3]:
            return True
        # Files that were attached together have different names. Namesakes' differ by a (1).
        places = {(e.source, folder_of(e.file), self._filed(e)) for e in (old, new)}
        files = {re.sub(r" ?\(\d+\)", "", e.file) for e in (old, new)}
        is_attached = len(places) == 1 and len(files) == 2 and bool(self._filed(new))
        words = [simple(" ".join(e.written)) for e in (old, new)]
        return is_attached or old.content == new.content or words[0] == words[1] != ""

    def _unnamed(self, work: Work, filed: str) -> Work:
        """Such work stands alone. Its file's name will do only in a class where nobody signs."""
        before = [old for old in self.unclaimed if self._filed(old) == filed and not old.is_removed]
        choices = [old.student for old in before if filed]
        is_unsure = choices or not filed or self.is_signing
        question = "There is no name in this file." if is_unsure else ""
        return asked(work, filed or PurePosixPath(work.file).stem, question, choices)


def asked(work: Work, name: str, question: str, choices: list[Person]) -> Work:
    """This work in a row of its own, where it can take nobody's marks."""
    student = Person(name, UNNAMED, work.id)
    return replace(work, student=student, question=question, choices=[*dict.fromkeys(choices)])
