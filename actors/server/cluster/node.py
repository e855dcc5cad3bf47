"""One process among several on a store, from taking its lease to giving it up."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial

import structlog
import trio
from attrs import asdict, frozen

from actors.journal.stores.opening import open_postgres
from actors.journal.stores.ownership import NodeIdentity, Ownership
from actors.journal.stores.sql import SqlStore
from actors.journal.stores.sqlite import SqliteStore
from actors.runtime.mailbox import Mailbox
from actors.server.cluster.directory import SharedDirectory
from actors.server.cluster.handoff import Handoff
from actors.server.cluster.lease import RENEWALS_PER_LEASE, LeaseMessage, run_lease
from actors.server.cluster.ownership_client import OwnershipClient
from actors.server.lobby.directory import Directory
from actors.server.lobby.housekeeping import load_unattended
from actors.server.settings import Settings
from protocol.errors import Failure, Refusal
from protocol.ids import TableId

log = structlog.get_logger()

_MAILBOX = 4096
_LEAVE_SECONDS = 1


@frozen
class Node:
    """Owns this process's connections to the shared store."""

    settings: Settings
    store: SqlStore
    ownership: OwnershipClient
    lease_ownership: OwnershipClient
    """The lease has a client of its own, so that a crowd of requests cannot delay a renewal."""
    handoff: Handoff | None

    async def join(self, own: Directory, nursery: trio.Nursery) -> SharedDirectory:
        """Take the lease, and extend this process's directory to every node's tables."""
        lease: Mailbox[LeaseMessage] = Mailbox(_MAILBOX)
        machine = tuple(urls(self.settings))
        directory = SharedDirectory(
            **asdict(own, recurse=False), ownership=self.ownership, lease=lease, machine=machine
        )
        await self._take_lease()
        remote = self.settings.store is not None
        nursery.start_soon(run_lease, self.lease_ownership, own.lobby, remote, lease, name="lease")
        period = self.ownership.me.lease / RENEWALS_PER_LEASE
        nursery.start_soon(load_unattended, directory, period, name="housekeeping/loading")
        return directory

    async def claim(self, table: TableId) -> int | None:
        return await self.ownership.ask(lambda ownership: ownership.claim(table))

    async def leave(self) -> None:
        with trio.move_on_after(_LEAVE_SECONDS), suppress(Refusal):
            await self.lease_ownership.ask(Ownership.leave)

    async def _take_lease(self) -> None:
        me, restarted = self.ownership.me, self.handoff is not None and self.handoff.restarted
        # If this node has crashed, its old lease has yet to lapse.
        for attempt in range(2 * RENEWALS_PER_LEASE):
            try:
                if await self.lease_ownership.ask(partial(Ownership.join, restarted=restarted)):
                    return
            except Refusal as refusal:
                raise Failure(f"The store has failed: {refusal.__cause__}") from None
            if not attempt:
                log.info("waiting for an older lease on this URL to lapse", url=me.url)
            await trio.sleep(me.lease / RENEWALS_PER_LEASE)
        raise Failure(f"Another server advertises {me.url}. Give each node a URL of its own.")


@contextmanager
def open_node(settings: Settings, handoff: Handoff | None = None) -> Iterator[Node]:
    url = urls(settings)[handoff.worker if handoff else 0]
    me = NodeIdentity(url, settings.lease_seconds, settings.limits.tables)
    connect: Callable[[], SqlStore] = (
        partial(SqliteStore.share, settings.folder)
        if settings.store is None
        else partial(open_postgres, settings.store)
    )
    with ExitStack() as owned:
        store, *others = (owned.enter_context(closing(connect())) for _ in range(3))
        for_tables, for_lease = (OwnershipClient(Ownership(each, me)) for each in others)
        yield Node(settings, store, for_tables, for_lease, handoff)


def urls(settings: Settings) -> list[str]:
    """The URL of each of this server's processes. Without `advertise`, it is only a path."""
    url = settings.advertise or "/ws"
    if settings.workers == 1:
        return [url]
    return [f"{url}{'&' if '?' in url else '?'}worker={n}" for n in range(settings.workers)]
