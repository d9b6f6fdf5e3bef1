"""Where the course's content is: its notebooks, with their checks and questions beside them."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent


def course_folder(name: str) -> Path:
    """Where "lessons" or "exercises" are: in the package, or beside it in a checkout."""
    inside = PACKAGE / name
    return inside if inside.is_dir() else PACKAGE.parent / name


def check_folders() -> list[Path]:
    """The folders of Python files that judge the lessons' and the hacks' exercises."""
    return [course_folder(name) / "checks" for name in ("lessons", "exercises")]
