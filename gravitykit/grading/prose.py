"""What a student wrote in words: their name, and their answers to the written questions.

These are read from the file, and never where its code runs, so no code can change them.
"""

import ast
import re
from collections.abc import Sequence
from contextlib import suppress

from gravitykit.course.markers import MARKER
from gravitykit.course.notebook import NotebookCell
from gravitykit.course.statements import syntax_tree
from gravitykit.grading.hack import Hack, Question
from gravitykit.grading.handout import NAME_LINE
from gravitykit.grading.names import name_words

LONGEST_ANSWER = 10_000  # characters
LONG_WORDING = 60  # letters. With fewer, two students may well have put it in the same way.
PLACEHOLDER = re.compile(r"(?i)[*_#]{0,9}[ \t]{0,9}your answer (goes )?here[.*_]*")
WORD = re.compile(r"[^\W_]")
SENTENCE = re.compile(r"(?:[^\W\d_]{1,30}[,.]? ){4}")  # which Python seldom has


def typed_name(cells: list[NotebookCell], handed_out: Sequence[NotebookCell] = ()) -> str:
    """What is in the name cell."""
    blank = {line for cell in handed_out for line in cell.source.split("\n")}
    for match in (match for cell in cells for match in NAME_LINE.finditer(cell.source)):
        typed = re.sub(r"#.*|\\(?=')|[\"“”*_]", "", match[1]).strip(" \t'‘’")
        if typed and match[0] not in blank:
            return " ".join(typed.split())[:100]
    return ""


def written_answer(cells: list[NotebookCell], hack: Hack, question: Question) -> str:
    """The student's words from the question down to the next task, in any kind of cell.

    If there are none, and the hack asks only one question, it is any text cell that they added.
    """
    below = below_question(cells, hack, question)
    answer = own_words(below, hack, question)
    if not answer and len(hack.questions) == 1:
        ours = {label for cell in hack.blank for label in cell.labels}  # in any edition's wording
        added = [cell for cell in cells if not (cell.is_code or ours & set(cell.labels))]
        answer = own_words(added, hack, question)
    return answer[:LONGEST_ANSWER] + "\n… (the rest is cut)" * (len(answer) > LONGEST_ANSWER)


def below_question(cells: list[NotebookCell], hack: Hack, question: Question) -> list[NotebookCell]:
    """The cells from the question's own, or its answer's, up to the handout's next task."""
    starts = [n for n, cell in enumerate(cells) if is_part_of(cell, hack, question)]
    if not starts:
        return []
    later = [each for each in hack.questions if each.cell > question.cell]
    tasks = [cell for cell in hack.blank[question.cell + 1 :] if cell.is_code]
    first, *rest = cells[starts[0] :]
    if first.is_code and last_line(question) in first.source:  # a notebook saved as a script
        first = first._replace(source=first.source.partition(last_line(question))[2])
    found = [first]
    for cell in rest:
        if any(is_part_of(cell, hack, each) for each in later) or any(
            cell.source == task.source or set(cell.labels) & set(task.labels) for task in tasks
        ):
            break
        found.append(cell)
    return found


def is_part_of(cell: NotebookCell, hack: Hack, question: Question) -> bool:
    """Is this the cell that asks the question, or the one that was left for its answer?"""
    asks = bool(last_line(question)) and last_line(question) in cell.source
    return asks or bool(set(cell.labels) & set(hack.blank[question.cell].labels))


def last_line(question: Question) -> str:
    return question.prompt.strip().rpartition("\n")[2]


def own_words(cells: list[NotebookCell], hack: Hack, question: Question) -> str:
    """The text in these cells that was not handed out."""
    handed_out = {line.strip(" #") for cell in hack.blank for line in cell.source.split("\n")}
    sentences = [line for line in handed_out if SENTENCE.search(line)]
    is_code = hack.blank[question.cell].is_code  # then the code itself is what is marked
    parts = []
    for cell in cells:
        text = words_in(cell.source) if cell.is_code and not is_code else cell.source
        lines = own_lines(text, handed_out)
        text = "\n".join(line for line in lines if not (MARKER.match(line) or is_name(line)))
        for sentence in sorted(sentences, key=len, reverse=True):  # typed on the end of one of ours
            text = text.replace(sentence, "")
        parts.append(PLACEHOLDER.sub("", text).strip())
    return "\n\n".join(dict.fromkeys(filter(None, parts)))


def own_lines(text: str, handed_out: set[str]) -> list[str]:
    r"""The lines that were not handed out. Layout, such as a table's rule, goes with its neighbour.

    >>> own_lines("Why?\n$$\nF = ma\n$$\nSo\n$$\na = 2\n$$", {"Why?", "$$", "F = ma"})
    ['So', '$$', 'a = 2', '$$']
    """
    lines = []
    worded = [line for line in text.split("\n") if WORD.search(line)]
    is_own = bool(worded) and worded[0].strip(" #") not in handed_out
    for line in text.split("\n"):
        is_new = line.strip(" #") not in handed_out
        is_own = is_new if WORD.search(line) else is_own
        if is_own or is_new or not line.strip():
            lines.append(line)
    return lines


def wording_of(answers: Sequence[str]) -> str:
    """The words of some answers, run together. Numbers go, and so do the symbols of an equation.

    >>> wording_of(["So v = 12.5 m/s, which is too fast."])
    'sowhichistoofast'
    """
    words = name_words(re.sub(r"\\[a-z]+|\d", " ", " ".join(answers)))
    return "".join(word for word in words if len(word) > 1)


def is_name(line: str) -> bool:
    return bool(NAME_LINE.match(line)) and len(line) < 60


def words_in(code: str) -> str:
    r"""The comments and texts in a code cell, or all of it if it is not Python but prose.

    >>> words_in("# A quarter,\nx = 1\nprint('as v is squared.')")
    'A quarter,\nas v is squared.'
    """
    words = re.findall(r"(?m)^[ \t]*#+ ?(?!In\[|%%)(.*)", code)
    with suppress(SyntaxError):
        for node in syntax_tree(code).body:
            match node:
                case (
                    ast.Expr(ast.Constant(str(text)))
                    | ast.Expr(ast.Call(ast.Name("print"), [ast.Constant(str(text))]))
                    | ast.Assign(value=ast.Constant(str(text)))
                ) if " " in text.strip():
                    words.append(text.strip())
        return "\n".join(words)
    return re.sub(r"(?m)^#+ ?", "", code) if SENTENCE.search(code) else "\n".join(words)
