"""Debian's WebKit and Firefox, which Playwright cannot drive, since it needs its own builds.

WebKit speaks WebDriver, and Firefox speaks WebDriver BiDi. The two describe input in the same way.
"""

import base64
import json
import os
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from itertools import count

import httpx
from websockets.sync.client import connect

from tests.web.visitors import PATIENCE_MS

PROGRAMS = {"webkit": ("WebKitWebDriver", "xvfb-run"), "firefox": ("firefox-esr",)}
SECONDS = PATIENCE_MS / 1000


def eventually(attempt, what):
    """The first result that is true."""
    deadline = time.monotonic() + SECONDS
    while time.monotonic() < deadline:
        with suppress(ConnectionRefusedError, httpx.ConnectError):
            if result := attempt():
                return result
        time.sleep(0.1)
    raise AssertionError(f"waited in vain for {what}")


class Browser:
    def evaluate(self, function, *arguments):
        return json.loads(
            self._run(f"JSON.stringify(({function})(...{json.dumps(arguments)}) ?? null)")
        )

    def tap(self, x, y):
        move = {"type": "pointerMove", "x": round(x), "y": round(y)}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act({"type": "pointer", "id": "mouse", "actions": [move, *press]})

    def type(self, text):
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self._act({"type": "key", "id": "keyboard", "actions": keys})

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self._picture()))


class WebKit(Browser):
    def __init__(self, stack, folder, size):
        port = _free_port()
        command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
        stack.enter_context(_running(command, folder))
        address = f"http://127.0.0.1:{port}/session"
        self._http = stack.enter_context(httpx.Client(timeout=2 * SECONDS, trust_env=False))
        self._address = address
        session = eventually(lambda: self._post("", capabilities={}), "WebKitWebDriver")
        self._address += f"/{session['sessionId']}"
        self._post("/window/rect", **size)

    def open(self, url):
        self._post("/url", url=url)

    def _run(self, expression):
        return self._post("/execute/sync", script=f"return {expression}", args=[])

    def _act(self, source):
        self._post("/actions", actions=[source])

    def _picture(self):
        return self._http.get(f"{self._address}/screenshot").json()["value"]

    def _post(self, path, **body):
        response = self._http.post(self._address + path, json=body)
        assert response.is_success, response.text
        return response.json()["value"]


class Firefox(Browser):
    def __init__(self, stack, folder, size):
        port = _free_port()
        # With no names to look up, it can reach nothing but the test's server.
        (folder / "user.js").write_text('user_pref("network.dns.disabled", true);\n')
        command = ["firefox-esr", "--headless", "--no-remote", "--profile", folder]
        stack.enter_context(_running([*command, f"--remote-debugging-port={port}"], folder))
        url, options = f"ws://127.0.0.1:{port}/session", {"proxy": None, "max_size": None}
        self._socket = eventually(lambda: stack.enter_context(connect(url, **options)), "Firefox")
        self._ids = count()
        self._ask("session.new", capabilities={})
        self._tab = {"context": self._ask("browsingContext.create", type="tab")["context"]}
        self._ask("browsingContext.setViewport", viewport=size, **self._tab)

    def open(self, url):
        self._ask("browsingContext.navigate", url=url, wait="complete", **self._tab)

    def _run(self, expression):
        ran = self._ask(
            "script.evaluate", expression=expression, target=self._tab, awaitPromise=False
        )
        assert ran["type"] == "success", ran
        return ran["result"]["value"]

    def _act(self, source):
        self._ask("input.performActions", actions=[source], **self._tab)

    def _picture(self):
        return self._ask("browsingContext.captureScreenshot", **self._tab)["data"]

    def _ask(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        reply = json.loads(self._socket.recv(2 * SECONDS))
        assert reply["type"] == "success", reply
        return reply["result"]


@contextmanager
def open_browser(name, folder, size):
    with ExitStack() as stack:
        yield {"webkit": WebKit, "firefox": Firefox}[name](stack, folder, size)


@contextmanager
def _running(command, folder):
    """In a process group of its own, so that all that it starts ends with it."""
    environment = os.environ | {"HOME": str(folder), "TMPDIR": str(folder)}
    with (folder / "browser.log").open("w") as log:
        process = subprocess.Popen(
            command, env=environment, stdout=log, stderr=log, start_new_session=True
        )
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait(SECONDS)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
