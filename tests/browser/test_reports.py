"""The report pages, opened from disk as a teacher opens them."""

from classroom import HALF_SPEED, filled, gravitykit, write_zip

from browser.harness import expect, serious_faults

MARKUP = "</pre><script>document.title='ran'</script><img src=x onerror=alert(1)> {{ 7*7 }}"


def test_a_teacher_goes_from_the_summary_to_a_students_page(browser, tmp_path):
    files = {
        "a.ipynb": filled(f"{HALF_SPEED}  # {MARKUP}", name="<i>Ada</i>", why=MARKUP),
        "b.ipynb": filled(HALF_SPEED, name="Bo Sample", why="It is $v^2$."),
        "c.ipynb": b"{",
    }
    download = write_zip(tmp_path / "class.zip", files)
    graded = gravitykit("grade", "bounce-half", download, "--out", "out", cwd=tmp_path)
    assert graded.returncode == 0, graded.stderr
    page = browser.new_page(viewport={"width": 400, "height": 700})
    requests = []
    page.on("request", lambda request: requests.append(request.url))

    def is_plain_and_fits():
        assert page.locator("script, img[src=x], a i").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 400
        assert (
            page.locator("img.gravitykit-mistake").evaluate("(picture) => picture.naturalWidth") > 0
        )
        assert serious_faults(page) == []

    page.goto((tmp_path / "out/summary.html").as_uri())
    expect(page.locator("section.mistake h3")).to_have_text(
        "Half the speed for half the height 2 students"
    )
    expect(page.get_by_role("img", name="2 scored 2.")).to_be_visible()
    expect(page.locator(".answers .prose")).to_have_text([MARKUP, "It is v2."])
    base, power = (page.locator(f".answers math {tag}").bounding_box() for tag in ("mi", "mn"))
    assert power["y"] < base["y"]
    expect(page.locator("#look + div")).to_contain_text("damaged or cut short")
    is_plain_and_fits()

    page.locator("section.mistake").get_by_role("link", name="<i>Ada</i>").click()
    expect(page.locator(".score")).to_have_text("2 / 8")
    expect(page.locator(".mistake")).to_contain_text("only a quarter of the height")
    expect(page.locator("pre")).to_contain_text(MARKUP)
    assert "Bo Sample" not in page.content() and "BEGIN SOLUTION" not in page.content()
    is_plain_and_fits()
    assert all(url.startswith(("file:", "data:")) for url in requests)
    page.close()
