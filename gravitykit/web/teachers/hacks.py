"""The hacks that the page knows: the course's, and the teacher's own. Handouts of either."""

import json
import re
from functools import cache
from pathlib import Path

from gravitykit.course import own_lesson
from gravitykit.grading import proofreading
from gravitykit.grading.hack import Hack, shipped
from gravitykit.grading.handout import Json, notebook_text
from gravitykit.grading.vetting import vetted
from gravitykit.web.teachers.classes import move

TEMPLATE = "bounce-third"  # made to be changed into a private hack
LESSON = own_lesson.TEMPLATE / "my-springs.ipynb"  # solved, so a site holds it only locked
TITLES = Path(__file__).with_name("titles.json")  # of the course's hacks; build.py puts it there


@cache
def shipped_hack(name: str) -> Hack:
    return Hack(name)


def bare(hack: str) -> str:
    """A hack's name, without what saving and downloading add."""
    return re.sub(r"(-solved)?( ?\(\d+\))?(\.ipynb)?$", "", hack)


def is_called(hack: str, name: str) -> bool:
    """
    >>> is_called("bounce-half-solved (1).ipynb", "bounce-half"), is_called("mine-2.ipynb", "mine")
    (True, False)
    """
    return bare(hack) == bare(name)


class Hacks:
    """A shipped hack goes by its name, and one of the teacher's by its file's, with ".ipynb"."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.course: dict[str, str] = json.loads(TITLES.read_bytes())
        self.own = {path.name: Hack(str(path)) for path in sorted(folder.glob("*.ipynb"))}

    def find(self, name: str) -> Hack | None:
        """None for a course's hack, until the site's answers are opened or its own is dropped."""
        if name in self.own:
            return self.own[name]
        if name in shipped():
            return shipped_hack(name)
        return next((hack for own, hack in self.own.items() if is_called(own, name)), None)

    def get(self, name: str) -> Hack:
        if hack := self.find(name):
            return hack
        raise ValueError(
            f"First drop the solved notebook here. It is exercises/{name}.ipynb in your copy of "
            "gravitykit."
        )

    def listing(self) -> list[tuple[str, str]]:
        """Each one's name and title, the teacher's first."""
        return [*((name, hack.title) for name, hack in self.own.items()), *self.course.items()]

    def title_of(self, name: str) -> str:
        return dict(self.listing()).get(name, name)

    def titles(self) -> dict[str, str]:
        """Names by title. Where a variant has kept a title, it is the variant's."""
        return {title: name for name, title in reversed(self.listing())}

    def called(self, name: str) -> str:
        """The hack that a grades.csv means by this name, or "" if it is not here."""
        return next((each for each, _ in self.listing() if is_called(each, name)), "")

    def take(self, path: Path, in_use: list[str]) -> str:
        """Keep a teacher's edition, and return its name.

        It replaces one of the same name, unless that has another title and a class is graded on it.
        """
        title, name, count = Hack(str(path)).title, f"{path.stem}.ipynb", 1
        while name in in_use and name in self.own and self.own[name].title != title:
            count += 1
            name = f"{path.stem}-{count}.ipynb"
        move(path, self.folder / name)
        self.own[name] = Hack(str(self.folder / name))
        return name

    def companions_in(self, tray: Path, editions: list[Path]) -> list[Path]:
        """The files that an own hack's code names or imports, such as a level.

        `editions` are on their way in. One that is no hack is refused.
        """
        hacks = [*self.own.values(), *(Hack(str(path)) for path in editions)]
        cells = [cell for hack in hacks for cell in hack.cells]
        code = "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "code")

        def is_used(path: Path) -> bool:
            name, module = re.escape(path.name), re.escape(path.name.removesuffix(".py"))
            return bool(re.search(rf"""(?m)["']{name}["']|^(from|import) {module}\b""", code))

        files = [path for path in tray.glob("*.*") if path.suffix not in (".ipynb", ".zip")]
        return [*filter(is_used, files)]

    def take_companions(self, paths: list[Path]) -> None:
        for path in paths:
            move(path, self.folder / path.name)

    def proofs(self, name: str) -> dict[str, Json]:
        """The jobs to run before a handout is made. A shipped hack needs none."""
        if name not in self.own:
            return {}
        proofreading.refuse_disagreement(self.own[name])
        return proofreading.jobs(self.own[name])

    def handout(self, name: str, results: dict[str, str]) -> Json:
        """The students' copy and what to say of it, given the results of `proofs`."""
        hack, jobs = self.get(name), self.proofs(name)
        examined = {key: vetted(results[key], Hack(**job["hack"])) for key, job in jobs.items()}
        said = proofreading.warnings(hack, examined) if jobs else []
        also = f", and {hack.written_out_of:g} for you to mark" if hack.written_out_of else ""
        said.append(f"Hand out {hack.name}.ipynb: {hack.out_of:g} points from tests{also}.")
        if companions := hack.companions():
            said.append(f"Its code also uses: {', '.join(companions)}")
        return {"name": f"{hack.name}.ipynb", "text": notebook_text(hack.handout), "said": said}

    def template(self) -> Json:
        """A solved notebook to make a private hack from."""
        said = ["Change its title, question and answer. Then drop it here, and make its handout."]
        text = notebook_text(self.get(TEMPLATE).notebook)
        return {"name": f"{TEMPLATE}-solved.ipynb", "text": text, "said": said}


def lesson_template() -> Json:
    """A solved notebook to make a lesson from."""
    if not LESSON.is_file():
        raise ValueError(
            "The template has answers in it, so it needs this site's passphrase, under Grading. "
            f"It is also gravitykit/course/template/{LESSON.name} in your copy of gravitykit."
        )
    said = ["To change it, upload it to My files on the course's front page, and open it there."]
    return {"name": LESSON.name, "text": LESSON.read_text("utf-8"), "said": said}
