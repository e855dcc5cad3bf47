"""What the two stores share: the same tables, and the SQL that reads alike in both."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, ClassVar, TypeVar

import orjson
import structlog

from actors.journal.stores import standing
from actors.journal.stores.base import Saved, Standing, Store, Write
from actors.journal.stores.formats import migration
from actors.journal.stores.formats.addition import Execute
from protocol.codec.json import dumps, structure
from protocol.ids import PlayerId, TableId
from protocol.messages.replies import Listing

T = TypeVar("T")

log = structlog.get_logger()

INDEXES = """
CREATE INDEX listed ON tables (status, changed) WHERE status != 'finished' AND NOT private;
CREATE INDEX unattended ON tables (id) WHERE unattended;
CREATE INDEX finished ON tables (changed) WHERE status = 'finished';
CREATE INDEX seats_by_player ON seats (player);
"""

# These say which process runs which table, when several share the store. They hold no game.
OWNERSHIP_SCHEMA = """
CREATE TABLE IF NOT EXISTS nodes (
    url TEXT PRIMARY KEY, run TEXT NOT NULL, lease FLOAT NOT NULL, seen FLOAT NOT NULL,
    steady_since FLOAT NOT NULL, draining BOOLEAN NOT NULL, tables INTEGER NOT NULL,
    capacity INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS owners (
    table_id TEXT PRIMARY KEY, node TEXT, epoch BIGINT NOT NULL, since FLOAT NOT NULL, opener TEXT
);
CREATE INDEX IF NOT EXISTS owners_by_node ON owners (node, since);
CREATE INDEX IF NOT EXISTS never_loaded ON owners (node) WHERE epoch = 0;
CREATE TABLE IF NOT EXISTS matchable (table_id TEXT PRIMARY KEY);
CREATE TABLE IF NOT EXISTS promises (
    table_id TEXT NOT NULL, player TEXT NOT NULL, game TEXT NOT NULL, expires FLOAT NOT NULL,
    PRIMARY KEY (table_id, player)
);
"""

TABLE_COLUMNS = "id, game, status, private, unattended, changed, listing, seating"

# Every table that is not over has people or is unattended, and both of those are indexed.
_UNFINISHED = "id IN (SELECT table_id FROM seats UNION SELECT id FROM tables WHERE unattended)"

_IDS_AT_ONCE = 500
_TOUCH_SECONDS = 600


class SqlStore(Store):
    """A store in SQL. Every failure of the database is raised as a `StoreError`."""

    clock: ClassVar[str]
    """SQL for the database's own time, in seconds: the one clock that all processes share."""

    @abstractmethod
    def read(self, query: str, /, *values: object) -> list[Any]: ...

    @abstractmethod
    def change(self, query: str, /, *values: object) -> list[Any]:
        """Run one statement as a transaction. It may be retried, so it must be safe to repeat."""

    @abstractmethod
    def transaction(self, lock: str | None = None) -> AbstractContextManager[Execute]:
        """Transactions that name the same `lock` run one after another."""

    def table(self, table: TableId) -> Saved | None:
        query = """SELECT setup, seating, listing, private
            FROM tables LEFT JOIN setups ON table_id = id WHERE id = ?"""
        return next((Saved(*row) for row in self.read(query, table)), None)

    def steps(self, table: TableId, first: int, limit: int) -> list[bytes]:
        query = """SELECT number, step FROM steps WHERE table_id = ? AND number >= ?
            ORDER BY number LIMIT ?"""
        found = dict(self.read(query, table, first, limit))
        numbers = range(first, max(found, default=0) + 1)[:limit]
        return [found.get(number, b"") for number in numbers]

    def listed(self, game: str | None, limit: int, since: float = 0) -> list[Listing]:
        query = """SELECT id, listing FROM tables WHERE status != 'finished' AND NOT private
            AND game = coalesce(?, game) AND (status = 'waiting' OR changed >= ?)
            ORDER BY status DESC, changed DESC LIMIT ?"""
        rows = self.read(query, game, since, limit)
        return [listing for row in rows if (listing := read_listing(*row))]

    def tables_of(self, player: PlayerId, limit: int) -> list[TableId]:
        query = """SELECT id FROM seats JOIN tables ON id = table_id WHERE player = ?
            ORDER BY changed DESC LIMIT ?"""
        return [table for (table,) in self.read(query, player, limit)]

    def unattended(self) -> list[TableId]:
        return [table for (table,) in self.read("SELECT id FROM tables WHERE unattended")]

    def touch(self, tables: Sequence[TableId], now: float) -> None:
        for some in in_batches(tables):
            query = f"""UPDATE tables SET changed = ?
                WHERE status = 'running' AND changed < ? AND id IN {placeholders(some)}"""
            self.change(query, now, now - _TOUCH_SECONDS, *some)

    def untouched(self, before: float) -> list[TableId]:
        query = f"SELECT id FROM tables WHERE changed < ? AND {_UNFINISHED}"
        return [table for (table,) in self.read(query, before)]

    def unfinished(self) -> list[tuple[TableId, str]]:
        """Every waiting or running table, with its game."""
        return self.read(f"SELECT id, game FROM tables WHERE {_UNFINISHED} ORDER BY game, id")

    def is_unfinished(self, table: TableId) -> bool:
        return bool(self.read("SELECT 1 FROM tables WHERE id = ? AND status != 'finished'", table))

    def prune(self, before: float, limit: int) -> int:
        query = "SELECT id FROM tables WHERE status = 'finished' AND changed < ? LIMIT ?"
        with self.transaction("prune") as execute:
            tables = [table for (table,) in execute(query, before, limit)]
            if tables:
                added = (name for each in migration.ADDITIONS for name in each.pruned)
                for name in ("owners", "matchable", "steps", "setups", *added):
                    execute(f"DELETE FROM {name} WHERE table_id IN {placeholders(tables)}", *tables)
                execute(f"DELETE FROM tables WHERE id IN {placeholders(tables)}", *tables)
        return len(tables)

    def standing(self, table: TableId) -> Standing:
        query = """SELECT (SELECT opener FROM owners WHERE table_id = ?),
            (SELECT strikes FROM strikes WHERE table_id = ?)"""
        [(opener, strikes)] = self.read(query, table, table)
        return Standing(opener, strikes == standing.STRUCK_OUT)

    def opened_by(self, opener: str) -> int:
        # CROSS keeps SQLite from starting at the owners, of which there is one for every game.
        query = """SELECT count(*) FROM tables CROSS JOIN owners
            WHERE unattended AND table_id = id AND opener = ?"""
        return int(self.read(query, opener)[0][0])

    def spent(self, opener: str, per_second: float, now: float) -> float:
        return standing.spent(self.read, opener, per_second, now)

    def spend(self, written: Mapping[str, int], per_second: float, now: float) -> dict[str, float]:
        with self.transaction("spend") as execute:
            return standing.spend(execute, written, per_second, now)

    def strike(self, table: TableId, *, certain: bool) -> bool:
        with self.transaction("strike") as execute:
            return standing.strike(execute, table, certain)

    def struck_out(self) -> set[TableId]:
        query = "SELECT table_id FROM strikes WHERE strikes = ?"
        return {table for (table,) in self.read(query, standing.STRUCK_OUT)}

    def pardon(self, table: TableId) -> None:
        self.change("DELETE FROM strikes WHERE table_id = ?", table)

    def backfill(self) -> bool:
        for addition in migration.ADDITIONS:
            if addition.backfill:
                with self.transaction(f"backfill {addition.name}") as execute:
                    if addition.backfill(execute):
                        return True
        return False


def placeholders(values: Sequence[object]) -> str:
    return f"({','.join('?' * len(values))})"


def in_batches(ids: Sequence[T]) -> Iterator[Sequence[T]]:
    """A statement can take only so many values."""
    return (ids[start : start + _IDS_AT_ONCE] for start in range(0, len(ids), _IDS_AT_ONCE))


def read_listing(table: TableId, saved: bytes) -> Listing | None:
    """A damaged one is left out, so that it cannot empty everybody's lobby."""
    try:
        return structure(orjson.loads(saved), Listing)
    except ValueError:
        log.error("a table's listing is damaged", table=table)
        return None


def table_row(write: Write, now: float) -> tuple[object, ...]:
    """The values for `TABLE_COLUMNS`."""
    entry = write.entry
    assert entry is not None
    listing = entry.listing
    return (
        *(write.table, listing.game, listing.status, entry.private, entry.unattended),
        *(now, dumps(listing), entry.seating),
    )
