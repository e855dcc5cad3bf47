"""Finding and opening tables. It runs in the asker's own task, and keeps no state.

Slow work, such as reading the store or checking a card set, is done here and not in the lobby.
"""

import time
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

from attrs import evolve, frozen

from actors.journal.actor import Health, Journal
from actors.runtime.guard import Guard, Watch
from actors.runtime.limits import Limits
from actors.runtime.mailbox import ActorGone, Mailbox, Reply
from actors.runtime.shares import Accounts, Meter
from actors.server.lobby.address_limits import LimitedAction
from actors.server.lobby.bookkeeping import check_opener
from actors.server.lobby.checker import Checker
from actors.server.lobby.identity import Signer, new_table_id
from actors.server.lobby.messages import (
    Drain,
    Evict,
    Find,
    GetLobbyStatus,
    LoadIdle,
    LobbyMessage,
    LobbyStatus,
    OpenTable,
    QuickMatch,
    RateLimit,
    TableMailbox,
)
from actors.server.net.addresses import Address
from actors.table.core.creation import set_up
from actors.table.messages import Flush, RematchPlan, Shut, TableMessage
from actors.table.model.setup import Setup
from actors.table.rules.game import Game
from protocol.errors import Code, Refusal, no_such_table, unavailable
from protocol.ids import PlayerId, TableId
from protocol.messages.replies import Listing
from protocol.messages.requests import Create
from protocol.text import quoted, suggestion

R = TypeVar("R")

# A game that has been suspended for longer has nothing to show a watcher.
_LISTED_SECONDS = 3600


class Elsewhere(Refusal):
    """Another process runs the table. A `url` with no host means the one the client came by."""

    def __init__(self, table: TableId, url: str) -> None:
        en, zh = "table: it has moved; join it again.", "table：牌桌已转移，请重新加入。"
        super().__init__(Code.UNAVAILABLE, en, zh, retry_ms=1000)
        self.table, self.url = table, url


