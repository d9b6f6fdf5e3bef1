"""The small changes to one expression that might be all that it needs, the likeliest first."""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import Any, NamedTuple

from gravitykit.safety import typing_slips
from gravitykit.safety.typing_slips import Slip

TOKEN = re.compile(r"""'[^']*'|"[^"]*"|[\w.]+|\*\*|//|[<>=!]=|\S""")
SIGNS = {
    "+": ["-", "*"],
    "-": ["+"],
    "*": ["/", "+"],
    "/": ["*", "//", "%"],
    "//": ["/", "%"],
    "%": ["//", "/"],
    "<": ["<=", ">", ">="],
    "<=": ["<", ">=", ">"],
    ">": [">=", "<", "<="],
    ">=": [">", "<=", "<"],
    "==": ["!=", ">=", "<="],
    "!=": ["=="],
    "and": ["or"],
    "or": ["and"],
}
PAIRS = [("min", "max"), ("x", "y"), ("sin", "cos"), ("left", "right"), ("up", "down")]
PAIRS += [("radians", "degrees"), ("round", "int")]
OTHER = dict(PAIRS) | {second: first for first, second in PAIRS}
TO_A_TERM = {
    "-({})": "had the other sign",
    "({}) / 2": "were halved",
    "({}) * 2": "were doubled",
}
TO_ANY_PART = {
    "math.radians({})": "were turned into radians, with `math.radians`",
    "math.degrees({})": "were turned into degrees, with `math.degrees`",
    "({}) ** 2": "were squared",
    "math.sqrt({})": "had its square root taken",
    "abs({})": "counted by its size alone, with `abs`",
    "({}).unit()": "had a length of 1, with `.unit()`",
    "int({})": "were cut down to a whole number, with `int`",
    "max({}, 0)": "were kept from going below 0, with `max`",
    "min({}, 1)": "were kept from going above 1, with `min`",
    "({}) % 360": "were brought round to between 0 and 360, with `%`",
}


class Change(NamedTuple):
    """`text` is the whole new expression. `words` go on from "if `term`", and say what changes.

    They do not say that the term is wrong: a change can mend a mistake that was made elsewhere.
    """

    text: str
    term: str
    words: str
    slip: Slip | None = None


class Expression:
    """One line of plain ASCII, so that a node's columns count its characters."""

    def __init__(self, text: str, names: Sequence[str], unused: Sequence[str]) -> None:
        self.text, self.names = text, names  # those that hold numbers
        self.unused = unused  # those of them that the function never reads
        self.tree = ast.parse(text, mode="eval").body
        self.tokens = list(TOKEN.finditer(text))
        self.parts: list[Any] = [n for n in ast.walk(self.tree) if isinstance(n, ast.expr)]
        self.parts.sort(key=lambda node: len(self.of(node)))

    def of(self, node: Any) -> str:
        return self.text[node.col_offset : node.end_col_offset]

    def put(self, start: int, end: int, new: str) -> str:
        return self.text[:start] + new + self.text[end:]

    def instead(self, node: Any, new: str) -> str:
        return self.put(node.col_offset, node.end_col_offset, f"({new})")

    def swap(self, start: int, end: int, new: str, slip: Slip | None = None) -> Change:
        """Other characters, told by the smallest part of the expression that holds them."""
        holders = (n for n in self.parts if n.col_offset <= start and end <= n.end_col_offset)
        part = next(holders, None)
        first, last = (part.col_offset, part.end_col_offset) if part else (0, len(self.text))
        mended = self.text[first:start] + new + self.text[end:last]
        words = f"were `{mended}`"
        return Change(self.put(start, end, new), self.text[first:last], words, slip)

    def terms(self) -> list[Any]:
        """What is added, taken away, compared, or handed on whole."""
        found = [self.tree]
        for node in self.parts:
            match node:
                case ast.BinOp(left, ast.Add() | ast.Sub(), right):
                    found += [left, right]
                case ast.Tuple(parts) | ast.Call(_, parts):
                    found += parts
                case ast.IfExp(_, yes, no):
                    found += [yes, no]
                case ast.Compare(left, _, others):
                    found += [left, *others]
        return [node for node in self.parts if node in found and not isinstance(node, ast.Tuple)]


