"""`gravitykit site`: putting the site's parts together. docs/architecture.md lists them."""

import hashlib
import json
import shutil
import time
import webbrowser
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from gravitykit.course.class_file import shipped_course
from gravitykit.course.syllabus import Course
from gravitykit.files.saving import save
from gravitykit.grading.class_folder import hacks_for, refuse_answers_in
from gravitykit.view.art import palette
from gravitykit.view.art.platformer.posters import tile_icon, title_scene
from gravitykit.view.markup import capitals
from gravitykit.view.render.pictures import to_image
from gravitykit.web.hosting import host
from gravitykit.web.python import library, licences
from gravitykit.web.python.pyodide import VERSION, Pyodide
from gravitykit.web.python.scripts import START_UP, browser_check
from gravitykit.web.sharing.page import finished_game
from gravitykit.web.site import contents, jupyter
from gravitykit.web.site.worksheets import add_worksheets
from gravitykit.web.teachers.build import add_teachers_files

HERE = Path(__file__).parent
LIST = "gravitykit-site.json"  # every file that we made; it also marks the folder as ours
# Each page, and its template. One more page is one more line.
PAGES = {
    "index.html": "front.html",
    "teachers/index.html": "teachers.html",
    "teachers/worksheets.html": "worksheets.html",
    **{f"jupyter/{app}/index.html": "jupyter.html" for app in jupyter.APPS},
}
# JupyterLite's files that no page uses. Every student would fetch them, to work offline.
UNUSED = [
    "service-worker.js",
    "extensions/*/*/static/*.worker.*",
    "extensions/*/*/static/pypi/*.whl",
    "doc",
    "build/fa-*.svg",
    "build/*.eot",
    "build/fa-*.ttf",
]


def build_site(
    folder: Path,
    pyodide: Pyodide,
    hack_names: Sequence[str] = (),
    passphrase: str = "",
    course: Course | None = None,
) -> None:
    """Make the site in `folder`, or bring it up to date. If this fails, the old site stays.

    The page for teachers gets the solved hacks only if there is a `passphrase` to lock them with.
    """
    old_files, course = files_made_in(folder), course or shipped_course()
    hacks = hacks_for(course, hack_names)
    refuse_answers_in(folder, course, hacks)
    with TemporaryDirectory(prefix="gravitykit-") as scratch:
        site, notebooks = Path(scratch, "site"), Path(scratch, "notebooks")
        cards = contents.add_notebooks(course, hacks, notebooks)

        shutil.copytree(HERE / "assets", site / "assets", copy_function=shutil.copyfile)
        (site / "assets/service-worker.js").rename(site / "service-worker.js")  # to serve it all
        python = add_python(site, pyodide, course)
        add_teachers_files(site / "teachers", course, passphrase)
        add_worksheets(site / "teachers/worksheets", course, hacks)
        jupyter.build_jupyter(site / "jupyter", notebooks)
        for path in [path for pattern in UNUSED for path in (site / "jupyter").glob(pattern)]:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        add_pictures(site / "pictures", cards)
        add_pages(site, PAGES, python=python, cards=cards, course=course)
        (site / "game.html").write_text(finished_game(python["url"]), "utf-8")
        add_licences(site)
        move_in(site, folder, old_files, python)


def files_made_in(folder: Path) -> list[str]:
    """What an earlier build left in `folder`. Refuses any other folder with something in it."""
    if (folder / LIST).is_file():
        return list(json.loads((folder / LIST).read_text("utf-8"))["files"])
    if folder.is_file() or any(path.name[0] != "." for path in folder.glob("*")):
        raise ValueError(
            f"{folder} is not a site that gravitykit made, so it was left alone. "
            "Name a new or empty folder."
        )
    return []


