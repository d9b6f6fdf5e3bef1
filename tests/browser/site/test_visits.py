"""A first and a second visit, with Python from a second host in place of Pyodide's own."""

from urllib.parse import urlsplit

from browser.harness import expect
from browser.pyodide_source import PublicHost
from browser.visitor import SiteNotebook, Visitor, counting_host, total_size
from gravitykit.web.hosting import host

MB = 1_000_000
ENGINE = b"def move(position, velocity, acceleration, dt):\n    raise ValueError('my own move')\n"
# On a busy machine, a browser that is merely slow can pass for a lost one.
PATIENT = "setattr(__import__('gravitykit.view.live.runner').view.live.runner, 'SILENCE', 60)"


def test_an_early_key_press_a_small_download_and_a_second_visit_offline(
    browser, make_site, pyodide
):
    sent = []
    with Visitor(browser, None) as visitor:
        with host(pyodide, handler=counting_host(sent, PublicHost)) as python_url:
            site = make_site("--pyodide", python_url)
            assert not list(site.folder.rglob("*.wasm"))
            with host(site.www, handler=counting_host(sent)) as url:
                visitor.root = site.root(url)
                page = visitor.front_page()
                page.get_by_role("link", name="0. Start here").click()
                expect(page.locator("#python-status")).to_contain_text("Python is starting")
                for _ in ("the heading", "the first game"):
                    page.keyboard.press("Shift+Enter")
                notebook = SiteNotebook(page)
                notebook.wait_for_kernel()
                page.locator(".gravitykit-painted").wait_for()
                assert total_size(list(sent)) < 20 * MB
                assert pyodide / "pyodide.asm.wasm" in sent
                expect(page.locator(".jp-Dialog")).to_have_count(0)
                expect(notebook.warnings.locator("> p")).to_have_count(0)

                # The rest of the site would be on its way by now, but a game comes first.
                notebook.ask(PATIENT)
                notebook.click_game()
                page.wait_for_timeout(1000)
                sent.clear()
                page.wait_for_timeout(6000)
                assert sent == []
                page.keyboard.press("p")
                page.locator("#offline").wait_for(timeout=240_000)
                hosts = {urlsplit(each).netloc for each in visitor.requests if each[:4] == "http"}
                assert hosts == {urlsplit(url).netloc, urlsplit(python_url).netloc}
                sent.clear()
                visitor.front_page(page)
                page.get_by_role("link", name="Carry on: 0. Start here").click()
                notebook.shown()
                assert total_size(list(sent)) < MB / 10

                # The front page's game has a worker of its own, which the offline copy misses.
                engine = {"name": "my_engine.py", "mimeType": "", "buffer": ENGINE}
                visitor.front_page(page).locator("#upload").set_input_files(engine)
                page.get_by_text("Restored 1 file").wait_for()
                page.get_by_role("button", name="Play your game").click()
                game = page.frame_locator("iframe")
                game.locator(".gravitykit-painted").wait_for()
                game.locator(".gravitykit-picture").click()
                notebook.wait_until(
                    lambda: page.keyboard.press("Space") or game.get_by_text("my own move").count()
                )

        # Both hosts are gone. The student has never opened this lesson, nor drawn a graph.
        visitor.context.set_offline(True)
        sent.clear()
        visitor.front_page(page).get_by_role("link", name="1. Falling").click()
        notebook.shown().wait_for_kernel()
        graph = notebook.start("import matplotlib.pyplot as plt\nplt.plot([1, 4, 9]);")
        expect(graph.locator("img")).to_be_visible()
        diagram = page.locator(".jp-MarkdownCell img").first
        assert diagram.evaluate("image => image.naturalWidth") > 100
        expect(page.locator("mjx-container").first).to_be_attached()
        assert sent == []
