"""What goes on the student's sheet, and what is kept for the key.

The sheet is made from the student's cells. All that it takes from the solved ones is those stored
outputs that can give nothing away.
"""

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gravitykit.course.checking.given.setting import Setting
from gravitykit.course.links import TYPED_NEXT
from gravitykit.course.markers import MARKER
from gravitykit.course.notebook import Json
from gravitykit.course.questions import names_asked
from gravitykit.grading.handout import role
from gravitykit.paper.code import GAMES, LONGEST_LISTING, NUMBER, STUB, Code
from gravitykit.paper.prose import Block, blocks_of
from gravitykit.paper.screen import for_paper
from gravitykit.paper.source import Source

PREDICTION_ROOM, WRITING_ROOM, SPARE_ROOM, MOST_ROOM = 2, 5, 5, 24  # ruled lines
PLACEHOLDER = "Your answer here."
RESULT, GAME = "see what happens", "play the game"
POINTS_TO_CODE = re.compile(r"(?i)\b(cell|code|program|below)\b")


class Part(NamedTuple):
    """One thing to print. Its `kind` is a macro in parts.html, or a case in sheet.html."""

    kind: str
    values: dict[str, Any]


@dataclass
class Sheet:
    title: str
    parts: list[Part] = field(default_factory=list)
    hints: list[Part] = field(default_factory=list)  # for the end of the student's sheet
    key: list[Part] = field(default_factory=list)


def part(kind: str, **values: Any) -> Part:
    return Part(kind, values)


def sheet_of(source: Source) -> Sheet:
    writer = Writer(source)
    for number, cell in enumerate(source.blank):
        if cell["cell_type"] == "markdown":
            writer.add_prose(number)
        elif cell["cell_type"] == "code":
            writer.add_code(number)
    writer.end_section()
    writer.sheet.parts = with_page_turns(writer.sheet.parts)
    return writer.sheet


def with_page_turns(parts: list[Part]) -> list[Part]:
    """A lesson goes on to teach what was predicted, so each prediction ends its page."""
    paged: list[Part] = []
    for each in parts:
        together = paged[-1].values["parts"] if paged and paged[-1].kind == "page_end" else []
        if together and belongs_with(together[0].values["task"], each):
            together.append(each)
        elif each.kind == "task" and each.values["task"].kind in ("prediction", "choices"):
            paged.append(part("page_end", parts=[each], number=each.values["number"]))
        else:
            paged.append(each)
    return paged


def belongs_with(prediction: Part, following: Part) -> bool:
    """Is this what the prediction is about? A question with choices says so if it needs code."""
    if following.kind == "listing" and prediction.kind == "choices":
        return bool(POINTS_TO_CODE.search(prediction.values["question"].text))
    return following.kind not in ("prose", "task")


