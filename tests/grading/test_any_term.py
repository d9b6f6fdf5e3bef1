"""Whatever happens in a term, nothing typed is lost, and nothing reaches another student.

Two made-up classes are graded from one folder with no --out. One uses Canvas and has two Cy
Samples. The other sends files that all have one name. Both have an Ada Sample, and the second,
which has no numbers, has two.
"""

import builtins
import errno
import io
import itertools
import os
import re
import shutil
import tempfile
from collections import defaultdict
from contextlib import ExitStack, chdir, nullcontext, redirect_stdout, suppress
from dataclasses import asdict
from functools import cache
from pathlib import Path
from unittest.mock import patch

import pytest
from classroom import (
    HALF_SPEED,
    RIGHT,
    as_bytes,
    bounce_half,
    examined,
    filled,
    read_csv,
    read_grades,
    saved,
    workbook,
    write_zip,
)
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from gravitykit.grading import asking, commands

NAMES = {
    "A": ["Ada Sample", "Cy Sample", "Cy Sample", "Zoë Sample", "Di Sample"],
    "B": ["Ada Sample", "राम शर्मा", "रीमा शर्मा", "Иван Пример", "Ada Sample"],
}
ROWS_OF_B = [*NAMES["B"][:4], "Ada Sample 2"]  # as the teacher tells them apart
SCORES = {RIGHT: 8, HALF_SPEED: 2}


class Model:
    """What should be true: a student has their latest score, and what was last typed for them."""

    def __init__(self):
        self.score, self.typed = {}, defaultdict(dict)

    def type(self, student, column, text):
        self.typed[student]["override" if column == "total" else column] = text

    def total(self, student):
        typed = self.typed[student]
        return float(
            typed.get("override") or self.score[student] + float(typed.get("written") or 0)
        )


@cache
def result_of(answer):
    return asdict(examined(filled(answer))) | {"curve": None}


classes, places = st.sampled_from("AB"), st.integers(0, 4)
answers = st.sampled_from([*SCORES])
# A disk that fills at some write, Ctrl-C after some files, or neither.
mishaps = st.none() | st.tuples(st.sampled_from(["disk", "stop"]), st.integers(0, 6))


