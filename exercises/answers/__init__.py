"""The hacks' exercises, with their right and wrong answers. None of this is put on the site.

Each module lists its own in `EXERCISES`. What students get of them is in exercises/checks/, and is
written by `python -m gravitykit.course.checking.storing`.
"""