def mistyped(old: Expression) -> Iterator[Change]:
    """Each slip in all the places where it could be, and then in each place alone."""
    for pattern, new, slip in [
        (r"(?<![\w.])(\d+), ?(\d+)", r"\1.\2", typing_slips.DECIMAL_COMMA),
        (r"(?<![\w.])(\d+),(\d{3})\b", r"\1\2", typing_slips.THOUSANDS_COMMA),
        (r"([\w.]* *)\^( *[\w.]*)", r"\1**\2", typing_slips.CARET),
        (r"([\w.]* *)(?<!\*)\*( *(?:[23]|0?\.5))(?![\w.])", r"\1**\2", typing_slips.ONE_STAR),
    ]:
        places = list(re.finditer(pattern, old.text))
        for place in places:
            mended = place.expand(new)
            yield Change(old.put(*place.span(), mended), place[0], f"were `{mended}`", slip)
        if len(places) > 1:
            words = f"were `{places[0].expand(new)}`, and so were any others like it"
            yield Change(re.sub(pattern, new, old.text), places[0][0], words, slip)


def unwrapped(old: Expression) -> Iterator[Change]:
    """A function that should not be there. Moving its bracket might only hide it."""
    for node in old.parts:
        match node:
            case ast.Call(ast.Name("abs" | "round" | "int" as name), [inside, *_]):
                words = f"were just `{old.of(inside)}`, with no `{name}`"
                yield Change(old.instead(node, old.of(inside)), old.of(node), words)


def bracketed(old: Expression) -> Iterator[Change]:
    """A pair of brackets taken away, one or two pairs added, or one bracket moved."""
    text, opened, pairs = old.text, [], []
    for token in old.tokens:
        if token[0] == "(":
            opened.append(token.start())
        elif token[0] == ")" and opened:
            pairs.append((opened.pop(), token.start()))
    groups = [pair for pair in pairs if not re.search(r"[\w)\]]$", text[: pair[0]])]  # no calls
    starts = sorted({node.col_offset for node in old.parts} | {start for start, _ in groups})
    ends = sorted({node.end_col_offset for node in old.parts} | {end + 1 for _, end in pairs})
    spans = sorted(((a, b) for a in starts for b in ends if a < b), key=lambda s: s[1] - s[0])

    def change(start: int, end: int, new: str) -> Change:
        return old.swap(start, end, new, typing_slips.BRACKETS)

    for start, end in groups:
        yield change(start, end + 1, text[start + 1 : end])
    for start, end in spans:
        inside = text[start:end]
        if re.search(r"[-+*/%<>]| (or|and) ", inside) and is_whole(inside):
            yield change(start, end, f"({inside})")
    for token in old.tokens:  # A fraction, copied from paper with neither pair.
        over, under = text[: token.start()].strip(), text[token.end() :].strip()
        if token[0] == "/" and is_whole(over) and is_whole(under):
            yield change(0, len(text), f"({over}) / ({under})")
    for start, end in pairs:
        for place in ends if end > start + 1 else []:
            if place > end + 1:
                yield change(start, place, f"{text[start:end]}{text[end + 1 : place]})")
            elif start < place < end:
                yield change(start, end + 1, f"{text[start:place]}){text[place:end]}")
        for place in starts if (start, end) in groups else []:
            if place < start:
                yield change(place, end + 1, f"({text[place:start]}{text[start + 1 : end + 1]}")
            elif start + 1 < place < end:
                yield change(start, end + 1, f"{text[start + 1 : place]}({text[place : end + 1]}")


def is_whole(text: str) -> bool:
    try:
        ast.parse(text, mode="eval")
    except SyntaxError:
        return False
    return True


def cancels_itself(new: ast.expr) -> bool:
    """Has it a part such as `x - x` or `x / x`, which nobody would mean to write?"""
    sums = [node for node in ast.walk(new) if isinstance(node, ast.BinOp)]
    undoing = [node for node in sums if isinstance(node.op, ast.Sub | ast.Div)]
    return any(ast.dump(node.left) == ast.dump(node.right) for node in undoing)


def swapped(old: Expression) -> Iterator[Change]:
    """Another sign or function, or two parts the other way round."""
    for token in old.tokens:
        for sign in SIGNS.get(token[0], []):
            change = old.swap(*token.span(), sign)
            is_minus_sign = (
                token[0] == "-" and change.term.startswith("-") and " " not in change.term
            )
            yield change._replace(words="had the other sign") if is_minus_sign else change
    for node in old.parts:
        match node:
            case ast.BinOp(one, ast.Sub() | ast.Div() | ast.Mod(), other) | ast.Call(
                _, [one, other]
            ):
                if isinstance(node, ast.BinOp):
                    new = ast.unparse(ast.BinOp(other, node.op, one))
                else:
                    new = f"{old.of(node.func)}({old.of(other)}, {old.of(one)})"
                yield Change(old.instead(node, new), old.of(node), "were the other way round")
            case ast.Attribute(_, name) | ast.Name(name) if name in OTHER:
                end = node.end_col_offset or 0
                change = old.swap(end - len(name), end, OTHER[name])
                yield one_of_several(old, node, change.text, change.words)


