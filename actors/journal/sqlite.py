"""The embedded store: one SQLite file, synced at every commit."""

import secrets
import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, Self

import orjson
from filelock import FileLock, Timeout

from actors.journal.store import Saved, StoreError, Write
from protocol.codec import dumps, structure
from protocol.errors import Failure
from protocol.ids import PlayerId, TableId
from protocol.replies import Listing

FORMAT = 1
FILE_NAME = "teahouse.sqlite"

_SCHEMA = """
CREATE TABLE meta (name TEXT PRIMARY KEY, value BLOB NOT NULL);
CREATE TABLE setups (table_id TEXT PRIMARY KEY, setup BLOB NOT NULL);
CREATE TABLE tables (
    id TEXT PRIMARY KEY, game TEXT NOT NULL, status TEXT NOT NULL, private INTEGER NOT NULL,
    unattended INTEGER NOT NULL, changed REAL NOT NULL, listing BLOB NOT NULL, seating BLOB NOT NULL
);
CREATE INDEX listed ON tables (status, changed) WHERE status != 'finished' AND NOT private;
CREATE INDEX unattended ON tables (id) WHERE unattended;
CREATE INDEX finished ON tables (changed) WHERE status = 'finished';
CREATE TABLE seats (
    table_id TEXT NOT NULL, player TEXT NOT NULL, PRIMARY KEY (table_id, player)
) WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player);
CREATE TABLE steps (
    table_id TEXT NOT NULL, number INTEGER NOT NULL, step BLOB NOT NULL, UNIQUE (table_id, number)
);
"""

# Each statement gives up and retakes the GIL, so steps go in many rows at a time.
_ROWS_AT_ONCE = 256


