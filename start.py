"""Set up gravitykit in .venv, if that is still to do, and run it.

python start.py              open the course in JupyterLab; any flags go to JupyterLab
python start.py test         run every test; further arguments go to pytest
python start.py test --quick leave out those that need a browser, a kernel or a long search
python start.py COMMAND ...  run `gravitykit COMMAND ...`: lab, lessons, solve, grade and the rest
"""

import hashlib
import os
import re
import signal
import stat
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent
WINDOWS = os.name == "nt"
NOTE = "gravitykit-installed.txt"  # in the environment: what was installed, and from where
LONGEST_ROOT = 80  # characters: Windows stops at 260, and the deepest file in .venv adds over 160
SYNCED = re.compile(r"OneDrive|Dropbox|My Drive|CloudStorage$|Mobile Documents$")
# What pip prints for each way to fail, and what to do. The first that is found counts.
CAUSES = {
    r"No space left|not enough space|Disk quota exceeded": (
        "The disk is full. Setting up needs about 1 GB."
    ),
    r"Long Path|WinError 206|[Ff]ile ?name (or extension is )?too long": (
        "A file's path is too long for this computer. Move this folder somewhere with a shorter "
        "path, such as C:\\gravitykit."
    ),
    r"WinError 32\b": "A file is in use. Close any JupyterLab that is still running.",
    r"Permission denied|Access is denied|Read-only file system|WinError 1260": (
        "This account may not write or run files there. Move this folder into your own Documents."
    ),
    r"CERTIFICATE_VERIFY_FAILED|ProxyError": (
        "This network has a proxy or a filter that pip cannot get through. Try another network, "
        "or show the lines above to whoever runs this one."
    ),
    r"Failed building wheel for|metadata-generation-failed|Visual C\+\+|Unknown compiler": (
        "A package has no ready-made version for this Python on this computer, and could not be "
        "compiled. Delete that folder, install the 64-bit Python 3.13, and start again with it."
    ),
    r"Failed to (establish|resolve)|NameResolutionError|timed out|Connection ?(reset|Reset)": (
        "The packages could not be downloaded. Is the internet connected?"
    ),
    r"No matching distribution|ResolutionImpossible": (
        "A package is not on offer for this Python on this computer: the lines above name it."
    ),
}
NO_INSTALL = "The browser edition needs nothing installed: see README.md."


def choose_environment(root: Path, home: Path, windows: bool) -> Path:
    """`.venv`, unless its thousands of files would be synced to a cloud or have too long paths."""
    is_awkward = any(map(SYNCED.match, root.parts)) or (windows and len(str(root)) > LONGEST_ROOT)
    if not is_awkward or (root / ".venv" / NOTE).exists():
        return root / ".venv"
    # Not in AppData, which the Microsoft Store's Python redirects to a much longer path.
    return home / ".gravitykit" / hashlib.sha256(os.fsencode(root)).hexdigest()[:8]


VENV = choose_environment(ROOT, Path.home(), WINDOWS)
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")


def run(*command: object, folder: Path = ROOT) -> None:
    """Run a command, and stop here if it fails."""
    if code := subprocess.call([str(word) for word in command], cwd=folder):
        sys.exit(code)


def set_up(*command: object, otherwise: str) -> None:
    """Run a step of the install. If it fails, stop with the cause, or else with `otherwise`."""
    words, complaints = [str(word) for word in command], ""
    with subprocess.Popen(words, cwd=ROOT, stderr=subprocess.PIPE, errors="replace") as process:
        for line in process.stderr or ():
            sys.stderr.write(line)
            complaints += line
    if process.returncode:
        causes = (advice for sign, advice in CAUSES.items() if re.search(sign, complaints))
        sys.exit(f"\nCould not set up in {VENV}.\n{next(causes, otherwise)}\n{NO_INSTALL}")


def environment_works() -> bool:
    """It stops working once the Python that made it has been upgraded or removed."""
    command = [str(PYTHON), "-I", "-c", "import pip"]
    return PYTHON.exists() and subprocess.run(command, capture_output=True).returncode == 0


