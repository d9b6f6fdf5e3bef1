"""What shows in a widget's place when its notebook is opened again, and the widget has gone.

Jupyter would say "Error displaying widget". So a hidden box goes just above, with a style that
swaps the two while the widget is not alive, as view/live/still.py does for a game.
"""

from IPython.display import display

from gravitykit.view.live.still import STAND_IN

SWAP = """<div class="gravitykit-stand-in WAITING" style="display:none">PAGE</div><style>
.jp-OutputArea-child:has(+ * .jupyter-widgets):not(:has(+ * .ALIVE))
  .WAITING { display: block !important; }
.jp-OutputArea-child:has(.WAITING) + :not(:has(.ALIVE))
  { position: absolute; visibility: hidden; }
</style>"""


def display_stand_in(page: str, alive: str) -> None:
    """Call it just before a widget is shown. `alive` is a class that only the live widget has."""
    html = SWAP.replace("WAITING", f"{alive}-asleep").replace("ALIVE", alive).replace("PAGE", page)
    display({"text/html": html}, raw=True, metadata={STAND_IN: True})  # type: ignore[no-untyped-call]
