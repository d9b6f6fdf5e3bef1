"""The command line's way to run the examiner: a fresh process for each job, under limits.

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
from dataclasses import asdict
from typing import IO, TypeVar

import psutil

from gravitykit.grading import reaper
from gravitykit.grading.handout import Json
from gravitykit.grading.results import MOST_MEMORY, Result

Key = TypeVar("Key")

MOST_WORKERS = 8
FILES_A_WORKER, FILES_BESIDES = 4, 24  # that may be open at once
LOOK_EVERY = 0.1  # seconds
STARTING = {"name": "", "seconds": 60}
BUSIEST = 20  # times its limit that a step may last, waiting for a turn on the processor
LONGEST_RESULT = 50_000_000  # bytes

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


def examine_all(jobs: Iterable[tuple[Key, Json]], done: Callable[[Key, Json], None]) -> None:
    """Examine several jobs at a time, and call `done(key, result)` as each one ends."""
    waiting = iter(jobs)
    folder = tempfile.mkdtemp(prefix="gravitykit-")
    command = [sys.executable, "-P", reaper.__file__, folder]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}

    async def take_jobs(register: IO[bytes]) -> None:
        for key, job in waiting:
            done(key, await examine(job, folder, register))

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


async def examine(job: Json, folder: str, register: IO[bytes]) -> Json:
    """Try a job until it ends, leaving out one more step each time that it has to be stopped."""
    while True:
        with tempfile.TemporaryDirectory(dir=folder, ignore_cleanup_errors=True) as desk:
            ending = await attempt(job, desk, register)
        if "result" in ending:
            return dict(ending["result"])
        if "error" in ending or not ending["step"]:
            why = ending.get("error", "Python did not start for this file.")
            return asdict(Result("not graded", [f"{why} Grade it again."]))
        job = job | {"stops": job["stops"] | {ending["step"]: ending["stop"]}}


async def attempt(job: Json, desk: str, register: IO[bytes]) -> Json:
    """Run one worker to its end. Return its result, or the step that it was stopped at and why."""
    worker = await asyncio.create_subprocess_exec(
        *[sys.executable, "-P", "-c", LAUNCH],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=desk,
        env=os.environ | ENVIRONMENT,
        start_new_session=True,
        limit=LONGEST_RESULT,
    )
    assert worker.stdin and worker.stdout
    watch = Watch(worker.pid)
    try:
        register.write(b"%d\n" % worker.pid)
        worker.stdin.write(json.dumps(job).encode() + b"\n")
        while True:
            try:
                async with asyncio.timeout(LOOK_EVERY):
                    message = json.loads(await worker.stdout.readline())
            except TimeoutError:
                message = None
            except ValueError:  # it ended in the middle of a step
                return {"step": watch.step["name"], "stop": "crashed"}
            if stop := watch.reason_to_stop():
                return {"step": watch.step["name"], "stop": stop}
            if message and "step" not in message:
                return dict(message)
            if message:
                watch.begin(message["step"])
                worker.stdin.write(b"\n")
    finally:
        reaper.kill(worker.pid, watch.family)
        worker.stdin.close()
        await worker.wait()
        register.write(b"%d\n" % -worker.pid)


class Watch:
    """The time and memory that a worker's current step has used."""

    def __init__(self, pid: int) -> None:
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
        limit = self.step["seconds"]
        return "timeout" if self.spent > limit or now - self.began > BUSIEST * limit else ""
