"""The base of every widget that is drawn by a script of ours: see page/element.js."""

from typing import Any
from uuid import uuid4

import anywidget
import traitlets

from gravitykit.view.live import page

EXPORT = "export default { render };"


class Element(anywidget.AnyWidget):
    """An anywidget that starts however busy the computer is, and comes into view when it does.

    Its `_esm` is any anywidget's, and ends with the line `EXPORT`.
    """

    _esm: str
    _comm_id = traitlets.Unicode().tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        own = self._esm.replace(EXPORT, "export default asElement({ render });")
        self._esm = page.read("element.js") + own
        comm_id = uuid4().hex
        super().__init__(model_id=comm_id, _comm_id=comm_id, **traits)
