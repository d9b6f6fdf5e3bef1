"""Showing a folder of web pages on this computer alone, as a plain web host would."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread


class PlainHost(SimpleHTTPRequestHandler):
    """Sends files, quietly and with no special headers."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True  # or each small file waits 40 ms behind its own headers
    # Windows takes these from its registry, where they are often wrong or missing.
    extensions_map = {
        ".css": "text/css",
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }

    def log_message(self, format: str, *args: object) -> None:
        """A page asks for hundreds of files."""


class Server(ThreadingHTTPServer):
    """Has room for a browser's burst of requests."""

    request_queue_size = 128
    # Elsewhere this lets a port be used again at once. On Windows it lets two servers share one.
    allow_reuse_address = os.name != "nt"


@contextmanager
def host(folder: Path, port: int = 0, handler: type[PlainHost] = PlainHost) -> Iterator[str]:
    """Serve `folder` on 127.0.0.1, and give its address with a final slash. Port 0 is any."""
    with Server(("127.0.0.1", port), partial(handler, directory=str(folder))) as server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
