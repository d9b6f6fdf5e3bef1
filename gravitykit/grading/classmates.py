"""Pointing out work that was done on somebody else's numbers. The mark stands either way."""

from gravitykit.course.checking.given.drawing import letters_of
from gravitykit.grading.handout import Json
from gravitykit.grading.names import UNNAMED, could_be, first_few, people_in, same_name
from gravitykit.grading.own_numbers import rounds_to
from gravitykit.grading.rows import Row, are_partners

MOST_CHANCE = 1 / 500  # that a student's own wrong answers would fit anyone in the class as well


def point_out_numbers(rows: list[Row]) -> None:
    tried = [row for row in rows if row.result.is_attempt]
    for row in tried:
        others = [each for each in rows if each is not row and not are_partners(row, each)]
        row.doubts += filter(None, [anothers_name(row, others), anothers_answers(row, others)])


def anothers_name(row: Row, others: list[Row]) -> str:
    """A doubt if the numbers were drawn from a name that is not this student's alone."""
    name = row.result.drawn_for
    if not name or same_name(name, row.name):
        return ""
    sharing = [e.name for e in others if letters_of(e.result.drawn_for) == letters_of(name)]
    if sharing:
        return f"Its numbers are those of “{name:.100}”, which {first_few(sharing, 5)} used too."
    is_known = not (row.student.is_anonymous or row.student.system == UNNAMED)
    pairs = [(one, other) for one in people_in(name) for other in people_in(row.name)]
    if is_known and not any(could_be(*pair) for pair in pairs):
        return f"Its numbers are those of “{name:.100}”. Is that this student?"
    return ""


def anothers_answers(row: Row, others: list[Row]) -> str:
    """A doubt if wrong answers are right for a classmate, more nearly than chance would have it."""
    wrong = [guess for guess in row.result.guesses if guess["is_wrong"]]
    fits = {other: fitting(wrong, other.result.guesses) for other in others if wrong}
    most = max(map(len, fits.values()), default=0)
    chances = row.result.chances
    if not 0 < most <= len(chances) or chances[most - 1] * len(others) > MOST_CHANCE:
        return ""
    best = [other for other, names in fits.items() if len(names) == most]
    answers = "answer for {} is" if most == 1 else "answers for {} are"
    return (
        f"The {answers.format(', '.join(fits[best[0]]))} wrong for this student's numbers, but "
        f"right for those of {first_few([each.name for each in best], 5)}."
    )


def fitting(wrong: list[Json], theirs: list[Json]) -> list[str]:
    """The names of the wrong guesses that are a classmate's right answer, or what they typed."""
    return [
        guess["name"]
        for guess in wrong
        for other in theirs
        if other["label"] == guess["label"] and guess["got"] is not None
        if rounds_to(guess["got"], other["right"])
        or (guess["got"] == other["got"] and not other["is_wrong"])
    ]
