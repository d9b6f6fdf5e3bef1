"""`gravitykit worksheet`, as a teacher runs it. All the students are made up."""

import base64
import math
import re
from io import BytesIO

import nbformat
import openpyxl
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as text
from nbformat.v4 import new_notebook, new_output
from PIL import Image

from gravitykit import given
from gravitykit.cli import main
from gravitykit.course.class_file import shipped_course
from gravitykit.course.markers import MARKER, solution_lines
from gravitykit.course.notebook import read_notebook
from gravitykit.course.questions import asked_in
from gravitykit.grading.class_list import read_names
from gravitykit.grading.hack import Hack
from gravitykit.web.site.worksheets import add_worksheets

COURSE = shipped_course()
SOLVED = "def double(x):\n    ### BEGIN SOLUTION\n    return x + x\n    ### END SOLUTION"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def opened(name):
    with open(name, encoding="utf-8") as file:
        return BeautifulSoup(file, "html.parser")


def printed(*cells, flags=()):
    """The sheet and the key of a teacher's own notebook."""
    nbformat.write(new_notebook(cells=[text("# Mine"), *cells]), "mine.ipynb")
    assert main(["worksheet", "mine.ipynb", "--key", *flags]) == 0
    return opened("mine-worksheet.html"), opened("mine-key.html")


def png(width=1):
    Image.new("L", (width, 1)).save(file := BytesIO(), "png")
    return base64.b64encode(file.getvalue()).decode()


def plot(source, width=1, said="<Figure>"):
    output = new_output("display_data", {"image/png": png(width), "text/plain": said})
    return code(source, outputs=[output])


def letters(words):
    return re.sub(r"\W|_", "", words)


@pytest.mark.slow
@pytest.mark.parametrize("entry", COURSE.lessons + COURSE.hacks, ids=lambda entry: entry.name)
def test_each_of_ours_has_its_answers_in_the_key_and_not_on_the_sheet(entry):
    assert main(["worksheet", entry.name, "--key"]) == 0
    sheet, key = opened(f"{entry.name}-worksheet.html"), opened(f"{entry.name}-key.html")
    notebook = read_notebook(entry.path)
    answers, shown = [], ""
    for question in asked_in(notebook):
        assert letters(question.text) in letters(sheet.get_text())
        answers += [choice.reply for choice in question.choices]
    for cell in notebook["cells"]:
        for number, line in enumerate(cell["source"].split("\n"), start=1):
            if number not in solution_lines(cell["source"]):
                shown += line * (cell["cell_type"] == "code")
            elif not MARKER.match(line) and "$" not in line:
                answers.append(line)
        folds = re.findall(r"(?s)<summary>(?!Hint).*?</summary>(.*?)</details>", cell["source"])
        answers += [
            line
            for fold in folds
            for line in fold.split("\n")
            if not re.search(r"[$\[]|^```", line)
        ]
    answers = [letters(re.sub(r"^\d+\. ", "", each)) for each in answers]
    on_sheet, in_key = letters(sheet.get_text()), letters(key.get_text())
    assert [each for each in answers if each not in in_key] == []
    telling = [each for each in answers if len(each) > 30 and each not in letters(shown)]
    assert [each for each in telling if each in on_sheet] == []
    numbers = [each.text for each in sheet.select(".task > .number")]
    assert numbers and numbers == [each.text for each in key.select(".about > b")]
    assert all(each["src"].startswith("data:") and each["alt"] for each in sheet.select("img"))
    assert not re.search(r"Replace the next line|Replace None|sealed=|is missing\.\]", str(sheet))
    for listing in sheet.select("pre, code"):
        listing.decompose()
    assert not re.search(r"\$|\\[a-z]{3}", sheet.body.get_text()), "a formula is not typeset"


def test_a_lesson_by_its_number_with_no_key_unless_asked(folder):
    assert main(["worksheet", "4"]) == 0
    assert [path.name for path in folder.iterdir()] == ["04-bouncing-worksheet.html"]
    sheet = opened("04-bouncing-worksheet.html")
    assert sheet.select("math[display=block]") and sheet.select(".task .rule")
    assert "def peak_height(speed, gravity):" in sheet.get_text()
    assert "The magic number" not in sheet.get_text() and "Remember" not in sheet.get_text()


