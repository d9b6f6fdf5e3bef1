"""Every picture in the course is its own, and shows something."""

import io
from itertools import combinations

import numpy as np
import pytest
import reference_art
from matplotlib.figure import Figure
from notebooks import LESSONS, read_notebook
from pictures import difference, is_blank, opened, shown_by
from PIL import Image


def attached(notebook):
    found = [item for cell in notebook.cells for item in cell.get("attachments", {}).items()]
    return [(name, opened(data["image/png"])) for name, data in found]


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_no_picture_is_blank_or_missing(path):
    notebook = read_notebook(path)
    assert [name for name, picture in attached(notebook) if is_blank(picture)] == []
    for cell in notebook.cells:
        assert not any(map(is_blank, shown_by(cell.get("outputs", [])))), cell.source
        assert cell.source.count("(attachment:") == len(cell.get("attachments", {})), cell.source
        assert all(f"(attachment:{name})" in cell.source for name in cell.get("attachments", {}))


def test_no_drawing_stands_in_for_another():
    pictures = [(p.stem, *each) for p in LESSONS for each in attached(read_notebook(p))]
    pairs = combinations(pictures, 2)
    assert [(a[:2], b[:2]) for a, b in pairs if not difference(a[2], b[2])] == []


def graph(gravity, nudge=0):
    figure, times = Figure(figsize=(6 + nudge, 3)), np.linspace(0, 1, 50)
    axes = figure.subplots()
    axes.plot(times, 5 - gravity * times**2 / 2)
    axes.set(xlabel="time (s)", ylim=(0, 5.5))
    figure.savefig(file := io.BytesIO(), format="png")
    return Image.open(file).convert("RGB")


def test_the_tolerance_forgives_a_pixel_but_not_a_changed_curve():
    assert difference(graph(9.8, nudge=0.02), graph(9.8)) == ""
    assert "has changed" in difference(graph(9), graph(9.8))
    assert is_blank(Image.new("RGB", (64, 36))) and not is_blank(graph(9.8))


@pytest.mark.parametrize("name", reference_art.GAMES)
def test_the_games_art_looks_as_it_did(name):
    with Image.open(reference_art.FOLDER / f"{name}.png") as stored:
        problem = difference(reference_art.picture(name), stored)
    assert not problem, f"{problem}. If that is right, run: python tests/refresh.py art"
