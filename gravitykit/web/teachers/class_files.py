"""The class files that the page has seen, and writing one from tick boxes.

A teacher's classes are shared by all the sites on one host, and each site has a file of its own.
So each is kept, and a term follows its own whichever site's page is open.
"""

from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote, unquote

from gravitykit.course.class_file import as_copy, course_in, read_copy, shipped_course, typed_as
from gravitykit.course.links import titles_of
from gravitykit.course.syllabus import Course, Entry
from gravitykit.grading.handout import Json
from gravitykit.grading.results import fingerprint
from gravitykit.grading.store import update

DROPPED = "dropped"  # in place of a site's address


class ClassFiles:
    """Each is known by where it came from and by its title. `here` is this site's, or ""."""

    def __init__(self, folder: Path, address: str) -> None:
        self.folder, course = folder.resolve(), course_in()
        self.here = "" if course.is_shipped else self._keep(course, address, as_copy(course))

    def _keep(self, course: Course, where: str, text: str | bytes) -> str:
        key = f"at {quote(where, safe='')}/{fingerprint(course.title)}.toml"
        update(self.folder / key, text)
        return key

    def take(self, path: Path) -> str:
        """Keep a dropped file in place of any earlier one with its title. Return its key."""
        return self._keep(read_copy(path), DROPPED, path.read_bytes())

    def courses(self) -> dict[str, Course]:
        found = {}
        for path in sorted(self.folder.glob("*/*.toml")):
            with suppress(ValueError):  # A site with a newer gravitykit may have kept it.
                found[path.relative_to(self.folder).as_posix()] = read_copy(path)
        return found

    def listing(self) -> list[tuple[str, str]]:
        """Each one's key and label."""

        def whence(key: str) -> str:
            where = unquote(key.partition("/")[0].removeprefix("at "))
            kept = "as you dropped it" if where == DROPPED else f"as last seen at {unquote(where)}"
            return "this site" if key == self.here else kept

        return [(key, f"{each.title} ({whence(key)})") for key, each in self.courses().items()]

    def form(self, key: str, hack_titles: dict[str, str]) -> Json:
        """What there is to choose from, and what this file chooses."""
        ours, course = shipped_course(), self.courses().get(key)
        chosen, home = course or Course("", ()), (self.folder / key).parent
        return {
            "key": key,
            "titles": titles_of(ours) | hack_titles,
            "parts": ours.parts,
            "tracks": [("All", ours.names), *((f"{e.name} track", e.lessons) for e in ours.tracks)],
            "ourHacks": [(each.name, each.needs) for each in ours.hacks],
            "choices": {
                "title": chosen.title,
                "lessons": [typed_as(each, home) for each in chosen.lessons],
                "hacks": [(typed_as(each, home), str(each.due or "")) for each in chosen.hacks],
            },
        }

    def draft(self, key: str, choices: Json) -> Json:
        """The file that these choices make, with what else this one says, and its warnings."""
        ours, home = shipped_course(), (self.folder / key).parent
        before = self.courses().get(key) or Course("", ())
        entries = ours.lessons + ours.hacks + before.lessons + before.hacks
        known = {typed_as(each, home): each for each in entries}
        names = {*ours.names, *(Path(typed).stem for typed in choices["lessons"])}

        def entry(typed: str, due: str = "") -> Entry:
            found = known.get(typed) or Entry(Path(typed).stem, home / typed, is_own=True)
            needs = tuple(name for name in found.needs if name in names)
            return replace(found, needs=needs, due=date.fromisoformat(due) if due else None)

        lessons = tuple(map(entry, choices["lessons"]))
        hacks = sorted(choices["hacks"], key=lambda hack: hack[1] or "later")
        course = Course(choices["title"], lessons, tuple(entry(*hack) for hack in hacks))
        tracks = [
            track._replace(lessons=tuple(name for name in track.lessons if name in course.names))
            for track in before.tracks
        ]
        text = as_copy(replace(course, tracks=tuple(tracks)), home)
        with TemporaryDirectory() as scratch:
            Path(scratch, "class.toml").write_text(text, "utf-8")
            return {"text": text, "warnings": read_copy(Path(scratch, "class.toml")).warnings()}
