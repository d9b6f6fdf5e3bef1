"""IPython takes seconds to import in a browser, so it is asked only about what it might rewrite."""

import sys
from contextlib import suppress

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from IPython.core.inputtransformer2 import TransformerManager
from runs import seeded

from gravitykit.course.statements import EXTRAS, split

PARTS = ["x", "f(x)", " = ", " ", "\t", "\n", "\\\n", "if x:", "# ", "'", "(", ")", "!=", "%", "%%"]
PARTS += ["!", "?", "??", ",", ";", "/", ">>> ", "... ", "In [1]: ", "...: "]


def lines_of(source):
    return [line for line in source.split("\n") if line.strip()]


@pytest.mark.slow
@given(st.lists(st.sampled_from(PARTS), max_size=7).map("".join))
@settings(seeded, max_examples=500)
def test_ipython_would_change_nothing_that_it_is_not_asked_about(source):
    assume(not EXTRAS.search(source))
    with suppress(IndentationError):  # which Python has said already
        assert lines_of(TransformerManager().transform_cell(source)) == lines_of(source)


def test_a_plain_typo_is_reported_without_ipython(monkeypatch):
    monkeypatch.setitem(sys.modules, "IPython.core.inputtransformer2", None)
    [typo] = split("\ndef odd(n)\n    return n % 2 != 0")
    assert typo.error == "line 2: expected ':'"


@pytest.mark.parametrize("source", ["%time 1", "x = !ls", "abs?", ">>> x = 1", "\n  x = 1"])
def test_ipythons_extras_are_no_error(source):
    assert [each.error for each in split(source)] == [""]
