"""A throwaway PostgreSQL on loopback, which its user may crash."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from protocol.errors import Failure

HOW_TO_INSTALL = "install PostgreSQL's server (apt install postgresql) and teahouse[postgres]"
_PATIENCE_SECONDS = 60


def find_programs() -> Path | None:
    """Debian keeps them off the PATH."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    return next((Path(each).resolve().parent for each in reversed(found) if each), None)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Database:
    def __init__(self, programs: Path, folder: Path) -> None:
        self.port, password = free_port(), secrets.token_hex(16)
        self.url = f"postgresql://teahouse:{password}@127.0.0.1:{self.port}/postgres"
        self.process: subprocess.Popen[bytes] | None = None
        self._programs, self._folder = programs, folder
        self._manner: dict[str, Any] = {"cwd": folder}
        (folder / "password").write_text(password)
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            self._manner["user"] = "nobody"
            for path in (folder, folder / "password"):
                shutil.chown(path, "nobody")
        flags = "-D data -U teahouse --pwfile password -A scram-sha-256 -E UTF8 --locale C -N"
        made = subprocess.run(
            [programs / "initdb", *flags.split()], capture_output=True, text=True, **self._manner
        )
        if made.returncode:
            raise Failure(f"initdb failed: {made.stderr}")

    def start(self) -> None:
        place = ["-h", "127.0.0.1", "-p", str(self.port)]
        with (self._folder / "log").open("ab") as log:
            command = [str(self._programs / "postgres"), "-D", "data", "-k", "", *place]
            self.process = subprocess.Popen(command, stdout=log, stderr=log, **self._manner)
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while subprocess.run([self._programs / "pg_isready", "-q", *place]).returncode:
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise Failure(f"PostgreSQL did not start: {(self._folder / 'log').read_text()}")
            time.sleep(0.05)

    def crash(self) -> None:
        """An immediate shutdown: no checkpoint is made, so it must recover from its log."""
        process, self.process = self.process, None
        if process is not None:
            process.send_signal(signal.SIGQUIT)
            process.wait(_PATIENCE_SECONDS)


@contextmanager
def open_database() -> Iterator[Database]:
    if (programs := find_programs()) is None:
        raise Failure(f"This needs a database: {HOW_TO_INSTALL}.")
    with TemporaryDirectory(prefix="teahouse-database-") as folder:
        database = Database(programs, Path(folder))
        try:
            database.start()
            yield database
        finally:
            database.crash()
