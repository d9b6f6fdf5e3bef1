"""Which names code binds and reads. This needs no pytest, so the site's Python can run it too."""

import ast
import dis
import sys
from pathlib import Path
from types import CodeType

import gravitykit
from gravitykit.course.keeping.syntax import renamed
from gravitykit.course.names import names_in

CASES = {
    "rows = [f(x) for x in xs if x > k]": {"binds": "rows", "reads": "f xs k"},
    "x = [x for x in x]": {"binds": "x", "reads": "x"},
    "{a: b for a in c for b in a}": {"reads": "c"},
    "[last := x for x in xs]": {"binds": "last", "reads": "xs"},
    "g = (k * x for x in xs)": {"binds": "g", "reads": "k xs", "reads_later": "k"},
    "def f(a, b=k, *c, d: T = m): return a + c + z": {
        "binds": "f",
        "reads": "k T m",
        "reads_later": "z",
    },
    "def f():\n    print(k)\n    k = 1": {"binds": "f", "reads_later": "print"},
    "def f():\n    return [k for k in ks], k": {"binds": "f", "reads_later": "ks k"},
    "def f():\n    global n\n    n += 1": {"binds": "f", "binds_later": "n", "reads_later": "n"},
    "def f(n):\n    def g():\n        nonlocal n\n        n = 1": {"binds": "f"},
    "@d\nclass A(B):\n    k = k\n    j = k\n    def m(self): return j": {
        "binds": "A",
        "reads": "d B k",
        "reads_later": "j",
    },
    "import os.path, numpy as np\nfrom a import b": {"imports": "os np b"},
    "from __future__ import annotations": {},
    "n += 1": {"binds": "n", "reads": "n"},
    "n: int": {"reads": "int"},
    "grid[0].append(k)": {"changes": "grid", "reads": "grid k"},
    "a.b = c[0] = 1": {"changes": "a c", "reads": "a c"},
    "for a, *b in c:\n    with a as d: pass": {"binds": "a b d", "reads": "a c"},
    "match m:\n    case [a, *b] | {1: a, **b}: pass": {"binds": "a b", "reads": "m"},
    "f'{k!r:{width}}'": {"reads": "k width"},
    "total = " + "+".join("k" * 400): {"binds": "total", "reads": "k"},
}
if sys.version_info >= (3, 12):
    CASES["def first[T](xs: list[T]) -> T: return T"] = {"binds": "first", "reads": "list"}


def check_cases():
    for code, expected in CASES.items():
        found = {role: names for role, names in names_in(code)._asdict().items() if names}
        assert found == {role: set(names.split()) for role, names in expected.items()}, code
    code = "def f(): return [k for k in 'é'], f'é{k}', sorted(k, key=lambda k: -k)"
    assert renamed(code, {"k": "j"}) == code.replace("{k}", "{j}").replace("(k,", "(j,")


def globals_loaded(code):
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from globals_loaded(constant)


def check_against_the_compiler():
    """Python's compiler says which globals each of a few hundred real functions looks up."""
    paths = sorted(Path(gravitykit.__file__).parent.glob("[gcs]*/*.py"))
    trees = [ast.parse(path.read_text("utf-8")) for path in paths]
    functions = [node for tree in trees for node in tree.body if isinstance(node, ast.FunctionDef)]
    assert len(functions) > 200
    for function in functions:
        for node in ast.walk(function):  # Each version has its own way with these.
            if getattr(node, "annotation", None):
                node.annotation = ast.Constant(None)
            if getattr(node, "returns", None):
                node.returns = None
        function.decorator_list = []
        code = ast.unparse(function)
        assert names_in(code).reads_later == set(globals_loaded(compile(code, "", "exec"))), code
