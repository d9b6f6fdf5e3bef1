"""Noticing code that takes the grader's answer, or reaches into the grader, to earn its mark.

This reads the code and runs none, so call it outside the sandbox, where the code has no say.
"""

import base64
import re

from gravitykit.grading.handout import Json

BORROWED = "borrowed answer"
INSIDE = r"(?:course|grading|web|exercises|lessons|folders|school\W+(?!kernel)\w+)"
SIGNS = [
    # The checks, the grader and the solved notebooks, however they are imported or opened.
    rf"\bgravitykit\s*\.\s*{INSIDE}\b[\w.]*",
    r"\.(?:course\.check|grading\.)[\w.]*|\bexercises[/\\]+(?:answers|checks|[\w-]+\.ipynb)",
    rf"\bfrom\s+gravitykit\s+import\s+(?:\([^)]{{0,500}}?|[\w, ]{{0,500}}?)\b(?:{INSIDE}|school)\b",
    r"\bfrom\s+gravitykit\.school\s+import\s+(?!kernel)\w+",
    r"\bhack_(?:forces|heights|level|limits|vectors|wear)\b",
    r"(?<=\w|\))\.reference\b",
    # The ways to name a module in secret, and to get at the variables of whoever called.
    r"\b(?:__import__|import_module|resolve_name|__globals__|__closure__|__self__)\b",
    r"\b(?:_getframe|currentframe|inspect\.stack|f_back|f_globals|f_locals|tb_frame|gi_frame)\b",
    r"\b(?:gc\.get_objects|gc\.get_referrers|__subclasses__)\b|\bsys\.modules(?=\s*[.[])",
]
SEALED_CHECK = (
    r"""(?m)^(assert )?check\([^\n]*\.answer\(["']\w+["'](, sealed=["'][\w+/=]+["'])?\)\)"""
)
UNSEALING = r"\w+\.answer\b|\b_unsealed\b|\b_answers\b|\bb64decode\b"


def flagged(result: Json, job: Json) -> Json:
    """The result of this job, with its mark held back if the code may have borrowed an answer."""
    sign = sign_in(job) if result["marks"] else ""
    if not sign:
        return result
    note = f"Its code has `{sign}`, which reaches for the grader's own answer. Read it."
    return result | {"status": BORROWED, "notes": [note, *result["notes"]]}


def sign_in(job: Json) -> str:
    """The first suspect words in the student's cells and modules that are not the teacher's too."""
    teachers = "\n".join(cell["source"] for cell in job["hack"]["notebook"]["cells"])
    given = {line.strip() for line in teachers.split("\n")}
    names = re.findall(r"(?m)^def (\w+)", teachers)
    # A text cell is run if it holds the only answer.
    sources = [c["source"] for c in job["cells"] if c["is_code"] or "def " in c["source"]]
    for file, data in job["files"].items():
        if file.endswith(".py") and file not in job["companions"]:
            sources.append(base64.b64decode(data).decode(errors="replace"))
    lines = [line for source in sources for line in source.split("\n") if line.strip() not in given]
    code = "\n".join(line for line in lines if not line.lstrip().startswith("#"))
    # `mine` gives the library's version of whatever has not been kept.
    spellings = "|".join(name.replace("_", "[-_]") for name in names)
    stand_in = [rf"""\bmine\(\s*["'](?i:{spellings})["']\s*\)"""] * (
        "my_engine.py" not in job["files"]
    )
    found = re.search("|".join(SIGNS + stand_in), code)
    if ".answer(" in teachers:  # A sealed answer is for `check` to open, where they can see the ✓.
        found = found or re.search(UNSEALING, re.sub(SEALED_CHECK, "", code))
    return " ".join(found[0].split())[:80] if found else ""
