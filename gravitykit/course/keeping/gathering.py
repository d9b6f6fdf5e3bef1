"""Finding the code of a student's function, and of all that it needs to run somewhere else."""

import ast
import inspect
import linecache
import math
import sys
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import gravitykit
from gravitykit.course.keeping.engine_file import FILE, KeepError
from gravitykit.course.names import first_line, names_in
from gravitykit.physics.vector import Vec
from gravitykit.view.live.fingerprints import LOOKS_UP_BY_TEXT, is_set


class Piece(NamedTuple):
    """One statement for my_engine.py, which defines `name` as `value`."""

    name: str
    code: str
    value: Any


def gather(function: Any, name: str) -> list[Piece]:
    """The pieces that define `function` under `name`. Each comes after those that it uses."""
    pieces: list[Piece] = []
    seen: dict[str, Any] = {}

    def visit(name: str, value: Any, scope: dict[str, Any]) -> None:
        twins = [each for each in seen if seen[each] is value and type(value) in (list, dict, set)]
        seen[name] = value
        # Two names for one list must not become two lists.
        code, scope = (f"{name} = {twins[0]}", {}) if twins else definition(name, value, scope)
        uses = {each for each in names_in(code).uses if is_set(each, scope)}
        if by_text := (names_in(code).uses - uses) & LOOKS_UP_BY_TEXT:
            raise KeepError(
                f"{name} uses {min(by_text)}, which could find other things in {FILE} than it does "
                "here, so nothing was kept. Write the names themselves, or use a dictionary."
            )
        for used in sorted(uses):
            if used not in seen and not is_kept(used, scope[used]):
                visit(used, scope[used], scope)
            elif not is_same(seen.get(used, scope[used]), scope[used]):
                raise KeepError(
                    f"Your function and its helpers use the name {used} for two different things, "
                    "so nothing was kept. Give one of them another name, and keep it again."
                )
        pieces.append(Piece(name, code, value))

    visit(name, function, {})
    return pieces


def is_same(one: Any, other: Any) -> bool:
    with suppress(TypeError):
        return one is other or spelt(one) == spelt(other)
    return False


def check_values(piece: Piece, from_file: Any) -> None:
    """A `def` or a `class` takes in some values as it runs, and they may have changed since."""
    is_definition = piece.code.startswith(("def ", "class ", "@")) or "lambda" in piece.code
    if is_definition and list(values_in(piece.value)) != list(values_in(from_file)):
        raise KeepError(
            f"Something in {piece.name}, such as a default, has changed since its cell ran. "
            "Run that cell again."
        )


def values_in(thing: Any, depth: int = 3) -> Iterator[str]:
    """The plain data that a function or a class holds."""
    held: list[Any] = []
    if inspect.isclass(thing):
        held = [value for name, value in vars(thing).items() if not name.startswith("_")]
        held.append(vars(thing).get("__init__"))
    elif inspect.isfunction(thing):
        held = [*(thing.__defaults__ or ()), *(thing.__kwdefaults__ or {}).values()]
        texts = [each for each in thing.__code__.co_consts if isinstance(each, str)]
        held += [text for text in texts if "\n" in text and text != thing.__doc__]
    if hasattr(thing, "__wrapped__"):  # What a decorator was given is in its wrapper.
        cells = getattr(thing, "__closure__", None) or ()
        held += [thing.__wrapped__, *(cell.cell_contents for cell in cells)]
    for value in held if depth else ():
        try:
            yield spelt(value)
        except TypeError:
            yield from values_in(value, depth - 1)


def is_kept(name: str, value: Any) -> bool:
    """Did this come from the file, as in `move = mine("move")`? Then it is there already."""
    home = getattr(value, "__globals__", {})
    return home.get("__name__") == FILE.stem and home.get(name) is value


