"""The daemon as a process: its port, its data, its signals."""

import gc
import signal
import socket
import sys
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import psutil
import structlog
import trio
from attrs import evolve

from actors.journal.sqlite import SqliteStore
from actors.server.daemon import open_daemon
from actors.server.demo import keep_demo_tables
from actors.server.listener import bind
from actors.server.logs import configure_logs
from actors.server.settings import Settings
from actors.table.game import Game

log = structlog.get_logger()

_SPARE_DESCRIPTORS = 100


def serve(
    settings: Settings,
    games: Mapping[str, Game[Any]],
    web_root: Path,
    on_ready: Callable[[Settings], None],
) -> None:
    """Run until SIGTERM or Ctrl-C. `on_ready` gets the settings with the real port in them."""
    configure_logs(settings.log_format)
    if settings.lan and settings.host == "127.0.0.1":
        settings = evolve(settings, host="0.0.0.0")
    with bind(settings.host, settings.port) as listening:
        settings = _fit_descriptors(evolve(settings, port=listening.getsockname()[1]))
        if settings.lan and settings.invite_url is None and (address := lan_address()):
            settings = evolve(settings, invite_url=f"http://{address}:{settings.port}")
        with closing(SqliteStore.open(settings.folder)) as store:
            _tune_collector()
            trio.run(_run, settings, games, store, web_root, listening, on_ready)


async def _run(
    settings: Settings,
    games: Mapping[str, Game[Any]],
    store: SqliteStore,
    web_root: Path,
    listening: socket.socket,
    on_ready: Callable[[Settings], None],
) -> None:
    with trio.open_signal_receiver(signal.SIGTERM, signal.SIGINT) as signals:
        async with open_daemon(settings, games, store, web_root) as daemon:
            daemon.nursery.start_soon(
                daemon.listener.accept, listening, daemon.nursery, name="listener"
            )
            if settings.demo:
                daemon.nursery.start_soon(keep_demo_tables, daemon.directory, name="demo")
            on_ready(settings)
            await anext(signals)
            log.info("stopping")


def lan_address() -> str | None:
    """This machine's likeliest address on a home or office network."""
    running = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name.startswith(("docker", "br-", "veth", "virbr", "vmnet", "tun", "utun")), each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in running
        and each.family == socket.AF_INET
        and not each.address.startswith(("127.", "169.254."))
    ]
    ranked = sorted(found, key=lambda pair: (pair[0], not pair[1].startswith("192.168.")))
    return ranked[0][1] if ranked else None


def _fit_descriptors(settings: Settings) -> Settings:
    """Raise the limit on descriptors, and refuse connections before the store could lack one."""
    if sys.platform == "win32":
        return settings
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = settings.limits.connections + _SPARE_DESCRIPTORS
    if soft != resource.RLIM_INFINITY and soft < wanted:
        with suppress(ValueError, OSError):
            raised = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
            soft = raised
        if soft < wanted:
            allowed = max(1, soft - _SPARE_DESCRIPTORS)
            log.warning("the descriptor limit caps connections", connections=allowed)
            return evolve(settings, limits=evolve(settings.limits, connections=allowed))
    return settings


def _tune_collector() -> None:
    # Most garbage dies by reference count. Scanning thousands of live tables for the rest, as
    # often as Python would by default, is what sets the slowest answers.
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 20, 50)
