"""A grading as the page shows it. Only values under "html" are markup, and all that is escaped."""

from gravitykit.grading.hack import Hack
from gravitykit.grading.handout import Json
from gravitykit.grading.pages import TEMPLATES
from gravitykit.grading.rows import TEACHERS, Row
from gravitykit.grading.typesetting import typeset, typeset_blocks


def hack_view(hack: Hack) -> Json:
    without_heading = TEMPLATES.filters["without_heading"]
    questions = [
        {
            "points": each.points,
            "prompt": {"html": typeset(without_heading(each.prompt))},
            "model": {"html": typeset_blocks(each.model_answer)},
        }
        for each in hack.questions
    ]
    outs = {"outOf": hack.out_of, "writtenOutOf": hack.written_out_of}
    return {"name": hack.name, "title": hack.title, "questions": questions} | outs


def row_view(row: Row) -> Json:
    return {
        "id": row.id,
        "file": row.file,
        "name": row.name,
        "page": row.page,
        "score": row.result.score,
        "total": row.total,
        "status": row.status,
        "notes": " ".join(row.notes),
        "question": row.work.question,
        "choices": [str(each) for each in row.work.choices if row.work.question],
        "counts": row.counts,
        "needsALook": row.needs_a_look,
        "isAccepted": row.is_accepted,
        "isResubmitted": row.is_resubmitted,
        "code": row.result.code,
        "mistakes": [verdict.mistake for verdict in row.result.problems],
        "answers": [{"html": typeset_blocks(text)} for text in row.written_answers],
        "hasAnswer": any(row.written_answers),
        "typed": {column: row.typed.get(column, "") for column in TEACHERS},
    }
