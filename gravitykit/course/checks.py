"""The checks beside the notebooks, as a package: `gravitykit.course.checks.lesson01` is one."""

from gravitykit.folders import check_folders, course_folder

# Where Python looks for its modules. The site and the sandbox have all but the last.
__path__ = [str(folder) for folder in [*check_folders(), course_folder("exercises") / "answers"]]
