"""The games that have been started, so that `share` can tell which one is on screen."""

import functools
import inspect
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, ParamSpec, TypeVar

from gravitykit.view.live.fingerprints import Fingerprint, Survey

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Played(NamedTuple):
    """One call of `play` or `loop`."""

    given: dict[str, Any]  # its arguments, by name
    at_first: Fingerprint  # Playing a game may change its globals, so this is taken beforehand.
    cell: int  # how many cells the notebook had run, with this one

    def now(self) -> Fingerprint:
        return Survey().fingerprint(self.given)


IN_NOTEBOOK: deque[Played] = deque(maxlen=30)
_listening: list[list[Played]] = []


@contextmanager
def games_started() -> Iterator[list[Played]]:
    """Games that start in here are listed for the caller, and are not the notebook's."""
    _listening.append([])
    try:
        yield _listening[-1]
    finally:
        _listening.pop()


def noted(start: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Make `play` or `loop` note each game that it starts."""
    parameters = list(inspect.signature(start).parameters)

    @functools.wraps(start)
    def noting(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        cells = vars(sys.modules["__main__"]).get("_ih", ())  # IPython's; the first is empty
        if not (_listening or cells):
            return start(*arguments, **options)
        given = dict(zip(parameters, arguments, strict=False)) | options
        played = Played(given, Survey().fingerprint(given), len(cells) - 1)
        game = start(*arguments, **options)
        (_listening[-1] if _listening else IN_NOTEBOOK).append(played)
        return game

    return noting
