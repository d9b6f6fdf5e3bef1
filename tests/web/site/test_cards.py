"""What the front page says about each notebook."""

import json

from gravitykit.course.class_file import shipped_course
from gravitykit.grading.hack import Hack, shipped
from gravitykit.web.site.contents import hack_card


def test_an_own_hack_that_was_saved_with_no_outputs_still_has_its_checks_counted(tmp_path):
    notebook = json.loads(shipped()["own-bounce"].read_bytes())
    for cell in notebook["cells"]:
        cell.get("outputs", []).clear()
    (path := tmp_path / "solved.ipynb").write_text(json.dumps(notebook))
    card = hack_card(Hack(str(path)), shipped_course(), tmp_path)
    assert card.checks == ["arriving", "leaving", "restitution"]
