"""Values that cannot change. A state holds nothing else, so it can be compared and rewound."""

from collections.abc import Hashable, Iterator, Mapping
from typing import Any, NoReturn

from ..safety.errors import PlainError, StateError, quoted, suggest

DEEPEST = 20  # lists inside lists


class NotRemembered(PlainError, KeyError):
    """A name that is not in the memory."""

    def __str__(self) -> str:
        return str(self.args[0])


class ReadOnly(PlainError, TypeError):
    """An attempt to change a part of a state."""


class Frozen(Mapping[Any, Any]):
    """A dictionary that can only be read."""

    def __init__(self, items: Mapping[Any, Any] | None = None) -> None:
        self._items = dict(items or {})
        self._hash = hash(frozenset(self._items.items()))

    def __getitem__(self, key: Hashable) -> Any:
        if key not in self._items:
            advice = suggest(str(key), map(str, self._items))
            raise NotRemembered(
                f"Nothing called {quoted(key)} is remembered yet. Give it a first value with "
                f"Game(level, memory={{{quoted(key)}: 0}}). {advice}".strip()
            )
        return self._items[key]

    def get(self, key: Hashable, default: Any = None) -> Any:
        return self._items.get(key, default)

    def __contains__(self, key: object) -> bool:
        return key in self._items

    def __setitem__(self, key: Hashable, value: Any) -> NoReturn:
        raise ReadOnly(
            "A state never changes, so that the game can be rewound. Make a new one with "
            f"state = state.remember({key}=...), and return that."
        )

    def __or__(self, changes: Mapping[Any, Any]) -> "Frozen":
        return Frozen({**self._items, **changes})

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return Frozen, (self._items,)  # the hash of text differs from one Python to the next

    def __repr__(self) -> str:
        return repr(self._items)


def freeze(value: Any, name: str = "memory", depth: int = 0) -> Any:
    """`value`, with its lists made into tuples, and its sets and dictionaries read-only.

    >>> freeze({"keys": ["red", "blue"]})
    {'keys': ('red', 'blue')}
    """
    if depth > DEEPEST:
        raise StateError(f"{name} has lists more than {DEEPEST} deep, or contains itself.")
    if isinstance(value, Mapping) and not isinstance(value, Frozen):
        return Frozen({key: freeze(item, quoted(key), depth + 1) for key, item in value.items()})
    if type(value) in (list, tuple):
        return tuple(freeze(item, name, depth + 1) for item in value)
    if isinstance(value, set):
        return frozenset(value)
    try:
        hash(value)
    except TypeError:
        raise StateError(
            f"{name} is a {type(value).__name__}, which can change, so a state cannot remember it. "
            "Use numbers, text, True and False, Vecs, or a tuple of those."
        ) from None
    return value
