"""The lobby actor: which tables are in memory, quick match, and what each address may do.

It never waits for anything but its mailbox, so anyone may wait for it.
"""

from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum
from functools import partial
from typing import Any, TypeAlias, assert_never

import structlog
import trio
from attrs import evolve, frozen

from actors.journal.actor import Journal
from actors.journal.stores.base import Fenced
from actors.runtime.mailbox import Mailbox, Reply
from actors.runtime.rate import Bucket
from actors.runtime.supervision import Supervisor, supervise
from actors.server.lobby.abandoned import end_as_abandoned
from actors.server.lobby.identity import new_table_id
from actors.server.lobby.matching import Matching
from actors.server.net.addresses import Address
from actors.table.actor import MAILBOX, run_table
from actors.table.core.creation import set_up
from actors.table.messages import Report, TableMessage, log_name
from actors.table.model.setup import Setup
from actors.table.services import TableServices
from protocol.errors import Code, Refusal
from protocol.ids import PlayerId, TableId
from protocol.messages.requests import Create
from protocol.text import Label

log = structlog.get_logger()

TableMailbox: TypeAlias = Mailbox[TableMessage]
Claim: TypeAlias = Callable[[TableId], Awaitable[int | None]]
"""Where the store is shared: a new epoch for a table, or None if it is another's."""


class LimitedAction(Enum):
    IDENTITIES = Label("new identities from your address", "创建身份")
    TABLES = Label("new tables from your address", "开桌")
    RELOADS = Label("saved games opened from your address", "读取存档")
    UPLOADS = Label("uploads from your address", "上传")


@frozen
class RateLimit:
    address: Address
    what: LimitedAction
    reply: Reply[None]


@frozen
class Find:
    """Answered with the table if it is in memory. With `load`, it will be."""

    table: TableId
    load: bool
    reply: Reply[TableMailbox | None]


@frozen
class LoadIdle:
    """Load a table that nobody has asked for. With `abandon` it ends first, unless in play."""

    table: TableId
    abandon: bool
    reply: Reply[TableMailbox]


@frozen
class WaitForLoads:
    """Answered once nobody is waiting for a table to load."""

    reply: Reply[None]


@frozen
class TakeInPlay:
    """The running tables that have been in memory since this was last asked."""

    reply: Reply[frozenset[TableId]]


@frozen
class OpenTable:
    """If that id is in memory already, it is left as it is."""

    table: TableId
    setup: Setup
    address: Address | None
    reply: Reply[TableMailbox]


@frozen
class QuickMatch:
    """`cannot_open` is the refusal to give if a new table would be needed."""

    game: str
    player: PlayerId
    address: Address | None
    cannot_open: Refusal | None
    reply: Reply[TableId]


@frozen
class Drain:
    pass


@frozen
class ListTables:
    reply: Reply[tuple[TableId, ...]]


@frozen
class Evict:
    """Stop these tables at once, as a crash would, and send their viewers to look for them."""

    tables: tuple[TableId, ...]


@frozen
class LobbyStatus:
    tables: int
    draining: bool
    deepest_mailbox: int
    reports: tuple[Report, ...]


@frozen
class GetLobbyStatus:
    reply: Reply[LobbyStatus]


@frozen
class _Unloaded:
    table: TableId
    mailbox: TableMailbox


LobbyMessage: TypeAlias = (
    RateLimit
    | Find
    | LoadIdle
    | WaitForLoads
    | TakeInPlay
    | OpenTable
    | QuickMatch
    | Drain
    | ListTables
    | Evict
    | GetLobbyStatus
    | Report
    | _Unloaded
)


async def run_lobby(
    services: TableServices, claim: Claim | None, inbox: Mailbox[LobbyMessage]
) -> None:
    async with supervise("") as supervisor:
        lobby = _Lobby(services, claim, supervisor, inbox)
        while True:
            lobby.handle(await inbox.receive())


