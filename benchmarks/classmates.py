"""How often the grader says that work fits a classmate's numbers, rightly and wrongly.

    python benchmarks/classmates.py [CLASSES]

Each made-up class has 28 students who work alone and get half of their answers wrong, and two who
copy a classmate's right answers. All type three figures. No notebook is run: this is the
comparison alone.
"""

import sys
from random import Random

from gravitykit.course.checking.given.drawing import drawn, three_figures
from gravitykit.grading.classmates import anothers_answers
from gravitykit.grading.hack import Hack, shipped
from gravitykit.grading.ledger import Work
from gravitykit.grading.names import Person
from gravitykit.grading.own_numbers import Guess, chances_of, guess_as_data
from gravitykit.grading.results import Result
from gravitykit.grading.rows import Row

ALONE, COPYING = 28, 2


def own_work(answers, dice):
    """Slips that the check knows, slips of arithmetic, and one number misread all the way down."""
    own, kind = answers[0].values, dice.choice(["known", "arithmetic", "misread"])
    label = dice.choice(list(own))
    misread = own | {label: drawn(str(dice.random()), answers[0].ranges)[label]}
    for answer in answers:
        if kind == "misread":
            yield answer.right_for(misread)
        elif dice.random() < 0.5:
            yield answer.right
        elif kind == "known":
            yield dice.choice(list(answer.wrong_answers()))[0]
        else:
            yield answer.right * dice.uniform(0.5, 1.5)


def row_of(hack, name, answers, typed):
    guesses = [Guess(each, three_figures(got)) for each, got in zip(answers, typed, strict=True)]
    data = [guess_as_data(guess.answer.name, guess) for guess in guesses]
    result = Result(guesses=data, chances=chances_of(guesses))
    return Row(hack, name, Work(name, Person(name)), result, {})


def pointed_out(hack, dice):
    """For each student of one class, whether the teacher is told. Those who copied come last."""
    names = [f"Student {dice.random()}" for _ in range(ALONE + COPYING)]
    keys = [hack.setting.answers(name) for name in names]
    typed = [list(own_work(key, dice)) for key in keys[:ALONE]]
    typed += [[answer.right for answer in key] for key in keys[:COPYING]]
    rows = [row_of(hack, *student) for student in zip(names, keys, typed, strict=True)]
    return [bool(anothers_answers(row, [e for e in rows if e is not row])) for row in rows]


def main(classes):
    print("| Hack | Copiers pointed out | Others pointed out |\n|---|---|---|")
    for hack in (hack for hack in map(Hack, shipped()) if hack.setting):
        dice = Random(hack.name)
        told = [pointed_out(hack, dice) for _ in range(classes)]
        caught, wronged = sum(sum(e[ALONE:]) for e in told), sum(sum(e[:ALONE]) for e in told)
        print(
            f"| `{hack.name}` | {caught} of {classes * COPYING} | {wronged} of {classes * ALONE} |"
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10)
