"""A picture of a mistake, in a notebook that Jupyter does not trust, in both themes."""

from io import BytesIO

import nbformat
import pytest
from PIL import Image, ImageStat

from browser.harness import Notebook
from gravitykit import check


@pytest.mark.slow
def test_a_reopened_notebook_shows_the_picture_in_its_own_theme(browser, server):
    verdict = check(lambda start, shift, tiles: (start + shift, False), "travel")
    path = server.folder / server.write("check(travel)")
    saved = nbformat.read(path, as_version=4)
    saved.cells[0].outputs = [nbformat.v4.new_output("display_data", {"text/html": verdict.html()})]
    nbformat.write(saved, path)
    notebook = Notebook(browser, server.url(path.name))
    picture = notebook.page.get_by_alt_text("Yours: a box")

    def brightness():
        return ImageStat.Stat(Image.open(BytesIO(picture.screenshot())).convert("L")).mean[0]

    try:
        notebook.wait_until(lambda: picture.evaluate("(image) => image.naturalWidth") > 200)
        assert brightness() > 180
        notebook.command("apputils:change-theme", theme="JupyterLab Dark")
        notebook.page.wait_for_selector("body[data-jp-theme-light=false]", state="attached")
        notebook.page.wait_for_selector("#jupyterlab-splash", state="detached")
        notebook.wait_until(lambda: brightness() < 80)
    finally:
        server.set("apputils-extension/themes", theme="JupyterLab Light")
        notebook.close()
