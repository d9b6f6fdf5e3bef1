"""How an error looks in the course's notebooks."""

import re
from html import escape
from traceback import extract_tb

from gravitykit.safety.advice import advise
from gravitykit.safety.errors import PlainError
from gravitykit.safety.explaining import LONGEST_MESSAGE, is_unwritten, student_line
from gravitykit.safety.watching import in_library

COLOURS = re.compile(r"\x1b\[[0-9;]*m")
CODE = "margin:.4em 0;padding:0;white-space:pre;overflow-x:auto;background:none"
BOX = "border-left:5px solid #d1495b;background:#d1495b1a;padding:.6em 1em;max-width:46em"


def speaks_for_itself(error: BaseException) -> bool:
    """Was this error's own message written for a beginner?"""
    return isinstance(error, PlainError) or is_unwritten(error) or _is_refusal(error)


def _is_refusal(error: BaseException) -> bool:
    """Did a function in the notebook say why it cannot go on, as a lesson's folded ones do?"""
    frames = extract_tb(error.__traceback__)
    if not (frames and isinstance(error, ValueError) and str(error)):
        return False
    return not in_library(frames[-1].filename) and (frames[-1].line or "").startswith("raise ")


def _line_to_mend(error: BaseException) -> str:
    """For a refusal that is the line which asked, and not the one which said no."""
    if not _is_refusal(error):
        return student_line(error)
    first = next(it for it in extract_tb(error.__traceback__) if not in_library(it.filename))
    return f"In line {first.lineno}:\n    {(first.line or '')[:LONGEST_MESSAGE]}"


def error_box(error: BaseException, traceback: str) -> dict[str, str]:
    """The student's line, one plain sentence and the folded traceback, as HTML and as text."""
    place, _, line = _line_to_mend(error).partition("\n")
    if speaks_for_itself(error):
        sentence = str(error)[:LONGEST_MESSAGE]
        words = escape(sentence)  # it may quote a map, in which ` is only a character
    else:
        sentence = advise(error).sentence or "Python stopped here, for the reason given below."
        words = re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(sentence))
    quoted = f'<strong>{escape(place)}</strong><pre style="{CODE}">{escape(line)}</pre>'
    html = (
        f'<div class="gravitykit-error tex2jax_ignore mathjax_ignore" role="alert" style="{BOX}">'
        + (quoted if line else "")
        + f'<div style="white-space:pre-wrap">{words}</div>'
        '<details style="margin-top:.5em"><summary style="cursor:pointer">'
        "Python's full report (the traceback)</summary>"
        f'<pre style="{CODE}">{escape(COLOURS.sub("", traceback))}</pre></details></div>'
    )
    return {"text/html": html, "text/plain": "\n".join(filter(None, [place, line, sentence]))}


def last_line(error: BaseException) -> str:
    """Python's own words, for under the box, unless the box has said them."""
    message = error.msg if isinstance(error, SyntaxError) else str(error)[:LONGEST_MESSAGE]
    sort = type(error).__name__
    return f"{sort}: {message}" if message and not speaks_for_itself(error) else sort
