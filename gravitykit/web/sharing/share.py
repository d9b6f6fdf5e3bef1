"""`share`, for a notebook and for the command line."""

import os
import re
import sys
from pathlib import Path

from gravitykit.files.finding import LEVELS
from gravitykit.files.saving import save
from gravitykit.web.python.pyodide import Pyodide
from gravitykit.web.sharing.on_screen import shell
from gravitykit.web.sharing.on_site import SitePyodide
from gravitykit.web.sharing.packing import Parcel, find_game, pack
from gravitykit.web.sharing.page import SIGNATURE, page_of, python_itself
from gravitykit.web.sharing.reading import ShareError


def share(
    file: str | os.PathLike[str],
    *,
    out: str | os.PathLike[str] | None = None,
    pyodide: str | os.PathLike[str] | None = None,
) -> Path:
    """Turn a notebook, a script or a level into one web page, and return its path.

    The page plays the last `play` or `loop` in the file, for a friend who has no Python. `share`
    runs the file first, to see what the game needs and that it starts.

    `share("my-game.ipynb")` writes my-game.html, unless `out` gives another name. The page fetches
    Python from Pyodide's own site; `pyodide` names another address, or a folder to pack it from.
    """
    path = find_game(file)
    page = page_path(path, out)
    source, is_packed = source_of_python(pyodide)
    print("Trying the game…", flush=True)
    parcel = pack(path, source)
    python = python_itself(source, parcel.packages) if is_packed else source.url
    text = page_of(parcel, python, title_from(page, parcel.name))
    save(page, text)

    print(f"Wrote {page}. In it are:", *contents(parcel, path), sep="\n  ")
    print("Python is in it too." if is_packed else "It fetches Python from the internet.")
    for note in parcel.notes:
        print(note)
    if hasattr(shell(), "kernel"):
        from IPython.display import display

        from gravitykit.web.sharing.try_it import TryIt

        display(TryIt(text, parcel.picture))  # type: ignore[no-untyped-call]
    return page


def title_from(page: Path, name: str) -> str:
    """A title for a game that has none: its file's name, unless that may be the student's.

    >>> title_from(Path("18-moon_cat.html"), ""), title_from(Path("ada-game.html"), "Ada Made-up")
    ('Moon cat', 'My game')
    """
    title = re.sub(r"[-_]+", " ", re.sub(r"^\d+[-_ ]", "", page.stem)).strip()
    is_named = any(word in title.lower() for word in re.findall(r"\w{3,}", name.lower()))
    if is_named or title.lower() in ("", "index", "publish"):
        return "My game"
    return title[:1].upper() + title[1:]


def source_of_python(given: str | os.PathLike[str] | None) -> tuple[Pyodide, bool]:
    """Which Pyodide to use, and whether it must be packed because a friend could not fetch it."""
    if sys.platform == "emscripten":
        site = SitePyodide(Pyodide.at(str(given or os.environ["GRAVITYKIT_PYODIDE"])).url)
        return site, not site.is_public()
    source = Pyodide.at(str(given or ""))
    return source, source.folder is not None


def page_path(game: Path, out: str | os.PathLike[str] | None) -> Path:
    """Where the page goes. It replaces an earlier shared page, and never any other file."""
    name = Path(game.name.partition("-")[2]) if game.is_relative_to(LEVELS) else game
    name = name.with_suffix(".html")
    page = Path(out).expanduser() if out else name
    if page.is_dir():
        page /= name.name
    elif page.suffix.lower() not in (".html", ".htm"):
        page = page.with_name(f"{page.name}.html")
    if page.exists():
        with page.open("rb") as old:
            if SIGNATURE.encode() not in old.read(500):
                raise ShareError(
                    f"{page} is there already, and share did not make it. "
                    "Rename it, or give the new page another name."
                )
    return page


def contents(parcel: Parcel, path: Path) -> list[str]:
    """A line for each thing in the page."""
    is_code = path.suffix.lower() in (".ipynb", ".py")
    code = f"the game's code from {path.name}, without NAME, comments, prose or outputs"
    return [*[code] * is_code, *parcel.files, ", ".join(["gravitykit", *parcel.packages])]
