"""Where `play` and `loop` put their games: in a notebook's widget, or in a page with no Jupyter."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, cast

from gravitykit.view.live.looping import Looping
from gravitykit.view.live.runner import Runner

if TYPE_CHECKING:
    from gravitykit.view.live.widget import GameWidget

_collecting: list[list[Runner]] = []


@contextmanager
def without_widgets() -> Iterator[list[Runner]]:
    """In here, `play` and `loop` return bare runners, and list them for the caller to host."""
    _collecting.append([])
    try:
        yield _collecting[-1]
    finally:
        _collecting.pop()


def in_notebook() -> bool:
    return not _collecting


def hosted(runner: Runner) -> "GameWidget":
    """What `play` or `loop` returns."""
    if not in_notebook():
        _collecting[-1].append(runner)
        return cast("GameWidget", runner)  # It has the same state, trace and save_gif.
    # Only now are these needed, and Jupyter with them.
    from gravitykit.view.live.loop_replays import LoopReplays
    from gravitykit.view.live.play_replays import PlayReplays
    from gravitykit.view.live.widget import GameWidget

    run: Any = runner.run
    runner.replays = LoopReplays(run) if isinstance(run, Looping) else PlayReplays(run)
    return GameWidget(runner)
