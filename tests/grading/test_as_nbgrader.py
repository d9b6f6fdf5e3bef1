"""Generated notebooks, against a model of nbgrader. benchmarks/grading.py uses the real one."""

import pytest
from classroom import examined
from generated import generated_hack, generated_submission, score_from_the_top

from gravitykit.grading.hack import Hack


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_full_marks_from_the_top_are_full_marks_here(seed):
    solved, answers = generated_hack(seed)
    hack = Hack("generated", solved)
    assert examined(solved, hack).score == hack.out_of
    for student in range(6):
        submission = generated_submission(hack.handout, answers, f"{seed} {student}")
        if score_from_the_top(solved, submission) == hack.out_of:
            assert examined(submission, hack).score == hack.out_of, student
