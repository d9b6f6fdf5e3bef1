"""The site's own Pyodide, as a kernel that runs in the browser can reach it."""

from typing import Any
from urllib.parse import urlsplit

from gravitykit.web.python.pyodide import LOCK, Pyodide


class SitePyodide(Pyodide):
    """A browser's Python has no sockets, so it asks the browser for each file."""

    def _get(self, name: str) -> Any:
        import js  # type: ignore[import-not-found]

        request = js.XMLHttpRequest.new()
        request.open("GET", self.url + name, False)
        request.responseType = "arraybuffer"
        try:
            request.send()
        except Exception as error:  # JavaScript's own
            raise OSError(f"Could not get {self.url}{name}. Is the network up?") from error
        if request.status != 200:
            raise OSError(f"Could not get {self.url}{name}: error {request.status}.")
        return request

    def read(self, name: str) -> bytes:
        """One file of the distribution."""
        return bytes(self._get(name).response.to_bytes())

    def is_public(self) -> bool:
        """A school's own host may not let a page from elsewhere read it."""
        import js

        if f"//{urlsplit(self.url).netloc}" not in js.origin:
            return True
        return bool(self._get(LOCK).getResponseHeader("Access-Control-Allow-Origin") == "*")
