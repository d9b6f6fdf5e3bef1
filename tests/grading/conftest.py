import json
from functools import cache
from unittest.mock import patch

import pytest
from classroom import without_processes

from gravitykit.course.checking.verdict import curve_png
from gravitykit.grading import pages

drawn = cache(lambda text: curve_png(json.loads(text)))


def drawn_once(curve):
    """Most tests' wrong answers have the same curve, and it is slow to draw."""
    return drawn(json.dumps(curve))


@pytest.fixture
def quickly():
    with without_processes(), patch.object(pages, "curve_png", drawn_once):
        yield
