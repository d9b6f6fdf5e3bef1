"""Shutting this process in, and all that it starts: Landlock on Linux, and Seatbelt on macOS."""

import ctypes
import errno
import json
import os
import re
import sys
from types import ModuleType

from gravitykit.grading.sandbox.places import Places

LARGEST_FILE = 100_000_000  # bytes
PASSED_ON = re.compile(r"(PYTHON|LD_|DYLD_|LC_).*|LANG|PATH|HOME|TZ")  # The rest may be secrets.

# What Landlock does not guard, or not on every kernel. A filter of system calls does.
REFUSED_CALLS = [
    *("socket", "socketpair", "io_uring_setup"),  # UDP, and the sockets of programs on this machine
    *("kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo", "pidfd_send_signal"),
    *("truncate", "utime", "utimes", "futimesat", "utimensat"),
    *("keyctl", "add_key", "request_key"),
]
NEWER = {"fchmodat2": 452, "setxattrat": 463, "removexattrat": 466}  # than libseccomp 2.5
# A file's mode and owner. These seem to work, so that `shutil.copy` does, but change nothing.
IGNORED_CALLS = [
    *("chmod", "fchmod", "fchmodat", "chown", "fchown", "lchown", "fchownat"),
    *(f"{how}{what}xattr" for how in ("", "l", "f") for what in ("set", "remove")),
    *NEWER,
]
ALLOW, GIVE_ERROR = 0x7FFF0000, 0x00050000  # from seccomp.h


def environment() -> dict[str, str]:
    """The variables that a Python needs to start."""
    return {name: value for name, value in os.environ.items() if PASSED_ON.fullmatch(name)}


def shut_in(places: Places) -> None:
    """From now on, read only `places` and the working folder, write only there, and reach nobody.

    Call it before any thread is started. There is no way back.
    """
    desk = os.getcwd()
    if sys.platform == "win32":
        raise OSError("Windows has none that gravitykit can use.")
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (LARGEST_FILE, LARGEST_FILE))
    os.environ.update(HOME=desk, TMPDIR=desk)
    if sys.platform == "darwin":
        seatbelt(places, desk)
    else:
        filter_calls()
        landlock(places, desk)


def landlock(places: Places, desk: str) -> None:
    from landlockpy import AccessFS, Ruleset

    read = AccessFS.READ_FILE | AccessFS.EXECUTE
    with Ruleset() as rules:
        for path in places.readable:
            rules.allow_path(path, read | AccessFS.READ_DIR if os.path.isdir(path) else read)
        for folder in places.listable:
            rules.allow_path(folder, AccessFS.READ_DIR)
        rules.allow_path(os.devnull, AccessFS.READ_FILE | AccessFS.WRITE_FILE)
        rules.allow_path(desk, rules.handled_fs & ~(AccessFS.MAKE_CHAR | AccessFS.MAKE_BLOCK))
        rules.restrict()


def filter_calls() -> None:
    seccomp = ctypes.CDLL("libseccomp.so.2")
    seccomp.seccomp_init.restype = ctypes.c_void_p
    rules = ctypes.c_void_p(seccomp.seccomp_init(ALLOW))
    for error, calls in [(errno.EPERM, REFUSED_CALLS), (0, IGNORED_CALLS)]:
        for call in calls:
            number = NEWER.get(call) or seccomp.seccomp_syscall_resolve_name(call.encode())
            if seccomp.seccomp_rule_add(rules, GIVE_ERROR | error, number, 0):
                raise OSError(f"libseccomp cannot filter {call}.")
    if seccomp.seccomp_load(rules):
        raise OSError("This kernel cannot filter system calls.")


def seatbelt(places: Places, desk: str) -> None:
    # This part of nono is for its logs. It would take longer to import than a job takes to run.
    sys.modules["nono_py.audit"] = ModuleType("nono_py.audit")
    from nono_py import AccessMode, CapabilitySet, apply

    rules = CapabilitySet()
    for path in places.readable:
        (rules.allow_path if os.path.isdir(path) else rules.allow_file)(path, AccessMode.READ)
    rules.platform_rule("(allow file-read-metadata)")
    for folder in places.listable:
        name = json.dumps(folder, ensure_ascii=False)
        rules.platform_rule(f"(allow file-read-data (literal {name}))")
    rules.allow_file(os.devnull, AccessMode.READ_WRITE)
    rules.allow_path(desk, AccessMode.READ_WRITE)
    rules.block_network()
    apply(rules)
