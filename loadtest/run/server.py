"""The server under test: one that we start and may kill, or one that is already running."""

import os
import re
import signal
import subprocess
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import trio

from clients.sdk.errors import open_helpers
from clients.sdk.urls import socket_url
from loadtest.plan import Plan
from loadtest.routes import fetch_metrics
from loadtest.run.machine import filesystem_of, reserve_cores
from loadtest.tally import Usage
from protocol.errors import Failure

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
    def __init__(
        self, command: Sequence[str], data: Path, log: Path, cores: set[int] | None = None
    ) -> None:
        self.filesystem: str | None = filesystem_of(data)
        self._command = [*command, "--host", "127.0.0.1", "--data", str(data)]
        self._log = log
        self._cores = cores
        self._port = 0
        self._process: trio.Process | None = None
        self._cpu = _CpuClock()

    @property
    def urls(self) -> tuple[str, ...]:
        return (socket_url(f"127.0.0.1:{self._port}"),)

    async def start(self) -> None:
        """On a free port the first time, and on the same one ever after."""
        with self._log.open("wb") as log:
            process = self._process = await trio.lowlevel.open_process(
                [*self._command, "--port", str(self._port)],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        if self._cores:
            # It has started no thread or worker yet, so all of them will inherit this.
            os.sched_setaffinity(process.pid, self._cores)
        with trio.move_on_after(_START_SECONDS):
            while not (address := _ADDRESS.search(self._log.read_bytes())):
                self._check(process)
                await trio.sleep(0.05)
            self._port = int(address[1])
            return
        raise Failure(f"The server did not start within {_START_SECONDS} seconds.")

    async def kill(self) -> None:
        """SIGKILL, to its workers too."""
        process, self._process = self._process, None
        if process is not None:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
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
        self._check(self._process)
        cpu = memory = 0.0
        with suppress(psutil.Error):
            root = psutil.Process(self._process.pid)
            for process in (root, *root.children(recursive=True)):
                with suppress(psutil.Error):
                    cpu += self._cpu.advance(process.pid, sum(process.cpu_times()[:2]))
                    memory += process.memory_info().rss
        return Usage(cpu, memory)

    def _check(self, process: trio.Process) -> None:
        if (status := process.poll()) is not None:
            lines = self._log.read_text(errors="replace").strip().splitlines() or ["no output"]
            raise Failure(f"The server exited with status {status}: {lines[-1]}")


class RemoteServers:
    """Read through `/metrics` in the background, so that a frozen node holds nothing up."""

    filesystem: str | None = None

    def __init__(self, urls: Sequence[str]) -> None:
        self.urls = tuple(map(socket_url, urls))
        self._cpu = _CpuClock()
        self._unread = 0.0
        self._memory: dict[str, float] = {}

    async def usage(self) -> Usage | None:
        cpu, self._unread = self._unread, 0
        return Usage(cpu, sum(self._memory.values())) if self._memory else None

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
async def open_server(plan: Plan) -> AsyncIterator[OwnServer | RemoteServers]:
    if plan.urls:
        remote = RemoteServers(plan.urls)
        async with open_helpers() as helpers:
            for url in remote.urls:
                helpers.start_soon(remote.follow, url, plan.admin_token)
            yield remote
        return
    with TemporaryDirectory(prefix="teahouse-loadtest-") as scratch:
        data, log = plan.data or Path(scratch, "data"), Path(scratch, "log")
        cores = reserve_cores(plan.server_cores) if plan.server_cores else None
        server = OwnServer(plan.serve, data, log, cores)
        try:
            await server.start()
            yield server
        finally:
            with trio.CancelScope(shield=True):
                await server.stop()
