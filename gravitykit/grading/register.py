"""Whose each file is, which of a student's files counts, and which earlier row it carries on."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePosixPath

from gravitykit.grading.gradebook import Gradebook
from gravitykit.grading.hack import shipped
from gravitykit.grading.names import (
    could_be,
    folder_of,
    label_of,
    name_in,
    people_in,
    same_name,
    simple,
)
from gravitykit.grading.rows import Memory, Row, points

FULL_NAME = re.compile(r"([^\W\d_][^\s\d_]*,? ){1,3}[^\W\d_][^\s\d_]*")


def name_rows(rows: list[Row], gradebook: Gradebook | None) -> None:
    """Say whose each file is, and doubt it where its name cell says that it is somebody else's."""
    roster = gradebook.names if gradebook else []
    known = roster + [row.label.name for row in rows if row.label.system]
    titles = [rows[0].hack.name, rows[0].hack.title, *shipped()] if rows else []
    many_folders = len({folder_of(row.file) for row in rows}) > 1

    def is_in(name: str, names: list[str]) -> bool:
        return any(same_name(name, each) for each in names)

    for row in rows:
        typed, stem = people_in(row.result.typed_name), PurePosixPath(row.file).stem
        if row.label.system:
            filed = row.memory.student = row.label.name
            is_shared = row.label.is_anonymous or bool(gradebook and gradebook.is_group(row.label))
            clash = not is_shared and any(is_in(name, known) for name in typed)
        else:
            in_name = name_in(row.file, titles)
            is_home = many_folders or simple(stem) == simple(row.hack.name)
            filed = in_name or (folder_of(row.file) if is_home else "")
            # Google Classroom puts "Ada Sample - " before a file's name, and Forms puts it after.
            is_marked = " - " in stem if in_name else many_folders
            looks_it = is_marked and bool(FULL_NAME.fullmatch(filed)) and filed[0].isupper()
            clash = is_in(filed, roster) if roster else looks_it
            use_filed = not typed or (len(typed) == 1 and clash and not is_in(typed[0], roster))
            row.memory.student = (filed or stem) if use_filed else row.result.typed_name
        if typed and clash and not any(could_be(name, filed) for name in typed):
            row.memory.student, row.memory.has_two_names = filed, True
        elif len(typed) > 1:
            row.memory.partners = [name for name in typed if not same_name(name, row.student)]


def same_student(one: Memory, other: Memory) -> bool:
    """By the school system's number where both have one, and otherwise by name."""
    first, second = label_of(one.file), label_of(other.file)
    if first.system and first.system == second.system and not (one.renamed or other.renamed):
        # In Moodle, a group may have the same number as a student.
        return first.id == second.id and (first.system != "Moodle" or first.name == second.name)
    return same_name(one.student, other.student)


def apply_renaming(rows: list[Row], memories: list[Memory]) -> None:
    """A name that the teacher corrected stays with that very work."""
    renamed = {(each.file, each.content): each.renamed for each in memories if each.renamed}
    for row in rows:
        if name := renamed.get((row.file, row.memory.content)):
            row.memory.rename(name)


def by_student(rows: list[Row]) -> list[list[Row]]:
    """Each student's rows. A file that may be somebody else's stands alone."""
    groups: list[list[Row]] = []
    for row in rows:
        alone = row.memory.has_two_names
        open_groups = (group for group in groups if not (alone or group[0].memory.has_two_names))
        group = next((each for each in open_groups if same_student(each[0].memory, row.memory)), [])
        groups += [] if group else [group]
        group.append(row)
    return groups


def current(rows: list[Row]) -> list[Row]:
    """Of one student's files, the latest real attempt; or all of them, if there is no telling."""
    attempts = [row for row in rows if row.result.is_attempt or row.result.status == "not graded"]
    attempts = attempts or [row for row in rows if row.result.marks] or rows
    latest = [row for row in attempts if row.label.order == max(r.label.order for r in attempts)]
    if len({(row.result.code, *row.result.written, row.result.score) for row in latest}) == 1:
        latest = latest[:1]
    for other in rows:
        if other not in latest:
            when = "earlier " if other.label.order < latest[0].label.order else ""
            worth = f"scoring {points(other.result.score)}" if other.result.marks else other.status
            name = other.label.original
            latest[0].remarks.append(f"Counted in place of the {when}file {name} ({worth}).")
    return latest


def carry_on(rows: list[Row], memories: list[Memory]) -> list[Memory]:
    """Give each row what was typed in the earlier row that it follows. Return the rest."""
    rules: list[Callable[[Memory, Memory], bool]] = [
        lambda old, new: old.file == new.file and same_student(old, new),
        lambda old, new: old.content == new.content and same_student(old, new),
        lambda old, new: old.has_typing and same_student(old, new),
        same_student,
        lambda old, new: bool(old.content) and old.content == new.content,
        lambda old, new: old.file == new.file,
    ]
    rows, memories = list(rows), list(memories)
    for rule in rules:
        for row in list(rows):
            new = row.memory
            if old := next((each for each in memories if rule(each, new)), None):
                # A table that came without its record is taken to be about the file it names.
                seen = old.marked or (new.content if old.file == new.file else "another file")
                row.memory = replace(
                    new, typed=old.typed, marked=seen, accepted=old.accepted, wrote=old.wrote
                )
                rows.remove(row)
                memories = [each for each in memories if each is not old]
    return memories


def settle_duplicates(rows: list[Row]) -> None:
    """Where a student still has several rows, the teacher chooses by typing in one."""
    for group in by_student(rows):
        if len(group) == 1:
            continue
        chosen = [row for row in group if row.is_accepted] or [
            row for row in group if row.written is not None or row.override is not None
        ]
        best = max(chosen or group, key=lambda row: row.result.score or 0)
        # A file that came after the teacher marked another is a doubt again.
        is_settled = len(chosen) == 1 and all(r.is_accepted or r.memory.wrote for r in group)
        for row in group:
            row.counts = row is best
            if not is_settled:
                row.rival = "duplicate"
                row.remarks.insert(0, f"Duplicate: one of {len(group)} files from this student.")
            elif not row.counts:
                row.rival = "replaced"
                row.remarks.insert(0, f"{best.label.original} counts in its place.")