def definition(name: str, value: Any, scope: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """A statement that defines `name`, and where to look up the names in that statement."""
    if inspect.ismodule(value):
        return f"import {value.__name__}" + f" as {name}" * (value.__name__ != name), {}
    if (home := library_of(value)) is not None:
        return f"from {home} import {value.__name__}" + f" as {name}" * (value.__name__ != name), {}
    if inspect.isfunction(plain := inspect.unwrap(value)):
        if plain.__name__ not in (name, "<lambda>"):
            return f"{name} = {plain.__name__}", {plain.__name__: value}
        closure = inspect.getclosurevars(plain).nonlocals
        return source_of(plain, name), {**plain.__globals__, **closure}
    for statement, code in typed(name, scope):
        if inspect.isclass(value) or is_formula_for(statement, value, scope):
            return code, scope
        break  # the value has changed since, so that line would say something else
    try:
        return f"{name} = {spelt(value)}", {"Vec": Vec, "numpy": sys.modules.get("numpy")}
    except TypeError:
        raise KeepError(
            f"Your function uses {name}, which is a {type(value).__name__}, and that cannot be "
            f"written into a file. Make {name} inside the function, or pass it in as an argument."
        ) from None


def library_of(value: Any) -> str | None:
    """The module to import a function or class from; None if it is the student's own."""
    name, home = getattr(value, "__name__", ""), getattr(value, "__module__", None) or ""
    if home.startswith("gravitykit") and getattr(gravitykit, name, None) is value:
        return "gravitykit"
    for module in (home.partition(".")[0].lstrip("_"), home):  # the shortest way that works
        found = sys.modules.get(module)
        if found and getattr(found, name, None) is value and is_installed(module):
            return module
    return None


def is_installed(module: str) -> bool:
    """Will this module be there wherever the student's file goes?"""
    top = module.partition(".")[0]
    place = getattr(sys.modules[module], "__file__", None) or ""
    return top in sys.stdlib_module_names or top == "gravitykit" or "-packages" in place


def source_of(function: Any, name: str) -> str:
    """A function as it was typed, with its comments."""
    with suppress(OSError, SyntaxError, ValueError):
        code = inspect.getsource(function).rstrip()
        code = textwrap.dedent(code) if code[0].isspace() else code
        (statement,) = ast.parse(code).body
        if names_in(statement).defines == {name}:
            return code
    raise KeepError(f"The code of {name} cannot be found. Write it with def, and run its cell.")


def typed(name: str, scope: dict[str, Any]) -> Iterator[tuple[ast.stmt, str]]:
    """The statements that defined just this name in a notebook or a script, the latest first."""
    cells = scope.get("_ih") or ["".join(linecache.getlines(scope.get("__file__", "")))]
    for cell in reversed(cells):
        with suppress(SyntaxError, ValueError):
            for statement in reversed(ast.parse(cell).body if name in cell else []):
                if names_in(statement).defines == {name}:
                    first = first_line(statement)
                    code = "\n".join(cell.split("\n")[first - 1 : statement.end_lineno])
                    (_,) = ast.parse(code).body  # not one of several on a line
                    yield statement, code


def is_formula_for(statement: ast.stmt, value: Any, scope: dict[str, Any]) -> bool:
    """Is this a plain sum, such as `k = math.sqrt(0.5)`, that still gives the value?"""
    if not isinstance(statement, ast.Assign):
        return False
    formula = ast.unparse(statement.value)
    harmless = {name: scope[name] for name in names_in(formula).uses if name in scope}
    if any(each is not math and each is not Vec for each in harmless.values()):
        return False
    try:
        return spelt(eval(formula, {"__builtins__": {}, **harmless})) == spelt(value)
    except (NameError, TypeError):
        return False


def spelt(value: Any) -> str:
    """Plain data as Python. Anything else raises TypeError.

    >>> spelt({"down": Vec(0, -1), "limits": (math.inf,)})
    "{'down': Vec(0, -1), 'limits': (float('inf'),)}"
    """
    kind = type(value)
    if kind.__module__ == "numpy":
        if not hasattr(value, "dtype"):
            raise TypeError(kind)
        plain = spelt(value.tolist())
        if value.dtype in (bool, int, float):
            return f"numpy.array({plain})" if value.shape else plain
        return f"numpy.array({plain}, {str(value.dtype)!r})" + "[()]" * (not value.shape)
    if kind is float and not math.isfinite(value):
        return f"float('{value}')"
    if value is None or kind in (bool, int, float, complex, str, bytes, range):
        return repr(value)
    if kind is dict:
        return "{" + ", ".join(f"{spelt(k)}: {spelt(v)}" for k, v in value.items()) + "}"
    if kind in (set, frozenset):
        return f"{kind.__name__}([{', '.join(sorted(map(spelt, value)))}])"
    if kind not in (Vec, list, tuple):
        raise TypeError(kind)
    items = ", ".join(map(spelt, value))
    if kind is tuple:
        return f"({items}{',' * (len(value) == 1)})"
    return f"Vec({items})" if kind is Vec else f"[{items}]"
