"""What the journal needs of a store. Its methods block, so the journal calls them in threads."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from attrs import frozen

from protocol.ids import PlayerId, TableId
from protocol.messages.replies import Listing

PROMISE_SECONDS = 10
"""How long quick match keeps a seat for someone who is on their way to it."""


class StoreError(Exception):
    """The store failed. Whether a commit that raised this took effect is unknown."""


@frozen
class Entry:
    """A table's line in the directory. `unattended` tables run with nobody connected."""

    listing: Listing
    private: bool
    unattended: bool
    players: tuple[PlayerId, ...]
    seating: bytes
    result: bytes | None = None
    """With a game's last step. The store keeps the first that it is given for a table."""


@frozen
class Write:
    """Consecutive steps of one table. The first comes with its `setup` and its `entry`."""

    table: TableId
    first: int
    steps: tuple[bytes, ...]
    entry: Entry | None = None
    setup: bytes | None = None
    epoch: int | None = None
    """The epoch under which the table was loaded. None if no other process uses the store."""
    opener: str | None = None
    """With `setup`, a hash of the address that asked for the table."""


class Fenced(Exception):
    """These writes were refused, since their tables have changed hands. Any others were made."""

    def __init__(self, refused: Sequence[Write]) -> None:
        super().__init__("the table has changed hands")
        self.refused = refused


@frozen
class Saved:
    setup: bytes
    seating: bytes
    listing: bytes
    private: bool


@frozen
class Standing:
    opener: str | None
    struck_out: bool
    """Its game has taken a process down, so its rules must not be run."""


class Store(Protocol):
    key: bytes
    """A secret of this store's own, which signs its tokens."""

    def commit(self, writes: Sequence[Write], now: float) -> None:
        """Write all or nothing, except as `Fenced` says. It is safe to repeat after a failure.

        The writes are on disk when it returns.
        """

    def table(self, table: TableId) -> Saved | None: ...

    def steps(self, table: TableId, first: int, limit: int) -> list[bytes]:
        """Steps in order, from number `first`. A table's first is 1, and a missing one is empty."""

    def listed(self, game: str | None, limit: int, since: float = 0) -> list[Listing]:
        """Public tables: waiting ones, then running ones touched `since`, the latest first."""

    def tables_of(self, player: PlayerId, limit: int) -> list[TableId]:
        """The tables, not yet over, where the player sits: the newest first."""

    def unattended(self) -> list[TableId]: ...

    def touch(self, tables: Sequence[TableId], now: float) -> None:
        """Record, to within ten minutes, that these games are in play. So does a new `Entry`."""

    def untouched(self, before: float) -> list[TableId]:
        """The tables, not yet over, that were last touched before a time."""

    def prune(self, before: float, limit: int) -> int:
        """Delete some tables that finished before a time, and say how many."""

    def standing(self, table: TableId) -> Standing: ...

    def opened_by(self, opener: str) -> int:
        """How many of an opener's tables are waiting, or are played by bots alone."""

    def spent(self, opener: str, per_second: float, now: float) -> float:
        """The bytes that an opener has written, less `per_second` for each second since."""

    def spend(self, written: Mapping[str, int], per_second: float, now: float) -> dict[str, float]:
        """Add to some openers' bytes, and give their totals."""

    def strike(self, table: TableId, *, certain: bool) -> bool:
        """Note that a process died in this table's game, and say whether it is now struck out."""

    def struck_out(self) -> set[TableId]: ...

    def pardon(self, table: TableId) -> None: ...

    def backfill(self) -> bool:
        """Make a few of the rows that older code left unwritten. False once none is missing."""

    def free_bytes(self) -> int | None:
        """The event loop calls this, so it must be quick. None if the store cannot tell."""

    def close(self) -> None: ...
