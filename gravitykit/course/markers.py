"""The markers round a solution or a hidden test, and a cell without what they mark."""

import re

# Forgiving, because a marker that went unnoticed would hand the answer out.
MARKER = re.compile(
    r"\s*(?:#+|=+|<!--)\s*(BEGIN|END)\s+(SOLUTION|HIDDEN\sTESTS)S?\b", re.IGNORECASE
)
NEARLY_A_MARKER = re.compile(r"(?i)^\W*(begin|end)[ _]*(solutions?|hidden[ _]*tests?)\W*$")


def solution_lines(source: str) -> set[int]:
    """The numbers (from 1) of the lines from each BEGIN SOLUTION to its END SOLUTION."""
    markers = [MARKER.match(line) for line in source.upper().split("\n")]
    edges = [n for n, marker in enumerate(markers, start=1) if marker and marker[2] == "SOLUTION"]
    pairs = zip(edges[::2], edges[1::2], strict=False)
    return {line for begin, end in pairs for line in range(begin, end + 1)}


def refuse_misspelt(source: str, number: int) -> None:
    """Raise ValueError for a line of cell `number` that was meant as a marker, and is not one."""
    for line in source.split("\n"):
        if NEARLY_A_MARKER.search(line) and not MARKER.match(line):
            raise ValueError(
                f"Cell {number} has the line {line.strip()!r}, which would hide nothing. Write "
                "### BEGIN SOLUTION or ### BEGIN HIDDEN TESTS, and the same with END."
            )


def without_answers(source: str, exercise: str | None) -> str:
    """One cell with its marked regions replaced. `exercise` is None for a cell of prose."""
    kept: list[str] = []
    region = None  # the kind of marked region we are in
    for line in source.split("\n"):
        marker = MARKER.match(line.upper())
        if not marker:
            if region is None:
                kept.append(line)
        elif marker[1] == "BEGIN" and region is None:
            region = marker[2]
            if region == "SOLUTION":
                kept += stub(line, kept, exercise)
        elif marker[1] == "END" and region == marker[2]:
            region = None
        else:
            raise ValueError(f"The marker {line.strip()!r} has no partner in its cell.")
    if region:
        raise ValueError(f"A cell has BEGIN {region} but no END {region}.")
    return "\n".join(kept)


def stub(marker: str, lines_above: list[str], exercise: str | None) -> list[str]:
    """The lines that stand in for one solution."""
    if exercise is None:
        return ["*Your answer here.*"]
    indent = marker[: len(marker) - len(marker.lstrip())]
    openings = [line for line in lines_above if re.match(r"\w", line)]
    function = re.match(r"(?:def|class) (\w+)", openings[-1]) if indent and openings else None
    if function is None:  # a raise outside a function would stop Run All
        return [f"{indent}# Your answer goes here."] + [f"{indent}pass"] * bool(indent)
    return [
        f"{indent}# Replace the next line with your answer.",
        f'{indent}raise NotImplementedError("{exercise} comes first: write {function[1]}.")',
    ]
