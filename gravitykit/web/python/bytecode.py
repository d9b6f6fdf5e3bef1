"""Runs in the browser: remembering compiled modules from one start to the next.

Pyodide and its packages come as source, and compiling them is most of the time that a start takes.
Its files are new at every start, so Python's own __pycache__ is no use. The site's
assets/remembering.js makes this Python's `sitecustomize`, so that it runs before Pyodide's modules.
"""

import marshal
import os
import sys
import zipimport
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from importlib.util import source_hash
from types import CodeType

# By path: a hash of the source and of Python's version, and the code. Stale code is never used.
_known: dict[str, tuple[bytes, bytes]] = {}
_unsaved: set[str] = set()


def remember_compiling(saved: bytes) -> None:
    """From now on, compile a library's module only if `saved` does not hold it."""
    if saved:
        _known.update(marshal.loads(saved))
    from_file = SourceFileLoader.source_to_code
    from_zip = zipimport._compile_source  # type: ignore[attr-defined]

    def source_to_code(loader: SourceFileLoader, source: bytes, path: str) -> CodeType:
        return _compiled(path, source, lambda: from_file(loader, source, path))

    def compile_source(path: str, source: bytes) -> CodeType:
        return _compiled(path, source, lambda: from_zip(path, source))

    SourceFileLoader.source_to_code = source_to_code  # type: ignore[assignment, method-assign]
    zipimport._compile_source = compile_source  # type: ignore[attr-defined]


def _compiled(path: str, source: bytes, compile_it: Callable[[], CodeType]) -> CodeType:
    if not path.startswith(f"{sys.prefix.rstrip('/')}/lib/"):  # A student's own.
        return compile_it()
    fingerprint, code = _known.get(path, (b"", b""))
    if fingerprint == source_hash(source):
        return marshal.loads(code)  # type: ignore[no-any-return]
    fresh = compile_it()
    _known[path] = source_hash(source), marshal.dumps(fresh)
    _unsaved.add(path)
    return fresh


def to_save() -> bytes | None:
    """All that is known, if there is anything new since the last call."""
    if not _unsaved:
        return None
    _unsaved.clear()
    return marshal.dumps(_known)


if __name__ == "sitecustomize":
    with open("/tmp/bytecode", "rb") as file:
        remember_compiling(file.read())
    os.remove(file.name)