@frozen
class Directory:
    """How a connection or a route reaches tables. A cluster uses `SharedDirectory` instead."""

    games: Mapping[str, Game[Any]]
    limits: Limits
    lobby: Mailbox[LobbyMessage]
    journal: Journal
    signer: Signer
    checker: Checker
    accounts: Accounts
    guard: Guard

    def opener(self, address: Address | None) -> str | None:
        return None if address is None else self.signer.hash_address(address)

    def meter(self, address: Address | None) -> Meter:
        return self.accounts.meter(self.opener(address))

    def game(self, name: str) -> Game[Any]:
        if name not in self.games:
            tip = suggestion(name, self.games)
            en, zh = f"game: there is no {quoted(name)}.", f"game：没有游戏 {quoted(name)}。"
            raise Refusal(Code.UNKNOWN_GAME, en + tip.en, zh + tip.zh)
        return self.games[name]

    async def listed(self, game: str | None) -> tuple[Listing, ...]:
        if game is not None:
            self.game(game)
        limit, since = self.limits.listed_tables, time.time() - _LISTED_SECONDS
        found = await self.journal.read(lambda store: store.listed(game, limit, since))
        return tuple(listing for listing in found if listing.game in self.games)

    async def tables_of(self, player: PlayerId) -> tuple[TableId, ...]:
        limit = self.limits.listed_tables
        return tuple(await self.journal.read(lambda store: store.tables_of(player, limit)))

    async def find(self, table: TableId, address: Address | None) -> TableMailbox:
        mailbox: TableMailbox | None = await self.lobby.ask(partial(Find, table, False, None))
        if mailbox is None:
            await self._check_loadable(table)
            self.meter(address).check_memory()
            await self.rate_limit(address, LimitedAction.RELOADS)
            mailbox = await self.lobby.ask(partial(Find, table, True, self.opener(address)))
        assert mailbox is not None
        return mailbox

    async def load_idle(self, table: TableId, *, abandon: bool) -> TableMailbox:
        await self._check_loadable(table)
        return await self.lobby.ask(partial(LoadIdle, table, abandon))

    async def ask(
        self,
        table: TableId,
        address: Address | None,
        request: Callable[[Reply[R]], TableMessage],
        on_found: Callable[[TableMailbox], None] = lambda _: None,
    ) -> R:
        """Ask a table, loading it if need be."""
        # The table may leave memory between being found and being asked.
        for _ in range(3):
            mailbox = await self.find(table, address)
            on_found(mailbox)
            try:
                return await mailbox.ask(request)
            except ActorGone:
                continue
        raise unavailable("table: it cannot be loaded just now.", "table：暂时无法载入。")

    async def create(
        self,
        request: Create,
        creator: PlayerId | None,
        address: Address | None,
        table: TableId | None = None,
        awaited: Mapping[PlayerId, str] | None = None,
    ) -> TableId:
        """Returns once the new table is on disk."""
        game = self.game(request.game)
        if refusal := await self._cannot_open(address):
            raise refusal
        request = evolve(request, ref=None)
        if game.prepare and request.options:
            # Checking options costs time even if they are refused, so it counts as an upload.
            await self.rate_limit(address, LimitedAction.UPLOADS)
            setup = await self.checker.set_up(request, creator)
        else:
            with Watch(self.guard, self.meter(None), "", game.id):
                setup = set_up(game, request, creator)
        table = table or new_table_id(request.private)
        await self._open(table, evolve(setup, awaited=awaited or {}), address)
        return table

    async def rematch(
        self, old: TableId, plan: RematchPlan, asker: PlayerId, address: Address | None
    ) -> TableId:
        table = self.signer.rematch_id(old, plan.request.private)
        if await self.journal.read(lambda store: store.table(table)) is None:
            await self.create(plan.request, asker, address, table, plan.awaited)
        return table

    async def match(self, game: str, player: PlayerId, address: Address | None) -> TableId:
        self.game(game)
        opener, refusal = self.opener(address), await self._cannot_open(address)
        return await self.lobby.ask(partial(QuickMatch, game, player, address, opener, refusal))

    async def close(self, table: TableId) -> None:
        if (await self.journal.health()).fault:
            raise _cannot_save()
        self.guard.hurry(table)
        await self.ask(table, None, Shut)

    async def release(self, table: TableId) -> None:
        """Forgive a table its crashes. If it is in memory it is held there, so it must leave."""
        await self._check_loadable(table)
        await self.journal.change(lambda store: store.pardon(table))
        await self.lobby.send(Evict((table,)))

    async def rate_limit(self, address: Address | None, what: LimitedAction) -> None:
        if address is not None:
            await self.lobby.ask(partial(RateLimit, address, what))

    async def status(self) -> LobbyStatus:
        return await self.lobby.ask(GetLobbyStatus)

    async def drain(self) -> None:
        await self.lobby.send(Drain())

    async def has_lost_store(self) -> bool:
        """Whether this process has lost the store, while others may still have it."""
        return False

    async def sites(self) -> list[str]:
        """The scheme, host and port of each node to which a client may be redirected."""
        return []

    async def unattended(self) -> list[TableId]:
        return await self.journal.read(lambda store: store.unattended())

    def short_of_space(self, health: Health) -> bool:
        return (
            health.free_bytes is not None and health.free_bytes < self.limits.free_megabytes << 20
        )

    async def _check_loadable(self, table: TableId) -> None:
        if await self.journal.read(lambda store: store.table(table)) is None:
            raise no_such_table(table)

    async def _open(self, table: TableId, setup: Setup, address: Address | None) -> None:
        mailbox = await self.lobby.ask(
            partial(OpenTable, table, setup, address, self.opener(address))
        )
        await mailbox.ask(Flush)

    async def _cannot_open(self, address: Address | None) -> Refusal | None:
        health = await self.journal.health()
        if health.fault:
            return _cannot_save()
        if self.short_of_space(health):
            return unavailable("The server is short of disk space.", "服务器磁盘空间不足。")
        if opener := self.opener(address):
            try:
                await check_opener(opener, self.accounts, self.journal)
            except Refusal as refusal:
                return refusal
        return None


def _cannot_save() -> Refusal:
    return unavailable("The server cannot save games just now.", "服务器暂时无法保存游戏。")
