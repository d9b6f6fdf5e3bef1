"""What `check` found, and how it looks as text, as HTML and in a notebook."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any

from gravitykit.course.checking import shown_working
from gravitykit.course.checking.pictures.svg import image_tag

NOT_WRITTEN = "not written yet"


@dataclass(frozen=True, repr=False)
class Verdict:
    """True if the answer is right. All plain data, so a grader can send it between processes.

    mistake: the name of the misconception; empty for a right answer.
    hint: the likely cause, or a word of praise.
    evidence: (label, text) rows, such as the call, what came back and what was expected.
    pictures: their answer over the right one, each as `pictures/overlay.py` makes it.
    working: the case that failed, line by line, a "remark" on it, and the right "method".
    """

    exercise: str
    passed: bool
    mistake: str = ""
    hint: str = ""
    evidence: Sequence[Sequence[str]] = ()
    pictures: Sequence[dict[str, Any]] = ()
    working: dict[str, Any] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        rows = [f"  {label}: {text}".replace("\n", "\n    ") for label, text in self.evidence]
        return "\n".join([self._headline(), *rows, *self._advice()])

    def __str__(self) -> str:
        """What `print` and a notebook's plain text show, which has the working too."""
        return "\n".join([repr(self), *self._method(), *shown_working.as_text(self.working)])

    def html(self) -> str:
        """A box that suits light and dark pages. The student's text stays text."""
        colour = "#1b9e77" if self else "#888888" if self.mistake == NOT_WRITTEN else "#e08214"
        rows = "".join(
            f'<span>{escape(label)}</span><span style="font-family:monospace;'
            f'white-space:pre-wrap;overflow-wrap:anywhere">{escape(text)}</span>'
            for label, text in self.evidence
        )
        grid = "display:grid;grid-template-columns:max-content 1fr;gap:.2em 1em;margin:.5em 0"
        advice = "".join(
            f"<div>{escape(words)}</div>" for words in self._advice() + self._method() or [""]
        )
        advice = re.sub(r"`([^`<]+)`", r"<code>\1</code>", advice)
        pictures = "" if self else "".join(map(image_tag, self.pictures))
        return (
            f'<div class="gravitykit-verdict" role="status" style="border-left:5px solid {colour};'
            f'background:{colour}1a;padding:.6em 1em;max-width:46em">'
            f"<strong>{escape(self._headline())}</strong>"
            + (f'<div style="{grid}">{rows}</div>' if rows else "")
            + f"{advice}{shown_working.as_html(self.working)}{pictures}</div>"
        )

    def _advice(self) -> list[str]:
        return [words for words in (self.hint, self.working.get("remark")) if words]

    def _method(self) -> list[str]:
        return [f"The method: {self.working['method']}"] if "method" in self.working else []

    def _headline(self) -> str:
        if self.passed:
            return f"✓ {self.exercise} is right."
        if self.mistake == NOT_WRITTEN and self.evidence:  # An answer may be there as well.
            return f"○ {self.exercise} stopped at a raise line."
        if self.mistake == NOT_WRITTEN:
            return f"○ {self.exercise} is not written yet."
        return f"✗ {self.exercise} is not right yet."

    def _ipython_display_(self) -> None:
        from IPython.display import display

        parts: Any = {"text/plain": str(self), "text/html": self.html()}
        # Saved with the notebook, so that progress can be counted without running anything.
        note = {"exercise": self.exercise, "passed": self.passed, "mistake": self.mistake}
        display(parts, raw=True, metadata={"gravitykit": note})  # type: ignore[no-untyped-call]