def test_a_teachers_own_checks_and_questions():
    sheet, key = printed(
        code("from gravitykit import Choice, Exercise, Question, ask, check"),
        code(
            'ask(Question("q", "Which is first?", '
            '[Choice("Heavy", "Not so.", "heavy is fast"), Choice("Both", "Mass cancels.")]))'
        ),
        code(SOLVED),
        code('def right(x):\n    return 2 * x\ncheck(double, Exercise("double", right, [1]))'),
    )
    assert "Which is first?" in sheet.get_text() and "def double(x):" in sheet.get_text()
    for secret in ["Mass cancels", "heavy is fast", "x + x"]:
        assert secret in key.get_text() and secret not in str(sheet)
    assert "2 * x" not in str(sheet)


@pytest.mark.parametrize(
    "source",
    [
        "<details><summary>Why</summary>\n\nSECRET\n\n</details>",
        "<DETAILS open>SECRET</DETAILS>",
        "<details><summary>Answer</summary>\n\nnever closed\n\nSECRET",
        "> Is it?\n> <details><summary>Answer</summary>SECRET</details>",
        "- Is it? <details><summary>Answer</summary>SECRET</details>",
        "<details><summary>Hint</summary>Try.<details><summary>So</summary>SECRET</details></details>",
        "<details><summary>Hint and answer</summary>SECRET</details>",
        "Why?\n\n=== BEGIN SOLUTION ===\nSECRET\n=== END SOLUTION ===",
        "Why?\n<!-- BEGIN SOLUTION -->\nSECRET\n<!-- END SOLUTION -->\nGo on.",
        "- Why?\n### BEGIN SOLUTION\nSECRET\n### END SOLUTION",
    ],
)
def test_an_answer_in_words_goes_to_the_key(source):
    sheet, key = printed(text(source))
    assert "SECRET" not in str(sheet) and "SECRET" in key.get_text()


@pytest.mark.parametrize(
    "source",
    [
        "A <!-- SECRET --> b",
        '<p style="display: none">SECRET</p>',
        "<span hidden>SECRET</span>",
        "<script>SECRET()</script>",
        '<img src="x.png" onerror="SECRET()"> [a](javascript:SECRET) <a href="SECRET">b</a>',
        "=== BEGIN MARK SCHEME ===\nSECRET\n=== END MARK SCHEME ===",
    ],
)
def test_what_a_student_would_not_see_is_not_printed(source):
    sheet, _ = printed(text(source))
    assert "SECRET" not in str(sheet).replace("[a](javascript:SECRET)", "")
    assert not sheet.select("script, a")


@pytest.mark.parametrize(
    ("written", "on_paper"),
    [
        ("Type your name in the next cell and run it. Work alone.", "Work alone."),
        ("Find *v*. Then run that cell, and the one below.", "Find v."),
        ("The next cell is **folded**. Click it and press Shift + Enter.", ""),
        ("Click the game. Can you win?", "▸ In the notebook: Click the game. Can you win?"),
        ("Run this cell. It sets up.", "▸ In the notebook: Run this cell. It sets up."),
        ("Run the cell with `g = 2`.", "▸ In the notebook: Run the cell with g = 2."),
        ("A 1.5 V cell runs a motor. Find the next cell in the maze.", None),
    ],
)
def test_how_to_work_a_notebook_is_left_out_or_marked(written, on_paper):
    sheet, _ = printed(text(written))
    expected = written if on_paper is None else on_paper
    assert "".join(each.text for each in sheet.select("article p")) == expected


@pytest.mark.parametrize("hack", ["own-bounce", "cannon", "orbit", "bungee", "raft"])
def test_homework_with_own_numbers_can_be_done_on_paper(hack):
    assert main(["worksheet", hack, "--name", "Ada Sample"]) == 0
    words = opened(f"{hack}-worksheet.html").article.get_text()
    assert not re.findall(r"(?i)\b(cells?|click|type)\b", words)
    assert "three figures" in words and "In the notebook: play the game." in words


