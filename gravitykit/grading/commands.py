"""The commands, from their arguments to what they print."""

import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from gravitykit.course.notebook import read_cells, read_notebook
from gravitykit.course.syllabus import Course
from gravitykit.files.locking import locked
from gravitykit.files.saving import save_new
from gravitykit.grading.hack import Hack, shipped
from gravitykit.grading.handout import Json, notebook_text
from gravitykit.grading.printing import command, say
from gravitykit.grading.submissions import collect

if TYPE_CHECKING:
    from gravitykit.grading.grades import Report


def list_hacks() -> None:
    """Print the shipped hacks, in the order of the course."""
    rows = []
    for name, path in shipped().items():
        title, _, rest = read_cells(path.read_bytes(), path.name)[0].source.partition("\n")
        level = rest.strip().split("\n")[0].strip("*").split(" · ")[0]  # "After lesson 4"
        rows.append((int(level.split()[-1]), name, title.lstrip("# "), level.lower()))
    for _, name, title, level in sorted(rows):
        print(f"{name:<17} {title} ({level})")
    print("\nWrite a handout with:", command("assign", "bounce-half"))


def assign(name: str, folder: Path, *, solved: bool = False, sample: bool = False) -> None:
    """Write the handout, or a teacher's edition to make a variant from. Nothing is overwritten."""
    from gravitykit.grading.sample import write_sample

    hack = Hack(name)
    path = folder / f"{hack.name}{'-solved' * solved}.ipynb"
    if path.exists() and hack.path and path.samefile(hack.path):
        raise ValueError(f"The handout would replace {path} itself. Add --out handouts.")
    warnings = [] if solved or sample or hack.is_shipped else proofread_hack(hack)
    folder.mkdir(parents=True, exist_ok=True)
    if sample:
        print(write_sample(hack, folder))
        return
    notebook = hack.notebook if solved else hack.handout
    if not (save_new(path, notebook_text(notebook)) or holds(path, notebook)):
        raise ValueError(
            f"{path} already exists and is different, so it was left alone. "
            "Move it, or choose another folder with --out."
        )
    if solved:
        print(f"The teacher's edition, with its answers, is {path}. Edit it, and assign that file.")
        return
    for warning in warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    also = f", and {hack.written_out_of:g} for you to mark" if hack.written_out_of else ""
    print(f"Hand out {path}: {hack.out_of:g} points from tests{also}.")
    if companions := hack.companions():
        print("Its code also uses:", ", ".join(companions))
    print("Then grade the download:", command("grade", name, "submissions.zip"))


def proofread_hack(hack: Hack) -> list[str]:
    """Run a teacher's own hack, and return the warnings. Raises ValueError for what is wrong."""
    from gravitykit.grading import proofreading

    results: dict[str, Json] = {}
    proofreading.refuse_disagreement(hack)
    # This is the teacher's own code, and no student's.
    run(proofreading.jobs(hack).items(), results.__setitem__, sandbox=False)
    return proofreading.warnings(hack, results)


def holds(path: Path, notebook: Json) -> bool:
    """Is this file a notebook with just these cells?"""
    with suppress(ValueError):
        sources = [cell["source"] for cell in read_notebook(path)["cells"]]
        return sources == [cell["source"] for cell in notebook["cells"]]
    return False


def grade(
    name: str,
    download: Path,
    folder: Path | None = None,
    *,
    export: Path | None = None,
    column: str | None = None,
    sheet: str | None = None,
    seconds: float = 10,
    sandbox: bool = True,
) -> int:
    """Grade a class and write the reports. Return the exit code."""
    from gravitykit.grading import asking
    from gravitykit.grading.grades import Grading

    keep_compiled_templates()
    hack = Hack(name)
    if not seconds > 0:
        raise ValueError("--time-limit must be a number of seconds above 0.")
    book = asking.which_gradebook(export, sheet) if export else None
    classes = [folder] if folder else asking.class_folders(hack)
    with collect(download, [*classes, *filter(None, [hack.path, export])]) as submissions:
        folder, is_confirmed = asking.which_class(hack, submissions, book, folder)
        if (
            export
            and export.stem.endswith("-filled")
            and export.resolve().parent == folder.resolve()
        ):
            book = None  # That is our own copy, which is read anyway.
        with reports_in(folder, download):
            grading = Grading(hack, folder, seconds=seconds)
            source = str(download.resolve())
            drop = grading.plan(
                submissions, source, book=book, column=column, is_confirmed=is_confirmed
            )
            if not hack.is_shipped and grading.would_run(drop):
                rehearse(hack, seconds, sandbox)
            grading.take(drop)
            unchanged = sum(
                not is_new and bool(work.copy) and grading.key_of(work) not in grading.waiting
                for work, _, is_new in drop.arrivals
            )
            is_whole = run_until_stopped(
                grading.jobs(), grading.keep, len(grading.waiting), sandbox
            )
            report = grading.finish(asking.whose(grading.rows()) if is_whole else {})
    print_report(report, folder, unchanged, is_whole)
    return 0 if is_whole else 130