class _Lobby:
    def __init__(
        self,
        services: TableServices,
        claim: Claim | None,
        supervisor: Supervisor,
        inbox: Mailbox[LobbyMessage],
    ) -> None:
        self._services = services
        self._claim = claim
        self._limits = services.limits
        self._supervisor = supervisor
        self._inbox = inbox
        self._draining = False
        self._tables: dict[TableId, TableMailbox] = {}
        self._scopes: dict[TableId, trio.CancelScope] = {}
        self._reports: dict[TableId, Report] = {}
        self._loading: set[TableId] = set()
        self._waiting_for_loads: list[Reply[None]] = []
        self._in_play: set[TableId] = set()
        self._opened_from: dict[TableId, Address] = {}
        self._open_tables: Counter[Address] = Counter()
        self._matching = Matching(services.games)
        self._rations: dict[tuple[Address, LimitedAction], Bucket] = {}
        self._next_sweep = 0.0

    def handle(self, message: LobbyMessage) -> None:
        match message:
            case Report(table):
                self._reports[table] = message
                self._note_loaded(table)
                self._matching.note(message)
                if message.seating.status == "running":
                    self._in_play.add(table)
                if message.seating.status == "finished":
                    self._forget_opener(table)
            case Find(table, load, found):
                _reply(found, self._find, table, load)
            case LoadIdle(table, ending, tended):
                _reply(tended, self._tend, table, ending)
            case WaitForLoads(lull) if self._loading:
                self._waiting_for_loads.append(lull)
            case WaitForLoads(lull):
                lull.set(None)
            case TakeInPlay(taken):
                taken.set(frozenset(self._in_play))
                self._in_play &= self._tables.keys()
            case OpenTable(table, setup, address, opened):
                _reply(opened, self._open, table, setup, address)
            case QuickMatch():
                _reply(message.reply, self._match, message)
            case RateLimit(address, what, granted):
                _reply(granted, self._ration, address, what)
            case _Unloaded(table, mailbox):
                if self._tables.get(table) is mailbox:
                    self._forget(table)
            case Drain():
                self._draining = True
            case ListTables(listed):
                listed.set(tuple(self._tables))
            case Evict(tables):
                for table in self._scopes.keys() & tables:
                    self._scopes[table].cancel()
            case GetLobbyStatus(status):
                deepest = max((box.depth for box in self._tables.values()), default=0)
                status.set(
                    LobbyStatus(
                        len(self._tables), self._draining, deepest, tuple(self._reports.values())
                    )
                )
            case _:
                assert_never(message)

    def _find(self, table: TableId, load: bool) -> TableMailbox | None:
        mailbox = self._tables.get(table)
        if mailbox and not mailbox.closed:
            return mailbox
        if not load:
            return None
        if len(self._loading) >= self._limits.reloads:
            raise unavailable("The server is busy loading saved games.", "服务器正在读取存档。")
        self._check_room()
        self._loading.add(table)
        return self._start(table, None)

    def _tend(self, table: TableId, ending: bool) -> TableMailbox:
        if mailbox := self._find(table, load=False):
            return mailbox
        self._check_room()
        return self._start(table, None, ending and table not in self._in_play)

    def _open(self, table: TableId, setup: Setup, address: Address | None) -> TableMailbox:
        if mailbox := self._find(table, load=False):
            return mailbox
        if self._draining:
            raise unavailable(
                "This server is closing, and opens no new table.", "服务器即将关闭，不再开桌。"
            )
        self._check_room()
        if address is not None:
            if self._open_tables[address] >= (limit := self._limits.tables_per_address):
                raise too_many_tables(limit)
            self._ration(address, LimitedAction.TABLES)
            self._opened_from[table] = address
            self._open_tables[address] += 1
        log.info("table opened", actor=log_name(table), game=setup.request.game, seats=setup.seats)
        return self._start(table, setup)

    def _match(self, request: QuickMatch) -> TableId:
        table = self._matching.place(request.game, request.player)
        if table is None:
            if request.cannot_open:
                raise request.cannot_open
            setup = set_up(self._services.games[request.game], Create(request.game), request.player)
            self._open(table := new_table_id(private=False), setup, request.address)
            self._matching.expect(table, setup, request.player)
        return table

    def _ration(self, address: Address, what: LimitedAction) -> None:
        if trio.current_time() > self._next_sweep:
            self._rations = {
                key: bucket for key, bucket in self._rations.items() if not bucket.full
            }
            self._next_sweep = trio.current_time() + 60
        if (address, what) not in self._rations:
            limits = self._limits
            per_minute = {
                LimitedAction.IDENTITIES: limits.identities_per_minute,
                LimitedAction.TABLES: limits.tables_per_minute,
                LimitedAction.RELOADS: limits.reloads_per_minute,
                LimitedAction.UPLOADS: limits.uploads_per_minute,
            }[what]
            self._rations[address, what] = Bucket(per_minute / 60, per_minute)
        self._rations[address, what].demand(what.value)

    def _check_room(self) -> None:
        if len(self._tables) >= (limit := self._limits.tables):
            raise unavailable(
                f"The server is full: it has {limit} tables.", f"服务器已满（{limit} 桌）。"
            )

    def _start(self, table: TableId, setup: Setup | None, ending: bool = False) -> TableMailbox:
        scope = self._scopes[table] = trio.CancelScope()
        mailbox = self._supervisor.start(
            log_name(table), partial(self._host, table, setup, ending, scope), MAILBOX
        )
        self._tables[table] = mailbox
        return mailbox

    async def _host(
        self,
        table: TableId,
        setup: Setup | None,
        ending: bool,
        scope: trio.CancelScope,
        mailbox: TableMailbox,
    ) -> None:
        """Runs in the table's task, so it touches none of the lobby's state."""
        services = self._services
        try:
            with scope, suppress(Fenced):
                # The claim comes before any read, so the journal cannot grow behind the table.
                if self._claim:
                    if (epoch := await self._claim(table)) is None:
                        return
                    services = evolve(services, journal=Journal(services.journal.mailbox, epoch))
                if ending:
                    await end_as_abandoned(services.journal, table)
                await run_table(services, table, setup, mailbox)
        except Refusal as refusal:
            log.warning("a table could not be loaded", actor=log_name(table), cause=str(refusal))
        finally:
            mailbox.close()
            await self._inbox.send(_Unloaded(table, mailbox))

    def _forget(self, table: TableId) -> None:
        del self._tables[table], self._scopes[table]
        self._reports.pop(table, None)
        self._note_loaded(table)
        self._matching.forget(table)
        self._forget_opener(table)

    def _note_loaded(self, table: TableId) -> None:
        self._loading.discard(table)
        while self._waiting_for_loads and not self._loading:
            self._waiting_for_loads.pop().set(None)

    def _forget_opener(self, table: TableId) -> None:
        if address := self._opened_from.pop(table, None):
            self._open_tables[address] -= 1
            if not self._open_tables[address]:
                del self._open_tables[address]


def unavailable(en: str, zh: str) -> Refusal:
    return Refusal(Code.UNAVAILABLE, en, zh, retry_ms=1000)


def too_many_tables(limit: int) -> Refusal:
    en = f"Your address has {limit} tables open, which is the limit."
    return Refusal(Code.LIMIT_REACHED, en, f"你的地址已开了 {limit} 桌，达到上限。")


def _reply(reply: Reply[Any], handler: Callable[..., object], *values: object) -> None:
    try:
        reply.set(handler(*values))
    except Exception as error:
        # Not only refusals: a game's own `prepare` runs here, and its fault is the asker's alone.
        reply.fail(error)
