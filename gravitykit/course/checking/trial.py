"""Running one function on one case, and noting whatever goes wrong instead of raising it."""

import builtins
import inspect
import io
import traceback
from contextlib import nullcontext, redirect_stdout
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gravitykit.course.checking.exercise import Function
from gravitykit.course.checking.readiness import has_more_than_a_stub
from gravitykit.course.checking.recording.recorder import Recorder, Steps
from gravitykit.course.checking.values import fresh, is_finite, show
from gravitykit.course.checking.verdict import NOT_WRITTEN
from gravitykit.safety.advice import advise
from gravitykit.safety.errors import PlainError
from gravitykit.safety.explaining import explain, student_line
from gravitykit.safety.time_limit import EndlessLoop, within

CALLS_KEPT = 20
PRINTING_KEPT = 200  # characters
ENDLESS, UNUSABLE = "endless loop", "unusable result"


class Fault(NamedTuple):
    """Why a function gave no answer that could be compared."""

    name: str
    hint: str
    detail: str = ""
    cause: str = ""  # Python's message, for an error whose type alone says little

    def is_like(self, other: "Fault") -> bool:
        """Did the same thing go wrong?"""
        return (self.name, self.cause) == (other.name, other.cause)


class Refused(BaseException):
    """Carries a Fault out through a judge's code, past any `except Exception` on the way."""


@dataclass
class Trial:
    """What happened when a function met one case."""

    value: Any = None
    fault: Fault | None = None
    last_call: tuple[Any, ...] | None = None  # its arguments
    last_result: Any = None
    inside: bool = False  # was the function itself running when the trial ended?
    returned_none: bool = False
    calls: list[tuple[tuple[Any, ...], Any]] = field(default_factory=list)  # (arguments, result)
    printed: str = ""
    count: int = 0  # of calls
    recorded: dict[int, Steps] = field(default_factory=dict)  # by the call's number, from 1

    @property
    def is_endless(self) -> bool:
        """Was it stopped for taking too long?"""
        return bool(self.fault and self.fault.name == ENDLESS)

    @property
    def steps(self) -> Steps:
        """Those of the last call. There are none if it was not recorded."""
        return self.recorded.get(self.count, Steps())


class Printout(io.StringIO):
    """Keeps only the start of what is printed: a loop may print for ever."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, PRINTING_KEPT - self.tell())])
        return len(text)


def run(
    function: Function,
    use: Function,
    seconds: float,
    *,
    none_is_fine: bool,
    recorder: Recorder | None = None,
) -> Trial:
    """Call `use(function)` for at most `seconds`, watching each call that it makes."""
    trial, printout = Trial(), Printout()

    def watched(*arguments: Any, **keywords: Any) -> Any:
        trial.count += 1
        if recorder and recorder.has_room(is_first=trial.count == 1):
            trial.recorded[trial.count] = recorder.call()
        keep = (len(trial.calls) < CALLS_KEPT or trial.count in trial.recorded) and not keywords
        trial.last_call = fresh(arguments) if keep else (*arguments, *keywords.values())
        trial.inside = True
        result = function(*arguments, **keywords)
        result = list(result) if inspect.isgenerator(result) else result
        trial.inside, trial.last_result = False, result
        if recorder:
            recorder.on = False
        trial.returned_none |= result is None
        if keep:
            trial.calls.append((trial.last_call, fresh(result)))
        if result is None and not none_is_fine:
            raise Refused(nothing_returned(printed=bool(printout.tell())))
        if not is_finite(result):
            raise Refused(not_a_number(result))
        return result

    watched.__name__ = getattr(function, "__name__", "function")
    keyboard, builtins.input = builtins.input, refuse_input
    try:
        with redirect_stdout(printout), recorder.case() if recorder else nullcontext():
            trial.value = within(seconds, lambda: use(watched))
    except Refused as refusal:
        trial.fault = refusal.args[0]
    except (Exception, EndlessLoop, SystemExit) as error:
        trial.fault = fault_of(error, watched.__name__, trial)
    finally:
        builtins.input = keyboard
    trial.printed = printout.getvalue().strip()
    return trial


def refuse_input(prompt: object = "", /) -> str:
    """Stands in for `input`, which would wait for typing on every case."""
    hint = "There is no need for `input`: all that your function needs arrives as its arguments."
    raise Refused(Fault("asked for input", hint))


def nothing_returned(printed: bool) -> Fault:
    """A function gave None where an answer was due."""
    if printed:
        hint = "`print` shows a value to you. Only `return` hands it to the game."
        return Fault("print for return", hint, "None")
    hint = "Nothing came back. Every path through your function must end in `return` and a value."
    return Fault("no return", hint, "None")


def not_a_number(result: Any) -> Fault:
    """A function gave NaN or infinity."""
    hint = (
        "`nan` means 'not a number' and `inf` is infinity. Look for a division by zero, "
        "or the square root of a negative number."
    )
    return Fault("not a number", hint, show(result))


def fault_of(error: BaseException, name: str, trial: Trial) -> Fault:
    """An exception, told by the student's own line."""
    if isinstance(error, NotImplementedError):
        # The stub may be that of an earlier exercise, which this one uses.
        earlier = "" if str(error).endswith(f" {name}.") else str(error)
        if has_more_than_a_stub(error):
            hint = (
                "Python stops at this `raise` line, whatever else is written. Your answer takes "
                "its place, so delete it, run that cell, then check again."
            )
            return Fault(NOT_WRITTEN, f"{earlier} {hint}".strip(), student_line(error))
        hint = "Put your answer in place of its `raise` line, run that cell, then check again."
        return Fault(NOT_WRITTEN, f"{earlier} {hint}".strip())
    if isinstance(error, EndlessLoop):
        # Which line a loop is stopped on is chance, but any of them points at the loop.
        hint = (
            "This ran for too long, so it was stopped. Every loop needs something in it that "
            "changes, and so brings it to an end."
        )
        return Fault(ENDLESS, hint, student_line(error) if trial.inside else "")
    if not trial.inside and trial.last_call is not None:
        hint = "The check could not use what came back. Compare it with what the exercise asks for."
        # Any other error is the check's own, and would read as if their code had raised it.
        why = f"\n{explain(error)}" if isinstance(error, PlainError) else ""
        return Fault(UNUSABLE, hint, show(trial.last_result) + why, str(error))
    mistake, hint = advise(error)
    if not (hint or isinstance(error, PlainError)):
        hint = "Python stopped at that line, for the reason that it gives above."
    cause = "" if isinstance(error, ZeroDivisionError | LookupError) else str(error)
    return Fault(mistake, hint, calling_line(error, name) + explain(error), cause)


def calling_line(error: BaseException, name: str) -> str:
    """The checked function's own line, if the error came up in another function that it called.

    That other function has often passed its check, and was only handed the wrong thing.
    """
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.name == name]
    if not frames or not frames[0].line or student_line(error).startswith(f"In {name},"):
        return ""
    return f"In {name}, line {frames[0].lineno}:\n    {frames[0].line}\n"
