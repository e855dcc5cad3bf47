"""Looks after the tables that nobody asks for: loads some, ends some, and deletes some.

If the store fails, the work is left for the next round.
"""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import structlog
import trio
from attrs import frozen

from actors.journal.actor import Journal
from actors.journal.stores.base import Store
from actors.runtime.mailbox import ActorGone
from actors.server.lobby.directory import Directory
from actors.server.lobby.messages import ListTables, TakeInPlay, WaitForLoads
from actors.table.messages import Flush
from protocol.errors import Refusal
from protocol.ids import TableId

log = structlog.get_logger()

_DAY = 86400
_HOUR = 3600
_NOTE_SECONDS = 60
_RETRY_SECONDS = 15
_LOADS_AT_ONCE = 8
_LOAD_SECONDS = 1
_GIVE_WAY_SECONDS = 10
_PRUNES_AT_ONCE = 20
_BETWEEN_BACKFILLS_SECONDS = 0.02


@frozen
class _Retry:
    at: float
    pause: float


async def load_unattended(directory: Directory, every: float = _RETRY_SECONDS) -> None:
    """Keep waiting tables loaded so that they expire, and tables of bots so that they play on."""
    # A table that fails as it loads is tried ever more rarely, or it would fill the log.
    retries: dict[TableId, _Retry] = {}
    while True:
        with suppress(Refusal):
            absent = set(await directory.unattended()) - set(await directory.lobby.ask(ListTables))
            if absent:
                absent -= await directory.journal.read(lambda store: store.struck_out())
            now = trio.current_time()
            retries = {table: retries.get(table, _Retry(now, _RETRY_SECONDS)) for table in absent}
            due = [table for table, retry in retries.items() if retry.at <= now]
            for table in await _load_all(directory, due, abandon=False):
                pause = retries[table].pause
                retries[table] = _Retry(now + pause, min(_HOUR, 2 * pause))
        await trio.sleep(every)


async def end_abandoned(directory: Directory) -> None:
    """Note in the store which games are in play, and end those that have not been for too long."""
    journal, in_play = directory.journal, set[TableId]()
    idle_seconds = directory.limits.abandon_days * _DAY
    # Wait first: if the server was off, its players have had no chance to come back.
    next_search = trio.current_time() + _HOUR
    while True:
        await trio.sleep(_NOTE_SECONDS)
        in_play |= await directory.lobby.ask(TakeInPlay)
        with suppress(Refusal):
            if in_play:
                await journal.change(partial(_touch, tuple(in_play)))
                in_play.clear()
            if trio.current_time() >= next_search:
                idle = await journal.read(lambda store: store.untouched(time.time() - idle_seconds))
                await _load_all(directory, idle, abandon=True)
                next_search = trio.current_time() + _HOUR


async def delete_old(journal: Journal, days: float) -> None:
    while True:
        with suppress(Refusal):
            while deleted := await journal.change(
                lambda store: store.prune(time.time() - days * _DAY, _PRUNES_AT_ONCE)
            ):
                log.info("old games deleted", count=deleted)
                await trio.sleep(0.1)
        await trio.sleep(_HOUR)


async def backfill(journal: Journal) -> None:
    """Older code may write to the store at any time, after a rollback or from another node."""
    while True:
        more = False
        with suppress(Refusal):
            more = await journal.change(lambda store: store.backfill())
        await trio.sleep(_BETWEEN_BACKFILLS_SECONDS if more else _HOUR)


def _touch(tables: Sequence[TableId], store: Store) -> None:
    store.touch(tables, time.time())


async def _load_all(
    directory: Directory, tables: Sequence[TableId], *, abandon: bool
) -> list[TableId]:
    """Load a few at a time, after any that a client is waiting for. Returns those it started."""
    started = []

    async def load_idle(table: TableId) -> None:
        with suppress(Refusal, ActorGone):
            mailbox = await directory.load_idle(table, abandon=abandon)
            started.append(table)
            with trio.move_on_after(_LOAD_SECONDS):
                await mailbox.ask(Flush)

    for start in range(0, len(tables), _LOADS_AT_ONCE):
        with trio.move_on_after(_GIVE_WAY_SECONDS):
            await directory.lobby.ask(WaitForLoads)
        async with trio.open_nursery() as nursery:
            for table in tables[start : start + _LOADS_AT_ONCE]:
                nursery.start_soon(load_idle, table)
    return started
