"""`python -m loadtest.benchmarks.yardstick`."""

import os
import shlex
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Annotated, Literal

import orjson
from cyclopts import Parameter, validators
from platformdirs import user_cache_path

from loadtest.benchmarks.command import run_command
from loadtest.benchmarks.database import free_port
from loadtest.run.machine import cores, raise_descriptor_limit
from loadtest.run.server import TEAHOUSE
from protocol.errors import Failure

_PROGRAMS = Path(__file__).with_name("programs")
_PEERS = {"bgio": "bgio_server.cjs", "colyseus": "colyseus_server.mjs", "ws": "ws_server.cjs"}
_START_SECONDS = 30
_PLAY_SECONDS = 300

_Count = Annotated[int, Parameter(validator=validators.Number(gte=1))]


def yardstick(
    *,
    game: Literal["relay", "hands"] = "relay",
    servers: str = "teahouse,bgio,colyseus",
    tables: _Count = 100,
    actions: _Count = 200,
    think_ms: Annotated[int, Parameter(validator=validators.Number(gte=0))] = 0,
    rounds: _Count = 3,
    teahouse: str | None = None,
) -> None:
    """Play the same game on each server in turn, and compare the medians of what it costs.

    Nine seats take turns, and each move reaches all nine. The server gets one core and the driver
    another. It needs Linux, two cores, npm, and Node 22 or newer.

    Parameters
    ----------
    game
        In relay a move is a line of talk. In hands it plays a card from a secret hand, and draws.
    servers
        Any of teahouse, bgio, colyseus and, for relay only, ws. The ratios are for the first.
    actions
        Moves at each table.
    think_ms
        The mean pause before a move.
    teahouse
        The command to measure, if not this installation's.
    """
    names = servers.split(",")
    known = {"teahouse", *_PEERS} - ({"ws"} if game == "hands" else set())
    if unknown := set(names) - known:
        raise Failure(f"{min(unknown)!r} is not one of {', '.join(sorted(known))}.")
    if cores() < 2 or not all(map(shutil.which, ("taskset", "node", "npm"))):
        raise Failure("This needs Linux, two cores, taskset, npm, and Node 22 or newer.")
    raise_descriptor_limit()
    home, ours = _install(), shlex.split(teahouse) if teahouse else TEAHOUSE
    results: dict[str, list[dict[str, float]]] = {name: [] for name in names}
    # The servers alternate, so that all meet the same noise from the rest of the machine.
    for _ in range(rounds):
        for name in results:
            with _open_server(name, ours, home) as (port, pid):
                load = map(str, (port, pid, tables, actions, think_ms))
                driver = _on_core(1, "node", "drive.cjs", name, game, *load)
                results[name].append(orjson.loads(_run(driver, home, _PLAY_SECONDS)))
    _print_medians(results)


def _install() -> Path:
    """Copy the programs to the user's cache, so that npm writes nothing among the source."""
    home = user_cache_path("teahouse") / "yardstick"
    shutil.copytree(_PROGRAMS, home, dirs_exist_ok=True)
    flags = "--no-package-lock --no-audit --no-fund --legacy-peer-deps --loglevel=error"
    _run(["npm", "install", *flags.split()], home)
    return home


def _run(command: Sequence[str], home: Path, seconds: float | None = None) -> bytes:
    try:
        return subprocess.check_output(command, cwd=home, timeout=seconds)
    except subprocess.SubprocessError as error:
        raise Failure(str(error)) from None


def _on_core(index: int, *command: str) -> list[str]:
    core = sorted(os.sched_getaffinity(0))[index]
    return ["taskset", "-c", str(core), "env", "NODE_ENV=production", *command]


@contextmanager
def _open_server(name: str, teahouse: Sequence[str], home: Path) -> Iterator[tuple[int, int]]:
    """Its port and its process id. It leads a process group, whose usage the driver adds up."""
    port = free_port()
    with TemporaryDirectory(prefix="teahouse-yardstick-") as data, TemporaryFile("w+") as log:
        if name == "teahouse":
            flags = f"--port={port}", f"--data={data}", f"--game={_PROGRAMS / 'hands.py'}"
            command = _on_core(0, *teahouse, "serve", *flags)
        else:
            command = _on_core(0, "node", str(home / _PEERS[name]), str(port))
        with subprocess.Popen(command, stdout=log, stderr=log, start_new_session=True) as server:
            try:
                if not _listens(server, port):
                    log.seek(0)
                    raise Failure(f"{name} did not start:\n{log.read()}")
                yield port, server.pid
            finally:
                if server.poll() is None:
                    os.killpg(server.pid, signal.SIGKILL)


def _listens(server: subprocess.Popen[bytes], port: int) -> bool:
    deadline = time.monotonic() + _START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True
        time.sleep(0.1)
    return False


def _print_medians(results: dict[str, list[dict[str, float]]]) -> None:
    first, *others = results
    columns = list(results[first][0])
    print(f"{'median':10}", *(f"{column:>18}" for column in columns))
    for name, rounds in results.items():
        print(f"{name:10}", *(f"{median(r[column] for r in rounds):18.1f}" for column in columns))
    cpu = {name: [r["cpu_us_per_action"] for r in rounds] for name, rounds in results.items()}
    for name in others:
        if all(cpu[name]):
            ratio = median(a / b for a, b in zip(cpu[first], cpu[name], strict=True))
            print(f"{first} takes {ratio:.2f} times the CPU of {name}.")
        else:
            print(f"{name} used too little CPU to measure. Give more --tables or --actions.")


if __name__ == "__main__":
    run_command(yardstick)
