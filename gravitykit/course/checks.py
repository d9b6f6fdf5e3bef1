"""The checks beside the notebooks, as a package: `gravitykit.course.checks.lesson01` is one."""

from gravitykit.folders import check_folders

__path__ = [str(folder) for folder in check_folders()]  # where Python looks for its modules
