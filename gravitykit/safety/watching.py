"""Being told, again and again, while a student's own code runs. The time limit is built on this.

Once `perf_counter()` has passed its `alarm`, `Watcher(look).run(function)` calls `look()` at every
call and every turn of a loop in that code. If `look` raises an error, it is raised there.
"""

import functools
import math
import sys
import sysconfig
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from types import CodeType, FrameType
from typing import Any, TypeVar

from gravitykit.folders import check_folders

Result = TypeVar("Result")

LIBRARIES = [
    Path(__file__).parents[1],
    *check_folders(),
    Path(functools.__file__).parent,  # Python's own; in a browser, a zip file
    *(Path(sysconfig.get_path(name)) for name in ("purelib", "platlib")),
]


@functools.cache
def in_library(filename: str) -> bool:
    """Is this file part of Python, of gravitykit, or of another installed package?"""
    path = Path(filename)
    installed = "site-packages" in path.parts or any(map(path.is_relative_to, LIBRARIES))
    return installed or filename.startswith("<frozen ")


def is_students(code: CodeType) -> bool:
    """Did a person type this code, and not as part of a library?"""
    if code.co_filename == "<string>":  # where named tuples and dataclasses get their methods
        return "_tuple_new" not in code.co_names and "__create_fn__" not in code.co_qualname
    return not in_library(code.co_filename)


if sys.version_info >= (3, 12):
    from sys import monitoring

    events = monitoring.events
    LOOPS_AND_CALLS = events.JUMP | events.PY_START
    LINGER = 1.0  # seconds

    class Watcher:
        """Uses `sys.monitoring`, which can skip libraries, so that they run at full speed."""

        def __init__(self, look: Callable[[], None]) -> None:
            self.look = look
            self.alarm = self.off_at = math.inf
            self.running = 0
            self.last_seen: CodeType | None = None
            self.tool = next(tool for tool in (4, 3, 2, 1, 0) if not monitoring.get_tool(tool))
            monitoring.use_tool_id(self.tool, "gravitykit")
            for event in (events.JUMP, events.PY_START, events.LINE):
                monitoring.register_callback(self.tool, event, self.notice)

        def run(self, function: Callable[[], Result]) -> Result:
            self.running += 1
            try:
                monitoring.set_events(self.tool, LOOPS_AND_CALLS)
                return function()
            finally:
                self.running -= 1
                # Switching makes Python prepare every function afresh: too slow for each frame.
                self.off_at = perf_counter() + LINGER

        def without(self, function: Callable[[], Result]) -> Result:
            return function()

        def watch_every_line(self) -> None:
            monitoring.set_events(self.tool, LOOPS_AND_CALLS | events.LINE)

        def notice(self, code: CodeType, start: int, end: int = 0) -> object:
            if code is not self.last_seen:
                if not is_students(code):
                    return monitoring.DISABLE
                self.last_seen = code
            if perf_counter() >= self.alarm:
                self.look()
            elif not self.running and perf_counter() > self.off_at:
                monitoring.set_events(self.tool, 0)
            return None

else:
    from opcode import opmap

    JUMP_TO_ITSELF = bytes([opmap["JUMP_BACKWARD"], 1])  # `while True: pass` starts no new line

    class Watcher:
        """Uses `sys.settrace`, as a debugger does."""

        def __init__(self, look: Callable[[], None]) -> None:
            def on_call(frame: FrameType, event: str, value: object) -> Any:
                if not is_students(frame.f_code):
                    return None
                frame.f_trace_opcodes = JUMP_TO_ITSELF in frame.f_code.co_code
                return on_line

            def on_line(frame: FrameType, event: str, value: object) -> Any:
                try:
                    if perf_counter() >= self.alarm and event not in ("exception", "return"):
                        look()
                except BaseException:
                    frame.f_trace = Comeback(frame, on_call, on_line)  # type: ignore[assignment]
                    raise

            self.on_call = on_call
            self.alarm = math.inf

        def run(self, function: Callable[[], Result]) -> Result:
            return traced(self.on_call, function)

        def without(self, function: Callable[[], Result]) -> Result:
            return traced(None, function)

        def watch_every_line(self) -> None:
            """Tracing always does."""

    def traced(tracer: Any, function: Callable[[], Result]) -> Result:
        earlier = sys.gettrace()
        sys.settrace(tracer)
        try:
            return function()
        finally:
            sys.settrace(earlier)

    class Comeback:
        """Python stops tracing when a tracer raises, and drops the frame's. That starts it anew."""

        def __init__(self, frame: FrameType, on_call: Any, on_line: Any) -> None:
            self.frame, self.on_call, self.on_line = frame, on_call, on_line

        def __del__(self) -> None:
            sys.settrace(self.on_call)
            self.frame.f_trace = self.on_line
