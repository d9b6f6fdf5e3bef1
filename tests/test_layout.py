"""The library's shape: which way imports point, and which names are promised."""

import ast
import graphlib
import inspect
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import jedi
import pytest

import gravitykit

PACKAGE = Path(gravitykit.__file__).parent
# Each may import only from those before it.
LIBRARY = ["physics", "safety", "files", "game", "search", "maze", "measure", "view"]
LAYERS = ["folders", *LIBRARY, "course", "school", "grading", "paper", "web", "cli", "__main__"]
MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}


def imported_by(path):
    """The modules that a file imports, and the names that it takes from them, which may be too."""
    package = ".".join(path.relative_to(PACKAGE.parent).parent.parts)
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from [module, *(f"{module}.{alias.name}" for alias in node.names)]


def imports(layer):
    paths = [path for module, path in MODULES.items() if module.split(".")[1:2] == [layer]]
    return [(path.name, name) for path in paths for name in imported_by(path)]


def test_every_part_of_the_package_has_its_place():
    assert {module.split(".")[1] for module in MODULES if "." in module} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_one_way(layer):
    later = {f"gravitykit.{name}" for name in LAYERS[LAYERS.index(layer) + 1 :]}
    assert [each for each in imports(layer) if ".".join(each[1].split(".")[:2]) in later] == []


@pytest.mark.parametrize("layer", ["physics", "game"])
def test_what_students_read_needs_only_the_standard_library(layer):
    tops = {name.partition(".")[0] for _, name in imports(layer)}
    assert tops - sys.stdlib_module_names == {"gravitykit"}


@pytest.mark.parametrize("depth", [3, 4, 9], ids=["folders", "folders in those", "files"])
def test_nothing_imports_itself_through_others(depth):
    def part(module):
        return ".".join(module.split(".")[:depth])

    needs = {}
    for module, path in MODULES.items():
        imported = set(imported_by(path)) & MODULES.keys() - {"gravitykit"}
        needs.setdefault(part(module), set()).update({*map(part, imported)} - {part(module)})
    graphlib.TopologicalSorter(needs).prepare()  # its CycleError lists the circle
    assert "gravitykit.physics.vector" in needs["gravitykit.physics.zones"]


def test_editors_and_type_checkers_see_every_public_name(tmp_path):
    line = "from gravitykit import "
    script = jedi.Script(line, project=jedi.Project(PACKAGE.parent))
    assert set(gravitykit.__all__) <= {each.name for each in script.complete()}
    (tmp_path / "mine.py").write_text("from gravitykit import Game\nGame('a map')\n")
    command = [sys.executable, "-m", "mypy", str(tmp_path / "mine.py")]
    report = subprocess.run(command, cwd=PACKAGE.parent, capture_output=True, text=True).stdout
    assert 'Argument 1 to "Game" has incompatible type "str"' in report


@pytest.mark.parametrize("name", gravitykit.__all__)
def test_shift_tab_shows_no_addresses(name):
    thing = getattr(gravitykit, name)
    is_error = inspect.isclass(thing) and issubclass(thing, Exception)
    assert is_error or " at 0x" not in str(inspect.signature(thing))


def test_the_engine_loads_no_plotting_or_widget_library():
    code = "import sys; from gravitykit import Game, Level, Maze, Vec; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "matplotlib", "ipywidgets", "ipycanvas", "IPython", "PIL"} & set(loaded)


@pytest.mark.parametrize("name", gravitykit.__all__)
def test_every_public_name_is_documented(name):
    assert getattr(gravitykit, name).__doc__
    assert f"`{name}" in (PACKAGE.parent / "docs" / "api.md").read_text("utf-8")
