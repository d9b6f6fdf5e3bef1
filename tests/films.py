"""Films with known physics, for the tests, the benchmark and the samples. ffmpeg compresses them.

    python tests/films.py

makes the samples in gravitykit/view/film/samples again, and has the tracker mark them.
"""

import base64
import math
import struct
import subprocess
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass, field

import numpy as np
from font_source_sans_pro import SourceSansProSemibold
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from gravitykit.view.film.marks import Marks
from gravitykit.view.film.marks_file import as_text
from gravitykit.view.film.source import SAMPLES, find_source
from gravitykit.view.film.widget import PAGE
from gravitykit.web.hosting import host

G = 9.81
H264 = ("-c:v", "libx264", "-preset", "veryfast", "-crf", "23")  # which has B-frames
VP9 = ("-c:v", "libvpx-vp9", "-cpu-used", "5", "-crf", "24", "-b:v", "0")


def thrown(t):
    """x and y (m) at the time t (s)."""
    return 0.3 + 2.4 * t, 0.5 + 4 * t - G * t**2 / 2


def dropped(t, height=1.5, restitution=0.75, wait=0.15):
    t, landing = max(t - wait, 0), math.sqrt(2 * height / G)
    rebound = restitution * G * landing * (t - landing) - G * (t - landing) ** 2 / 2
    return 1.75, 0.04 + (height - G * t**2 / 2 if t < landing else rebound)


def sinking(t, terminal=1.1):
    return 1.75, 1.7 - terminal**2 / G * math.log(math.cosh(G * max(t, 0) / terminal))


