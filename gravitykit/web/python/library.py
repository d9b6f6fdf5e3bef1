"""The Python that the browser gets: this very installation's, and packages of Pyodide's own."""

import re
from collections.abc import Iterator
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from gravitykit.course.class_file import ON_A_SITE, SHIPPED, as_copy
from gravitykit.course.syllabus import Course
from gravitykit.folders import check_folders, course_folder
from gravitykit.web.python import licences

# Pyodide's packages. Those for later are fetched when first imported, so a game need not wait.
NOW = ["ipython", "jinja2", "micropip", "numpy", "packaging", "pillow", "typing-extensions"]
LATER = ["matplotlib", "tqdm"]
# Packages that are plain Python, or work without their compiled parts. They go into library.zip.
PACKED = [
    "anywidget",
    "bs4",
    "comm",
    "et_xmlfile",
    "font_source_sans_pro",
    "ipycanvas",
    "ipywidgets",
    "lazy_loader",
    "openpyxl",
    "psygnal",
    "soupsieve",
    "tomlkit",
]
LEFT_OUT = re.compile(
    r"""
    ^gravitykit/(lessons|exercises)/           # the answers
    | ^gravitykit/(grading/sample|paper/|course/template/)
    | ^gravitykit/web/(site|teachers)/         # already on the site
    | ^font_source_sans_pro/files/(?!SourceSansPro-(Regular|Semibold)\.otf|LICENSE)
    | /(\..*|__pycache__|tests|labextension|nbextension)(/|$)
    | \.(so|pyd|c)$
    """,
    re.VERBOSE,
)


def write_library(path: Path, kernel_wheels: Path, course: Course) -> None:
    """Write the zip that Python in the browser unpacks among its packages."""
    files = dict(files_of("gravitykit")) | dict(checks_and_questions())
    if not course.is_shipped:
        files[f"gravitykit/lessons/{ON_A_SITE.name}"] = as_copy(course).encode()
    for name in PACKED:
        files |= files_of(name)
        files |= metadata_of(name)
    for name in ("ipykernel", "piplite", "pyodide_kernel"):
        with ZipFile(next(kernel_wheels.glob(f"{name}-*.whl"))) as wheel:
            files |= {entry: wheel.read(entry) for entry in wheel.namelist()}
    write_zip(path, files)


def checks_and_questions() -> Iterator[tuple[str, bytes]]:
    """What `check`, `ask` and `mine` need from beside the notebooks, by its packaged path."""
    yield "gravitykit/lessons/course.toml", SHIPPED.read_bytes()
    for folder in [*check_folders(), course_folder("lessons") / "questions"]:
        for file in [*folder.glob("*.py"), *folder.glob("*.toml")]:
            yield f"gravitykit/{folder.parent.name}/{folder.name}/{file.name}", file.read_bytes()


def write_zip(path: Path, files: dict[str, bytes]) -> None:
    """Write these files, by their paths."""
    with ZipFile(path, "w") as library:
        for name, content in sorted(files.items()):
            # Undated, so that the same library makes the same file, which browsers already have.
            library.writestr(ZipInfo(name), content, ZIP_DEFLATED)


def files_of(package: str) -> Iterator[tuple[str, bytes]]:
    """The path and content of each of a package's files that a browser needs."""
    spec = find_spec(package)
    assert spec and spec.origin, package
    folder = Path(spec.origin).parent
    for file in folder.rglob("*"):
        name = f"{package}/{file.relative_to(folder).as_posix()}"
        if file.is_file() and not LEFT_OUT.search(name):
            yield name, file.read_bytes()


def metadata_of(package: str) -> Iterator[tuple[str, bytes]]:
    """Some packages ask for their own version, `share` for their files, and all have a licence."""
    installed = distribution(
        {"bs4": "beautifulsoup4", "markdown_it": "markdown-it-py"}.get(package, package)
    )
    for file in installed.files or []:
        if file.name in ("METADATA", "RECORD") or licences.IS_LICENCE.search(file.name):
            yield file.as_posix(), file.read_binary()
    if (ours := licences.HERE / f"{package}.txt").is_file():
        yield f"{package}-{installed.version}.dist-info/LICENSE", ours.read_bytes()