def test_a_graph_is_printed_unless_it_gives_something_away():
    sheet, key = printed(
        plot("plt.plot([1, 2])", 1),
        code(SOLVED),
        code("twice = double(2)"),
        plot("plt.plot([twice])", 2),
        text("## Next\n\n> **Predict.** What shape?"),
        plot("plt.plot([1, 4, 9])", 3),
        text("## Last\n\nIs it straight?"),
        plot("plt.plot([1, 8, 27])", 4),
    )
    assert [n for n in (1, 2, 3, 4) if png(n) in str(sheet)] == [1]
    assert [n for n in (1, 2, 3, 4) if png(n) in str(key)] == [2, 3, 4]


def pages_of(sheet):
    return re.split(r"Answer Q\d+, then go on to the next page", sheet.article.get_text())


@pytest.mark.parametrize(
    ("lesson", "asked", "answer"),
    [
        ("01-falling", "during the next second?", "45 - 0.5 * 10 * t**2"),
        ("01-falling", "reach the ledge on both?", "astronaut fell short"),
        ("04-bouncing", "How high is the rebound?", "its triangle has the area"),
        ("04-bouncing", "Is one tick enough", "Now lift it out too"),
    ],
)
def test_what_answers_a_prediction_is_on_the_next_page(lesson, asked, answer):
    assert main(["worksheet", lesson]) == 0
    pages = pages_of(opened(f"{lesson}-worksheet.html"))
    [number] = [number for number, page in enumerate(pages) if asked in page]
    assert answer not in pages[number] and answer in pages[number + 1]


def test_a_prediction_keeps_the_code_that_it_is_about():
    loop = "for n in range({}):\n    print(n)"
    choices = '[Choice("Two", "No.", "from 1"), Choice("Three", "Yes.")]'
    sheet, _ = printed(
        text("**Predict.** How many lines?"),
        code(loop.format(2)),
        code(f'ask(Question("q", "And from the next cell?", {choices}))'),
        code(loop.format(3)),
        text("It counts from 0.\n\n**Predict.** Is this the last page?"),
    )
    first, second, last = pages_of(sheet)
    assert "range(2)" in first and "range(3)" in second and "counts from 0" in last


def test_a_game_is_printed_unless_its_level_is_the_answer():
    sheet, _ = printed(
        code(SOLVED),
        plot('play(Game(Level.parse("""\n.P..E\n#####\n""")).using(move=double))', 1, "A game."),
        plot("play(Level.parse(double('.P.E')))", 2, "A game."),
    )
    assert [n for n in (1, 2) if png(n) in str(sheet)] == [1]


def test_pictures_beside_the_notebook_are_carried_and_a_lost_one_is_named(folder):
    (folder / "my rig.png").write_bytes(base64.b64decode(png(5)))
    sheet, _ = printed(text("![The rig](my%20rig.png) ![Gone](gone.png)"))
    assert png(5) in str(sheet) and "The picture gone.png is missing" in sheet.get_text()


FALL = [
    code('from gravitykit import check, given\nNAME = "Ms Teacher"\n'
         "numbers = given(NAME, g=(2.0, 25.0), height=(3.0, 12.0))",
         outputs=[new_output("stream", text="The numbers for Ms Teacher")]),
    code("### BEGIN SOLUTION\nspeed = (2 * numbers.g * numbers.height) ** 0.5\n### END SOLUTION"),
    code('check(speed, numbers.answer("speed", lambda g, height: (2 * g * height) ** 0.5, "m/s"))'),
]  # fmt: skip