class SqliteStore:
    """One thread at a time may write, and one more may read."""

    def __init__(
        self, writer: sqlite3.Connection, reader: sqlite3.Connection, folder: Path | None
    ) -> None:
        self._writer, self._reader, self._folder = writer, reader, folder
        self._owned = ExitStack()
        (self.key,) = reader.execute("SELECT value FROM meta WHERE name = 'key'").fetchone()

    @classmethod
    def open(cls, folder: Path) -> Self:
        """For the one server that may use this folder. Makes it if it is not there."""
        with _opening(folder) as owned:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            try:
                owned.enter_context(
                    FileLock(folder / "teahouse.lock", timeout=0, thread_local=False)
                )
            except Timeout:
                raise Failure(f"Another Teahouse server is using {folder}.") from None
            path = folder / FILE_NAME
            # It holds every running game's secrets.
            path.touch(mode=0o600)
            writer = owned.enter_context(closing(_connect(path)))
            is_new = _check_format(writer, folder)
            for pragma in ("journal_mode = WAL", "synchronous = FULL", "fullfsync = ON"):
                writer.execute(f"PRAGMA {pragma}")
            if is_new:
                _create(writer)
            store = cls(writer, owned.enter_context(closing(_connect(path))), folder)
            store._owned = owned.pop_all()
            return store

    @classmethod
    def open_to_read(cls, folder: Path) -> Self:
        """Safe beside a running server."""
        with _opening(folder) as owned:
            if not (folder / FILE_NAME).is_file():
                raise Failure(f"There is no Teahouse data in {folder}.")
            reader = owned.enter_context(closing(_connect(folder / FILE_NAME)))
            reader.execute("PRAGMA query_only = ON")
            _check_format(reader, folder)
            store = cls(reader, reader, folder)
            store._owned = owned.pop_all()
            return store

    @classmethod
    def in_memory(cls) -> Self:
        """For one thread only."""
        connection = _connect(":memory:")
        _create(connection)
        store = cls(connection, connection, None)
        store._owned.callback(connection.close)
        return store

    def commit(self, writes: Sequence[Write], now: float) -> None:
        values = [
            value
            for write in writes
            for number, step in enumerate(write.steps, write.first)
            for value in (write.table, number, step)
        ]
        with self._transaction() as db:
            for write in writes:
                if write.entry:
                    _write_entry(db, write, now)
            for start in range(0, len(values), 3 * _ROWS_AT_ONCE):
                chunk = values[start : start + 3 * _ROWS_AT_ONCE]
                rows = ",".join(["(?,?,?)"] * (len(chunk) // 3))
                db.execute(f"INSERT OR IGNORE INTO steps VALUES {rows}", chunk)

    def table(self, table: TableId) -> Saved | None:
        query = "SELECT setup, seating FROM tables JOIN setups ON table_id = id WHERE id = ?"
        return next((Saved(*row) for row in self._read(query, table)), None)

    def steps(self, table: TableId, first: int, limit: int) -> list[bytes]:
        query = "SELECT step FROM steps WHERE table_id = ? AND number >= ? ORDER BY number LIMIT ?"
        return [step for (step,) in self._read(query, table, first, limit)]

    def listed(self, game: str | None, limit: int) -> list[Listing]:
        query = """SELECT listing FROM tables WHERE status != 'finished' AND NOT private
            AND game = coalesce(?, game) ORDER BY status DESC, changed DESC LIMIT ?"""
        return [structure(orjson.loads(row), Listing) for (row,) in self._read(query, game, limit)]

    def tables_of(self, player: PlayerId, limit: int) -> list[TableId]:
        query = """SELECT id FROM seats JOIN tables ON id = table_id WHERE player = ?
            ORDER BY changed DESC LIMIT ?"""
        return [table for (table,) in self._read(query, player, limit)]

    def unattended(self) -> list[TableId]:
        return [table for (table,) in self._read("SELECT id FROM tables WHERE unattended")]

    def prune(self, before: float, limit: int) -> int:
        query = "SELECT id FROM tables WHERE status = 'finished' AND changed < ? LIMIT ?"
        with self._transaction() as db:
            tables = db.execute(query, (before, limit)).fetchall()
            db.executemany("DELETE FROM steps WHERE table_id = ?", tables)
            db.executemany("DELETE FROM setups WHERE table_id = ?", tables)
            db.executemany("DELETE FROM tables WHERE id = ?", tables)
        return len(tables)

    def free_bytes(self) -> int | None:
        try:
            return shutil.disk_usage(self._folder).free if self._folder else None
        except OSError:
            return None

    def back_up(self, folder: Path) -> None:
        """Copy one consistent moment into a new data folder."""
        target = folder / FILE_NAME
        if target.exists():
            raise Failure(f"{folder} already holds Teahouse data; back up to a new folder.")
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        partial = target.with_suffix(".partial")
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        try:
            with closing(_connect(partial)) as copy:
                self._reader.backup(copy)
        except sqlite3.Error as error:
            partial.unlink()
            raise Failure(f"The backup to {folder} failed: {error}.") from None
        partial.rename(target)

    def close(self) -> None:
        self._owned.close()

    def _read(self, query: str, *values: object) -> list[Any]:
        try:
            return self._reader.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise StoreError(str(error)) from error

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._writer as db:
                db.execute("BEGIN IMMEDIATE")
                yield db
        except sqlite3.Error as error:
            raise StoreError(str(error)) from error


def _write_entry(db: sqlite3.Connection, write: Write, now: float) -> None:
    entry, table = write.entry, write.table
    assert entry is not None
    listing = entry.listing
    if write.setup is not None:
        db.execute("INSERT OR IGNORE INTO setups VALUES (?, ?)", (table, write.setup))
    db.execute(
        "INSERT OR REPLACE INTO tables VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (
            table,
            listing.game,
            listing.status,
            entry.private,
            entry.unattended,
            now,
            dumps(listing),
            entry.seating,
        ),
    )
    db.execute("DELETE FROM seats WHERE table_id = ?", (table,))
    if entry.players:
        db.execute(
            "INSERT INTO seats SELECT ?, value FROM json_each(?)",
            (table, dumps(entry.players).decode()),
        )


def _connect(path: Path | str) -> sqlite3.Connection:
    return sqlite3.connect(path, isolation_level=None, check_same_thread=False, timeout=2)


def _create(db: sqlite3.Connection) -> None:
    key = f"INSERT INTO meta VALUES ('key', x'{secrets.token_hex(32)}');"
    db.executescript(f"BEGIN; {_SCHEMA} {key} PRAGMA user_version = {FORMAT}; COMMIT;")


def _check_format(db: sqlite3.Connection, folder: Path) -> bool:
    """Refuse what this version must not touch. True if the file is still empty."""
    (found,) = db.execute("PRAGMA user_version").fetchone()
    if found > FORMAT:
        raise Failure(
            f"The data in {folder} has format {found}, and this Teahouse reads up to {FORMAT}."
            " Upgrade Teahouse."
        )
    if not found and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise Failure(f"{folder / FILE_NAME} is some other program's database.")
    return not found


@contextmanager
def _opening(folder: Path) -> Iterator[ExitStack]:
    try:
        with ExitStack() as owned:
            yield owned
    except (sqlite3.Error, OSError) as error:
        raise Failure(f"The data in {folder} cannot be opened: {error}.") from None
