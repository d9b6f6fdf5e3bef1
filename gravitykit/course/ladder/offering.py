"""Counting a student's tries at each exercise, and putting the ladder under a verdict."""

import re
from collections import defaultdict
from contextlib import suppress
from typing import Any

from IPython.display import DisplayHandle, display

from gravitykit.course.answers import MIME, remember, texts_here, texts_in
from gravitykit.course.carried import carried_by
from gravitykit.course.kernel.cells import Session
from gravitykit.course.ladder.taken import OFFERED, RUNGS, help_in, key_for
from gravitykit.course.notebook import read_notebook

DIFFERENT_TRIES = 3
ANY_TRIES = 5  # for a student who cannot think what to change, or how to begin
ASLEEP = "Still stuck? Run this cell again for more help."
WIDGET = "application/vnd.jupyter.widget-view+json"


class Coach:
    """Watches one kernel. A hack carries no answers, so nothing is ever offered there."""

    def __init__(self, session: Session, variables: dict[str, Any]) -> None:
        self.session, self.variables = session, variables
        self.tries: dict[str, list[str]] = defaultdict(list)  # the code of each, by exercise

    def after_cell(self, run: Any) -> None:
        """IPython calls this after each cell."""
        # Asking for the class would import all of `check` into every kernel as it starts.
        if type(getattr(run, "result", None)).__name__ == "Verdict":
            self.after_try(run.result.exercise, bool(run.result))
        elif isinstance(getattr(run, "error_before_exec", None), SyntaxError):
            for name in re.findall(r"(?m)^def +(\w+)", run.info.raw_cell)[-1:]:
                self.after_try(name, passed=False)

    def after_try(self, name: str, passed: bool) -> None:
        if passed:
            self.tries.pop(name, None)
        else:
            self.tries[name].append(self.code_of(name))
        taken = help_in(texts_here())
        if not passed or any(exercise == name for _, exercise in taken):
            with suppress(ValueError):  # The notebook has never been saved.
                self.follow_up(name, passed, read_notebook(self.session.file()))

    def code_of(self, name: str) -> str:
        """The last cell that was run which sets this name."""
        setting = re.compile(rf"(?m)^(def +{re.escape(name)}\b|{re.escape(name)} *=)")
        sources = (cell.source for cell in reversed(self.session.history))
        return next((source for source in sources if setting.search(source)), "")

    def follow_up(self, name: str, passed: bool, notebook: dict[str, Any]) -> None:
        carried = carried_by(notebook)
        if not carried or not carried.answers.get(name, {}).get("lines"):
            return
        saved = texts_in(notebook) | texts_here()
        # Running the cell wiped its record of the help, and a teacher may get only the notebook.
        record = Record(carried.lesson, name, help_in(saved).get((carried.lesson, name), ""))
        tries = self.tries[name]
        is_due = len(set(tries)) >= DIFFERENT_TRIES or len(tries) >= ANY_TRIES
        if not passed and (is_due or record.rung or record.key(OFFERED) in saved):
            self.offer(carried.answers[name], record)
        if record.rung:
            record.show()

    def offer(self, answer: dict[str, Any], record: "Record") -> None:
        from gravitykit.course.asleep import display_stand_in
        from gravitykit.course.ladder.answer import Answer
        from gravitykit.course.ladder.widget import Ladder

        ladder = Ladder(Answer(**answer), dict(self.variables), record.take)
        parts = {
            "text/plain": ASLEEP,
            WIDGET: {"version_major": 2, "version_minor": 0, "model_id": ladder.model_id},
            MIME: {"question": record.key(OFFERED), "choice": ""},  # so that tomorrow it is again
        }
        display_stand_in(ASLEEP, "gravitykit-ladder")
        display(parts, raw=True)  # type: ignore[no-untyped-call]
        record.show()


class Record:
    """The line under a verdict that says which help was taken, if any."""

    def __init__(self, lesson: str, exercise: str, rung: str) -> None:
        self.lesson, self.exercise, self.rung = lesson, exercise, rung
        self.output: Any = None

    def key(self, rung: str) -> str:
        return key_for(self.lesson, self.exercise, rung)

    def take(self, rung: str) -> None:
        remember(self.key(rung))
        self.rung = max(rung, self.rung or rung, key=RUNGS.index)
        self.show()

    def show(self) -> None:
        parts: dict[str, Any] = {"text/plain": "", "text/html": "<span></span>"}
        if self.rung:
            said = f"Help taken with {self.exercise}: {self.rung}."
            parts = {"text/plain": said, "text/html": f"<small>{said}</small>"}
            parts[MIME] = {"question": self.key(self.rung), "choice": ""}
        if self.output:
            self.output.update(parts, raw=True)
        else:
            self.output = DisplayHandle()  # type: ignore[no-untyped-call]
            self.output.display(parts, raw=True)
