"""From a notebook, a script or a level to all that its page must hold."""

import ast
import os
from dataclasses import dataclass, field
from pathlib import Path

from gravitykit.course.keeping.parts import STAGES
from gravitykit.course.names import names_in
from gravitykit.files.finding import ENDINGS, LEVELS, find_file
from gravitykit.safety.errors import nearest
from gravitykit.view.art import own_pictures
from gravitykit.view.loading import as_game
from gravitykit.web.python.pyodide import Pyodide
from gravitykit.web.sharing.luggage import Luggage
from gravitykit.web.sharing.names import full_name, imports_in, walk
from gravitykit.web.sharing.packages import ENGINE, own_modules, packages_for, used_names
from gravitykit.web.sharing.pruning import blank_name, prune
from gravitykit.web.sharing.reading import ShareError, notebook_statements, parse, read_script

READERS = {".ipynb": notebook_statements, ".py": read_script}


@dataclass(frozen=True)
class Parcel:
    """A game, ready to be put in a page."""

    title: str
    code: str  # It starts the game.
    packages: list[str]  # Pyodide's
    files: dict[str, bytes] = field(default_factory=dict)  # the student's modules, levels, pictures
    notes: list[str] = field(default_factory=list)  # for the student
    borrows: bool = False  # It runs on the course's answer to some exercise.


def find_game(name: str | os.PathLike[str]) -> Path:
    """The file that `share` was asked for. Its ending may be left off."""
    if not isinstance(name, str | os.PathLike):
        raise ShareError('share needs the name of a file, in quotes: share("my-game.ipynb").')
    typed = Path(name).expanduser()
    for path in [Path(f"{typed}{ending}") for ending in ["", *READERS]]:
        if os.path.isfile(path):
            return path
    if level := find_file(typed):
        return level
    beside = os.listdir(typed.parent) if os.path.isdir(typed.parent) else []
    meant = nearest(typed.name, [each for each in beside if each.endswith((*READERS, *ENDINGS))])
    advice = (
        f"Did you mean {meant!r}?" if meant else "Give the name of a notebook, script or level."
    )
    raise ShareError(f"There is no file called {os.fspath(name)!r:.200}. {advice}")


def pack(path: Path, pyodide: Pyodide) -> Parcel:
    """Gather a game. None of the student's code is run."""
    title = path.stem.replace("-", " ").replace("_", " ")
    title = title[:1].upper() + title[1:]
    if reader := READERS.get(path.suffix.lower()):
        return gather(title, prune(reader(path), path.name), path.parent, pyodide)
    if not path.name.lower().endswith(ENDINGS):
        raise ShareError(
            f"{path.name} is not a notebook (.ipynb), a script (.py) or a level (.toml)."
        )
    level = getattr(as_game(path, "share"), "level", None)  # A mistake in it shows up now.
    name = path.stem.partition("-")[2] if path.is_relative_to(LEVELS) else path.name
    code = parse(f"from gravitykit import play\nplay({name!r})", path.name)
    return gather(level and level.name or title, code, path.parent, pyodide)


def gather(title: str, game: list[ast.stmt], folder: Path, pyodide: Pyodide) -> Parcel:
    """Add to a game's code the modules, files and packages that it needs."""
    modules = own_modules(folder, game)
    code = [*game, *(statement for module in modules.values() for statement in module)]
    notes = []
    if "gravitykit.mine" in used_names(code) and ENGINE not in modules:
        notes.append(f"There is no {ENGINE} here, so the game runs on the library's parts.")
    if blank_name(code):
        notes.append("The game uses NAME, which is blank in the page. To be credited, type it in.")
    refuse_unwritten(code)
    borrows = borrows_an_answer(code, modules.get(ENGINE, []))
    packages = packages_for(code, modules, pyodide)
    luggage = Luggage(folder, code)
    notes += [f"{name} is not here. If the game needs it, add it." for name in luggage.absent]
    for name in luggage.files if "gravitykit.play" in used_names(code) else ():
        if name.lower().endswith(own_pictures.ENDINGS):
            own_pictures.open_frames(folder / name)  # A damaged or huge one shows up now.
    files = {name: as_source(module).encode() for name, module in modules.items()}
    return Parcel(title, as_source(game), packages, files | luggage.files, notes, borrows)


def borrows_an_answer(code: list[ast.stmt], engine: list[ast.stmt]) -> bool:
    """Whether the game asks `mine` for an exercise that was never kept."""
    at_hand = {*STAGES, *(name for statement in engine for name in names_in(statement).defines)}
    imports = imports_in(code)
    calls = [node for node in walk(code) if isinstance(node, ast.Call)]
    asked = [call.args for call in calls if full_name(call.func, imports) == "gravitykit.mine"]
    return any(getattr(names[0], "value", None) not in at_hand for names in asked if names)


def as_source(code: list[ast.stmt]) -> str:
    """Python text, without the student's comments."""
    return "".join(ast.unparse(statement) + "\n" for statement in code)


def refuse_unwritten(code: list[ast.stmt]) -> None:
    """Stop at a lesson's function that is still its stub."""
    latest = {node.name: node for node in walk(code) if isinstance(node, ast.FunctionDef)}
    for function in latest.values():
        for statement in function.body:
            match statement:
                case ast.Return():
                    break
                case ast.Raise(ast.Call(args=[ast.Constant(str(message))])):
                    if "comes first" in message:
                        raise ShareError(f"{message} Then save the notebook, and share again.")
