"""From a notebook, a script or a level to all that its page must hold."""

import ast
import dataclasses
import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from gravitykit.course.checking.catalogue import declared, plain
from gravitykit.course.keeping.engine_file import FILE as ENGINE
from gravitykit.course.keeping.parts import STAGES
from gravitykit.course.names import names_in
from gravitykit.files.finding import ENDINGS, LEVELS, find_file
from gravitykit.safety.errors import nearest
from gravitykit.view.live.fingerprints import differences
from gravitykit.web.python.pyodide import Pyodide
from gravitykit.web.sharing.choosing import Chosen, from_notebook, is_alike, listed
from gravitykit.web.sharing.luggage import HOLE, Luggage, out_of_reach
from gravitykit.web.sharing.metadata import without_metadata
from gravitykit.web.sharing.packages import imports_in, own_modules, packages_for
from gravitykit.web.sharing.reading import ShareError, read_script, without_comments, without_name
from gravitykit.web.sharing.rehearsal import Outcome, rehearse

CODE = (".ipynb", ".py")


@dataclass(frozen=True)
class Parcel:
    """A game, ready to be put in a page."""

    code: str  # It starts the game.
    packages: list[str]  # Pyodide's
    title: str = ""  # if the student has chosen one
    picture: bytes = b""  # a PNG, unless only a browser can paint the game
    files: dict[str, bytes] = field(default_factory=dict)  # the student's modules, levels, pictures
    notes: list[str] = field(default_factory=list)  # for the student
    borrows: bool = False  # It runs on the course's answer to some exercise.
    name: str = ""  # the student's NAME, which must stay out of the page


def find_game(name: str | os.PathLike[str]) -> Path:
    """The file that `share` was asked for. Its ending may be left off."""
    if not isinstance(name, str | os.PathLike):
        raise ShareError('share needs the name of a file, in quotes: share("my-game.ipynb").')
    typed = Path(name).expanduser()
    for path in [Path(f"{typed}{ending}") for ending in ["", *CODE]]:
        if os.path.isfile(path):
            return path
    if level := find_file(typed):
        return level
    beside = os.listdir(typed.parent) if os.path.isdir(typed.parent) else []
    meant = nearest(typed.name, [each for each in beside if each.endswith((*CODE, *ENDINGS))])
    advice = (
        f"Did you mean {meant!r}?" if meant else "Give the name of a notebook, script or level."
    )
    raise ShareError(f"There is no file called {os.fspath(name)!r:.200}. {advice}")


def pack(path: Path, pyodide: Pyodide) -> Parcel:
    """Gather a game, and show that it starts from what was gathered. This runs its code."""
    folder = path.parent
    code, outcome, notes = choose(path, pyodide)
    clues = outcome.clues
    calls_mine = "mine" in clues.library or ("gravitykit" in clues.library and ".mine(" in code)
    uses_engine = calls_mine or ENGINE.name in clues.files.needed
    modules = own_modules(folder, code + f"\nimport {ENGINE.stem}" * uses_engine)
    packages = packages_for([code, *modules.values()], modules, pyodide)
    kept = names_in(modules.get(ENGINE.name, "")).defines
    asked = outcome.borrowed | (clues.words() - kept if calls_mine else set())
    borrows = borrows_an_answer(asked, [code, *modules.values()])
    luggage = enough_luggage(Chosen(code, outcome, notes), modules, folder)

    private = {name: without_name(module).encode() for name, module in modules.items()}
    files = private | {name: without_metadata(it) for name, it in luggage.files.items()}
    final = rehearse_copy(without_name(code), files, folder, shows=True)
    if without_name(code) != code:
        differing = listed(differences(final.fingerprint, outcome.fingerprint))
        notes += [
            f"The game uses NAME, which is blank in the page, so this differs there: {differing}. "
            "If it should be the same, type the text itself in place of NAME."
        ] * bool(differing)
    notes += [
        f"No file like {name} is in the page. If the game needs one, name it in full."
        if HOLE in name
        else f"{name} is not here. If the game needs it, add it."
        for name in luggage.absent
    ]
    return Parcel(
        without_name(code),
        packages,
        final.title,
        final.picture,
        files,
        notes,
        borrows,
        outcome.name,
    )


def choose(path: Path, pyodide: Pyodide) -> Chosen:
    """The program to share. A script is shared whole."""
    if path.suffix.lower() == ".ipynb":
        return from_notebook(path)
    if path.suffix.lower() == ".py":
        code = without_comments(read_script(path))
    elif path.name.lower().endswith(ENDINGS):
        name = path.stem.partition("-")[2] if path.is_relative_to(LEVELS) else path.name
        code = f"from gravitykit import play\nplay({name!r})\n"
    else:
        raise ShareError(
            f"{path.name} is not a notebook (.ipynb), a script (.py) or a level (.toml)."
        )
    modules = own_modules(path.parent, code)
    packages_for([code, *modules.values()], modules, pyodide)  # before tkinter can open a window
    return Chosen(code, rehearse(code, path.parent, shows=True), [])


def enough_luggage(chosen: Chosen, modules: dict[str, str], folder: Path) -> Luggage:
    """The files that the game uses, once it has been seen to be the same game with no others."""
    code, outcome, _ = chosen
    sources = {name: module.encode() for name, module in modules.items()}
    # A program that lists a folder, or asks if a file exists, also needs some that it never opens.
    trees: list[ast.AST] = [ast.parse(source) for source in [code, *modules.values()]]
    for clues in outcome.clues, dataclasses.replace(outcome.clues, code=trees):
        luggage = Luggage(folder, clues)
        with suppress(ShareError):
            copy = rehearse_copy(code, sources | luggage.files, folder)
            if is_alike(outcome, copy, code, folder):
                break
    else:
        copy = rehearse_copy(code, sources | luggage.files, folder)
        differing = listed(differences(outcome.fingerprint, copy.fingerprint))
        raise ShareError(
            f"Away from this folder, this comes out differently: {differing}. So no page was "
            "written. Does the game look through a folder? Name each of its files in the code."
        )
    for file in copy.clues.files.elsewhere:
        if file.suffix not in (".py", ".pyc") and file.name in "".join([code, *modules.values()]):
            raise out_of_reach(str(file))
    return luggage


def rehearse_copy(
    code: str, files: dict[str, bytes], home: Path, *, shows: bool = False
) -> Outcome:
    """Run a program in a folder that holds only these files."""
    with TemporaryDirectory() as scratch:
        for name, content in files.items():
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).write_bytes(content)
        return rehearse(code, Path(scratch), home=home, shows=shows)


def borrows_an_answer(asked: set[str], sources: list[str]) -> bool:
    """Whether the game needs the lessons' answers, by `mine` or an import that `keep` wrote."""
    taught = set(map(plain, declared()))
    exercises = {"own-platformer" if name == "step" else plain(name) for name in asked - {*STAGES}}
    imported = (module for source in sources for module, _ in imports_in(source))
    return bool(exercises & taught) or any(
        it.startswith("gravitykit.course.checks") for it in imported
    )