@dataclass
class Shot:
    """A room 2 m tall, with a metre stick, and a ball that follows `path`."""

    path: Callable = thrown
    times: list = field(default_factory=lambda: [n / 30 for n in range(25)])  # s
    size: tuple = (640, 360)
    radius: float = 0.04  # m
    colour: tuple = (235, 95, 25)
    shutter: float = 1 / 120  # s
    noise: float = 4  # out of 255
    clutter: int = 0  # things on the wall
    roll: float = 0  # degrees by which the camera is turned
    lean: float = 0  # how much smaller things look for each metre up
    repeats: tuple = ()  # frames that show the picture before them again
    post: float | None = None  # the x (m) of a post that stands in front of the ball
    is_filter: bool = False
    label: str = ""

    def pixel(self, x, y):
        """Where a place in the room is in the picture."""
        width, height = self.size
        x, y = np.array([x - 1.5, y - 0.9]) / (1 + self.lean * (y - 0.9)) * height / 2
        cos, sin = math.cos(math.radians(self.roll)), math.sin(math.radians(self.roll))
        return float(width / 2 + cos * x - sin * y), float(height / 2 - sin * x - cos * y)

    def truth(self, frame):
        return self.pixel(*self.path(self.times[frame]))

    @property
    def stick(self):
        return self.pixel(1.35, 0.3), self.pixel(1.35, 1.3)

    def room(self):
        """Drawn at twice the size, for smooth edges."""
        random = np.random.default_rng(self.clutter)
        picture = Image.new("RGB", (2 * self.size[0], 2 * self.size[1]), (200, 208, 212))
        pen = ImageDraw.Draw(picture)

        def box(left, foot, right, top, colour):
            corners = [(left, foot), (right, foot), (right, top), (left, top)]
            pen.polygon([tuple(2 * np.array(self.pixel(*it))) for it in corners], colour)

        box(-2, -1, 5, 0, (140, 108, 78))
        box(0.1, 0.8, 1.1, 1.5, (120, 90, 60))
        box(0.13, 0.83, 1.07, 1.47, (45, 85, 70))
        box(2.35, 0, 3.05, 1.85, (70, 105, 150))
        box(2.4, 0.88, 2.52, 0.91, (225, 225, 225))
        if self.is_filter:
            box(1.5, 0, 2.1, 1.85, (50, 55, 75))
        for count in range(self.clutter):
            (x, y), (wide, tall) = random.uniform(0, (3, 1.8)), random.uniform(0.02, 0.3, 2)
            box(x, y, x + wide, y + tall, tuple(random.integers(20, 235, 3)))
            if count % 10 == 0:  # something of the ball's own size and colour, which stays still
                box(x, y, x + 2 * self.radius, y + 2 * self.radius, self.colour)
        for tenth in range(10):
            colour = (30, 30, 30) if tenth % 2 else (250, 215, 60)
            box(1.33, 0.3 + tenth / 10, 1.37, 0.4 + tenth / 10, colour)
        if self.label:
            font = ImageFont.truetype(SourceSansProSemibold, self.size[1] // 11)
            pen.text((30, 16), self.label, (30, 35, 60), font)
            pen.text(2 * np.array(self.pixel(1.29, 0.55)), "1 m", (30, 35, 60), font, "rm")
        smooth = picture.reduce(2).filter(ImageFilter.GaussianBlur(0.5))
        return np.asarray(smooth, np.float32)

    def pictures(self):
        room, random = self.room(), np.random.default_rng(1)
        grain = random.normal(0, self.noise, (self.size[1] + 64, self.size[0] + 64, 3))
        grain = grain.astype(np.float32)
        for frame, time in enumerate(self.times):
            if frame not in self.repeats:
                scene = self.with_ball(room, time)
                if self.post is not None:
                    edges = (round(self.pixel(self.post + side, 1)[0]) for side in (0, 0.25))
                    scene[:, slice(*edges)] = 90
                top, left = random.integers(0, 64, 2)
                scene += grain[top:, left:][: self.size[1], : self.size[0]]
                picture = scene.clip(0, 255).astype(np.uint8)
            yield picture

    def with_ball(self, room, time):
        """Light adds up while the shutter is open, and the camera then stores its square root."""
        moments = time + self.shutter * np.linspace(-0.5, 0.5, 15)
        centres = np.array([self.pixel(*self.path(moment)) for moment in moments])
        radius, scene = self.radius * self.size[1] / 2, room.copy()
        left, top = np.maximum(centres.min(axis=0) - 2 * radius, 0).astype(int)
        right, bottom = np.clip(centres.max(axis=0) + 2 * radius, 0, self.size).astype(int)
        if right <= left or bottom <= top:
            return scene
        down, across = np.mgrid[top:bottom, left:right, :1][:2] + 0.5
        behind, light = room[top:bottom, left:right] ** 2, 0
        for x, y in centres:
            dx, dy = across - x, down - y
            inside = radius - np.hypot(dx, dy)
            if self.is_filter:  # wider at its rim
                inside = np.minimum(0.55 * radius - abs(dy), radius - 0.5 * dy - abs(dx))
            cover, shade = (inside + 0.5).clip(0, 1), 1 - 0.1 * (dx + dy) / radius
            light += cover * (shade * self.colour) ** 2 + (1 - cover) * behind
        scene[top:bottom, left:right] = np.sqrt(light / len(centres))
        return scene

    def save(self, path, *flags, slowed=1, quarter_turns=0):
        """Each frame gets its own time. A film that is turned says so, as a phone's does."""
        terms = [f"eq(N,{n})*{t * slowed:.6f}" for n, t in enumerate(self.times)]
        # In tens, because ffmpeg refuses a sum of a hundred terms.
        stamps = "+".join(f"({'+'.join(terms[n : n + 10])})" for n in range(0, len(terms), 10))
        filters = f"settb=1/90000,setpts='({stamps})/TB'" + ",transpose=cclock" * quarter_turns
        raw = ["-f", "rawvideo", "-pix_fmt", "rgb24", "-s", "{}x{}".format(*self.size), "-i", "-"]
        timing = ["-vf", filters, "-vsync", "passthrough", "-enc_time_base", "1/90000"]
        command = ["ffmpeg", "-v", "error", "-y", *raw, *timing, "-pix_fmt", "yuv420p", "-bitexact"]
        with subprocess.Popen([*command, *(flags or H264), path], stdin=subprocess.PIPE) as ffmpeg:
            for picture in self.pictures():
                ffmpeg.stdin.write(picture.tobytes())
        assert ffmpeg.returncode == 0
        if quarter_turns:
            cos, sin = (65536 * round(f(quarter_turns * math.pi / 2)) for f in (math.cos, math.sin))
            data = bytearray(path.read_bytes())
            struct.pack_into(">5i", data, data.rindex(b"tkhd") + 44, cos, sin, 0, -sin, cos)
            path.write_bytes(data)
        return path


FOLLOW = """async ([letters, name, click, first, last]) => {
    const [{openFilm}, {learnBall, stillsOf}, {blankMarks}] =
        await Promise.all(["film", "follower", "marking"].map((name) => import(`./${name}.js`)));
    const bytes = Uint8Array.from(atob(letters), (letter) => letter.charCodeAt());
    const film = await openFilm(new File([bytes], name));
    const marks = blankMarks(film);
    const stills = await stillsOf(film, first, last ??= marks.last);
    await film.goTo(first);
    const {follower, centre} = learnBall(film, stills, {x: click[0], y: click[1]});
    marks.ball.push({...centre, frame: first, time: film.times[first], byHand: false});
    let stopped = "";
    for await (const {frame, mark, doubt = ""} of follower.follow(marks.ball, last)) {
        marks.ball = mark ? [...marks.ball, mark] : marks.ball.filter((it) => it.frame !== frame);
        stopped = doubt;
    }
    film.close();
    return [marks, stopped];
}"""


@contextmanager
def follower_in(browser):
    """A function that follows a ball with no notebook. It gives the marks, and any doubt."""
    with host(PAGE) as url, browser.new_page() as page:
        page.goto(f"{url}viewer.html")

        def follow(path, click, first=0, last=None, **settings):
            letters = base64.b64encode(path.read_bytes()).decode()
            marks, doubt = page.evaluate(FOLLOW, [letters, path.name, click, first, last])
            return Marks(**vars(Marks.from_page(marks)) | settings), doubt

        yield follow


def frames(count):
    return [n / 30 for n in range(count)]


SAMPLE = {"size": (960, 540), "noise": 1.5, "label": "Simulated film"}
SAMPLE_SHOTS = {
    "sample-drop.mp4": Shot(dropped, frames(46), **SAMPLE),
    "sample-filter.mp4": Shot(
        sinking, frames(45), radius=0.06, colour=(238, 235, 225), is_filter=True, **SAMPLE
    ),
}


def make_samples():
    from browser.harness import open_browser

    with open_browser() as browser, follower_in(browser) as follow:
        for name, shot in SAMPLE_SHOTS.items():
            film = shot.save(SAMPLES / name, "-c:v", "libx264", "-preset", "slow", "-crf", "24")
            marks, doubt = follow(film, shot.truth(0), ends=shot.stick, length=1)
            assert not doubt, doubt
            (SAMPLES / find_source(name).marks.name).write_text(as_text(marks), "utf-8")


if __name__ == "__main__":
    make_samples()
