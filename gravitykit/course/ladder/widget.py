"""The ladder on the page. ladder.js shows a puzzle, and the kernel judges each try at it."""

import linecache
from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

import traitlets

from gravitykit.course.checking.checker import PATIENCE, check
from gravitykit.course.checking.verdict import Verdict
from gravitykit.course.ladder.answer import Answer
from gravitykit.course.ladder.puzzles import rows_of, with_blanks
from gravitykit.course.ladder.taken import RUNGS
from gravitykit.safety.time_limit import EndlessLoop, within
from gravitykit.view.live.element import Element

SHUFFLED, BLANKS, FILLED = RUNGS
FILE = "<your try>"


class Ladder(Element):
    """`variables` are the notebook's, which it never changes. `take(rung)` records the help."""

    _esm = Path(__file__).with_name("ladder.js").read_text("utf-8")
    _css = Path(__file__).with_name("ladder.css").read_text("utf-8")
    puzzle = traitlets.Dict().tag(sync=True)  # Empty until it is asked for.

    def __init__(
        self, answer: Answer, variables: dict[str, Any], take: Callable[[str], None]
    ) -> None:
        super().__init__()
        self.answer, self.variables, self.take = answer, variables, take
        self.rows, self.parts = rows_of(answer.lines), with_blanks(answer.lines)
        self.on_msg(lambda _, message, buffers: self.send(self.reply_to(message)))

    def reply_to(self, message: dict[str, Any]) -> dict[str, Any]:
        """A reply may have `html` to show, the `wrong` blanks, or a blank to `fill`."""
        match message:
            case {"show": "shuffled"}:
                rows = [row._asdict() | {"pieces": row.shuffled()} for row in self.rows]
                return self.show(SHUFFLED, rows=rows)
            case {"show": "blanks"}:
                return self.show(BLANKS, texts=self.parts[::2])
            case {"order": order}:
                return self.try_order(order)
            case {"typed": typed}:
                return self.try_blanks(typed)
            case {"stuck": typed}:
                return self.fill_one(typed)
        return {}

    def show(self, rung: str, **puzzle: Any) -> dict[str, Any]:
        self.take(rung)
        before, after = ("\n".join(lines) for lines in (self.answer.before, self.answer.after))
        self.puzzle = {"before": before, "after": after, **puzzle}
        return {}

    def try_order(self, order: list[list[str]]) -> dict[str, Any]:
        pairs = list(zip(self.rows, order, strict=True))
        lines = [row.code(pieces) for row, pieces in pairs]
        placed = [a == b for row, pieces in pairs for a, b in zip(row.pieces, pieces, strict=True)]
        if all(placed):
            return self.judged(self.answer.lines, "")
        count = placed.index(False)
        first = "The first piece is" if count < 2 else f"The first {count} pieces are"
        advice = f"{first} in place. Which comes next?" if count else "Which piece must come first?"
        return self.judged(lines, advice)

    def try_blanks(self, typed: list[str]) -> dict[str, Any]:
        parts = list(self.parts)
        parts[1::2] = [text.strip() for text in typed]
        wrong = self.wrong(typed)
        if not all(parts[1::2]):
            return {"html": "Fill in every blank first."}
        advice = "Look again at each blank that is marked with ✗." if wrong else ""
        reply = self.judged(["".join(parts)], advice)
        return reply if reply["passed"] else reply | {"wrong": wrong}

    def fill_one(self, typed: list[str]) -> dict[str, Any]:
        for number in self.wrong(typed):
            self.take(FILLED)
            word = self.parts[1::2][number]
            said = f"Blank {number + 1} is <code>{escape(word)}</code>. Can you see why?"
            return {"fill": [number, word], "html": said}
        return self.try_blanks(typed)

    def wrong(self, typed: list[str]) -> list[int]:
        """The numbers of the blanks that differ from the answer's."""
        pairs = enumerate(zip(typed, self.parts[1::2], strict=True))
        return [number for number, (text, word) in pairs if text.strip() != word]

    def judged(self, lines: list[str], advice: str) -> dict[str, Any]:
        """With no `advice` it is the answer itself. Any other that passes is right too."""
        code = self.answer.code(lines)
        verdict = self.verdict_on(code)
        if verdict or not advice:
            # The answer fails only if something that it uses, such as an earlier exercise, does.
            also = "" if verdict else "<p>It also needs the exercises above it to be right.</p>"
            return {
                "passed": True,
                "html": "<strong>✓ That is it.</strong> Now type it into your own cell, run that "
                f"cell, and check it again.<pre>{escape(code)}</pre>{also}",
            }
        shown = verdict.html() if isinstance(verdict, Verdict) else ""
        return {"passed": False, "html": f"<p><strong>✗ Not yet.</strong> {advice}</p>{shown}"}

    def verdict_on(self, code: str) -> Verdict | None:
        """What the lesson's own check says of this code, or None if Python cannot run it."""
        variables = self.variables | {"check": check, "keep": check_only}
        linecache.cache[FILE] = (0, None, code.splitlines(keepends=True), FILE)
        try:
            within(PATIENCE, lambda: exec(compile(code, FILE, "exec"), variables))
            verdict: Verdict = eval(self.answer.check, variables)
        except (Exception, EndlessLoop):
            return None
        return verdict


def check_only(function: Any, exercise: Any = None, **unused: Any) -> Verdict:
    """Stands in for `keep`: only what a student types themselves goes into their engine."""
    return check(function, exercise)
