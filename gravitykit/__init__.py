"""Learn the physics of games by building one.

The public names are listed in __init__.pyi, where editors and type checkers see them too.
Each one's module loads when it is first used, so importing this is quick.
"""

import sys as _sys

import lazy_loader

__version__ = "2.0.0"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

if "google.colab" in _sys.modules:
    print(
        "Colab is not supported: games do not run here. Use gravitykit's browser edition, which "
        "needs nothing installed. Its README says how.",
        file=_sys.stderr,
    )