def regrouped(old: Expression) -> Iterator[Change]:
    """Another operation on the same two parts, each of which is kept whole."""
    for node in old.parts:
        # Nobody types a power by accident, so only a coincidence could mend one.
        if isinstance(node, ast.BinOp) and not isinstance(node.op, ast.Pow):
            for sign in (ast.Div(), ast.Mult(), ast.Sub(), ast.Add()):
                new = ast.unparse(ast.BinOp(node.left, sign, node.right))
                yield Change(old.instead(node, new), old.of(node), f"were `{new}`")


def reindexed(old: Expression) -> Iterator[Change]:
    """Another item of a tuple or a list."""
    for node in old.parts:
        match node:
            case ast.Subscript(owner, ast.Constant(int()) | ast.UnaryOp()):
                for index in (0, 1, 2, -1):
                    new = f"{old.of(owner)}[{index}]"
                    words = f"were `{new}`" + " (positions count from 0)" * (index >= 0)
                    yield one_of_several(old, node, old.instead(node, new), words)


def shifted(old: Expression) -> Iterator[Change]:
    """A name that is out by 1, or that stands for its difference from another."""
    for node in old.parts:
        if isinstance(node, ast.Name) and node.id in old.names:
            for other, sign in product(["1", *old.names], "-+"):
                if other != node.id:
                    new = f"{node.id} {sign} {other}"
                    yield one_of_several(old, node, old.instead(node, new), f"were `({new})`")


def renamed(old: Expression) -> Iterator[Change]:
    """Another name in place of a name, or of a number that was typed in to stand for it."""
    for node in old.parts:
        if isinstance(node, ast.Constant) or (isinstance(node, ast.Name) and node.id in old.names):
            for name in old.unused if isinstance(node, ast.Constant) else old.names:
                yield one_of_several(old, node, old.instead(node, name), f"were `{name}`")
    for one, other in combinations(old.names, 2):
        words = re.split(r"([\w.]+)", old.text)
        mixed = "".join({one: other, other: one}.get(word, word) for word in words)
        if {one, other} <= {token[0] for token in old.tokens}:
            yield Change(mixed, one, f"and `{other}` changed places")


def one_of_several(old: Expression, node: Any, text: str, words: str) -> Change:
    """Where the same thing is written twice, say which is meant."""
    same = sorted(n.col_offset for n in old.parts if old.of(n) == old.of(node))
    if 1 < len(same) <= len(ORDINALS):
        words = f"(the {ORDINALS[same.index(node.col_offset)]} one) {words}"
    return Change(text, old.of(node), words)


ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"]


def by_size(old: Expression) -> Iterator[Change]:
    """`abs` round one side of a comparison."""
    for node in old.terms():
        if not isinstance(node, ast.Constant):
            yield old.swap(node.col_offset, node.end_col_offset, f"abs({old.of(node)})")


def scaled(old: Expression) -> Iterator[Change]:
    """One term that is the wrong size, or one too many."""
    for node in old.parts:
        if isinstance(node, ast.BinOp):
            for extra, rest in [(node.right, node.left), (node.left, node.right)]:
                if extra is node.right or isinstance(node.op, ast.Add | ast.Mult):
                    words = f"were just `{old.of(rest)}`, with no `{old.of(extra)}`"
                    yield Change(old.instead(node, old.of(rest)), old.of(node), words)
    for node in old.terms():
        for form, words in TO_A_TERM.items():
            yield one_of_several(old, node, old.instead(node, form.format(old.of(node))), words)


def unfinished(old: Expression) -> Iterator[Change]:
    """One thing more to be done to a part."""
    forms = {}
    for name in old.names:
        forms[f"({{}}) * {name}"] = f"were multiplied by `{name}`"
        forms[f"({{}}) / {name}"] = f"were divided by `{name}`"
        forms[f"({{}}) + {name}"] = f"had `{name}` added to it"
        forms[f"({{}}) - {name}"] = f"had `{name}` taken from it"
    for nodes, ways in [(old.parts, TO_ANY_PART), (old.terms(), forms)]:
        for form, words in ways.items():
            for node in reversed(nodes) if " + " in form or " - " in form else nodes:
                if not isinstance(node, ast.Constant):
                    text = old.instead(node, form.format(old.of(node)))
                    yield one_of_several(old, node, text, words)
