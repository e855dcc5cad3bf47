"""What the lobby is sent, and what it answers."""

from typing import TypeAlias

from attrs import frozen

from actors.runtime.mailbox import Mailbox, Reply
from actors.server.lobby.address_limits import LimitedAction
from actors.server.net.addresses import Address
from actors.table.messages import Report, TableMessage
from actors.table.model.setup import Setup
from protocol.errors import Refusal
from protocol.ids import PlayerId, TableId

TableMailbox: TypeAlias = Mailbox[TableMessage]


@frozen
class RateLimit:
    address: Address
    action: LimitedAction
    reply: Reply[None]


@frozen
class Find:
    """Answered with the table's mailbox if it is in memory. With `load`, it is loaded if not."""

    table: TableId
    load: bool
    asker: str | None
    reply: Reply[TableMailbox | None]


@frozen
class LoadIdle:
    """Load a table that nobody has asked for. With `abandon`, end it unless it is in play."""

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
    """Start a new table. If one with that id is already in memory, it is left as it is."""

    table: TableId
    setup: Setup
    address: Address | None
    opener: str | None
    reply: Reply[TableMailbox]


@frozen
class QuickMatch:
    """`cannot_open` is the refusal to give if a new table would be needed."""

    game: str
    player: PlayerId
    address: Address | None
    opener: str | None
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
class Unloaded:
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
    | Unloaded
)
