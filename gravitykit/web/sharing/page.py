"""Writing the page: the game and the library as a zip, and the scripts that start them."""

import base64
import gzip
import hashlib
import html
import io
import json
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from string import Template
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import gravitykit
from gravitykit.folders import course_folder
from gravitykit.view.live import page as game
from gravitykit.web.python import licences
from gravitykit.web.python.pyodide import INTERPRETER, LOCK, Pyodide
from gravitykit.web.python.scripts import browser_check, standalone
from gravitykit.web.sharing.packages import FOR_DRAWING
from gravitykit.web.sharing.packing import Parcel

WEB = Path(__file__).parent / "web"
LIBRARY = Path(gravitykit.__file__).parent
# A game needs little or nothing of these, and all the rest.
LEFT_OUT = ["grading", "web", "school", "lessons", "exercises"]
OF_THOSE = ["web/__init__.py", "web/sharing/__init__.py", "web/sharing/inside/*"]
DEPENDENCIES = [  # all pure Python
    *("beautifulsoup4", "font_source_sans_pro", "lazy_loader"),
    *("soupsieve", "tomlkit", "typing_extensions"),
]
OF_DEPENDENCIES = ["*.py", "LICENSE*", "*-Regular.otf", "*-Semibold.otf"]
SIGNATURE = '<meta name="generator" content="gravitykit share">'


def library(parcel: Parcel) -> Iterator[tuple[str, Path]]:
    """The files that a game runs on, each with its place in the page's site-packages."""
    folders = [f"{it.name}/**/*" for it in sorted(LIBRARY.iterdir()) if it.name not in LEFT_OUT]
    for pattern in ["__init__.py*", "folders.py", *folders, *OF_THOSE]:
        for path in sorted(LIBRARY.glob(pattern)):
            name = path.relative_to(LIBRARY.parent).as_posix()
            if path.suffix in (".py", ".pyi", ".toml", ".txt") and "/." not in name:
                yield name, path
    yield "gravitykit/lessons/course.toml", course_folder("lessons") / "course.toml"  # for `mine`
    if parcel.borrows:
        for path in sorted((course_folder("lessons") / "checks").glob("*.py")):
            yield f"gravitykit/lessons/checks/{path.name}", path
    for package in DEPENDENCIES:
        for file in sorted(metadata.files(package) or []):
            if any(map(file.match, OF_DEPENDENCIES)):
                yield file.as_posix(), Path(str(file.locate()))


def zipped(parcel: Parcel) -> bytes:
    """All of a game but Python itself. The same game always gives the same bytes."""
    files = {f"library/{name}": path.read_bytes() for name, path in library(parcel)}
    files |= {f"game/{name}": content for name, content in parcel.files.items()}
    files["game.py"] = parcel.code.encode()
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return buffer.getvalue()


def python_itself(pyodide: Pyodide, packages: list[str]) -> dict[str, str]:
    """Each file of Pyodide that the game needs, for a page that works with no network."""
    needed = pyodide.packages(packages)
    names = [*INTERPRETER, *(package["file_name"] for package in needed.values())]
    files = {name: pyodide.read(name) for name in names}
    files[LOCK] = json.dumps(pyodide.lock | {"packages": needed}).encode()
    return {
        name: in_base64(gzip.compress(content, 6, mtime=0) if name.endswith(".wasm") else content)
        for name, content in files.items()
    }


def in_base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def cover(parcel: Parcel) -> str:
    """The tags by which a class's arcade shows a game without running it."""
    picture = parcel.picture and f"data:image/png;base64,{in_base64(parcel.picture)}"
    tags = {"og:title": html.escape(parcel.title), "og:image": picture or ""}
    return "\n".join(f'<meta property="{name}" content="{it}">' for name, it in tags.items() if it)


def page_of(parcel: Parcel, python: str | dict[str, str], untitled: str) -> str:
    """The whole page. `python` is a Pyodide's address or files, and `untitled` a spare title."""
    own = hashlib.sha256(repr((parcel.code, parcel.files)).encode())
    data = {
        "identity": own.hexdigest()[:16],  # A changed game starts a new best time.
        "packages": parcel.packages,
        "python": python,
        "worker": in_base64(standalone(WEB / "worker.js").encode()),
        "zip": in_base64(zipped(parcel)),
    }
    return Template((WEB / "page.html").read_text("utf-8")).substitute(
        signature=SIGNATURE,
        browser_check=browser_check("game"),
        licences="" if isinstance(python, str) else licences.as_text(licences.of_python()),
        title=html.escape(parcel.title or untitled),
        cover=cover(parcel),
        style=game.style() + (WEB / "page.css").read_text("utf-8"),
        data=json.dumps(data).replace("<", "\\u003c"),
        script=game.script() + "\n" + (WEB / "page.js").read_text("utf-8"),
    )


def finished_game(pyodide_url: str) -> str:
    """The page that plays all the shipped levels. The address may be relative to the page.

    It runs on a student's engine if the site hands it one: see `handed` in web/page.js.
    """
    code = "from gravitykit import mine, play\nplay(stages=mine())\n"
    parcel = Parcel(code, sorted(FOR_DRAWING.values()), borrows=True)
    return page_of(parcel, pyodide_url, "Gravitykit")
