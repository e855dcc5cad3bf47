"""The lease actor: renews this process's lease, and evicts the tables that it has lost."""

from functools import partial
from math import inf
from typing import TypeAlias

import structlog
import trio
from attrs import frozen

from actors.journal.stores.ownership import NodeStatus, Ownership
from actors.runtime.mailbox import Mailbox, Reply
from actors.runtime.supervision import owned_tasks
from actors.server.cluster.ownership_client import OwnershipClient
from actors.server.lobby.messages import Drain, Evict, ListTables, LobbyMessage
from protocol.errors import Failure, Refusal

log = structlog.get_logger()

RENEWALS_PER_LEASE = 6
# This is long enough to sit out a restart of the database with every client still connected.
_MISSED_RENEWALS_ALLOWED = 10


@frozen
class LeaseStatus:
    """The nodes' URLs when last seen, and whether the store has been out of reach for too long."""

    nodes: tuple[str, ...] = ()
    store_lost: bool = False


@frozen
class GetLeaseStatus:
    reply: Reply[LeaseStatus]


@frozen
class _Renewed:
    nodes: tuple[str, ...]


LeaseMessage: TypeAlias = GetLeaseStatus | _Renewed


async def run_lease(
    client: OwnershipClient,
    lobby: Mailbox[LobbyMessage],
    remote: bool,
    inbox: Mailbox[LeaseMessage],
) -> None:
    """If the store is `remote`, others may still reach it when this process cannot."""
    timeout = _MISSED_RENEWALS_ALLOWED * client.me.lease / RENEWALS_PER_LEASE if remote else inf
    status, deadline = LeaseStatus(), trio.current_time() + timeout
    async with owned_tasks() as nursery:
        nursery.start_soon(_keep_renewing, client, lobby, inbox, name="lease/renewer")
        while True:
            match await inbox.receive_until(deadline):
                case GetLeaseStatus(reply):
                    reply.set(status)
                case _Renewed(nodes):
                    status, deadline = LeaseStatus(nodes), trio.current_time() + timeout
                case None:
                    log.error("cut off from the store; sending players to other nodes")
                    status, deadline = LeaseStatus(status.nodes, store_lost=True), inf
                    await lobby.send(Evict(await lobby.ask(ListTables)))


async def _keep_renewing(
    client: OwnershipClient, lobby: Mailbox[LobbyMessage], inbox: Mailbox[LeaseMessage]
) -> None:
    fault = None
    while True:
        try:
            await _renew(client, lobby, inbox)
        except Refusal as refusal:
            if fault is None:
                fault = str(refusal.__cause__) or "it does not answer"
                log.error("the lease cannot be renewed", cause=fault)
        else:
            if fault is not None:
                log.info("the lease is renewed")
            fault = None
        await trio.sleep(client.me.lease / RENEWALS_PER_LEASE)


async def _renew(
    client: OwnershipClient, lobby: Mailbox[LobbyMessage], inbox: Mailbox[LeaseMessage]
) -> None:
    tables = await lobby.ask(ListTables)
    nodes = await client.ask(partial(_renewed, len(tables)))
    await inbox.send(_Renewed(tuple(nodes)))
    me = nodes[client.me.url]
    if me.settled and not me.draining:
        return
    # A lost table stops when its next commit is refused, but an idle one makes no commit.
    leaving = await client.ask(lambda ownership: ownership.lost(tables))
    if me.draining:
        await lobby.send(Drain())
        leaving += tables[: sum(node.room for node in nodes.values())]
    if leaving:
        log.info("tables handed over", count=len(set(leaving)))
        await lobby.send(Evict(tuple(leaving)))


def _renewed(tables: int, ownership: Ownership) -> dict[str, NodeStatus]:
    if not ownership.renew(tables):
        raise Failure(f"Another server has taken this one's place as {ownership.me.url}.")
    return ownership.nodes()
