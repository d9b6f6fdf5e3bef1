"""Explaining an error by the student's own line, in place of a traceback."""

import traceback

from gravitykit.safety.watching import in_library

LONGEST_MESSAGE = 1000  # characters


def student_line(error: BaseException) -> str:
    """Quote the last line outside any library that led to `error`, or return "" if none did."""
    if isinstance(error, SyntaxError) and error.text and error.text.strip():
        line = error.text.rstrip().expandtabs(1)
        margin = len(line) - len(line.lstrip())
        pointer = " " * ((error.offset or 0) - 1 - margin) + "^"
        return f"In line {error.lineno}:\n    {line.lstrip()}\n    {pointer}"
    stack = traceback.extract_tb(error.__traceback__)
    frames = [frame for frame in stack if frame.line and not in_library(frame.filename)]
    if not frames:
        return ""
    # A name such as <module> or <listcomp> means nothing to a student.
    last = frames[-1]
    names = [each.name for each in frames if each.filename == last.filename]
    names = [name for name in names if name.isidentifier() or name == "<lambda>"]
    function = f"{names[-1]}, " if names and last.name != "<module>" else ""
    return f"In {function}line {last.lineno}:\n    {(last.line or '')[:LONGEST_MESSAGE]}"


def is_unwritten(error: BaseException) -> bool:
    """Is this the stub of an exercise, which names itself?"""
    return isinstance(error, NotImplementedError) and bool(str(error))


def explain(error: BaseException) -> str:
    """Describe `error` for a student: their line and the message, with no traceback."""
    message = str(error)[:LONGEST_MESSAGE]
    if is_unwritten(error):
        return message
    if not type(error).__module__.startswith("gravitykit."):
        message = f"{type(error).__name__}: {message}"
    return f"{student_line(error)}\n{message}".strip()
