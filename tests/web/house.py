"""A `teahouse serve` process for the browser to talk to."""

import re
import subprocess
import sys

ADMIN_TOKEN = "the-admin-token"


class House:
    def __init__(self, folder, *flags):
        self.folder = folder
        self.flags = flags
        self.port = 0

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        """Start, or start again with the same port and data."""
        command = [sys.executable, "-m", "teahouse", "serve", "--port", str(self.port)]
        command += ["--data", self.folder / "data", "--admin-token", ADMIN_TOKEN]
        command += ["--bot-pace", "0", *self.flags]
        log = self.folder / "server.log"
        with log.open("a") as errors:
            self._process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=errors, text=True
            )
        address = re.search(r"http://127\.0\.0\.1:(\d+)", self._process.stdout.readline())
        assert address, log.read_text()
        self.port = int(address[1])

    def kill(self):
        self._process.kill()
        self._process.wait()
        self._process.stdout.close()
