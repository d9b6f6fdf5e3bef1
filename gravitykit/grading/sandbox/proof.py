"""Before it runs a student's code, each run tries the walls on a file and sockets of its own."""

import compileall
import json
import socket
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from gravitykit.folders import PACKAGE, check_folders, course_folder
from gravitykit.grading.sandbox import NoSandbox, walls
from gravitykit.grading.sandbox.places import Places, places

LOOPBACK = "127.0.0.1"
LAUNCH = "from gravitykit.grading.sandbox.proof import try_the_walls; try_the_walls()"


@cache
def proven_places() -> Places:
    """What to shut a worker in with. Raises NoSandbox unless that was just seen to hold."""
    with (
        TemporaryDirectory(prefix="gravitykit-") as folder,
        socket.create_server((LOOPBACK, 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
    ):
        udp.bind((LOOPBACK, 0))
        file, desk = Path(folder, "private"), Path(folder, "desk")
        file.touch()
        desk.mkdir()
        trial = subprocess.run(
            [sys.executable, "-P", "-c", LAUNCH],
            input=json.dumps([places(), str(file), tcp.getsockname(), udp.getsockname()]),
            capture_output=True,
            text=True,
            errors="replace",
            cwd=desk,
            env=None if sys.platform == "win32" else walls.environment(),
        )
    if trial.returncode:
        last_line = trial.stderr.strip().rpartition("\n")[2] or "Python crashed in it."
        raise NoSandbox(f"The sandbox does not hold on this computer. {last_line}")
    return places()


def try_the_walls() -> None:
    """The trial's own process. It fails if it gets out, or if Python cannot work inside."""
    allowed, name, tcp, udp = json.load(sys.stdin)
    file, solved = Path(name), next(course_folder("exercises").glob("*.ipynb"))
    for folder in [PACKAGE, *check_folders()]:  # A worker could not save what it compiled.
        compileall.compile_dir(folder, quiet=2)
    try:
        walls.shut_in(Places(*allowed))
    except OSError as error:
        sys.exit(str(error))
    escapes: dict[str, Callable[[], object]] = {
        "read a private file": file.read_bytes,
        "change a private file": lambda: file.write_bytes(b"changed"),
        "delete a private file": file.unlink,
        "read a solved notebook": solved.read_bytes,
        "use the network by TCP": lambda: socket.socket().connect(tuple(tcp)),
        "use the network by UDP": lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(
            b"", tuple(udp)
        ),
    }
    for what, attempt in escapes.items():
        with suppress(PermissionError):
            attempt()
            sys.exit(f"Code in it could {what}.")
    # Walls that kept out what right answers need would cost students their marks.
    import numpy

    numpy.save("own", numpy.ones(1))
    for folder in check_folders():
        next(folder.glob("*.py")).read_bytes()
