"""The machine's own Firefox and WebKit, which Playwright cannot drive.

Both take WebDriver's commands: WebKit over HTTP, and Firefox over its own Marionette socket.
Selenium would need geckodriver to reach that, and Debian has no package of it.
"""

import base64
import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection

from tests.needs import missing
from tests.site.pixels import pixels

PATIENCE = 180  # seconds, on a busy machine
HOST = "127.0.0.1"
FIREFOX = (
    "firefox-esr",
    "firefox",
    "/Applications/Firefox.app/Contents/MacOS/firefox",
    r"C:\Program Files\Mozilla Firefox\firefox.exe",
)
OVER_HTTP = {  # by Marionette's name for each command
    "Navigate": ("POST", "url"),
    "ExecuteScript": ("POST", "execute/sync"),
    "PerformActions": ("POST", "actions"),
    "SetWindowRect": ("POST", "window/rect"),
    "TakeScreenshot": ("GET", "screenshot"),
}


def eventually(find, what):
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.05)
    return found


class Window:
    """A browser's window, worked with a real pointer. Elements are named by CSS selectors."""

    def __init__(self, send):
        self.send = send

    def evaluate(self, expression, *arguments):
        return self.send("ExecuteScript", script=f"return {expression}", args=arguments)

    def wait_for(self, expression, *arguments):
        return eventually(lambda: self.evaluate(expression, *arguments), (expression, *arguments))

    def each(self, selector, function):
        return self.evaluate(
            f"[...document.querySelectorAll(arguments[0])].map({function})", selector
        )

    def showing(self, selector):
        shown = "element => element.checkVisibility() && element.getClientRects().length > 0"
        return sum(self.each(selector, shown))

    def visit(self, url):
        self.send("Navigate", url=url)
        self.wait_for("document.documentElement?.matches('[data-ready]')")

    def resize(self, width, height):
        self.send("SetWindowRect", width=width, height=height)
        self.wait_for("innerWidth <= arguments[0] && innerWidth > arguments[0] - 50", width)

    def reach(self, selector):
        """Scroll to the first match, and give its left, top, width and height."""
        first = "document.querySelector(arguments[0])"
        self.evaluate(f"{first}.scrollIntoView({{block: 'center'}})", selector)
        box = self.evaluate(f"{first}.getBoundingClientRect().toJSON()", selector)
        return [round(box[side]) for side in ("left", "top", "width", "height")]

    def click(self, selector, across=0.5, drag=None):
        left, top, width, height = self.reach(selector)
        x, y = round(left + across * width), top + height // 2
        actions = [{"type": "pointerMove", "x": x, "y": y}, {"type": "pointerDown", "button": 0}]
        if drag:
            actions.append({"type": "pointerMove", "x": x + drag[0], "y": y + drag[1]})
        actions.append({"type": "pointerUp", "button": 0})
        mouse = {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}}
        self.send("PerformActions", actions=[{**mouse, "actions": actions}])

    def screenshot(self):
        # WebKit hands over the last frame that it painted, which may be from before a scroll.
        self.evaluate(
            "new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame))"
        )
        return pixels(base64.b64decode(self.send("TakeScreenshot", full=False)))

    def picture(self, selector):
        """Once two screenshots in a row agree, since a figure glides to its new state."""
        left, top, width, height = self.reach(selector)
        taken = []

        def at_rest():
            taken.append(self.screenshot()[top : top + height, left : left + width])
            return len(taken) > 1 and (taken[-1] == taken[-2]).all()

        eventually(at_rest, f"{selector} to come to rest")
        return taken[-1]


def program(package, *names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or missing(f"{names[0]} was not found. Debian has it in the package {package}.")


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def free_port():
    with socket.create_server((HOST, 0)) as server:
        return server.getsockname()[1]


def connect(process, port):
    def attempt():
        assert process.poll() is None, f"{process.args[0]} stopped before it could be driven"
        try:
            return socket.create_connection((HOST, port), PATIENCE)
        except ConnectionRefusedError:
            return None

    return eventually(attempt, process.args[0])


@contextmanager
def firefox(folder):
    path, port = program("firefox-esr", *FIREFOX), free_port()
    settings = {
        "marionette.port": port,
        "network.dns.disabled": True,  # or it asks Mozilla for settings
        "network.proxy.type": 0,
        "layout.css.devPixelsPerPx": "1",
    }
    lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items()]
    (folder / "user.js").write_text("".join(lines))
    with (
        running(path, "--headless", "--marionette", "--no-remote", "--profile", folder) as process,
        connect(process, port) as connection,
        connection.makefile("rb") as replies,
    ):
        # Each message is its length, a colon, and JSON.
        def receive():
            length = b""
            while (byte := replies.read(1)).isdigit():
                length += byte
            assert length, "Firefox closed the connection"
            return json.loads(replies.read(int(length)))

        def send(command, **parameters):
            message = json.dumps([0, 0, f"WebDriver:{command}", parameters])
            connection.sendall(f"{len(message)}:{message}".encode())
            *_, error, result = receive()
            assert not error, error
            return result and result.get("value")

        receive()  # a greeting
        send("NewSession")
        yield Window(send)


@contextmanager
def webkit(folder):
    driver, xvfb = program("webkit2gtk-driver", "WebKitWebDriver"), program("xvfb", "Xvfb")
    with ExitStack() as stack:
        # It has no headless mode, so it gets a screen of its own.
        options = ["-displayfd", "1", "-screen", "0", "1440x1000x24"]
        screen = stack.enter_context(running(xvfb, *options, stdout=subprocess.PIPE, text=True))
        settings = {
            "DISPLAY": f":{screen.stdout.readline().strip()}",
            "GDK_BACKEND": "x11",
            "HOME": str(folder),
        }
        port = free_port()
        process = stack.enter_context(running(driver, f"--port={port}", env=os.environ | settings))
        connect(process, port).close()

        def request(method, path, body=None):
            with closing(HTTPConnection(HOST, port, PATIENCE)) as connection:
                connection.request(method, path, json.dumps(body) if method == "POST" else None)
                response = connection.getresponse()
                value = json.load(response)["value"]
            assert response.status == 200, value
            return value

        def send(command, **parameters):
            method, path = OVER_HTTP[command]
            return request(method, f"{session}/{path}", parameters)

        session = "/session/" + request("POST", "/session", {"capabilities": {}})["sessionId"]
        stack.callback(request, "DELETE", session)
        yield Window(send)
