"""A throwaway PostgreSQL on loopback, and nodes that use it."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from loadtest.run.server import OwnServer, open_own_server
from protocol.errors import Failure

HOW_TO_INSTALL = "install PostgreSQL's server (apt install postgresql) and the extra `postgres`"
_PATIENCE_SECONDS = 60


def find_programs() -> Path | None:
    """The folder of PostgreSQL's programs, which Debian keeps off the PATH."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    return next((Path(each).resolve().parent for each in reversed(found) if each), None)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Database:
    """Owns a PostgreSQL process and its folder. It can be crashed and started again."""

    def __init__(self, programs: Path, folder: Path) -> None:
        self.port, password = free_port(), secrets.token_hex(16)
        self.url = f"postgresql://teahouse:{password}@127.0.0.1:{self.port}/postgres"
        self.process: subprocess.Popen[bytes] | None = None
        self._programs, self._folder = programs, folder
        self._run_options: dict[str, Any] = {"cwd": folder}
        (folder / "password").write_text(password)
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            self._run_options["user"] = "nobody"
            for path in (folder, folder / "password"):
                shutil.chown(path, "nobody")
        flags = "-D data -U teahouse --pwfile password -A scram-sha-256 -E UTF8 --locale C -N"
        made = subprocess.run(
            [programs / "initdb", *flags.split()],
            capture_output=True,
            text=True,
            **self._run_options,
        )
        if made.returncode:
            raise Failure(f"initdb failed: {made.stderr}")

    def start(self) -> None:
        place = ["-h", "127.0.0.1", "-p", str(self.port)]
        with (self._folder / "log").open("ab") as log:
            command = [str(self._programs / "postgres"), "-D", "data", "-k", "", *place]
            self.process = subprocess.Popen(command, stdout=log, stderr=log, **self._run_options)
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


@asynccontextmanager
async def open_node(database: Database) -> AsyncIterator[OwnServer]:
    """One node of a cluster. Leaving the block fails if the node has logged a traceback."""
    async with open_own_server(store=database.url) as node:
        yield node
        if "Traceback" in (logged := node.log.read_text()):
            raise Failure(f"{node.url} has failed:\n{logged}")
