"""Worksheets for a class, as Chromium prints them. The students are made up."""

import re

import nbformat
import pytest

from gravitykit.paper.pages import worksheet
from gravitykit.paper.source import read_source


@pytest.mark.parametrize(("pages", "in_all"), [(1, 2 + 2 + 1), (2, 2 + 2 + 2), (3, 4 + 4 + 3)])
def test_each_student_starts_on_a_fresh_sheet_of_paper(browser, tmp_path, pages, in_all):
    text = "# Mine" + "\n\n**Predict.** Which way?" * pages  # Each ends its page.
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(text)])
    nbformat.write(notebook, path := tmp_path / "mine.ipynb")
    with browser.new_page() as page:
        for names, expected in [(["Ada"], pages), (["Ada", "Bo", "Cy"], in_all)]:
            page.set_content(worksheet(read_source(path), names))
            for paper in ("A4", "Letter"):
                assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == expected
