"""Starts the process's actors, and wires them together."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from functools import partial
from math import inf
from pathlib import Path
from time import perf_counter
from typing import Any

import trio
from attrs import frozen

from actors.journal.actor import Journal, JournalMessage, RunBlocking, in_thread, run_journal
from actors.journal.stores.base import Store
from actors.runtime.forks import Forks
from actors.runtime.guard import Guard
from actors.runtime.mailbox import Mailbox
from actors.runtime.shares import Accounts
from actors.runtime.supervision import owned_tasks
from actors.server.club.start import ClubTasks
from actors.server.cluster.node import Node
from actors.server.cluster.routes import WorkerRoutes
from actors.server.listener import Listener
from actors.server.lobby import housekeeping
from actors.server.lobby.actor import run_lobby
from actors.server.lobby.bookkeeping import keep_books
from actors.server.lobby.checker import Checker, check
from actors.server.lobby.directory import Directory
from actors.server.lobby.identity import Signer
from actors.server.lobby.messages import LobbyMessage
from actors.server.metrics import Metrics
from actors.server.settings import Settings
from actors.server.web.routes import Routes
from actors.table.messages import Report
from actors.table.rules.game import Game
from actors.table.services import TableServices

_MAILBOX = 4096


@frozen
class Daemon:
    listener: Listener
    directory: Directory
    nursery: trio.Nursery


@asynccontextmanager
async def open_daemon(
    settings: Settings,
    games: Mapping[str, Game[Any]],
    store: Store,
    web_root: Path,
    run_blocking: RunBlocking | None = None,
    node: Node | None = None,
    guard: Guard | None = None,
    forks: Forks | None = None,
) -> AsyncIterator[Daemon]:
    """A server that is not listening yet. Leaving the block stops it at once, and loses nothing.

    `run_blocking` replaces the threads, for a test on a virtual clock. With a `node`, other
    processes share the store. Without `forks`, uploads are checked in threads.
    """
    metrics = Metrics()
    jobs: Mailbox[JournalMessage] = Mailbox(_MAILBOX)
    lobby: Mailbox[LobbyMessage] = Mailbox(_MAILBOX)
    journal = Journal(jobs)
    limits = settings.limits
    accounts = Accounts(limits, trio.current_time if run_blocking else perf_counter)
    guard = guard or Guard(limits.stall_seconds)
    club_tasks = ClubTasks()

    async def report(news: Report) -> None:
        club_tasks.hear(news)
        await lobby.send(news)

    services = TableServices(
        games, limits, settings.bot_pace, journal, report, metrics.step.observe, accounts, guard
    )
    # Trio's own limit on threads is shared with games' bots, and a commit must not queue there.
    threads = run_blocking or partial(in_thread, limiter=trio.CapacityLimiter(inf))
    checker = Checker(forks.call if forks else partial(check, games), threads, limits)
    signer = Signer(store.key)
    directory = Directory(games, limits, lobby, journal, signer, checker, accounts, guard)
    # Nobody can play without these, so a fault in one ends the process, to be restarted.
    async with owned_tasks() as nursery:
        nursery.start_soon(run_journal, store, metrics.committed, threads, jobs, name="journal")
        nursery.start_soon(run_lobby, services, node.claim if node else None, lobby, name="lobby")
        nursery.start_soon(guard.look_for_stalls, name="guard")
        nursery.start_soon(keep_books, accounts, journal, name="housekeeping/books")
        if node:
            directory = await node.join(directory, nursery)
        else:
            nursery.start_soon(housekeeping.load_unattended, directory, name="housekeeping/loading")
        nursery.start_soon(housekeeping.end_abandoned, directory, name="housekeeping/ending")
        nursery.start_soon(housekeeping.backfill, journal, name="housekeeping/backfilling")
        if (days := settings.retention_days) is not None:
            nursery.start_soon(housekeeping.delete_old, journal, days, name="housekeeping/deleting")
        if run_blocking is None:
            nursery.start_soon(metrics.watch_loop, name="lag probe")
            nursery.start_soon(metrics.watch_collector, name="collector probe")
        club = club_tasks.start(nursery, settings, directory, run_blocking, node is not None)
        parts = settings, directory, metrics, web_root, club
        routes = WorkerRoutes(*parts, node.handoff) if node and node.handoff else Routes(*parts)
        listener = Listener(routes, nursery)
        nursery.start_soon(listener.keepalive.run, name="keepalive")
        yield Daemon(listener, directory, nursery)
