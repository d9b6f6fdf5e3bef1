"""A student's first answers: kept in my_answers.json, and copied into the notebook's outputs.

Running a cell wipes its output, so the file is what remembers. The copy in the notebook goes
wherever the notebook is handed in, and restores the answer on a computer without the file.
"""

import glob
import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from gravitykit.course.notebook import named_notebook, read_notebook
from gravitykit.course.questions import Choice, Question
from gravitykit.files.locking import locked
from gravitykit.files.saving import save

FILE = Path("my_answers.json")
MIME = "application/vnd.gravitykit.answer+json"


def first_answer(question: Question) -> Choice | None:
    """What this student first answered, if they have."""
    for texts in saved(question):
        if choice := chosen(question, texts):
            return choice
    return None


def commit(question: Question, choice: Choice) -> Choice:
    """Record an answer, unless there is one already. Return the one that counts."""
    with suppress(OSError), locked(FILE):  # if the folder is read-only, the notebook still has it
        choice = first_answer(question) or choice
        write(question.name, choice.text)
    return choice


def remember(key: str) -> None:
    """Record that something happened, such as taking help."""
    with suppress(OSError), locked(FILE):
        write(key, "")


def write(key: str, text: str) -> None:
    texts = texts_in_file(FILE.read_bytes()) if FILE.exists() else {}
    if texts is None:  # damaged, but someone may be able to mend it
        FILE.replace(FILE.with_suffix(".damaged.json"))
    record = {"version": 1, "answers": (texts or {}) | {key: text}}
    save(FILE, json.dumps(record, indent=1, ensure_ascii=False) + "\n")


def texts_here() -> dict[str, Any]:
    """What the file in this folder holds."""
    with suppress(OSError):
        return texts_in_file(FILE.read_bytes()) or {}
    return {}


def saved(question: Question) -> Iterator[dict[str, Any]]:
    """The answers in the file, and then in this lesson's notebook as it was last saved."""
    yield texts_here()
    copies = Path().glob(f"{glob.escape(question.lesson)}*.ipynb")
    for path in sorted(copies) if question.lesson else [named_notebook()]:
        with suppress(OSError, ValueError):
            yield texts_in(read_notebook(path))


def texts_in_file(text: str | bytes) -> dict[str, Any] | None:
    try:
        return dict(json.loads(text)["answers"])
    except (ValueError, TypeError, KeyError):
        return None


def texts_in(notebook: Any) -> dict[str, Any]:
    texts: dict[str, Any] = {}
    for cell in listed(notebook, "cells"):
        for output in listed(cell, "outputs"):
            with suppress(KeyError, TypeError):
                record = output["data"][MIME]
                texts.setdefault(record["question"], record["choice"])
    return texts


def listed(parent: Any, key: str) -> list[Any]:
    """A list in a notebook that may have been damaged."""
    found = parent.get(key) if isinstance(parent, dict) else None
    return found if isinstance(found, list) else []


def chosen(question: Question, texts: dict[str, Any]) -> Choice | None:
    return next((c for c in question.choices if c.text == texts.get(question.name)), None)