def test_each_student_gets_the_numbers_that_their_notebook_gives(folder):
    names = ["Ada Sample", 'Bo "</style><i>" Li']
    (folder / "class.txt").write_text("Sample, Ada\n")
    sheet, key = printed(*FALL, flags=["--names", "class.txt", "--name", names[1]])
    assert "Teacher" not in str(sheet) and "0.5" not in sheet.body.get_text() and not sheet.i
    pages, rows = sheet.select("article"), key.select(".class > tr")
    for name, page, row in zip(names, pages, rows, strict=True):
        numbers = given(name, g=(2.0, 25.0), height=(3.0, 12.0))
        assert name in page.header.text and row.th.text == name
        assert [float(each.text) for each in page.select(".each b")] == [numbers.g, numbers.height]
        speed = math.sqrt(2 * numbers.g * numbers.height)
        assert float(row.select_one(".answer").text) == pytest.approx(speed, rel=0.005)
        assert page.select_one(".result").text.split() == ["speed", "=", "m/s"]


def test_with_no_names_the_numbers_are_gaps():
    sheet, key = printed(*FALL)
    assert [each.text.strip() for each in sheet.select(".each")] == ["g =", "height ="]
    assert "--names" in key.get_text()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "saved",
    [
        "Zoë Sample\r\n\r\n  Bo   Li \r\n",
        'Sample, Zoë\n"Li, Bo"',
        "NAME\nSample, Zoë\nBo Li\n",
        "Name,\nZoë Sample,\nBo Li,\n",
        "Surname,Forename,Mark\nSample,Zoë,3\nLi,Bo,4\nTotal,,7\nClass average,,3.5\n",
        "Class 11b\n\nSurname;First name;Mark\nSample;Zoë;3\n;;\nLi;Bo;4\n",
        "Email\tFull name\nz@example.org\tZoë Sample\nb@example.org\tBo Li\n",
        'Student,ID\n    Points Possible,\n"Sample, Zoë",1\n"Li, Bo",2\n"Student, Test",3\n',
    ],
)
def test_a_class_list_as_people_save_it(folder, saved, encoding):
    (folder / "class.csv").write_bytes(saved.encode(encoding))
    assert read_names(folder / "class.csv") == ["Zoë Sample", "Bo Li"]


def test_a_class_list_in_a_workbook(folder):
    book = openpyxl.Workbook()
    for row in [["First Name", "Last Name"], ["Bo", "Li"]]:
        book.active.append(row)
    book.save(folder / "class.xlsx")
    assert read_names(folder / "class.xlsx") == ["Bo Li"]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["bounce-hafl"], "bounce-half"),
        (["marks.csv"], "not a Jupyter notebook"),
        (["copies/01-falling.ipynb"], "student's copy"),
        (["1", "--names", "marks.csv"], "not just a name"),
        (["1", "--names", "forms.csv"], "not just a name"),
        (["1", "--names", "empty.txt"], "0 names in empty.txt"),
        (["1", "--names", "none.txt"], "none.txt"),
        (["1", "--out", "sheet.pdf"], "takes a folder"),
        (["1", "4"], "left alone"),
    ],
)
def test_bad_input_is_explained_and_writes_nothing(folder, capsys, words, said):
    if "copies" in words[0]:
        main(["lessons", "copies"])
    files = {"marks.csv": "Bo Li,4", "empty.txt": "\n", "04-bouncing-worksheet.html": "my own"}
    files["forms.csv"] = "Name\nBo Li,11A"
    for name, content in files.items():
        (folder / name).write_text(content)
    assert main(["worksheet", *words]) == 2
    assert said in capsys.readouterr().err
    assert {path.name: path.read_text() for path in folder.glob("*.*")} == files


@pytest.mark.slow
def test_a_site_has_the_students_sheets_and_nothing_else(folder):
    add_worksheets(folder / "site", COURSE, [Hack("bounce-half")])
    assert {path.stem for path in (folder / "site").iterdir()} == {*COURSE.names, "bounce-half"}
    assert main(["worksheet", "bounce-half"]) == 0
    assert opened("site/bounce-half.html") == opened("bounce-half-worksheet.html")


def test_printing_again_replaces_our_own_page():
    printed(text("First"))
    assert "Second" in printed(text("Second"))[0].get_text()