def add_python(site: Path, pyodide: Pyodide, course: Course) -> dict[str, Any]:
    """Add the library and, if it is a folder, Pyodide. Return what pages need to start them."""
    for script in [START_UP, START_UP.with_name("bytecode.py")]:
        shutil.copyfile(script, site / "assets" / script.name)
    if pyodide.folder:
        found = pyodide.lock["info"].get("python", "")
        if not found.startswith(jupyter.PYTHON):
            raise ValueError(f"{pyodide.folder} holds Python {found}. Use Pyodide {VERSION}.")
        pyodide.copy(site / "pyodide", library.NOW + library.LATER)
    kernel = jupyter.tools() / jupyter.KERNEL / "static"
    library.write_library(site / "library.zip", kernel / "pypi", course)
    shutil.copyfile(next(kernel.glob("comlink.worker.*.js")), site / "assets/jupyterlite-worker.js")
    url = "pyodide/" if pyodide.folder else pyodide.url
    return {"url": url, "version": VERSION, "now": library.NOW, "later": library.LATER}


def add_licences(site: Path) -> None:
    """Gather into one file the licences of all that the site holds."""
    notices = [*licences.of_python(), *jupyter.notices()]
    for archive in [site / "library.zip", site / "teachers/grading.zip"]:
        notices += licences.in_zip(archive)
    # The mark at its start tells a browser the encoding, which a plain host does not.
    (site / "licences.txt").write_text(licences.as_text(notices), "utf-8-sig")


def add_pictures(folder: Path, cards: list[contents.Card]) -> None:
    """The game's own art for the front page, and each lesson's picture."""
    folder.mkdir()
    to_image(tile_icon("*"), 2).save(folder / "icon.png")
    to_image(title_scene(), 2).convert("RGB").save(folder / "title.jpg", quality=85)
    for card in cards:
        if card.picture:
            card.picture.save(folder / f"{card.name}.jpg", quality=80)


def add_pages(site: Path, pages: dict[str, str], **values: Any) -> None:
    """Fill in these pages."""
    loader = FileSystemLoader([HERE / "pages", HERE.parent / "teachers"])
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    colours = {name.lower(): colour for name, colour in vars(palette).items() if name.isupper()}
    templates.globals |= {"browser_check": browser_check, "capitals": capitals, "colours": colours}
    for path, template in pages.items():
        place = {"root": "../" * path.count("/"), "app": Path(path).parent.name}
        (site / path).parent.mkdir(exist_ok=True)
        (site / path).write_text(templates.get_template(template).render(values | place), "utf-8")


def move_in(site: Path, folder: Path, old_files: list[str], python: dict[str, Any]) -> None:
    """Replace our old files with the new. Anything else there, such as a CNAME, stays."""
    paths = [path for path in site.rglob("*") if path.is_file() and path.name[0] != "."]
    names = [path.relative_to(site).as_posix() for path in paths]
    # Browsers fetch them in this order for offline use, so Jupyter's many extras come last.
    names.sort(key=lambda name: (name.startswith("jupyter/build/"), name))
    files = {name: hashlib.sha256((site / name).read_bytes()).hexdigest()[:16] for name in names}

    folder.mkdir(parents=True, exist_ok=True)
    if not old_files:  # so that the folder is still ours if this is cut short
        save(folder / LIST, json.dumps({"files": {}}))
    shutil.copytree(site, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    (folder / ".nojekyll").touch()  # or GitHub would publish it as a blog, without some files
    save(folder / LIST, json.dumps({"python": python, "files": files}))
    for name in set(old_files) - set(files):
        if (folder / name).resolve().is_relative_to(folder.resolve()):
            (folder / name).unlink(missing_ok=True)


def serve(folder: Path, port: int, page: str = "", teachers: str = "") -> None:
    """Show a page of the site on this computer, until Ctrl-C. `teachers` is theirs, to print."""
    try:
        with host(folder, port) as url:
            print(f"It is at {url} for this computer only. Ctrl-C stops it.", flush=True)
            if teachers:
                print(f"To grade here, open {url}{teachers}", flush=True)
            webbrowser.open(url + page)
            while True:
                time.sleep(1)
    except (OSError, OverflowError) as error:
        raise OSError(
            f"Could not use port {port} ({error}). Choose another with --port."
        ) from error