class Term(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.stack = ExitStack()
        self.stack.enter_context(chdir(self.stack.enter_context(tempfile.TemporaryDirectory())))
        self.model, self.count = Model(), itertools.count(1)
        self.uploads = {"A": {}, "B": {}}  # what each class's next download will hold
        self.folders, self.windows, self.last = {}, {}, {}
        people = [[name, n + 1, ""] for n, name in enumerate(NAMES["A"])]
        Path("export.csv").write_bytes(saved([["Student", "ID", "bounce-half (9)"], *people]))

    def teardown(self):
        try:
            for group in self.folders:
                self.grade(group)
        finally:
            self.stack.close()

    def work(self, group, place, answer, *, is_signed=True):
        """A notebook whose explanation tells this test, and nobody else, whose it is."""
        self.model.score[f"{group}{place}"] = SCORES[answer]
        why = f"I am {group}{place}, at try {next(self.count)}."
        return filled(answer, name=NAMES[group][place] * is_signed, why=why)

    @initialize(order=st.permutations("AB"))
    def both_classes_hand_in(self, order):
        for group in order:
            self.a_new_download(group, dict.fromkeys(range(3), RIGHT), 0, None)

    @rule(group=classes, new=st.dictionaries(places, answers), turn=places, mishap=mishaps)
    def a_new_download(self, group, new, turn, mishap):
        for place, answer in new.items():
            self.uploads[group][place] = next(self.count), self.work(group, place, answer)
        files = {}
        for place, (number, notebook) in self.uploads[group].items():
            canvas = f"{re.sub(' ', '', NAMES[group][place]).lower()}_{place + 1}_{number}_a.ipynb"
            renumbered = f"bounce-half ({(place + turn) % 5}).ipynb"
            files[canvas if group == "A" else renumbered] = notebook
        self.last[group] = write_zip(Path(f"{group}{turn}.zip"), files)
        self.grade(group, mishap=mishap)

    @rule(group=classes, place=places, answer=answers, is_signed=st.booleans(), mishap=mishaps)
    def a_file_by_mail(self, group, place, answer, is_signed, mishap):
        path = Path(f"mail{next(self.count)}/bounce-half.ipynb")
        path.parent.mkdir()
        path.write_bytes(as_bytes(self.work(group, place, answer, is_signed=is_signed)))
        self.last[group] = path
        self.grade(group, mishap=mishap)

    @rule(group=classes, kind=st.sampled_from([(",", "utf-8"), (";", "cp1252"), "xlsx"]))
    def open_the_table(self, group, kind):
        self.grade(group)
        self.windows[group] = read_grades(self.folders[group]), kind

    @rule(
        group=classes,
        row=places,
        column=st.sampled_from(["written", "override", "total", "comment", "phoned"]),
        mishap=mishaps,
    )
    def type_and_save(self, group, row, column, mishap):
        """The table may have been open since many gradings ago."""
        if group not in self.windows:
            self.open_the_table(group, (",", "utf-8"))
        rows, kind = self.windows[group]
        line, count = rows[row % len(rows)], next(self.count)
        student = self.owner(line)
        line[column] = f"For {student}: {count}" if column[0] in "cp" else f"{count / 1000:g}"
        self.model.type(student, column, line[column])
        rows.reverse()
        titles = [*dict.fromkeys(title for each in rows for title in each)]
        table = [titles, *([each.get(title, "") for title in titles] for each in rows)]
        if kind == "xlsx":
            (self.folders[group] / "grades.xlsx").write_bytes(workbook(grades=table))
        else:
            (self.folders[group] / "grades.csv").write_bytes(saved(table, *kind))
        self.grade(group, mishap=mishap, then_again=False)

    @rule(group=classes, what=st.sampled_from(["grades.csv", "ledger.json", "results"]))
    def something_is_spoilt(self, group, what):
        self.grade(group)
        path = next(self.folders[group].rglob(what))
        if what == "ledger.json":
            path.write_bytes(path.read_bytes()[:500])
        else:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        self.grade(group)

    def owner(self, line):
        if line["id"]:
            return f"A{int(line['id'].split()[1]) - 1}"
        return f"B{ROWS_OF_B.index(line['student'])}"

    def grade(self, group, mishap=None, then_again=True):
        """Run the command, and answer its questions truthfully."""
        kind, after = mishap or ("", 0)
        said, writes = io.StringIO(), itertools.count()

        def examine_all(jobs, done, *_, **__):
            for count, (key, job) in enumerate(jobs):
                if kind == "stop" and count >= after:
                    raise KeyboardInterrupt
                sources = [cell["source"] for cell in job["cells"]]
                done(key, result_of(RIGHT if RIGHT in sources else HALF_SPEED))

        def write_through(_):
            if kind == "disk" and next(writes) >= after:
                raise OSError(errno.ENOSPC, "full")

        def answer(prompt):
            if "its number" in prompt:
                folder = self.folders.get(group)
                line = rf"(\d)  .*\({folder}\)" if folder else r"(\d)  another class"
                return re.findall(line, said.getvalue())[-1]
            place = int(re.findall(r"It says: I am .(\d)", said.getvalue())[-1])
            return f"Canvas {place + 1}" if group == "A" else ROWS_OF_B[place]

        export = Path("export.csv") if group == "A" else None
        with (
            patch("gravitykit.grading.pool.examine_all", examine_all),
            patch.object(commands, "Hack", lambda name: bounce_half()),
            patch.object(os, "fsync", write_through),
            patch.object(asking, "can_ask", lambda: True),
            patch.object(builtins, "input", answer),
            redirect_stdout(said),
            suppress(OSError) if kind == "disk" else nullcontext(),
        ):
            commands.grade("bounce-half", self.last[group], export=export)
        if mishap:
            return self.grade(group) if then_again else None
        folder = Path(re.search(r"Marks: +(.*)", said.getvalue())[1]).parent
        assert self.folders.setdefault(group, folder) == folder
        assert len({*self.folders.values()}) == len(self.folders)
        self.check(group, folder)

    def check(self, group, folder):
        rows, model = read_grades(folder), self.model
        assert sorted(map(self.owner, rows)) == sorted(e for e in model.score if e[0] == group)
        for line in rows:
            student = self.owner(line)
            for column in ("written", "override", "comment", "phoned"):
                assert line.get(column, "") == model.typed[student].get(column, ""), line
            assert float(line["total"]) == pytest.approx(model.total(student)), line
            page = (folder / line["page"]).read_text("utf-8")
            assert {*re.findall(r"(?:I am|For) ([AB]\d)", page)} == {student}
        for line in read_csv(folder / "export-filled.csv") if group == "A" else []:
            student, mark = f"A{int(line['ID']) - 1}", line["bounce-half (9)"]
            expected = model.total(student) if student in model.score else -1
            assert float(mark or -1) == pytest.approx(expected)


@pytest.mark.slow
def test_any_term():
    seeded = settings(
        derandomize=True,
        max_examples=25,
        stateful_step_count=20,
        deadline=None,
        phases=[Phase.generate],  # Shrinking a failure would take many minutes.
        suppress_health_check=[*HealthCheck],
    )
    run_state_machine_as_test(Term, settings=seeded)
