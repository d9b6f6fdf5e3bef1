"""From a name to its numbers.

Work that was handed out last term is marked by this, so what a name draws must never change.
"""

import hashlib
import itertools
import math
import re
import unicodedata
from collections.abc import Iterator, Mapping
from numbers import Real
from random import Random
from typing import Any

Ranges = Mapping[str, tuple[float, float]]
Values = dict[str, float]

# Accents and apostrophes, and the marks that only choose how a character is drawn.
IGNORED = re.compile("[\u02b0-\u036f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# Rare Chinese characters, some of which an older Python does not know to be letters.
IDEOGRAPHS = range(0x20000, 0x40000)


def letters_of(name: str) -> str:
    """A name without the differences between one typing of it and the next.

    >>> letters_of(" Zoë  O’Neil"), letters_of("O'NEIL, ZOE")
    ('zoeoneil', 'zoeoneil')
    """
    name = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    if name.count(",") == 1:  # as in a register
        name = "".join(reversed(name.split(",")))
    name = IGNORED.sub("", name).replace("ı", "i")  # Turkish: both have the capital I
    return "".join(c for c in name if unicodedata.category(c)[0] in "LMN" or ord(c) in IDEOGRAPHS)


def three_figures(value: float) -> float:
    return float(f"{value:.3g}")


def shown(value: float) -> str:
    """A number with its three figures showing.

    >>> shown(9.8), shown(120.0), shown(1250.0), shown(0.05), shown(6.67e-11)
    ('9.80', '120', '1250', '0.0500', '6.67e-11')
    """
    return f"{three_figures(value):.0f}" if 99.95 <= abs(value) < 1e6 else f"{value:#.3g}"


def checked_range(label: str, ends: Any) -> tuple[float, float]:
    """The lowest and highest that a number may be. Raises ValueError, with what to write."""
    is_pair = isinstance(ends, tuple | list) and len(ends) == 2
    if not (is_pair and all(isinstance(end, Real) and math.isfinite(end) for end in ends)):
        raise ValueError(f"Give {label} its lowest and highest value, as in {label}=(2.0, 25.0).")
    low, high = sorted(map(float, ends))
    if not low <= three_figures((low + high) / 2) <= high:
        raise ValueError(f"{label} has no number of three figures from {low:g} to {high:g}.")
    return low, high


def part_way(fraction: float, low: float, high: float) -> float:
    """The number of three figures that is about this fraction of the way along a range."""
    value = three_figures(low + fraction * (high - low))
    return value if low <= value <= high else three_figures((low + high) / 2)


def drawn(name: str, ranges: Ranges) -> Values:
    """Each number has a hash of its own, so adding one to a hack changes none of the others."""
    letters, values = letters_of(name), {}
    for label, (low, high) in ranges.items():
        digest = hashlib.sha256(f"{letters} {label}".encode()).digest()
        values[label] = part_way(int.from_bytes(digest[:6]) / 2**48, low, high)
    return values


def corners(ranges: Ranges) -> Iterator[Values]:
    """Each way to take the lowest or highest of every number."""
    for ends in itertools.product(*ranges.values()):
        yield dict(zip(ranges, ends, strict=True))


def strangers(ranges: Ranges, count: int) -> Iterator[Values]:
    """The numbers of so many made-up students, who are the same each time."""
    dice = Random(0)
    for _ in range(count):
        yield {label: part_way(dice.random(), *ends) for label, ends in ranges.items()}
