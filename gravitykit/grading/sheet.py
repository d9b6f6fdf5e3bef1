"""grades.csv: writing it, and reading back whatever the teacher has typed in it."""

import csv
import io
import re
from itertools import zip_longest

from gravitykit.files.tables import number, read_table
from gravitykit.grading.hack import Hack
from gravitykit.grading.rows import TEACHERS, Memory, Row, page_code, points

COLUMNS = ["student", "score", "out_of", "status", "note", "file", *TEACHERS, "total", "page"]
WATCHED = ("student", "score", "total", "note")  # ours, but a teacher may type over them
SUMMING = re.compile(r"(?i)(class |grand )?(totals?|sum|average|avg|mean|median|max|min)\W*")

Line = dict[str, str]  # one row of the table, by column


def cells_of(row: Row) -> Line:
    ours = {
        "student": row.student,
        "score": points(row.result.score),
        "out_of": points(row.hack.out_of),
        "status": row.status,
        "note": " ".join(row.notes),
        "file": row.file,
        "total": points(row.total),
        "page": row.page,
    }
    return row.memory.typed | {column: " ".join(text.split()) for column, text in ours.items()}


def write_sheet(rows: list[Row]) -> bytes:
    """The table, with any columns of the teacher's own at its right. Each row remembers it."""
    lines = [cells_of(row) for row in rows]
    for row, line in zip(rows, lines, strict=True):
        for column in WATCHED:
            before = row.memory.wrote.get(column, [])
            row.memory.wrote[column] = [*dict.fromkeys([*before, line[column]])]
    columns = [*dict.fromkeys([*COLUMNS, *(column for line in lines for column in line)])]
    return table_bytes([columns, *([line.get(each, "") for each in columns] for line in lines)])


def table_bytes(table: list[list[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([inert(cell) for cell in cells] for cells in table)
    return text.getvalue().encode("utf-8-sig", "replace")  # Excel needs the byte-order mark


def inert(text: str) -> str:
    """Text that no spreadsheet takes for a formula, even one that splits rows at semicolons.

    >>> inert("=1+1"), inert("a;@b"), inert("Jo-Ann"), inert("-1")
    ("'=1+1", "a;'@b", 'Jo-Ann', '-1')
    """
    if number(text) is not None:
        return text
    return re.sub(r"(^|[;\r\n\t])(?=[ \"]*[=+\-@])", r"\1'", text)


def as_typed(text: str) -> str:
    """The opposite of `inert`."""
    return re.sub(r"(^|[;\n\t])'(?=[ \"]*[=+\-@])", r"\1", re.sub(r"\r\n?", "\n", text)).strip()


def read_sheet(data: bytes) -> tuple[list[Line], bool]:
    """The table's rows, and whether it holds anything else, such as a title."""

    def is_header(cells: list[str]) -> bool:
        titles = set(map(column_name, cells))
        return len(titles & set(COLUMNS)) > 1 and bool(titles & {"student", "file", "page"})

    table = read_table(data, "grades.csv", is_header)
    if table is None:
        raise ValueError(
            "grades.csv has lost its header row (student, score and so on), so your marks cannot "
            "be read. Put that row back, or move the file away to start again."
        )
    header = [column_name(title) for title in table.rows[table.top]]
    lines, has_more = [], any("".join(cells).strip() for cells in table.rows[: table.top])
    for cells in table.rows[table.top + 1 :]:
        line: Line = {}
        for place, (title, cell) in enumerate(zip_longest(header, cells, fillvalue=""), start=1):
            if title and title not in line:
                line[title] = as_typed(cell)
            elif cell.strip():
                line[f"column {place}"] = as_typed(cell)
        lines += [line] if any(line.values()) and not is_header(cells) else []
    return lines, has_more


def column_name(title: str) -> str:
    ours = "_".join(title.casefold().split())
    return ours if ours in COLUMNS else as_typed(title)


def take_in(lines: list[Line], memories: list[Memory], hack: Hack) -> tuple[list[Memory], bool]:
    """Update each row's memory from the table, and add one for each row that is new to us.

    Returns the memories that the table still lists, and whether it holds anything that they lack.
    """
    listed: list[Memory] = []
    unplaced, has_more = list(memories), False
    for line in lines:
        memory = owner_of(line, unplaced)
        unplaced = [each for each in unplaced if each is not memory]
        if memory is None:
            memory = Memory(line.get("file", ""), line.get("student", ""))
            if not is_somebodys(line):
                has_more = True
                continue
            # With no file it is the teacher's own row, and so is any score in it.
            memory.wrote = {each: [line.get(each, "")] for each in WATCHED if memory.file}
            memories.append(memory)
        take_line(memory, line, hack)
        has_more |= bool(line.get("note") and typed_over("note", line, memory))
        listed.append(memory)
    return listed, has_more


def is_somebodys(line: Line) -> bool:
    """Is this a student's row, and not a sum or a remark under the table?"""
    has_a_mark = any(line.get(column) for column in ("score", "total", *TEACHERS))
    name = line.get("student", "")
    return "." in line.get("file", "") or bool(has_a_mark and name and not SUMMING.fullmatch(name))


def owner_of(line: Line, memories: list[Memory]) -> Memory | None:
    """The row that this line was written from, however the table has been sorted or saved."""
    code = line.get("page", "").removesuffix(".html")[-8:]
    found = [each for each in memories if each.file and each.file == line.get("file")]
    found = found or [each for each in memories if code == page_code(each.file or each.student)]
    if not found:
        found = [each for each in memories if line.get("student") == each.student]
    return found[0] if found else None


def take_line(memory: Memory, line: Line, hack: Hack) -> None:
    """Remember what the teacher has typed in one row."""
    typed = dict(memory.typed)
    for column, text in line.items():
        is_theirs = column in TEACHERS or column not in COLUMNS
        if is_theirs and not is_spoilt_copy(text, typed.get(column, "")):
            typed[column] = text
    # A mark typed over one of ours is meant as an override, so it is moved there.
    written, score = number(typed.get("written", "")) or 0, number(line.get("score", ""))
    if (over := typed_over("score", line, memory)) and not typed.get("override"):
        is_part = score is not None and score <= hack.out_of
        typed["override"] = points((score or 0) + written) if is_part else over
    over = typed_over("total", line, memory)
    if over and not typed.get("override") and number(over) != (score or 0) + written:
        typed["override"] = over
    if any(not is_same(typed.get(each, ""), memory.typed.get(each, "")) for each in TEACHERS):
        memory.marked = memory.content
    memory.typed = typed
    if "status" in line:
        memory.accepted = memory.content if line["status"].casefold() == "ok" else ""
    if name := typed_over("student", line, memory):
        memory.rename(name)


def typed_over(column: str, line: Line, memory: Memory) -> str:
    """What the teacher put in one of our own columns.

    A spreadsheet that was left open saves old values back, so all that we ever wrote is ours.
    """
    text = line.get(column, "")
    plain = re.sub(r"[^ -~]|\?", "", text).casefold()  # an older encoding garbles the rest
    for ours in memory.wrote.get(column, []):
        if is_same(text, ours) or plain == re.sub(r"[^ -~]|\?", "", ours).casefold():
            return ""
    return text


def is_same(one: str, other: str) -> bool:
    """The same text, or the same number however it is written."""
    return one == other or (number(one) is not None and number(one) == number(other))


def is_spoilt_copy(text: str, original: str) -> bool:
    """Is this the original, saved in an encoding that has only "?" for some of its letters?"""
    pairs = zip(text, original, strict=False)
    return len(text) == len(original) and all(a == b or (a == "?" and b > "~") for a, b in pairs)
