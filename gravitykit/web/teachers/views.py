"""A grading as the page shows it. Only values under "html" are markup, and all that is escaped."""

from gravitykit.grading.hack import Hack
from gravitykit.grading.handout import Json
from gravitykit.grading.pages import TEMPLATES
from gravitykit.grading.rows import ADVICE, TEACHERS, Row
from gravitykit.grading.typesetting import typeset

# The grader's advice is about typing in grades.csv. Here there are buttons for that.
IN_THE_TABLE = ", and change them or type ok under status."


def hack_view(hack: Hack) -> Json:
    without_heading = TEMPLATES.filters["without_heading"]
    questions = [
        {
            "points": each.points,
            "prompt": {"html": typeset(without_heading(each.prompt))},
            "model": {"html": typeset(each.model_answer)},
        }
        for each in hack.questions
    ]
    outs = {"outOf": hack.out_of, "writtenOutOf": hack.written_out_of}
    return {"name": hack.name, "title": hack.title, "questions": questions} | outs


def row_view(row: Row) -> Json:
    notes = [note.replace(IN_THE_TABLE, ".") for note in row.notes if note not in ADVICE.values()]
    return {
        "file": row.file,
        "name": row.name,
        "page": row.page,
        "score": row.result.score,
        "total": row.total,
        "status": row.status,
        "notes": " ".join(notes),
        "counts": row.counts,
        "needsALook": row.needs_a_look,
        "isAccepted": row.is_accepted,
        "isResubmitted": row.is_resubmitted,
        "code": row.result.code,
        "mistakes": [verdict.mistake for verdict in row.result.problems],
        "answers": [{"html": typeset(text)} for text in row.result.written],
        "hasAnswer": any(row.result.written),
        "typed": {column: row.memory.typed.get(column, "") for column in TEACHERS},
    }
