"""The lease actor: tells the store that this process lives, and gives up what it may not keep."""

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
# Long enough to sit out a restart of the database with every client still connected.
_CUT_OFF_BEATS = 10


@frozen
class LeaseStatus:
    """The nodes' URLs when last seen, and whether the store has been out of reach for too long."""

    nodes: tuple[str, ...] = ()
    cut_off: bool = False


@frozen
class GetLeaseStatus:
    reply: Reply[LeaseStatus]


@frozen
class _Renewed:
    nodes: tuple[str, ...]


LeaseMessage: TypeAlias = GetLeaseStatus | _Renewed


async def run_lease(
    ownership: OwnershipClient,
    lobby: Mailbox[LobbyMessage],
    remote: bool,
    inbox: Mailbox[LeaseMessage],
) -> None:
    """If the store is `remote`, others may still reach it when this process cannot."""
    patience = _CUT_OFF_BEATS * ownership.me.lease / RENEWALS_PER_LEASE
    standing = LeaseStatus()
    deadline = trio.current_time() + patience if remote else inf
    async with owned_tasks() as nursery:
        nursery.start_soon(_keep_renewing, ownership, lobby, inbox, name="lease/renewer")
        while True:
            match await inbox.receive_until(deadline):
                case GetLeaseStatus(reply):
                    reply.set(standing)
                case _Renewed(nodes):
                    standing = LeaseStatus(nodes)
                    deadline = trio.current_time() + patience if remote else inf
                case None:
                    log.error("cut off from the store; sending players to other nodes")
                    standing, deadline = LeaseStatus(standing.nodes, cut_off=True), inf
                    await lobby.send(Evict(await lobby.ask(ListTables)))


async def _keep_renewing(
    ownership: OwnershipClient, lobby: Mailbox[LobbyMessage], inbox: Mailbox[LeaseMessage]
) -> None:
    fault = None
    while True:
        try:
            await _renew(ownership, lobby, inbox)
        except Refusal as refusal:
            if fault is None:
                fault = str(refusal.__cause__) or "it does not answer"
                log.error("the lease cannot be renewed", cause=fault)
        else:
            if fault is not None:
                log.info("the lease is renewed")
            fault = None
        await trio.sleep(ownership.me.lease / RENEWALS_PER_LEASE)


async def _renew(
    ownership: OwnershipClient, lobby: Mailbox[LobbyMessage], inbox: Mailbox[LeaseMessage]
) -> None:
    tables = await lobby.ask(ListTables)
    nodes = await ownership.ask(partial(_renewed, len(tables)))
    await inbox.send(_Renewed(tuple(nodes)))
    me = nodes[ownership.me.url]
    if me.settled and not me.draining:
        return
    # Fencing stops a lost table at its next commit, but one that is waiting would never learn.
    leaving = await ownership.ask(lambda ownership: ownership.lost(tables))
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
