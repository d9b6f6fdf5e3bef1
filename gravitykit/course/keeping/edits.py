"""Telling a student's own edits in my_engine.py from what `keep` wrote there.

A hidden file has a hash of each statement that `keep` has written. Any other may be an edit.
"""

import ast
import hashlib
from collections.abc import Iterable
from pathlib import Path

from gravitykit.course.keeping.merging import entries, parts_of
from gravitykit.course.keeping.parts import STAGES
from gravitykit.course.keeping.syntax import comments, same_meaning
from gravitykit.files.saving import save
from gravitykit.files.text import read_text

RECORD = Path(".my_engine_kept.txt")


def hash_of(code: str) -> str:
    """Layout makes no difference to it, since an editor may change that as it saves."""
    meaning = ast.unparse(ast.parse(code)), sorted(comments(code))
    return hashlib.sha256(repr(meaning).encode()).hexdigest()[:16]


def written() -> set[str]:
    return set(read_text(RECORD).split()) if RECORD.exists() else set()


def note_written(codes: Iterable[str]) -> None:
    before = written()
    # As they will be read back, which is without any comment after a function's last statement.
    if new := {hash_of(entry.code) for code in codes for entry in entries(code)} - before:
        save(RECORD, "".join(f"{each}\n" for each in sorted(before | new)))


def lost(target: str, before: str, after: str, replaced: list[str]) -> str:
    """The name of something edited that this keeping would replace or stop using, or ""."""
    staying = [entry.code for entry in parts_of(target, after, STAGES)]
    going = [entry for entry in entries(before) if entry.code in replaced]
    for entry in parts_of(target, before, STAGES):
        if not any(same_meaning(entry.code, code) for code in staying):
            going.append(entry)
    ours = written()
    return next((min(entry.defines) for entry in going if hash_of(entry.code) not in ours), "")
