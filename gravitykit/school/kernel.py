"""An IPython extension for the course's own kernels: plain errors, and the ladder of help.

`gravitykit lab`, the hub and the site load it. Importing gravitykit does not.
"""

import warnings
from contextlib import suppress
from functools import partial
from typing import Any

from gravitykit.course.carried import carried_by
from gravitykit.course.kernel.cells import Session
from gravitykit.course.kernel.error_box import error_box, last_line
from gravitykit.course.ladder.offering import Coach
from gravitykit.course.notebook import read_notebook
from gravitykit.safety import advice
from gravitykit.view.live import right_physics


def load_ipython_extension(shell: Any) -> None:
    """Show each error as the student's line and one sentence, with the traceback folded away."""
    session = Session(shell.transform_cell)
    shell.events.register("pre_run_cell", session.note)
    shell.events.register("post_run_cell", Coach(session, shell.user_ns).after_cell)
    advice.name_finders.append(session.where_to_get)
    # Python says this of `2(x)`, which lacks a `*`. The error that follows gets the right advice.
    warnings.filterwarnings("ignore", ".*perhaps you missed a comma", SyntaxWarning)
    # IPython starts as a terminal would, where an open bracket is only "incomplete input".
    shell.compile.reset_compiler_flags()
    right_physics.IS_LESSON.append(partial(is_lesson, session))
    send_error = shell._showtraceback  # the method that IPython gives kernels to override

    def show(sort: type, error: BaseException, traceback: list[str]) -> None:
        with suppress(Exception):  # if ours fails, the student must still get Python's
            if hasattr(error, "_render_traceback_"):  # which has left the traceback out
                traceback = shell.InteractiveTB.structured_traceback(
                    sort, error, error.__traceback__
                )
            shell.display_pub.publish(error_box(error, "\n".join(traceback)), metadata={})
            traceback = [last_line(error)]
        send_error(sort, error, traceback)  # still an error, so Run All stops here

    shell._showtraceback = show


def is_lesson(session: Session) -> bool:
    """Is this kernel's notebook a student's copy of a lesson? One that cannot be read is not."""
    with suppress(ValueError):
        return bool(session.history and carried_by(read_notebook(session.file())))
    return False