class Writer:
    """Goes down a notebook, and remembers what has been asked."""

    def __init__(self, source: Source) -> None:
        self.source, self.sheet = source, Sheet(source.title)
        self.code = Code(source.solved, source.blank)
        self.cells_that_draw = {each.cell for each in Setting(source.solved).draws.values()}
        self.tasks = 0
        self.heading = ""
        self.last_words = ""  # of the latest paragraph
        self.question = ""  # the latest paragraph to ask something, if it has no room yet
        self.is_predicted = False  # Has this section asked what will happen?
        self.unanswered = 0  # the number of its latest prediction, until a fold answers that
        self.result_at = 0  # where on the sheet its latest withheld result would have stood
        self.is_summary = False  # A lesson's "Remember" answers its predictions.

    def blocks(self, cell: Json, text: str | None = None) -> list[Block]:
        text = TYPED_NEXT.sub("", cell["source"]) if text is None else text
        return list(blocks_of(text, cell, self.source.path.parent))

    def add_task(self, task: Part, about: str, *answer: Part) -> None:
        """Give it the next number, on the sheet and in the key."""
        self.tasks += 1
        self.question = ""
        self.sheet.parts.append(part("task", number=self.tasks, task=task))
        self.sheet.key += [part("answer", number=self.tasks, about=about), *answer]

    def end_section(self) -> None:
        """Words that follow a prediction's result, and lead to no further task, say what it was."""
        parts, start = self.sheet.parts, self.result_at if self.is_predicted else 0
        if start and all(e.kind == "prose" and "?" not in e.values["html"] for e in parts[start:]):
            self.sheet.key += parts[start:]
            del parts[start:]
        self.is_predicted, self.unanswered, self.result_at = False, 0, 0

    def add_prose(self, number: int) -> None:
        blank, solved = self.source.blank[number], self.source.solved[number]
        for block in self.blocks(blank):
            if block.tag in ("h1", "h2"):
                self.end_section()
                self.is_summary = block.text == "Remember"
            if re.fullmatch(r"h\d", block.tag):
                self.heading, self.question, self.result_at = block.text, "", 0
            if PLACEHOLDER in block.text:
                self.add_written(block, solved)
            elif self.is_summary:
                self.sheet.key.append(part("prose", html=block.html))
            elif block.tag == "details":
                self.add_fold(block)
            elif re.match(r"Predict\b[.:!]", block.text):
                task = part("prediction", html=block.html, room=PREDICTION_ROOM)
                self.add_task(task, block.text)
                self.is_predicted, self.unanswered = True, self.tasks
            elif block.text != self.source.title and (printed := for_paper(block)):
                self.sheet.parts.append(part("prose", html=printed.html))
                self.last_words = block.text
                self.question = (
                    block.text if block.tag == "p" and "?" in block.text else self.question
                )

    def add_written(self, block: Block, solved: Json) -> None:
        """A question to answer in words. The key gets the whole cell, with any mark scheme."""
        if asked := block.text.replace(PLACEHOLDER, "").strip():
            self.last_words = asked
            html = block.html.replace(PLACEHOLDER, "")
            self.sheet.parts.append(part("prose", html=html))
        lines = ["" if MARKER.match(line) else line for line in solved["source"].split("\n")]
        model = [part("prose", html=each.html) for each in self.blocks(solved, "\n".join(lines))]
        task = part("written", room=WRITING_ROOM, points=role(solved).get("points"))
        self.add_task(task, self.last_words, *model)

    def add_fold(self, block: Block) -> None:
        """Only a fold that calls itself a hint is for students. Any other may be an answer."""
        fold = part("fold", summary=block.summary, html=block.html)
        if re.match(r"(?i)hint\b", block.summary) and "answer" not in block.summary.lower():
            self.sheet.hints.append(part("fold", **fold.values, about=self.heading))
            return
        is_answer = re.match(r"(?i)answer|solution|what happened", block.summary)
        if is_answer and (self.question.endswith("?") or not self.unanswered):
            self.add_task(part("written", room=WRITING_ROOM), self.question or self.heading, fold)
        else:
            about = f"Q{self.unanswered}" if 0 < self.unanswered < self.tasks else ""
            self.sheet.key.append(part("fold", **fold.values, about=about))
        self.unanswered, self.result_at = 0, len(self.sheet.parts) if is_answer else 0

    def add_code(self, number: int) -> None:
        blank, solved = self.source.blank[number], self.source.solved[number]
        if role(solved).get("grade") and not role(solved).get("solution"):
            return  # a test
        if number in self.cells_that_draw:
            self.sheet.parts.append(part("numbers", cell=number))
        is_asked = self.is_predicted or self.last_words.endswith("?") or self.is_answered(number)
        listing = self.code.listing(number, is_predicted=is_asked)
        is_folded = blank["metadata"].get("jupyter", {}).get("source_hidden")
        if asked := NUMBER.findall(blank["source"]):
            task = part("calculation", asked=asked, room=min(4 * len(asked), MOST_ROOM))
            self.add_task(task, self.heading, part("listing", code=self.code.solution(number)))
        elif STUB.search(listing):
            solution, pieces = self.code.solution(number), STUB.split(listing)
            room = min(SPARE_ROOM + solution.count("\n") - listing.count("\n"), MOST_ROOM)
            task = part("exercise", pieces=pieces, room=max(4, room // (len(pieces) - 1)))
            self.add_task(task, self.heading, part("listing", code=solution))
        elif listing and not is_folded and self.code.is_worth_reading(number, listing):
            self.sheet.parts.append(part("listing", code=listing))
        elif listing and not self.code.reads(number) & GAMES:
            self.point_to_notebook(RESULT)
        for name in names_asked({"cells": [blank]}):
            if name not in self.source.questions:
                raise ValueError(f"Cell {number + 1} asks {name!r}, but there is no such question.")
            question = self.source.questions[name]
            reply = part("replies", question=question)
            self.add_task(part("choices", question=question), question.text, reply)
            self.is_predicted, self.unanswered = True, self.tasks
        self.add_outputs(number, is_asked or self.is_predicted)

    def is_answered(self, number: int) -> bool:
        """Does the next text fold away an answer? Then this cell is part of the question."""
        following = (c for c in self.source.blank[number:] if c["cell_type"] == "markdown")
        return bool(re.match(r"\s*<details", next(following, {"source": ""})["source"]))

    def add_outputs(self, number: int, is_asked: bool) -> None:
        """A game's picture is of its start, so it shows the level and not what will happen."""
        code, alt = self.code, str(self.source.solved[number]["metadata"].get("alt", ""))
        is_personal, needs_an_answer = code.is_personal(number), code.needs_an_answer(number)
        for output in code.outputs(number):
            if output.text.count("\n") >= LONGEST_LISTING:
                continue
            shown = part("output", output=output, alt=alt)
            if output.is_game:
                is_new = output not in [each.values.get("output") for each in self.sheet.parts]
                is_safe = bool(output.picture) and is_new
                is_safe &= code.has_own_map(number) or not needs_an_answer
            else:
                is_safe = not (is_asked or needs_an_answer)
            if is_safe and not is_personal:
                self.sheet.parts.append(shown)
                continue
            self.point_to_notebook(GAME if output.is_game else RESULT)
            if not (output.is_game or is_personal):
                self.sheet.key.append(shown)
                self.result_at = len(self.sheet.parts)

    def point_to_notebook(self, what: str) -> None:
        if not self.sheet.parts or self.sheet.parts[-1].kind != "elsewhere":
            self.sheet.parts.append(part("elsewhere", what=what))
        elif what == GAME:  # The cell before only set it up.
            self.sheet.parts[-1] = part("elsewhere", what=what)
