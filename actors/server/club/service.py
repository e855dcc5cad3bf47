"""How connections, routes and the club's own tasks reach the club. It keeps no state."""

from collections.abc import Callable
from functools import partial
from typing import Concatenate, ParamSpec, TypeAlias, TypeVar, cast

import trio
from attrs import frozen

from actors.club import LOCK
from actors.journal.actor import RunBlocking
from actors.journal.stores.base import Store
from actors.journal.stores.formats.addition import Execute
from actors.journal.stores.sql import SqlStore
from actors.runtime.mailbox import Mailbox, Reply
from actors.server.club.presence import PresenceMessage
from actors.server.lobby.directory import Directory
from actors.server.net.http import HttpError
from actors.server.settings import Settings
from protocol.errors import Invalid, Refusal

P = ParamSpec("P")
T = TypeVar("T")

Job: TypeAlias = Callable[Concatenate[Execute, P], T]


@frozen
class Wake:
    """Has a task look for work now. A `reply` is set once it has."""

    reply: Reply[None] | None = None


@frozen
class Club:
    settings: Settings
    directory: Directory
    hashing: RunBlocking
    presence: Mailbox[PresenceMessage]
    revocations: Mailbox[Wake]
    tally: Mailbox[Wake]
    erasures: Mailbox[Wake]

    async def read(self, job: Job[P, T], /, *values: P.args, **named: P.kwargs) -> T:
        return await self.with_store(lambda store: job(store.read, *values, **named))

    async def with_store(self, job: Callable[[SqlStore], T]) -> T:
        return _outcome(await self.directory.journal.read(partial(_attempt, job)))

    async def write(self, job: Job[P, T], /, *values: P.args, **named: P.kwargs) -> T:
        """Run a job as one transaction. If it raises, nothing has changed."""

        def transact(store: SqlStore) -> T:
            with store.transaction(LOCK) as execute:
                return job(execute, *values, **named)

        return _outcome(await self.directory.journal.change(partial(_attempt, transact)))

    async def spread_changes(self) -> None:
        """Apply what was just written to this node's connections. Other nodes take a second."""
        await self.revocations.ask(Wake)

    async def catch_up(self) -> None:
        """Count the games that have just ended, so that a list has its reader's latest."""
        await self.tally.ask(Wake)


async def woken(inbox: Mailbox[Wake], seconds: float, gather: float = 0) -> list[Reply[None]]:
    """Wait for a wake, at most so long. Unless someone is waiting, let more `gather` after it."""
    wake = await inbox.receive_until(trio.current_time() + seconds) or inbox.poll()
    until = trio.current_time() + gather
    while wake and not wake.reply:
        wake = await inbox.receive_until(until)
    return [each.reply for each in (wake, *iter(inbox.poll, None)) if each and each.reply]


def _attempt(job: Callable[[SqlStore], T], store: Store) -> T | Exception:
    """The journal would take any exception for a fault in the store, but these are the asker's."""
    try:
        return job(cast(SqlStore, store))
    except (Refusal, Invalid, HttpError) as fault:
        return fault


def _outcome(found: T | Exception) -> T:
    if isinstance(found, Exception):
        raise found
    return found