def install(extras: str) -> None:
    """Install the project, unless it is installed from this folder with these requirements."""
    note, works = VENV / NOTE, environment_works()
    wanted = f"{ROOT}\n{(ROOT / 'pyproject.toml').read_text('utf-8')}\n{extras}"
    if not (works and note.exists() and note.read_text("utf-8").startswith(wanted)):
        print(f"Setting up in {VENV}.")
        print("This needs the internet and takes a few minutes, once.", flush=True)
        if not works:
            advice = "Python could not make it. On Debian or Ubuntu: sudo apt install python3-venv"
            set_up(sys.executable, "-m", "venv", "--clear", VENV, otherwise=advice)
        # An older package that is ready-made beats the newest, if that would need a compiler.
        pip = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--prefer-binary"]
        set_up(*pip, "--editable", "." + extras, otherwise="The lines above say why.")
        for pointer in pointers():
            pointer.write_text(way_to_root(pointer.parent) + "\n", "ascii")
        note.write_text(wanted, "utf-8")
    for pointer in pointers():
        unhide(pointer)


def pointers() -> "list[Path]":
    """The .pth files by which the environment finds the library in this folder."""
    folders = [VENV / "Lib/site-packages", *VENV.glob("lib/*/site-packages")]
    return [pointer for folder in folders for pointer in folder.glob("*gravitykit*.pth")]


def way_to_root(packages: Path) -> str:
    """A pointer's line, in plain ASCII: Python may read it in an encoding that loses accents."""
    if VENV.parent == ROOT:
        return os.path.relpath(ROOT, packages.resolve())
    return f"import sys; sys.path.append({str(ROOT)!a})"


def unhide(pointer: Path) -> None:
    """macOS may flag all that is in `.venv` as hidden, and Python skips a hidden pointer."""
    flags = getattr(pointer.stat(), "st_flags", 0)
    if flags & stat.UF_HIDDEN and (change_flags := getattr(os, "chflags", None)):
        with suppress(OSError):
            change_flags(pointer, flags & ~stat.UF_HIDDEN)


def checked_scripts() -> "list[Path]":
    """The JavaScript that Deno lints and type-checks: each file that starts by asking for it."""
    scripts = sorted((ROOT / "gravitykit").rglob("*.js"))
    return [script for script in scripts if script.read_bytes().startswith(b"// @ts-check")]


def check_code() -> None:
    """Style and types, in Python and JavaScript, and the JavaScript's own tests."""
    run(PYTHON, "-m", "ruff", "check")
    run(PYTHON, "-m", "ruff", "format", "--check")
    run(PYTHON, "-m", "mypy")
    os.environ["DENO_NO_UPDATE_CHECK"] = "1"
    deno("fmt", "--quiet", "--check", *checked_scripts(), "tests")
    deno("lint", "--quiet", *checked_scripts(), "tests")
    deno("check", "--quiet", *checked_scripts())
    deno("test", "--no-check", "--allow-read=.", "--reporter=dot", "tests")


def deno(command: str, *arguments: object) -> None:
    """Without --config, Deno takes a Jupyter extension's package.json for another project."""
    run(PYTHON, "-m", "deno", command, "--config=deno.json", *arguments)


def test(arguments: "list[str]") -> None:
    """Check the code, run the tests, then compare the stored outputs of every notebook."""
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # notebooks must run on this environment's kernel
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every kernel compiles the library again
    check_code()
    pytest = [PYTHON, "-m", "pytest", "-q", "--numprocesses=2"]
    run(*pytest, "--dist=worksteal", *arguments)  # the slow tests come in clumps
    if not arguments:
        notebooks = ["--nbval", "--nbval-cell-timeout=120", "lessons", "exercises"]
        run(*pytest, "--dist=loadfile", *notebooks, "--ignore-glob=*.py")


def main(words: "list[str]") -> None:  # in quotes, so that Python 3.8 gets as far as the advice
    """Do what the command line asks."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("gravitykit needs Python 3.11 or newer, from https://www.python.org/downloads/")
    if "COLAB_RELEASE_TAG" in os.environ:
        sys.exit(f"Colab is not supported. {NO_INSTALL}")
    if words[:1] in (["-h"], ["--help"]):
        print(__doc__)
    elif words[:1] == ["test"]:
        install("[test]")
        test(words[1:])
    else:
        install("")
        if not words or (words[0].startswith("-") and words[0] != "--version"):
            words = ["lab", str(ROOT / "my-lessons"), *words]
        # Notebooks then find the library even if the pointer is hidden again while they run.
        paths = filter(None, [str(ROOT), os.environ.get("PYTHONPATH")])
        os.environ["PYTHONPATH"] = os.pathsep.join(paths)
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the command to answer
        run(PYTHON, "-m", "gravitykit", *words, folder=Path.cwd())


if __name__ == "__main__":
    main(sys.argv[1:])
