"""The server under test: one that we start and may kill, or one that is already running."""

import os
import re
import signal
import subprocess
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import trio

from clients.sdk.tasks import open_helpers
from clients.sdk.urls import socket_url
from loadtest.plan import Plan
from loadtest.routes import fetch_metrics
from loadtest.run.machine import filesystem_of, reserve_cores
from loadtest.tally import Usage
from protocol.errors import Failure

TEAHOUSE = (sys.executable, "-m", "teahouse")

_START_SECONDS = 60
_STOP_SECONDS = 10
_ADDRESS = re.compile(rb"http://127\.0\.0\.1:(\d+)\D")


class _CpuClock:
    """Adds up the CPU time of processes that come and go."""

    def __init__(self) -> None:
        self._last: dict[object, float] = {}

    def advance(self, process: object, total: float) -> float:
        before, self._last[process] = self._last.get(process, total), total
        return total - before if total >= before else total


class OwnServer:
    """Owns a `teahouse serve` on loopback, with its workers and its log."""

    def __init__(
        self, flags: Sequence[str], data: Path, log: Path, cores: set[int] | None, store: str | None
    ) -> None:
        self.filesystem = filesystem_of(data)
        self.log = log
        self._process: trio.Process | None = None
        self._command = [*TEAHOUSE, "serve", *flags, "--host", "127.0.0.1", "--data", str(data)]
        # A store's URL holds its password, and other users can read a command line.
        self._environment = {**os.environ, "TEAHOUSE_STORE": store} if store else None
        self._cores = cores
        self._port = 0
        self._cpu = _CpuClock()

    @property
    def url(self) -> str:
        return socket_url(f"127.0.0.1:{self._port}")

    async def start(self) -> None:
        """Take a free port the first time, and the same port after a kill."""
        with self.log.open("wb") as log:
            process = self._process = await trio.lowlevel.open_process(
                [*self._command, "--port", str(self._port)],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=self._environment,
                start_new_session=True,
            )
        if self._cores:
            # It has started no thread or worker yet, so all of them will inherit this.
            os.sched_setaffinity(process.pid, self._cores)
        with trio.move_on_after(_START_SECONDS):
            while not (address := _ADDRESS.search(self.log.read_bytes())):
                self.check_running()
                await trio.sleep(0.05)
            self._port = int(address[1])
            return
        raise Failure(f"The server did not start within {_START_SECONDS} seconds.")

    def send_signal(self, how: signal.Signals) -> None:
        """To the server and its workers, if they are still there."""
        if self._process is not None:
            with suppress(ProcessLookupError):
                os.killpg(self._process.pid, how)

    async def kill(self) -> None:
        if hasattr(os, "killpg"):
            self.send_signal(signal.SIGKILL)
        elif self._process is not None and self._process.poll() is None:
            _kill_tree(self._process.pid)
        process, self._process = self._process, None
        if process is not None:
            await process.wait()

    async def stop(self) -> None:
        if self._process is not None:
            self._process.terminate()
            with trio.move_on_after(_STOP_SECONDS):
                await self._process.wait()
        await self.kill()

    async def usage(self) -> Usage | None:
        if self._process is None:
            return None
        self.check_running()
        cpu = memory = 0.0
        with suppress(psutil.Error):
            root = psutil.Process(self._process.pid)
            for process in (root, *root.children(recursive=True)):
                with suppress(psutil.Error):
                    cpu += self._cpu.advance(process.pid, sum(process.cpu_times()[:2]))
                    memory += process.memory_info().rss
        return Usage(cpu, round(memory / 10**6, 1))

    def check_running(self) -> None:
        if self._process and (status := self._process.poll()) is not None:
            lines = self.log.read_text(errors="replace").strip().splitlines() or ["no output"]
            raise Failure(f"The server exited with status {status}: {lines[-1]}")


def _kill_tree(pid: int) -> None:
    """Windows has no process groups to signal."""
    with suppress(psutil.NoSuchProcess):
        root = psutil.Process(pid)
        for process in (root, *root.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                process.kill()


class RemoteServers:
    """Owns the latest readings of running servers' `/metrics`.

    They are fetched in the background, so that a frozen node does not hold up the run.
    """

    filesystem = None

    def __init__(self) -> None:
        self._cpu = _CpuClock()
        self._unread = 0.0
        self._memory: dict[str, float] = {}

    async def usage(self) -> Usage | None:
        cpu, self._unread = self._unread, 0
        return Usage(cpu, round(sum(self._memory.values()) / 10**6, 1)) if self._memory else None

    async def follow(self, url: str, token: str | None) -> None:
        while True:
            try:
                metrics = await fetch_metrics(url, token)
                self._unread += self._cpu.advance(url, metrics["process_cpu_seconds_total"])
                self._memory[url] = metrics["process_resident_memory_bytes"]
            except (Failure, KeyError):
                self._memory.pop(url, None)
            await trio.sleep(0.5)


@asynccontextmanager
async def open_own_server(
    *flags: str, data: Path | None = None, cores: set[int] | None = None, store: str | None = None
) -> AsyncIterator[OwnServer]:
    with TemporaryDirectory(prefix="teahouse-loadtest-") as scratch:
        server = OwnServer(flags, data or Path(scratch, "data"), Path(scratch, "log"), cores, store)
        try:
            await server.start()
            yield server
        finally:
            with trio.CancelScope(shield=True):
                await server.stop()


@asynccontextmanager
async def open_server(plan: Plan) -> AsyncIterator[OwnServer | RemoteServers]:
    if plan.urls:
        remote = RemoteServers()
        async with open_helpers() as helpers:
            for url in plan.urls:
                helpers.start_soon(remote.follow, url, plan.admin_token)
            yield remote
    else:
        cores = reserve_cores(plan.server_cores) if plan.server_cores else None
        async with open_own_server(*plan.server_flags, data=plan.data, cores=cores) as server:
            yield server
