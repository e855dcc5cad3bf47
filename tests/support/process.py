"""A real `teahouse serve`, in a process of its own, on loopback."""

import os
import re
import signal
import subprocess
import sys
import urllib.error
import urllib.request
from pathlib import Path

import orjson
import psutil

from tests.support.forking import fork_teahouse

ADMIN_TOKEN = "open sesame"
TEAHOUSE = (sys.executable, "-m", "teahouse")


def clean_environment(**variables):
    kept = {name: value for name, value in os.environ.items() if not name.startswith("TEAHOUSE_")}
    return kept | variables


def teahouse(*arguments, **variables):
    """Run a command to its end, in a new interpreter. `tests.support.command` is far cheaper."""
    command = [*TEAHOUSE, *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=100, env=clean_environment(**variables)
    )


class ServerProcess:
    """`start` after `kill` or `stop` comes back on the same port and data."""

    def __init__(self, folder: Path, *flags):
        self.data = folder / "data"
        self.log = folder / "server.log"
        self.flags = [*map(str, flags)]
        self.port = 0
        self.process = None

    @property
    def url(self):
        return f"ws://127.0.0.1:{self.port}/ws"

    @property
    def http_url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        words = ["serve", "--port", str(self.port), "--data", str(self.data)]
        words += ["--admin-token", ADMIN_TOKEN, *self.flags]
        self._child, self._output = fork_teahouse(words, clean_environment(), self.log)
        found = re.search(rb"http://127.0.0.1:(\d+)", self._output.readline())
        if not found:
            self._output.close()
            raise AssertionError(self.log.read_text())
        self.port = int(found[1])
        self.process = psutil.Process(self._child.pid)
        return self

    def kill(self):
        return self._end(signal.SIGKILL)

    def stop(self):
        return self._end(signal.SIGTERM)

    def http(self, path, *, method="GET", body=None, headers=None, admin=False):
        """The status, and the body: parsed, if it is JSON."""
        headers = (headers or {}) | ({"authorization": f"Bearer {ADMIN_TOKEN}"} if admin else {})
        request = urllib.request.Request(self.http_url + path, body, headers, method=method)
        try:
            response = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
                request, timeout=60
            )
        except urllib.error.HTTPError as error:
            response = error
        with response:
            data = response.read()
            is_json = response.headers["content-type"] == "application/json"
            return response.status, orjson.loads(data) if is_json and data else data

    def _end(self, how):
        if self._child.is_alive():
            self.process.send_signal(how)
        self._child.join(60)
        assert not self._child.is_alive(), f"The server has outlived {how.name}."
        self._output.close()
        return self._child.exitcode

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
