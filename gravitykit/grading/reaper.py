"""Ends the workers if the grader cannot, because it was killed.

A worker cannot see to this itself: in the middle of `9**9**9` none of its code runs. So this small
program reads "+pid" and "-pid" from the grader as workers come and go. However the grader ends,
that input closes. Then it kills whatever is left, and removes the folder that it was given.
"""

import os
import shutil
import signal
import sys
from contextlib import suppress

import psutil


def relatives(family: set[psutil.Process]) -> set[psutil.Process]:
    """These processes and all that they have started."""
    found = set(family)
    for process in family:
        with suppress(psutil.Error):
            found.update(process.children(recursive=True))
    return found


def kill(pid: int, family: set[psutil.Process]) -> None:
    """End a worker, its process group, and all that it is known to have started."""
    for process in relatives(family):
        with suppress(psutil.Error):
            process.kill()
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    workers: dict[int, psutil.Process] = {}
    for pid in map(int, sys.stdin):
        with suppress(psutil.Error):
            workers |= {pid: psutil.Process(pid)} if pid > 0 else {}
        workers.pop(-pid, None)
    for pid, worker in workers.items():
        kill(pid, {worker})
    shutil.rmtree(sys.argv[1], ignore_errors=True)


if __name__ == "__main__":
    main()
