"""The lobby actor. It waits for nothing but its mailbox, so any actor may safely wait for it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from operator import countOf
from typing import Any, TypeAlias, assert_never

import structlog
import trio
from attrs import Factory, define, evolve

from actors.journal.actor import Journal
from actors.journal.stores.base import Fenced
from actors.runtime.guard import Watch
from actors.runtime.mailbox import Mailbox, Reply
from actors.runtime.supervision import Supervisor, supervise
from actors.server.lobby import messages
from actors.server.lobby.abandoned import end_as_abandoned
from actors.server.lobby.address_limits import AddressLimits
from actors.server.lobby.identity import new_table_id
from actors.server.lobby.matching import Matching
from actors.server.lobby.messages import LobbyMessage, TableMailbox
from actors.server.net.addresses import Address
from actors.table.actor import MAILBOX
from actors.table.core.creation import set_up
from actors.table.messages import Report, log_name
from actors.table.model.setup import Setup
from actors.table.running import run_table
from actors.table.services import TableServices
from protocol.errors import Refusal, unavailable
from protocol.ids import TableId
from protocol.messages.requests import Create

log = structlog.get_logger()

Claim: TypeAlias = Callable[[TableId], Awaitable[int | None]]
"""Claims a table in a shared store. Gives its new epoch, or None if another process owns it."""


async def run_lobby(
    services: TableServices, claim: Claim | None, inbox: Mailbox[LobbyMessage]
) -> None:
    async with supervise("") as supervisor:
        matching, addresses = Matching(services.games), AddressLimits(services.limits)
        lobby = _Lobby(services, claim, supervisor, inbox, matching, addresses)
        while True:
            lobby.handle(await inbox.receive())


@define(eq=False)
class _Lobby:
    """Owns the tables that are in memory, quick match, and the limits on each address."""

    _services: TableServices
    _claim: Claim | None
    _supervisor: Supervisor
    _inbox: Mailbox[LobbyMessage]
    _matching: Matching
    _addresses: AddressLimits
    _draining: bool = False
    _tables: dict[TableId, TableMailbox] = Factory(dict)
    _scopes: dict[TableId, trio.CancelScope] = Factory(dict)
    _reports: dict[TableId, Report] = Factory(dict)
    _loading: dict[TableId, str | None] = Factory(dict)
    """With who asked for each."""
    _waiting_for_loads: list[Reply[None]] = Factory(list)
    _in_play: set[TableId] = Factory(set)

    def handle(self, message: LobbyMessage) -> None:
        match message:
            case Report(table):
                self._reports[table] = message
                self._note_loaded(table)
                self._matching.note(message)
                if message.in_play:
                    self._in_play.add(table)
                if message.seating.status == "finished":
                    self._addresses.forget_table(table)
            case messages.Find(table, load, asker, found):
                _reply(found, self._find, table, load, asker)
            case messages.LoadIdle(table, abandon, loaded):
                _reply(loaded, self._load_idle, table, abandon)
            case messages.WaitForLoads(waiter) if self._loading:
                self._waiting_for_loads.append(waiter)
            case messages.WaitForLoads(waiter):
                waiter.set(None)
            case messages.TakeInPlay(taken):
                taken.set(frozenset(self._in_play))
                self._in_play &= self._tables.keys()
            case messages.OpenTable(table, setup, address, opener, opened):
                _reply(opened, self._open, table, setup, address, opener)
            case messages.QuickMatch():
                _reply(message.reply, self._match, message)
            case messages.RateLimit(address, action, granted):
                _reply(granted, self._addresses.spend, address, action)
            case messages.Unloaded(table, mailbox):
                if self._tables.get(table) is mailbox:
                    self._forget(table)
            case messages.Drain():
                self._draining = True
            case messages.ListTables(listed):
                listed.set(tuple(self._tables))
            case messages.Evict(tables):
                for table in self._scopes.keys() & tables:
                    self._scopes[table].cancel()
            case messages.GetLobbyStatus(status):
                deepest = max((each.depth for each in self._tables.values()), default=0)
                reports = tuple(self._reports.values())
                status.set(
                    messages.LobbyStatus(len(self._tables), self._draining, deepest, reports)
                )
            case _:
                assert_never(message)

    def _find(self, table: TableId, load: bool, asker: str | None = None) -> TableMailbox | None:
        mailbox = self._tables.get(table)
        if mailbox and not mailbox.closed:
            return mailbox
        if not load:
            return None
        # A load goes on after its asker has hung up, so one address could take every place.
        limits, own = self._services.limits, countOf(self._loading.values(), asker) if asker else 0
        if len(self._loading) >= limits.reloads or own >= limits.connections_per_address:
            raise unavailable("The server is busy loading saved games.", "服务器正在读取存档。")
        self._check_room()
        self._loading[table] = asker
        return self._start(table, None, asker)

    def _load_idle(self, table: TableId, abandon: bool) -> TableMailbox:
        if mailbox := self._find(table, load=False):
            return mailbox
        self._check_room()
        return self._start(table, None, None, abandon and table not in self._in_play)

    def _open(
        self, table: TableId, setup: Setup, address: Address | None, opener: str | None
    ) -> TableMailbox:
        if mailbox := self._find(table, load=False):
            return mailbox
        if self._draining:
            raise unavailable(
                "This server is closing, and opens no new table.", "服务器即将关闭，不再开桌。"
            )
        self._check_room()
        if address is not None:
            self._addresses.count_table(table, address)
        log.info("table opened", actor=log_name(table), game=setup.request.game, seats=setup.seats)
        return self._start(table, setup, opener)

    def _match(self, request: messages.QuickMatch) -> TableId:
        table = self._matching.place(request.game, request.player)
        if table is None:
            if request.cannot_open:
                raise request.cannot_open
            services, game = self._services, request.game
            with Watch(services.guard, services.accounts.meter(None), "", game):
                setup = set_up(services.games[game], Create(game), request.player)
            self._open(table := new_table_id(private=False), setup, request.address, request.opener)
            self._matching.expect(table, setup, request.player)
        return table

    def _check_room(self) -> None:
        if len(self._tables) >= (limit := self._services.limits.tables):
            raise unavailable(
                f"The server is full: it has {limit} tables.", f"服务器已满（{limit} 桌）。"
            )

    def _start(
        self, table: TableId, setup: Setup | None, asker: str | None, abandon: bool = False
    ) -> TableMailbox:
        scope = self._scopes[table] = trio.CancelScope()
        mailbox = self._supervisor.start(
            log_name(table), partial(self._run_table, table, setup, asker, abandon, scope), MAILBOX
        )
        self._tables[table] = mailbox
        return mailbox

    async def _run_table(
        self,
        table: TableId,
        setup: Setup | None,
        asker: str | None,
        abandon: bool,
        scope: trio.CancelScope,
        mailbox: TableMailbox,
    ) -> None:
        """This runs in the table's own task, so it must not touch the lobby's state."""
        services = self._services
        try:
            with scope, suppress(Fenced):
                # Claim before reading, so that an earlier owner can add no step that we miss.
                if self._claim:
                    if (epoch := await self._claim(table)) is None:
                        return
                    services = evolve(services, journal=Journal(services.journal.mailbox, epoch))
                if abandon:
                    await end_as_abandoned(services.journal, table)
                await run_table(services, table, setup, asker, mailbox)
        except Refusal as refusal:
            log.warning("a table could not be loaded", actor=log_name(table), cause=str(refusal))
        finally:
            mailbox.close()
            await self._inbox.send(messages.Unloaded(table, mailbox))

    def _forget(self, table: TableId) -> None:
        del self._tables[table], self._scopes[table]
        self._reports.pop(table, None)
        self._note_loaded(table)
        self._matching.forget(table)
        self._addresses.forget_table(table)

    def _note_loaded(self, table: TableId) -> None:
        self._loading.pop(table, None)
        while self._waiting_for_loads and not self._loading:
            self._waiting_for_loads.pop().set(None)


def _reply(reply: Reply[Any], handler: Callable[..., object], *values: object) -> None:
    try:
        reply.set(handler(*values))
    except Exception as error:
        # A game's own `prepare` runs here, and a bug in it must fail only the asker.
        reply.fail(error)
