"""The hacks that the page knows: the course's, and the teacher's own. Handouts of either."""

import re
from functools import cache
from pathlib import Path

from gravitykit.grading import proofreading
from gravitykit.grading.hack import Hack, shipped
from gravitykit.grading.handout import Json, notebook_text
from gravitykit.grading.vetting import vetted
from gravitykit.web.teachers.classes import move

TEMPLATE = "bounce-third"  # made to be changed into a private hack


@cache
def shipped_hack(name: str) -> Hack:
    return Hack(name)


class Hacks:
    """A shipped hack goes by its name, and one of the teacher's by its file's, with ".ipynb"."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.own = {path.name: Hack(str(path)) for path in sorted(folder.glob("*.ipynb"))}

    def get(self, name: str) -> Hack:
        return self.own.get(name) or shipped_hack(name)

    def listing(self) -> list[tuple[str, str]]:
        """Each one's name and title, the teacher's first."""
        return [(name, self.get(name).title) for name in [*self.own, *shipped()]]

    def titles(self) -> dict[str, str]:
        """Names by title. Where a variant has kept a title, it is the variant's."""
        return {title: name for name, title in reversed(self.listing())}

    def take(self, path: Path) -> str:
        """Keep a teacher's edition, unless it is no hack. Return its name."""
        Hack(str(path))
        target = self.folder / f"{path.stem}.ipynb"
        move(path, target)
        self.own[target.name] = Hack(str(target))
        return target.name

    def take_companions(self, tray: Path) -> None:
        """Keep the files that an own hack's code names or imports, such as a level."""
        cells = [cell for hack in self.own.values() for cell in hack.cells]
        code = "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "code")
        for path in [path for path in tray.glob("*.*") if path.suffix not in (".ipynb", ".zip")]:
            name, module = re.escape(path.name), re.escape(path.name.removesuffix(".py"))
            if re.search(rf"""(?m)["']{name}["']|^(from|import) {module}\b""", code):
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
        """The only teacher's edition that the page gives out, since students can open it too."""
        said = ["Change its title, question and answer. Then drop it here, and make its handout."]
        text = notebook_text(self.get(TEMPLATE).notebook)
        return {"name": f"{TEMPLATE}-solved.ipynb", "text": text, "said": said}
