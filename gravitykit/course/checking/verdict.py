"""What `check` found, and how it looks as text, as HTML and in a notebook."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from gravitykit.course.checking.values import same

NOT_WRITTEN = "not written yet"


@dataclass(frozen=True, repr=False)
class Verdict:
    """True if the answer is right. All plain data, so a grader can send it between processes.

    mistake: the name of the misconception; empty for a right answer.
    hint: the likely cause, or a word of praise.
    evidence: (label, text) rows, such as the call, what came back and what was expected.
    curve: None, or {"axes": labels, "yours": (xs, ys), "right": (xs, ys)}.
    """

    exercise: str
    passed: bool
    mistake: str = ""
    hint: str = ""
    evidence: Sequence[Sequence[str]] = ()
    curve: dict[str, Any] | None = None

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        rows = [f"  {label}: {text}".replace("\n", "\n    ") for label, text in self.evidence]
        return "\n".join(line for line in [self._headline(), *rows, self.hint] if line)

    def html(self) -> str:
        """A box that suits light and dark pages. The student's text stays text."""
        colour = "#1b9e77" if self else "#888888" if self.mistake == NOT_WRITTEN else "#e08214"
        rows = "".join(
            f'<span>{escape(label)}</span><span style="font-family:monospace;'
            f'white-space:pre-wrap;overflow-wrap:anywhere">{escape(text)}</span>'
            for label, text in self.evidence
        )
        grid = "display:grid;grid-template-columns:max-content 1fr;gap:.2em 1em;margin:.5em 0"
        hint = re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(self.hint))
        return (
            f'<div class="gravitykit-verdict" role="status" style="border-left:5px solid {colour};'
            f'background:{colour}1a;padding:.6em 1em;max-width:46em">'
            f"<strong>{escape(self._headline())}</strong>"
            + (f'<div style="{grid}">{rows}</div>' if rows else "")
            + f"<div>{hint}</div></div>"
        )

    def _headline(self) -> str:
        if self.passed:
            return f"✓ {self.exercise} is right."
        if self.mistake == NOT_WRITTEN:
            return f"○ {self.exercise} is not written yet."
        return f"✗ {self.exercise} is not right yet."

    def _ipython_display_(self) -> None:
        from IPython.display import Image, display

        parts: Any = {"text/plain": str(self), "text/html": self.html()}
        # Saved with the notebook, so that progress can be counted without running anything.
        note = {"exercise": self.exercise, "passed": self.passed, "mistake": self.mistake}
        display(parts, raw=True, metadata={"gravitykit": note})  # type: ignore[no-untyped-call]
        # A mistake that the curve does not show would only be hidden by two equal lines.
        if self.curve and not (self or same(self.curve["yours"], self.curve["right"], 1e-6, 1e-9)):
            across, up = self.curve["axes"]
            alt = f"Graph of {up} against {across}: your curve over the right one."
            display(Image(curve_png(self.curve), alt=alt))  # type: ignore[no-untyped-call]


def curve_png(curve: dict[str, Any]) -> bytes:
    """The student's curve over the right one."""
    from matplotlib.figure import Figure  # slow to import, and right answers do not need it

    figure = Figure(figsize=(5, 2.6), dpi=100, layout="constrained")
    axes = figure.subplots()
    axes.plot(*curve["right"], "--", color="black", label="right")
    axes.plot(*curve["yours"], color="#c85200", linewidth=2.5, alpha=0.8, label="yours")
    axes.set(xlabel=curve["axes"][0], ylabel=curve["axes"][1])
    # A curve that runs away must not flatten the right one into a line.
    low, high = min(curve["right"][1]), max(curve["right"][1])
    room = 1.5 * (high - low) or 1
    bottom, top = axes.get_ylim()
    if bottom < low - room or top > high + room:
        lowest, highest = min(low, *curve["yours"][1]), max(high, *curve["yours"][1])
        axes.set_ylim(max(lowest, low - room) - room / 20, min(highest, high + room) + room / 20)
    axes.legend()
    picture = io.BytesIO()
    figure.savefig(picture, format="png")
    return picture.getvalue()
