"""The daemon as a process: its port, its data, its signals."""

import os
import signal
import socket
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import closing, nullcontext, suppress
from functools import partial
from math import inf
from pathlib import Path
from typing import Any

import structlog
import trio
from attrs import evolve, frozen

from actors.journal.stores.base import Store
from actors.journal.stores.opening import open_postgres
from actors.journal.stores.sqlite import SqliteStore
from actors.runtime.garbage import collect_garbage, freeze_start_up
from actors.runtime.supervision import owned_tasks
from actors.server.cluster.handoff import Handoff
from actors.server.cluster.node import Node, open_node
from actors.server.cluster.workers import ALIVE_REPORT_SECONDS, run_workers
from actors.server.daemon import open_daemon
from actors.server.lobby.demo import keep_demo_tables
from actors.server.logs import configure_logs
from actors.server.net.sockets import accept, bind, every_interface, lan_address
from actors.server.settings import Settings
from actors.table.rules.game import Game
from protocol.errors import Failure

log = structlog.get_logger()

_SPARE_DESCRIPTORS = 100
_STOP_SECONDS = 4


def serve(
    settings: Settings,
    games: Mapping[str, Game[Any]],
    web_root: Path,
    on_ready: Callable[[Settings], None],
) -> None:
    """Run until SIGTERM or Ctrl-C. `on_ready` gets the settings with the real port in them."""
    configure_logs(settings.log_format)
    if settings.workers > 1 and sys.platform == "win32":
        raise Failure("--workers needs Linux, macOS or another Unix.")
    if settings.lan and settings.host == "127.0.0.1":
        settings = evolve(settings, host=every_interface())
    with bind(settings.host, settings.port) as listening:
        settings = _fit_descriptors(evolve(settings, port=listening.getsockname()[1]))
        if settings.lan and settings.invite_url is None and (address := lan_address()):
            settings = evolve(settings, invite_url=f"http://{address}:{settings.port}")
        if settings.store is not None and settings.advertise is None:
            settings = evolve(settings, advertise=_own_url(listening))
        server, ready = _Server(settings, games, web_root, listening), partial(on_ready, settings)
        if settings.workers > 1:
            server.run_workers(ready)
        elif settings.store is not None:
            server.run_node(None, ready)
        else:
            with closing(SqliteStore.open(settings.folder)) as store:
                server.run(store, None, ready)


@frozen
class _Server:
    """The ways to run a process: alone, as a node of a cluster, or as the workers' supervisor."""

    settings: Settings
    games: Mapping[str, Game[Any]]
    web_root: Path
    listening: socket.socket

    def run_workers(self, on_ready: Callable[[], None]) -> None:
        url = self.settings.store
        if url is not None:
            # Try the store here, so that a failure is reported once and not by every worker.
            open_postgres(url).close()
        with SqliteStore.reserve(self.settings.folder) if url is None else nullcontext():
            # Objects that are frozen before the fork stay in memory that the workers share.
            _tune_interpreter()
            run_workers(self.settings.workers, self.run_node, on_ready)

    def run_node(self, handoff: Handoff | None, on_ready: Callable[[], None]) -> None:
        with open_node(self.settings, handoff) as node:
            self.run(node.store, node, on_ready)

    def run(self, store: Store, node: Node | None, on_ready: Callable[[], None]) -> None:
        _tune_interpreter()
        trio.run(self._serve_until_signal, store, node, on_ready)

    async def _serve_until_signal(
        self, store: Store, node: Node | None, on_ready: Callable[[], None]
    ) -> None:
        with trio.open_signal_receiver(signal.SIGTERM, signal.SIGINT) as signals:
            async with owned_tasks() as nursery:
                nursery.start_soon(self._serve, store, node, on_ready, name="daemon")
                nursery.start_soon(collect_garbage, name="garbage")
                await anext(signals)
                log.info("stopping")
                _exit_soon_regardless()
            if node:
                await node.leave()

    async def _serve(self, store: Store, node: Node | None, on_ready: Callable[[], None]) -> None:
        settings, handoff = self.settings, node.handoff if node else None
        async with open_daemon(settings, self.games, store, self.web_root, node=node) as daemon:
            nursery, listener = daemon.nursery, daemon.listener
            nursery.start_soon(accept, self.listening, listener.adopt, name="listener")
            if settings.demo and not (handoff and handoff.worker):
                nursery.start_soon(keep_demo_tables, daemon.directory, name="demo")
            if handoff:
                nursery.start_soon(handoff.take_sockets, listener.adopt, name="handoff")
            while True:
                on_ready()
                # A worker keeps reporting, so that its supervisor can tell when it is stuck.
                await trio.sleep(ALIVE_REPORT_SECONDS if handoff else inf)


def _exit_soon_regardless() -> None:
    """Closing thousands of connections takes time, and exiting before then loses nothing."""
    timer = threading.Timer(_STOP_SECONDS, os._exit, [0])
    timer.daemon = True
    timer.start()


def _own_url(listening: socket.socket) -> str:
    host, port = listening.getsockname()[:2]
    if host in ("0.0.0.0", "::"):
        raise Failure("Give --advertise: the WebSocket URL that leads to this node alone.")
    return f"ws://[{host}]:{port}/ws" if ":" in host else f"ws://{host}:{port}/ws"


def _fit_descriptors(settings: Settings) -> Settings:
    """Raise the limit on descriptors, or cap connections so that some are left for the store."""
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


def _tune_interpreter() -> None:
    freeze_start_up()
    # The event loop gives up the GIL at every socket call. While a thread checks a card set, it
    # would otherwise wait 5 ms each time to get it back.
    sys.setswitchinterval(0.0002)
