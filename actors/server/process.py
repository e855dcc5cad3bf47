"""The daemon as a process: its port, its data, its signals."""

import signal
import socket
import sys
from collections.abc import Callable, Mapping
from contextlib import closing, nullcontext, suppress
from functools import partial
from math import inf
from pathlib import Path
from typing import Any

import structlog
import trio
from attrs import evolve, frozen

from actors.journal.stores.base import Store, StoreError
from actors.journal.stores.opening import open_postgres
from actors.journal.stores.sqlite import SqliteStore
from actors.runtime.forks import Forks, open_forks
from actors.runtime.garbage import collect_games, collect_garbage, finished_games, freeze_start_up
from actors.runtime.guard import Guard
from actors.runtime.supervision import owned_tasks
from actors.server.cluster.handoff import Handoff
from actors.server.cluster.node import Node, open_node
from actors.server.cluster.workers import ALIVE_REPORT_SECONDS, run_workers
from actors.server.daemon import open_daemon
from actors.server.lobby.checker import check
from actors.server.lobby.demo import keep_demo_tables
from actors.server.logs import configure_logs
from actors.server.net.sockets import accept, bind, every_interface, lan_address
from actors.server.settings import Settings
from actors.server.watchdog import Crash, Watchdog, open_watchdog
from actors.table.messages import log_name
from actors.table.rules.game import Game
from protocol.errors import Failure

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
    if settings.workers > 1 and sys.platform == "win32":
        raise Failure("--workers needs Linux, macOS or another Unix.")
    if settings.webhook and not settings.webhook_secret:
        raise Failure("--webhook needs --webhook-secret, by which its receiver knows this server.")
    if settings.lan and settings.host == "127.0.0.1":
        settings = evolve(settings, host=every_interface())
    checking = partial(check, games), settings.limits.check_seconds
    with (
        nullcontext() if sys.platform == "win32" else open_forks(*checking) as forks,
        bind(settings.host, settings.port) as listening,
    ):
        settings = _fit_descriptors(evolve(settings, port=listening.getsockname()[1]))
        if settings.lan and settings.invite_url is None and (address := lan_address()):
            settings = evolve(settings, invite_url=f"http://{address}:{settings.port}")
        if settings.store is not None and settings.advertise is None:
            settings = evolve(settings, advertise=_own_url(listening))
        server = _Server(settings, games, web_root, listening, forks)
        ready = partial(on_ready, settings)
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
    forks: Forks | None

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
        with open_watchdog(self._note_path(node), self.settings.limits.stall_seconds) as watchdog:
            if watchdog.crash:
                _strike(store, watchdog.crash)
            trio.run(self._serve_until_signal, store, node, watchdog, on_ready)

    def _note_path(self, node: Node | None) -> Path:
        """Each process has its own, which it finds again after a restart."""
        settings, worker = self.settings, node.handoff.worker if node and node.handoff else 0
        name = (
            f"running-{worker}" if settings.store is None else f"running-{settings.port}-{worker}"
        )
        return settings.folder / name

    async def _serve_until_signal(
        self, store: Store, node: Node | None, watchdog: Watchdog, on_ready: Callable[[], None]
    ) -> None:
        guard, finished = watchdog.guard, finished_games()
        guard.on_finished = finished.offer
        with trio.open_signal_receiver(signal.SIGTERM, signal.SIGINT) as signals:
            watchdog.stop_regardless(signal.SIGTERM, signal.SIGINT)
            async with owned_tasks() as nursery:
                nursery.start_soon(self._serve, store, node, guard, on_ready, name="daemon")
                nursery.start_soon(collect_garbage, name="garbage")
                nursery.start_soon(collect_games, finished, name="garbage/games")
                await anext(signals)
                log.info("stopping")
            if node:
                await node.leave()

    async def _serve(
        self, store: Store, node: Node | None, guard: Guard, on_ready: Callable[[], None]
    ) -> None:
        settings, handoff = self.settings, node.handoff if node else None
        async with open_daemon(
            settings, self.games, store, self.web_root, node=node, guard=guard, forks=self.forks
        ) as daemon:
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


def _strike(store: Store, crash: Crash) -> None:
    held = False
    with suppress(StoreError):
        held = store.strike(crash.table, certain=bool(crash.stack))
    name = log_name(crash.table)
    log.error("the last process died in a game's code", actor=name, held=held, stack=crash.stack)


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
    # The event loop gives up the GIL at every socket call. While a thread parses a long list
    # of tables, it would otherwise wait 5 ms each time to get it back.
    sys.setswitchinterval(0.0002)
