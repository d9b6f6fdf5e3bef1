"""A student's hands on the tracker, for the tests and the benchmark."""

from playwright.sync_api import expect


class Tracking:
    """The tracker or ghost at a `place` on the page, with a film of this `size` in pixels."""

    def __init__(self, page, size, place=0):
        self.page, self.size = page, size
        self.panel = page.locator(".gravitykit-film").nth(place)
        self.part = self.panel.locator
        self.status, self.picture = self.part(".status"), self.part(".picture")

    def press(self, label):
        self.panel.get_by_role("button", name=label, exact=True).click()

    def choose(self, film):
        with self.page.expect_file_chooser() as chooser:
            self.press("Choose a film")
        chooser.value.set_files(film)

    def position(self, pixel):
        box = self.picture.bounding_box()
        room = box["width"], box["height"]
        zoom = min(side / whole for side, whole in zip(room, self.size, strict=True))
        x, y = (room[n] / 2 + zoom * (pixel[n] - self.size[n] / 2) for n in (0, 1))
        return {"x": x, "y": y}

    def click(self, pixel):
        self.picture.click(position=self.position(pixel))

    def mark_length(self, ends, metres):
        expect(self.status).to_contain_text("Click one end")
        for end in ends:
            self.click(end)
        self.page.keyboard.type(metres)
        self.page.keyboard.press("Enter")
        expect(self.status).to_contain_text("click the ball")