def print_report(report: "Report", folder: Path, unchanged: int, is_whole: bool) -> None:
    rows = report.rows
    count = sum(row.result.score is not None for row in rows)
    again = f" {unchanged} had not changed, and were not run again." if unchanged else ""
    print(f"{'Stopped. ' * (not is_whole)}Graded {count} of {len(rows)} files.{again}")
    for line, row in enumerate(rows, start=2):
        if row.needs_a_look and (is_whole or row.status != "not graded"):
            held = ", so no mark is entered" if row.total is None else ""
            status = f"{row.status}{held}.".replace("?.", "?")
            notes = " ".join([*row.notes, row.advice]).strip()
            say(f"  Row {line}, {row.name}: {status} {notes}")
    if unmarked := sum(row.awaits_marking for row in rows if row.counts):
        print(f"Written answers to mark: {unmarked}. Type marks in grades.csv, and run this again.")
    say(*report.remarks)
    if report.gradebook:
        say("", f"Gradebook: {report.gradebook}", *(f"  {line}" for line in report.entries))
    steps = ["To hand back:", *(f"  {n}. {step}" for n, step in enumerate(report.steps, start=1))]
    say("", *(steps if is_whole else ["Run the same command again to finish."]))
    print(f"\nMarks:    {folder / 'grades.csv'}")
    print(f"Feedback: {folder / 'feedback'}, and {folder / 'feedback.zip'} to upload")
    print(f"Open:     {folder / 'summary.html'}")


def progress(download: Path, folder: Path, course: Course, *, sandbox: bool = True) -> int:
    """Write the page and the table of who is stuck where. Return the exit code."""
    from gravitykit.grading.progress import Progress

    with collect(download, [folder]) as submissions, reports_in(folder, download):
        reading = Progress(submissions, folder, course=course)
        is_whole = run_until_stopped(reading.jobs(), reading.keep, len(reading.waiting), sandbox)
        learners = reading.finish()
    stuck = [each for each in learners if each.stuck_on]
    print(
        f"{'Stopped. ' * (not is_whole)}Students: {len(learners)}. Stuck somewhere: {len(stuck)}."
    )
    say(*(f"  {one.name}: {'; '.join(each.title for each in one.stuck_on)}" for one in stuck))
    say(*(f"Not read: {line}" for line in reading.unread))
    print(f"\nTable: {folder / 'progress.csv'}\nOpen:  {folder / 'progress.html'}")
    return 0 if is_whole else 130


def keep_compiled_templates() -> None:
    """Compiling the pages' templates would be a third of a grading that has nothing to run."""
    from jinja2 import FileSystemBytecodeCache

    from gravitykit.grading.pages import TEMPLATES

    with suppress(OSError, RuntimeError):  # There is no private temporary folder for them.
        TEMPLATES.bytecode_cache = FileSystemBytecodeCache()


def rehearse(hack: Hack, seconds: float, sandbox: bool) -> None:
    from gravitykit.grading.proofreading import own_answer_job, refuse_failing

    job = own_answer_job(hack, seconds)
    run([("", job)], lambda _, result: refuse_failing(hack, result), sandbox)


@contextmanager
def reports_in(folder: Path, download: Path) -> Iterator[None]:
    """Have a folder to ourselves. If nothing comes of it, it is not left behind."""
    if folder.resolve() == download.resolve():
        raise ValueError("The reports cannot go among the submissions. Choose another --out.")
    is_new = not folder.exists()
    folder.mkdir(0o700, parents=True, exist_ok=True)  # Other accounts may be students'.
    try:
        with locked(folder, patience=2):
            yield
    except ValueError:
        with suppress(OSError):
            if is_new:
                (folder / ".lock").unlink(missing_ok=True)
                folder.rmdir()
        raise


def run(jobs: Iterable[tuple[str, Json]], done: Callable[[str, Json], None], sandbox: bool) -> None:
    """Examine these jobs. Being asked to quit is like Ctrl-C, and leaves no worker behind."""
    from gravitykit.grading.pool import examine_all

    before = signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        examine_all(jobs, done, sandbox)
    finally:
        signal.signal(signal.SIGTERM, before)


def run_until_stopped(
    jobs: Iterable[tuple[str, Json]], keep: Callable[[str, Json], None], count: int, sandbox: bool
) -> bool:
    """Examine jobs under a progress bar. Return whether they all ended before any Ctrl-C."""
    if not count:
        return True
    from tqdm import tqdm

    with tqdm(total=count, desc="Grading", unit="file", leave=False, disable=None) as bar:

        def done(key: str, result: Json) -> None:
            keep(key, result)
            bar.update()

        with suppress(KeyboardInterrupt):
            run(jobs, done, sandbox)
            return True
    return False
