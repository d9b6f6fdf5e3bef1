"""From a zip of shared pages to playing one in the arcade. The students are made up."""

import re
from pathlib import Path
from zipfile import ZipFile

from playwright.sync_api import expect

from browser.harness import serious_faults
from gravitykit import share

EXAMPLE = Path(__file__).parents[3] / "examples/disco_dragon.py"


def test_a_class_gets_a_wall_of_sandboxed_games_with_no_names(teacher, pyodide, tmp_path):
    dragon = share(EXAMPLE, out=tmp_path / "dragon.html", pyodide=pyodide)
    (tmp_path / "ann-lee.py").write_text("from gravitykit import play\nplay('P.E\\n###')")
    with ZipFile(tmp_path / "class.zip", "w") as handed_in:
        handed_in.write(dragon, "Bo Kim_1_assignsubmission_file/game.html")
        handed_in.write(share(tmp_path / "ann-lee.py"), "Ann Lee_2_assignsubmission_file/game.html")

    def arcade(folder):
        with ZipFile(teacher.download("Download the arcade", tmp_path)) as made:
            made.extractall(tmp_path / folder)
            return {name: made.read(name).decode() for name in made.namelist()}

    teacher.drop(tmp_path / "class.zip", dragon)  # The loose one is the same game again.
    files = arcade("plain")
    assert sorted(files) == ["arcade/games/1.js", "arcade/games/2.js", "arcade/index.html"]
    assert not any(re.search("(?i)ann lee|bo kim", text) for text in files.values())
    teacher.page.get_by_label("Show who made each game").check()
    assert "<b>Disco dragon</b>Bo Kim" in arcade("named")["arcade/index.html"]

    with teacher.context.new_page() as page:
        page.goto((tmp_path / "plain/arcade/index.html").as_uri())
        expect(page.locator("main img")).to_have_count(2)
        assert serious_faults(page) == []
        page.get_by_role("button", name="Disco dragon").click()
        game = page.frame_locator("iframe")
        game.locator("#loading[hidden]").wait_for(state="attached")
        expect(game.locator(".gravitykit-news")).to_contain_text("Space to start")
        game.locator(".gravitykit-picture").click()
        expect(game.get_by_role("button", name="Pause")).to_be_visible()
        assert page.frames[-1].evaluate("origin") == "null"
        assert serious_faults(page) == []
        page.get_by_role("button", name="All the games").click()
        expect(page.locator("iframe")).to_have_count(0)
