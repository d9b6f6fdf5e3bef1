"""Whatever a check passes, the game must run on.

A check forgives 5.0 for 5, or an array for a number. A game may not. So where the exercise is a
stage, each result also goes through the guard that the game will put round it.
"""

from typing import Any

from gravitykit.course.checking.exercise import Exercise
from gravitykit.course.checking.trial import Fault, Trial
from gravitykit.course.checking.values import kind
from gravitykit.safety.guards import Result


def demand_of(exercise: Exercise) -> Result | None:
    """What a game wants back, if this exercise's reference is one of its stages."""
    home = getattr(exercise.reference, "__module__", None) or ""
    if home.startswith("gravitykit.maze."):
        from gravitykit.maze.chase import RESULTS
    elif home.startswith(("gravitykit.physics.", "gravitykit.game.")):
        from gravitykit.safety.guards import RESULTS
    else:
        return None
    return RESULTS.get(exercise.reference.__name__)


def meets(demand: Result, result: Any) -> bool:
    """Would the game take this result?"""
    try:
        demand[1](result)
    except (TypeError, ValueError, OverflowError):
        return False
    return True


def refusal(exercise: Exercise, trial: Trial, right: Trial) -> Fault | None:
    """Why the game would stop at a result that is equal to the right one, if it would."""
    demand = demand_of(exercise)
    if not demand or not meets(demand, right.last_result):  # `move` is tried on plain numbers too
        return None
    if meets(demand, trial.last_result):
        return None
    got = "an array" if getattr(trial.last_result, "ndim", None) == 0 else kind(trial.last_result)
    hint = f"The value is right, but the game can use only {demand[0]}. Yours returned {got}."
    return Fault("wrong kind of result", hint, f"{trial.last_result!r:.200}")
