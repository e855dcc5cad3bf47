"""The directory of a process that shares its store, which says where each table runs."""

from contextlib import suppress

import structlog
import trio
from attrs import frozen

from actors.journal.stores.base import Write
from actors.journal.stores.ownership import NewTable, Ownership
from actors.runtime.guard import Watch
from actors.runtime.mailbox import Mailbox
from actors.server.cluster.lease import GetLeaseStatus, LeaseMessage
from actors.server.cluster.ownership_client import OwnershipClient
from actors.server.lobby.address_limits import LimitedAction
from actors.server.lobby.directory import Directory, Elsewhere
from actors.server.lobby.identity import new_table_id
from actors.server.lobby.matching import is_matchable
from actors.server.net.addresses import Address
from actors.table.core.creation import set_up
from actors.table.messages import Flush, log_name
from actors.table.model.records import write_entry
from actors.table.model.seating import Seating
from actors.table.model.setup import Setup
from protocol.codec.json import dumps
from protocol.errors import Refusal, no_such_table, unavailable
from protocol.ids import PlayerId, TableId
from protocol.messages.requests import Create

log = structlog.get_logger()

_LOOK_SECONDS = 1


@frozen
class SharedDirectory(Directory):
    ownership: OwnershipClient
    lease: Mailbox[LeaseMessage]
    machine: tuple[str, ...]
    """This process's URL, and those of any workers beside it."""

    async def match(self, game: str, player: PlayerId, address: Address | None) -> TableId:
        rules = self.game(game)
        table = await self.ownership.ask(lambda ownership: ownership.match(game, player))
        if table is None:
            if refusal := await self._cannot_open(address):
                raise refusal
            with Watch(self.guard, self.meter(None), "", game):
                setup = set_up(rules, Create(game), player)
            new = await self._new_table(new_table_id(private=False), setup, address)
            table = await self.ownership.ask(lambda ownership: ownership.match(game, player, new))
            if table is None:
                raise _no_room()
            if table == new.write.table:
                _log_opened(table, setup)
        return table

    async def drain(self) -> None:
        # Drain every worker at once, or one would hand its tables to the next.
        await self.ownership.ask(lambda ownership: ownership.drain(self.machine))
        await super().drain()

    async def has_lost_store(self) -> bool:
        return (await self.lease.ask(GetLeaseStatus)).store_lost

    async def sites(self) -> list[str]:
        urls = (await self.lease.ask(GetLeaseStatus)).nodes
        # A page keeps its security policy until it is reloaded, so look for the newest nodes.
        with trio.move_on_after(_LOOK_SECONDS), suppress(Refusal):
            urls = tuple(await self.ownership.ask(Ownership.nodes))
        return sorted({"/".join(url.lower().split("/")[:3]) for url in urls if "://" in url})

    async def unattended(self) -> list[TableId]:
        return await self.ownership.ask(Ownership.unattended)

    async def _check_loadable(self, table: TableId) -> None:
        owner = await self.ownership.ask(lambda ownership: ownership.route(table))
        if owner is None:
            raise no_such_table(table)
        if not owner.up:
            raise unavailable(
                "table: its server is down; it will be back shortly.",
                "table：所在的服务器暂时中断，稍后即可恢复。",
            )
        if owner.url != self.ownership.me.url:
            raise Elsewhere(table, owner.url)

    async def _open(self, table: TableId, setup: Setup, address: Address | None) -> None:
        new = await self._new_table(table, setup, address)
        if not await self.ownership.ask(lambda ownership: ownership.place(new)):
            raise _no_room()
        _log_opened(table, setup)
        # The table is saved by now. If another process owns it, that one loads it in a second.
        with suppress(Refusal):
            await self.ask(table, None, Flush)

    async def _new_table(self, table: TableId, setup: Setup, address: Address | None) -> NewTable:
        await self.rate_limit(address, LimitedAction.TABLES)
        entry = write_entry(table, setup, Seating.opening(setup))
        return NewTable(
            Write(table, 1, (), entry, dumps(setup)),
            self.opener(address),
            # A demo table has no creator, and must stay in the process that keeps the demo.
            here=setup.creator is None,
            matchable=is_matchable(self.games[setup.request.game], setup.request),
        )


def _log_opened(table: TableId, setup: Setup) -> None:
    log.info("table opened", actor=log_name(table), game=setup.request.game, seats=setup.seats)


def _no_room() -> Refusal:
    return unavailable(
        "Every server is full or closing, so no table can be opened.",
        "服务器都已满或即将关闭，无法开桌。",
    )
