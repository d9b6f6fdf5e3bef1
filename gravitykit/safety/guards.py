"""Guards round a student's functions, so that a bad result is named where it was made."""

import functools
import inspect
import math
from collections.abc import Callable
from numbers import Real
from typing import Any, NamedTuple, TypeVar

from gravitykit.physics.vector import Vec
from gravitykit.safety.errors import StageError, quoted, suggest

AnyStages = TypeVar("AnyStages", bound=NamedTuple)


def as_number(value: Any) -> float:
    is_number = type(value) is float or (isinstance(value, Real) and not isinstance(value, bool))
    if not (is_number and math.isfinite(value)):
        raise ValueError(value)
    return float(value)


def as_vec(value: Any) -> Vec:
    return Vec(*map(as_number, value))


def as_tuple(*parts: Callable[[Any], Any]) -> Callable[[Any], tuple[Any, ...]]:
    return lambda values: tuple(part(value) for part, value in zip(parts, values, strict=True))


# What a stage must return: in words, and as a function that converts it or raises an error.
Result = tuple[str, Callable[[Any], Any]]
NUMBER: Result = ("a finite number", as_number)
VEC: Result = ("a Vec of finite numbers", as_vec)
RESULTS: dict[str, Result] = {
    "move": ("a finite position and velocity, in that order", as_tuple(as_vec, as_vec)),
    "bounce": NUMBER,
    "limit_fall": NUMBER,
    "jump_speed": NUMBER,
    "quarter_turn": VEC,
    "press_switch": ("two Vecs and a number", as_tuple(as_vec, as_vec, as_number)),
    "count_down": ("a Vec and a number", as_tuple(as_vec, as_number)),
    "launch": VEC,
    "carry": VEC,
    "towards": VEC,
    "average_direction": VEC,
    "latch": ("an angle or None", lambda angle: None if angle is None else as_number(angle)),
    "lerp_angle": NUMBER,
    "collide": ("two velocities, each a finite number", as_tuple(as_number, as_number)),
    "rule": ("a state", lambda state: state),  # checked where it is run, like the rule of a tile
    "forces": ("some forces", lambda forces: forces),  # and so are these
}


def guard(name: str, function: Any, original: Any, result: Result) -> Callable[..., Any]:
    """Wrap a student's function, so that a bad result is named here and not three calls later."""
    if not callable(function):
        raise StageError(f"{name} must be a function. Give its name without brackets after it.")
    parameters = list(inspect.signature(original).parameters)
    try:
        inspect.signature(function).bind(*parameters)
    except TypeError:
        raise StageError(f"{name} must take these arguments: {', '.join(parameters)}.") from None
    except ValueError:
        pass  # built-in functions such as min have no signature to look at
    description, convert = result

    @functools.wraps(function)
    def guarded(*arguments: Any) -> Any:
        value = function(*arguments)
        try:
            return convert(value)
        except (TypeError, ValueError, OverflowError):
            call = f"{name}({', '.join(f'{quoted(argument)}' for argument in arguments)})"
            tip = " Is a return missing?" if value is None else ""
            message = f"{call} gave {quoted(value, 200)}, but it must return {description}.{tip}"
            raise StageError(message) from None

    return guarded


def replace_stages(
    stages: AnyStages, functions: dict[str, Any], results: dict[str, Result] = RESULTS
) -> AnyStages:
    """A copy of `stages` with a student's functions in it, each one guarded."""
    for name, function in functions.items():
        if name not in results:
            if getattr(function, "kept", False):
                continue  # mine() holds the stages of both kinds of game
            raise StageError(f"There is no stage called {name!r}. {suggest(name, results)}")
        guarded = guard(name, function, stages._field_defaults[name], results[name])
        stages = stages._replace(**{name: guarded})
    return stages


def describe_stages(stages: NamedTuple) -> str:
    """Whose they are, in place of a line of addresses."""
    own = [name for name, part in stages._asdict().items() if part != stages._field_defaults[name]]
    return f"<your {', '.join(own)}>" if own else "<the library's>"
