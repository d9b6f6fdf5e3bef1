"""What a student is told about a wrong answer, and how often that is true and leads to the fix.

python benchmarks/hints.py ANSWERS.toml                 print the replies
python benchmarks/hints.py ANSWERS.toml --only 3 17     some of them
python benchmarks/hints.py ANSWERS.toml --labels LABELS.toml      the figures

    [[answer]]                # they are numbered from 1, in order
    lesson = "01"             # how the notebook's name starts
    exercise = "move"         # the function's name in that notebook
    code = '''the student's whole cell'''
    meant = "what they got wrong"

    [[label]]                 # from whoever judged the replies
    answer = 1
    true = true               # is all that the reply says true of this code?
    leads = false             # would it lead this student to the fix?

Each cell runs in IPython with the course's extension, after the lesson's imports and whatever it
needs from the solved cells above. If it raises no error, the lesson's own check follows.
"""

import argparse
import ast
import html
import re
import sys
import tomllib
from contextlib import chdir, redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from notebooks import DEFINITIONS, lesson_path, prepare, read_notebook  # noqa: E402

from gravitykit.course.names import names_in  # noqa: E402

AIM = 0.9  # of replies lead to the fix. All must be true.


def statements_of(lesson):
    """(tree, text) of each statement in a solved lesson."""
    for cell in read_notebook(lesson_path(lesson)).cells:
        if cell.cell_type == "code":
            source = re.sub(r"(?m)^ *### (BEGIN|END) SOLUTION\n?", "", cell.source)
            for tree in ast.parse(source).body:
                yield tree, ast.get_source_segment(source, tree)


def surroundings(answer):
    """The statements to run before a student's cell, and the check to run after it."""
    name, above = answer["exercise"], []
    for tree, text in statements_of(answer["lesson"]):
        for node in ast.walk(tree):
            match node:
                case ast.Call(ast.Name("check" | "keep"), [ast.Name(checked), *_]):
                    if checked == name:
                        return needed(above, answer), ast.unparse(node)
        if isinstance(tree, DEFINITIONS) and getattr(tree, "name", "") != name:
            above.append((tree, text))
    raise SystemExit(f"Lesson {answer['lesson']} checks no function called {name}.")


def needed(statements, answer):
    """The imports, and the definitions behind any word of the answer. Games are left out."""
    wanted, chosen = set(re.findall(r"\w+", answer["code"])), []
    for tree, text in reversed(statements):
        names = names_in(tree)
        if isinstance(tree, ast.Import | ast.ImportFrom) or names.defines & wanted:
            wanted |= names.uses
            chosen.insert(0, text)
    return chosen


def show(data, *_, **__):
    """Print an output as text, with the words that stand for each picture in it."""
    print(data.get("text/plain", ""))
    for words in re.findall(r'<img[^>]* alt="([^"]*)"', data.get("text/html", "")):
        print(f"[A picture is shown. {html.unescape(words)}]")


def course_shell():
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.display_pub.publish = show
    shell.displayhook.write_output_prompt = lambda: None
    shell._showtraceback = lambda sort, error, lines: print(*lines, sep="\n")
    shell.extension_manager.load_extension("gravitykit.school.kernel")
    return shell


def reply_to(answer, shell):
    """All that the student sees under their cell and under the check."""
    above, check = surroundings(answer)
    shell.reset()
    with TemporaryDirectory() as folder, chdir(folder):
        prepare(folder, lesson_path(answer["lesson"]))
        with redirect_stdout(StringIO()):
            for statement in above:
                shell.run_cell(statement, silent=True)
        with redirect_stdout(StringIO()) as seen, redirect_stderr(seen):
            if shell.run_cell(answer["code"].strip("\n")).success:
                shell.run_cell(check)
    return seen.getvalue().strip()


def print_replies(answers, only):
    shell = course_shell()
    for number, answer in enumerate(answers, 1):
        if not only or number in only:
            print(f"=== Answer {number}: lesson {answer['lesson']}, {answer['exercise']}")
            print(answer["code"].strip("\n"))
            print(f"--- What is wrong: {answer['meant']}\n--- The reply:")
            print(reply_to(answer, shell), end="\n\n", flush=True)


def print_figures(answers, labels):
    if sorted(label["answer"] for label in labels) != list(range(1, len(answers) + 1)):
        raise SystemExit(f"There must be one label for each answer from 1 to {len(answers)}.")
    for key, words, aim in [("true", "are true", 1), ("leads", "lead to the fix", AIM)]:
        short = [label["answer"] for label in labels if not label[key]]
        good = len(labels) - len(short)
        print(f"{good} of {len(labels)} replies {words}: {good / len(labels):.0%} (aim {aim:.0%})")
        if short:
            print("    not:", *short)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("answers", type=Path)
    parser.add_argument("--labels", type=Path)
    parser.add_argument("--only", type=int, nargs="+")
    options = parser.parse_args()
    answers = tomllib.loads(options.answers.read_text("utf-8"))["answer"]
    if options.labels:
        print_figures(answers, tomllib.loads(options.labels.read_text("utf-8"))["label"])
    else:
        print_replies(answers, options.only)
