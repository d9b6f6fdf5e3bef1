"""The command line's way to run the examiner: a fresh process for each job, in a sandbox.

A step that goes over a limit is not interrupted, since a bare `except:` would swallow that. The
worker is killed with all it started, and a new one takes every step but that one.
"""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import IO, TypeVar

import psutil

from gravitykit.grading import reaper
from gravitykit.grading.hack import Hack
from gravitykit.grading.handout import Json
from gravitykit.grading.results import CHECKS_PATIENCE, MOST_MEMORY, MOST_STOPS
from gravitykit.grading.sandbox import walls
from gravitykit.grading.sandbox.places import Places
from gravitykit.grading.sandbox.proof import proven_places
from gravitykit.grading.vetting import NUMBER, has_shape, interfered, not_graded, vetted

Key = TypeVar("Key")

MOST_WORKERS = 8
FILES_A_WORKER, FILES_BESIDES = 4, 24  # that may be open at once
LOOK_EVERY = 0.1  # seconds
STARTING: Json = {"name": "", "seconds": 60}
BUSIEST = 20  # times its limit that a step may last, waiting for a turn on the processor
MOST_STEPS_LONG = 60  # times the longest step that a whole try may take
LONGEST_LINE = 50_000_000  # bytes

# Most of a job is importing, which makes no garbage to collect.
LAUNCH = "import gc; gc.set_threshold(100_000); from gravitykit.grading.worker import main; main()"
ENVIRONMENT = {
    "MPLBACKEND": "agg",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONBREAKPOINT": "0",
    "PYTHONDONTWRITEBYTECODE": "",  # or compiling the library again would be half of each job
    "PYTHONHASHSEED": "0",  # so that a set has the same order at every grading
    "PYTHONOPTIMIZE": "",
}


def examine_all(
    jobs: Iterable[tuple[Key, Json]], done: Callable[[Key, Json], None], sandbox: bool = True
) -> None:
    """Examine several jobs at a time, and call `done(key, result)` as each one ends.

    Raises NoSandbox, before it has run any, if a sandbox is wanted and does not hold.
    """
    places = proven_places() if sandbox else None
    waiting = iter(jobs)
    folder = tempfile.mkdtemp(prefix="gravitykit-")
    command = [sys.executable, "-P", reaper.__file__, folder]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}

    async def take_jobs(register: IO[bytes]) -> None:
        for key, job in waiting:
            done(key, await examine(job, places, folder, register))

    async def everyone(register: IO[bytes]) -> None:
        try:
            async with asyncio.TaskGroup() as group:  # On Ctrl-C, it lets each end its worker.
                for _ in range(worker_count()):
                    group.create_task(take_jobs(register))
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None

    with subprocess.Popen(
        command, 0, stdin=subprocess.PIPE, start_new_session=True, **quiet
    ) as own:  # type: ignore[call-overload]
        asyncio.run(everyone(own.stdin))


def worker_count() -> int:
    """One for each core, as far as the limit on open files allows."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    files = os.sysconf("SC_OPEN_MAX") if hasattr(os, "sysconf") else -1
    room = (files - FILES_BESIDES) // FILES_A_WORKER if files > 0 else MOST_WORKERS
    return max(1, min(cores or 1, MOST_WORKERS, room))


async def examine(job: Json, places: Places | None, folder: str, register: IO[bytes]) -> Json:
    """Try a job until it ends, leaving out one more step each time that it has to be stopped."""
    while True:
        with tempfile.TemporaryDirectory(dir=folder, ignore_cleanup_errors=True) as desk:
            ending = await attempt(job, places, desk, register)
        if "result" in ending:
            return vetted(json.dumps(ending["result"]), Hack(**job["hack"]))
        if "error" in ending or not ending["step"]:
            why = ending.get("error", "Python did not start for this file.")
            return not_graded(f"{why} Grade it again.")
        if ending["step"] in job["stops"] or len(job["stops"]) > MOST_STOPS:
            return interfered()  # No examiner would have taken that step.
        job = job | {"stops": job["stops"] | {ending["step"]: ending["stop"]}}


async def attempt(job: Json, places: Places | None, desk: str, register: IO[bytes]) -> Json:
    """Run one worker to its end. Return its result, or the step that it was stopped at and why."""
    worker = await asyncio.create_subprocess_exec(
        *[sys.executable, "-P", "-c", LAUNCH],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=desk,
        env=(walls.environment() if places else dict(os.environ)) | ENVIRONMENT,
        start_new_session=True,
        limit=LONGEST_LINE,
    )
    assert worker.stdin and worker.stdout
    watch = Watch(worker.pid, job["seconds"])
    try:
        register.write(b"%d\n" % worker.pid)
        worker.stdin.write(json.dumps([job, places]).encode() + b"\n")
        while True:
            try:
                async with asyncio.timeout(LOOK_EVERY):
                    message = json.loads(await worker.stdout.readline())
            except TimeoutError:
                message = None
            except (ValueError, RecursionError):  # it ended in the middle of a step
                return {"step": watch.step["name"], "stop": "crashed"}
            if stop := watch.reason_to_stop():
                return {"step": watch.step["name"], "stop": stop}
            if has_shape(message, {"step": {"name": str, "seconds": NUMBER}}):
                watch.begin(message["step"])
                worker.stdin.write(b"\n")
            elif message is not None:
                is_ending = has_shape(message, {"result": dict}) or has_shape(
                    message, {"error": str}
                )
                return dict(message) if is_ending else {"result": None}
    finally:
        reaper.kill(worker.pid, watch.family)
        worker.stdin.close()
        await worker.wait()
        register.write(b"%d\n" % -worker.pid)


class Watch:
    """The time and memory that a worker's current step has used."""

    def __init__(self, pid: int, seconds: float) -> None:
        self.longest = max(STARTING["seconds"], CHECKS_PATIENCE * seconds)
        self.deadline = time.monotonic() + MOST_STEPS_LONG * self.longest
        self.family: set[psutil.Process] = set()
        with suppress(psutil.Error):
            self.family.add(psutil.Process(pid))
        self.worked, self.searched = 0.0, time.monotonic()
        self.begin(STARTING)

    def begin(self, step: Json) -> None:
        self.step, self.spent = step, 0.0
        self.began = self.looked = time.monotonic()

    def reason_to_stop(self) -> str:
        """One of STOPS, or "" while it keeps within its limits."""
        now = time.monotonic()
        if now - self.searched >= LOOK_EVERY:
            self.family, self.searched = reaper.relatives(self.family), now
        worked, memory, is_queued = 0.0, 0, False
        for process in self.family:
            with suppress(psutil.Error), process.oneshot():
                worked += sum(process.cpu_times()[:2])
                memory += process.memory_info().rss
                is_queued |= sys.platform == "linux" and process.status() == psutil.STATUS_RUNNING
        # Time spent waiting for a busy computer is not the student's. Time spent asleep is.
        work = max(0.0, worked - self.worked)
        self.spent += work if work or is_queued else now - self.looked
        self.worked, self.looked = worked, now
        if memory > MOST_MEMORY:
            return "memory"
        limit = min(self.longest, self.step["seconds"])
        is_over = self.spent > limit or now > min(self.began + BUSIEST * limit, self.deadline)
        return "timeout" if is_over else ""
