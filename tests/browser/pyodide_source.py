"""The Pyodide that tests and benchmarks run on, and a stand-in for the host that it comes from.

GRAVITYKIT_PYODIDE names a folder or a URL. Without it, the official one is fetched, once.
"""

import os
import tempfile
from pathlib import Path

from platformdirs import user_cache_path

from gravitykit.web.hosting import PlainHost
from gravitykit.web.python.pyodide import VERSION, Pyodide

PACKAGES = [
    "beautifulsoup4",
    "ipython",
    "jedi",
    "jinja2",
    "matplotlib",
    "micropip",
    "tqdm",
    "typing-extensions",
]


def pyodide_folder():
    """A folder that holds Pyodide. Raises OSError if it has to be fetched and cannot be."""
    source = Pyodide.at(os.environ.get("GRAVITYKIT_PYODIDE"))
    if source.folder:
        return source.folder
    kept = user_cache_path("gravitykit-tests", ensure_exists=True) / f"pyodide-{VERSION}"
    if not kept.exists():
        with tempfile.TemporaryDirectory(dir=kept.parent) as scratch:
            source.copy(Path(scratch, "whole"), PACKAGES)
            if not kept.exists():  # another test process may have been quicker
                Path(scratch, "whole").rename(kept)
    return kept


class PublicHost(PlainHost):
    """Like the official distribution's host, lets pages from anywhere read its files."""

    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()
