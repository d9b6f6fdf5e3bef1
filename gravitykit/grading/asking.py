"""What `grade` asks the teacher when it is not sure: which sheet, which class, and whose file.

At a terminal it asks at once. Anywhere else it says how to answer, and moves nothing.
"""

import itertools
import re
import sys
from contextlib import suppress
from pathlib import Path

from gravitykit.files.tables import WhichSheet
from gravitykit.grading.belonging import Fit, best_class, fit_of_roster, fit_of_work, senders_of
from gravitykit.grading.earlier import open_ledger
from gravitykit.grading.gradebook import Gradebook, read_gradebook
from gravitykit.grading.hack import Hack
from gravitykit.grading.ledger import Line, State
from gravitykit.grading.names import first_few, first_name_first
from gravitykit.grading.printing import say
from gravitykit.grading.rows import Row
from gravitykit.grading.submissions import Submission


def can_ask() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()


def class_folders(hack: Hack) -> list[Path]:
    """The folders here that `grade` made for this hack: HACK-grades, HACK-grades-2 and so on."""
    pattern = re.compile(rf"{re.escape(hack.name)}-grades(-\d+)?")
    return sorted(path for path in Path().iterdir() if pattern.fullmatch(path.name))


def which_class(
    hack: Hack, submissions: list[Submission], book: Gradebook | None, out: Path | None
) -> tuple[Path, bool]:
    """The folder for this work, and whether the teacher has just said so."""
    classes = {each: open_ledger(each).state for each in ([out] if out else class_folders(hack))}
    classes = {folder: state for folder, state in classes.items() if state.works}
    if out:
        if book and classes and classes[out].roster:
            before = fit_of_roster(classes[out].roster, classes[out])
            now = fit_of_roster(book.people, classes[out])
            if not now.is_likely and now.known < before.known:
                raise ValueError(
                    f"{book.name} is not the gradebook of the class in {out} "
                    f"({some_of(classes[out])}). Give each class an --out of its own."
                )
        return out, False
    names = (f"{hack.name}-grades{f'-{n}' * (n > 1)}" for n in itertools.count(1))
    new = next(Path(name) for name in names if Path(name) not in classes)
    if not classes:
        return new, False
    senders = senders_of(submissions)

    def fit(state: State) -> Fit:
        is_theirs = not book or fit_of_roster(book.people, state).is_likely
        work = fit_of_work(senders, state)
        return work._replace(is_likely=work.is_likely and is_theirs)

    if (best := best_class([*map(fit, classes.values())])) is not None:
        return [*classes][best], False
    choices = {folder: f"the class of {some_of(state)}" for folder, state in classes.items()}
    choices[new] = "another class"
    if not can_ask():
        lines = [f"  --out {folder}  for {what}" for folder, what in choices.items()]
        question = "Which class is this? Nothing was changed. Run it again with one of these:"
        raise ValueError("\n".join([question, *lines]))
    lines = [f"{what} ({folder})" for folder, what in choices.items()]
    return [*choices][choice_of("Which class is this?", lines)], True


def choice_of(question: str, choices: list[str]) -> int:
    """The place of the one that the teacher picks."""
    say(question, *(f"  {n}  {each}" for n, each in enumerate(choices, start=1)))
    numbers = [str(n) for n in range(1, len(choices) + 1)]
    with suppress(EOFError):
        while (answer := input("Type its number: ").strip()) not in numbers:
            pass
        return numbers.index(answer)
    raise KeyboardInterrupt


def which_gradebook(export: Path, sheet: str | None) -> Gradebook:
    """A workbook may hold a gradebook for each class, on sheets of their own."""
    try:
        return read_gradebook(export)
    except WhichSheet as several:
        tables = several.tables
    question = f"Which sheet of {export.name} is this class's gradebook?"
    title = next((each for each in tables if each.casefold() == (sheet or "").casefold()), None)
    if title is None and not can_ask():
        listed = ", ".join(f'"{each}"' for each in tables)
        raise ValueError(f"{question} Add --sheet and one of these: {listed}")
    title = title or [*tables][choice_of(question, [*tables])]
    return Gradebook(tables[title].to_bytes(), export.name)


def some_of(state: State) -> str:
    names = [first_name_first(each.name) for each in state.roster or state.students]
    return "".join(filter(str.isprintable, first_few(names, 3)))


def whose(rows: list[Row]) -> dict[str, Line]:
    """The teacher's answers, as if they had typed them in grades.csv."""
    answers: dict[str, Line] = {}
    with suppress(EOFError, KeyboardInterrupt):
        for row in (row for row in rows if row.work.question and can_ask()):
            choices = {str(n): str(each) for n, each in enumerate(row.work.choices, start=1)}
            say("", f"Whose is {row.file}? {row.work.question}")
            say(*(f"  It says: {text[:70]}" for text in row.written_answers[:1] if text))
            say(*(f"  {n}  {each}" for n, each in choices.items()))
            how = "a number from the list or a name" if choices else "their name"
            if answer := input(f"Type {how}, or just Enter to decide later: ").strip():
                answers[row.id] = {"student": choices.get(answer, answer)}
    return answers
