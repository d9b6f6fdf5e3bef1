"""Firefox and WebKit as a system installs them, which Playwright cannot drive.

Both take WebDriver's commands: WebKit over HTTP, and Firefox over its own Marionette. Selenium
would need geckodriver between, which Debian does not have.
"""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from browser.harness import PATIENCE, wait_until

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
ENTER, RIGHT_ARROW = "\ue007", "\ue014"
# With no graphics card, turning Jupyter's spinner takes a whole core from Python while it starts.
STILL = "<style>[class*=spinner i] { animation: none !important }</style>"


def rest(seconds):
    """Each look costs the browser time that Python needs for starting."""
    time.sleep(10 * seconds)


class Browser:
    """One window of a new profile. `send(command, **parameters)` gives WebDriver's answer."""

    def __init__(self, send):
        self.send = send
        send("SetTimeouts", script=PATIENCE * 1000)

    def go(self, url):
        self.send("Navigate", url=url)
        self.run("void document.head.insertAdjacentHTML('beforeend', arguments[0])", STILL)

    def run(self, expression, *arguments):
        """The value of some JavaScript, which may use `await` and `arguments`."""
        return self.send(
            "ExecuteScript", script=f"return (async () => ({expression}))()", args=arguments
        )

    def wait_for(self, selector, text=""):
        """The first element that shows, has this text, and may have to wait for Python to start."""
        script = """[...document.querySelectorAll(arguments[0])].find(
            (it) => it.textContent.includes(arguments[1]) && it.getClientRects().length)"""
        try:
            return wait_until(
                lambda: self.run(script, selector, text), selector, rest, 4 * PATIENCE
            )
        except AssertionError as error:
            error.add_note(self.run("document.body.innerText.slice(0, 1500)"))
            raise

    def click(self, selector, text=""):
        element = self.wait_for(selector, text)
        self.run("arguments[0].scrollIntoView({block: 'center'})", element)
        steps = [{"type": "pointerMove", "origin": element, "x": 0, "y": 0}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.send("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def keys(self, *steps):
        actions = [{"type": kind, "value": key} for kind, key in steps]
        self.send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": actions}])

    def type(self, text):
        self.keys(*((kind, key) for key in text for kind in ("keyDown", "keyUp")))

    @contextmanager
    def holding(self, key):
        self.keys(("keyDown", key))
        yield
        self.keys(("keyUp", key))

    def choose_files(self, selector, *paths):
        element = self.run("document.querySelector(arguments[0])", selector)
        self.send("ElementSendKeys", id=element[ELEMENT], text="\n".join(map(str, paths)))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def connect(port):
    with suppress(ConnectionError):
        return socket.create_connection(("127.0.0.1", port), 5 * PATIENCE)


@contextmanager
def running(*command, **options):
    """A program, which is ended afterwards with all that it started."""
    with psutil.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            with suppress(psutil.NoSuchProcess):
                for each in [process, *process.children(recursive=True)]:
                    with suppress(psutil.NoSuchProcess):
                        each.kill()


def at_home(folder):
    """An environment in which a browser's profile and downloads stay in this folder."""
    return {name: it for name, it in os.environ.items() if "XDG" not in name} | {"HOME": folder}


@contextmanager
def firefox(program):
    with TemporaryDirectory(ignore_cleanup_errors=True) as home, ExitStack() as stack:
        port = free_port()
        Path(home, "user.js").write_text(f'user_pref("marionette.port", {port});')
        flags = ["--headless", "--marionette", "--no-remote", "--profile", home]
        stack.enter_context(running(program, *flags, env=at_home(home), stdout=subprocess.DEVNULL))
        link = stack.enter_context(wait_until(lambda: connect(port), "Firefox to start"))
        stream = stack.enter_context(link.makefile("rb"))

        def read():
            length = b"".join(iter(lambda: stream.read(1) or b":", b":"))
            return json.loads(stream.read(int(length)))

        def send(command, **parameters):
            message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
            link.sendall(b"%d:%s" % (len(message), message))
            _, _, error, result = read()
            assert not error, error
            return (result or {}).get("value")

        read()  # its greeting
        send("NewSession")
        yield Browser(send)


PATHS = {
    "NewSession": "",
    "SetTimeouts": "/timeouts",
    "Navigate": "/url",
    "ExecuteScript": "/execute/sync",
    "PerformActions": "/actions",
    "ElementSendKeys": "/element/{id}/value",
}


@contextmanager
def webkit(program):
    with TemporaryDirectory(ignore_cleanup_errors=True) as home, ExitStack() as stack:
        screen = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x900x24"]
        display = int(
            stack.enter_context(running(*screen, stdout=subprocess.PIPE)).stdout.readline()
        )
        port, session = free_port(), "/session"
        environment = at_home(home) | {"DISPLAY": f":{display}", "GDK_BACKEND": "x11"}
        environment["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # There is no graphics card.
        # On two cores WebKit has one thread for compiling. Its slowest compiler would hold that
        # thread, and leave Python to start in the interpreter, which takes four times as long.
        environment["JSC_useOMGJIT"] = "0"
        # Python sometimes crashes in WebKit 2.50, and has done so more with its newer interpreter.
        environment["JSC_useWasmIPInt"] = "0"
        stack.enter_context(running(program, f"--port={port}", env=environment))
        wait_until(lambda: connect(port), "WebKit to start").close()

        def send(command, **parameters):
            link = HTTPConnection("127.0.0.1", port, timeout=5 * PATIENCE)
            link.request(
                "POST", session + PATHS[command].format(**parameters), json.dumps(parameters)
            )
            with link.getresponse() as response:
                value = json.load(response)["value"]
            link.close()
            assert response.status == 200, value
            return value

        session += "/" + send("NewSession", capabilities={})["sessionId"]
        yield Browser(send)


def find(*names):
    """A program by any of its names, or None. Debian keeps servers off a user's path."""
    path = os.pathsep.join([os.environ["PATH"], "/usr/sbin"])
    return next(filter(None, (shutil.which(name, path=path) for name in names)), None)
