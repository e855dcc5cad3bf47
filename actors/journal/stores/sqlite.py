"""The embedded store: one SQLite file, synced at every commit."""

import secrets
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import IO, Any, Self

from filelock import FileLock, Timeout

from actors.journal.stores.base import Fenced, StoreError, Write
from actors.journal.stores.formats.addition import Execute
from actors.journal.stores.formats.migration import STAMP, check_stamp, migrate
from actors.journal.stores.sql import (
    INDEXES,
    OWNERSHIP_SCHEMA,
    SqlStore,
    placeholders,
    table_row,
)
from protocol.codec.json import dumps
from protocol.errors import Failure

FILE_NAME = "teahouse.sqlite"
LOCK_NAME = "teahouse.lock"

_SCHEMA = f"""
CREATE TABLE meta (name TEXT PRIMARY KEY, value BLOB NOT NULL);
CREATE TABLE setups (table_id TEXT PRIMARY KEY, setup BLOB NOT NULL);
CREATE TABLE tables (
    id TEXT PRIMARY KEY, game TEXT NOT NULL, status TEXT NOT NULL, private INTEGER NOT NULL,
    unattended INTEGER NOT NULL, changed REAL NOT NULL, listing BLOB NOT NULL, seating BLOB NOT NULL
);
CREATE TABLE seats (
    table_id TEXT NOT NULL, player TEXT NOT NULL, PRIMARY KEY (table_id, player)
) WITHOUT ROWID;
CREATE TABLE steps (
    table_id TEXT NOT NULL, number INTEGER NOT NULL, step BLOB NOT NULL, UNIQUE (table_id, number)
);
{INDEXES}{OWNERSHIP_SCHEMA}"""

# Each statement gives up and retakes the GIL, so steps go in many rows at a time.
_ROWS_AT_ONCE = 256
_CLOSING_SECONDS = 2


class SqliteStore(SqlStore):
    """Owns a data folder's database. One thread at a time may write, and one more may read."""

    clock = "((julianday('now') - 2440587.5) * 86400)"

    def __init__(
        self, writer: sqlite3.Connection, reader: sqlite3.Connection, folder: Path | None
    ) -> None:
        self._writer, self._reader, self._folder = writer, reader, folder
        self._owned = ExitStack()
        self._closed = False
        self._calls: set[object] = set()
        self._write_lock: Callable[[], AbstractContextManager[None]] = nullcontext
        (self.key,) = reader.execute("SELECT value FROM meta WHERE name = 'key'").fetchone()

    @classmethod
    def open(cls, folder: Path) -> Self:
        """Lock the folder for this server alone, and create it if it is not there."""
        with _opening(folder) as owned:
            owned.enter_context(locked(folder))
            store = cls._open_to_write(folder, owned)
            store._fence_old_workers()
            store._owned = owned.pop_all()
            return store

    @classmethod
    @contextmanager
    def reserve(cls, folder: Path) -> Iterator[None]:
        """Lock the folder for this server alone, so that its workers can `share` it."""
        with ExitStack() as held:
            with _opening(folder) as owned:
                held.enter_context(locked(folder))
                # No connection may be open when a worker is forked.
                cls._open_to_write(folder, owned)._fence_old_workers()
            yield

    @classmethod
    def share(cls, folder: Path) -> Self:
        with _opening(folder) as owned:
            store = cls._open_to_write(folder, owned)
            writers = owned.enter_context((folder / "writers.lock").open("ab"))
            store._write_lock = partial(_flock, writers)
            store._owned = owned.pop_all()
            return store

    @classmethod
    def _open_to_write(cls, folder: Path, owned: ExitStack) -> Self:
        path = folder / FILE_NAME
        # Only its owner may read the file, since it holds every running game's secrets.
        if not path.exists():
            path.touch(mode=0o600)
        writer = owned.enter_context(closing(_connect(path)))
        is_new = _check_format(writer, folder)
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "fullfsync = ON"):
            writer.execute(f"PRAGMA {pragma}")
        if is_new:
            _create(writer)
        _migrate(writer)
        return cls(writer, owned.enter_context(closing(_connect(path))), folder)

    @classmethod
    def open_to_read(cls, folder: Path) -> Self:
        """This is safe while a server is running. An older store is left in its own format."""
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
        """A store for tests, which only one thread may use."""
        connection = _connect(":memory:")
        _create(connection)
        _migrate(connection)
        store = cls(connection, connection, None)
        store._owned.callback(connection.close)
        return store

    def commit(self, writes: Sequence[Write], now: float) -> None:
        with self.transaction() as execute:
            if refused := _outdated(execute, writes):
                writes = [write for write in writes if write not in refused]
            values: list[object] = []
            for write in writes:
                if write.entry:
                    _write_entry(execute, write, now)
                for number, step in enumerate(write.steps, write.first):
                    values += write.table, number, step
            for start in range(0, len(values), 3 * _ROWS_AT_ONCE):
                chunk = values[start : start + 3 * _ROWS_AT_ONCE]
                rows = ",".join(["(?,?,?)"] * (len(chunk) // 3))
                execute(f"INSERT OR IGNORE INTO steps VALUES {rows}", *chunk)
        if refused:
            raise Fenced(refused)

    def read(self, query: str, /, *values: object) -> list[Any]:
        with self._in_use():
            return _execute(self._reader, query, *values)

    def change(self, query: str, /, *values: object) -> list[Any]:
        with self.transaction() as execute:
            return execute(query, *values)

    @contextmanager
    def transaction(self, lock: str | None = None) -> Iterator[Execute]:
        with self._in_use(), self._write_lock(), self._writer as db:
            db.execute("BEGIN IMMEDIATE")
            yield partial(_execute, db)

    def rows(self, query: str) -> Iterator[Any]:
        """Stream a result that may not fit in memory."""
        try:
            yield from self._reader.execute(query)
        except sqlite3.Error as error:
            raise StoreError(str(error)) from error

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
        unfinished = target.with_suffix(".partial")
        unfinished.unlink(missing_ok=True)
        unfinished.touch(mode=0o600)
        try:
            with closing(_connect(unfinished)) as copy:
                self._reader.backup(copy)
        except sqlite3.Error as error:
            unfinished.unlink()
            raise Failure(f"The backup to {folder} failed: {error}.") from None
        unfinished.rename(target)

    def close(self) -> None:
        """Wait for the journal's threads first: closing a connection in use crashes Python.

        If the disk hangs, the files are left for the end of the process to close.
        """
        self._closed, deadline = True, time.monotonic() + _CLOSING_SECONDS
        while self._calls:
            if time.monotonic() > deadline:
                return
            time.sleep(0.005)
        self._owned.close()

    def _fence_old_workers(self) -> None:
        """Free the previous server's tables, so that a worker that outlived it cannot commit."""
        self._writer.executescript(OWNERSHIP_SCHEMA)
        if self._writer.execute("SELECT 1 FROM nodes").fetchall():
            self._writer.executescript(
                """BEGIN; DELETE FROM nodes; DELETE FROM promises;
                UPDATE owners SET node = NULL, epoch = epoch + 1 WHERE node IS NOT NULL; COMMIT;"""
            )

    @contextmanager
    def _in_use(self) -> Iterator[None]:
        self._calls.add(call := object())
        try:
            if self._closed:
                raise StoreError("the store is closed")
            yield
        except sqlite3.Error as error:
            raise StoreError(str(error)) from error
        finally:
            self._calls.remove(call)


def locked(folder: Path) -> AbstractContextManager[object]:
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    try:
        return FileLock(folder / LOCK_NAME, timeout=0, thread_local=False).acquire()
    except Timeout:
        raise Failure(f"Another Teahouse server is using {folder}.") from None


@contextmanager
def _flock(file: IO[bytes]) -> Iterator[None]:
    """Make writers queue in the kernel. SQLite sleeps and retries, which can starve a writer."""
    import fcntl

    fcntl.flock(file, fcntl.LOCK_EX)
    try:
        yield
    finally:
        fcntl.flock(file, fcntl.LOCK_UN)


def _execute(db: sqlite3.Connection, query: str, /, *values: object) -> list[Any]:
    return db.execute(query, values).fetchall()


def _outdated(execute: Execute, writes: Sequence[Write]) -> list[Write]:
    fenced = [write for write in writes if write.epoch is not None]
    if not fenced:
        return []
    query = """SELECT key FROM json_each(?) WHERE json_extract(value, '$[1]')
        IS NOT (SELECT epoch FROM owners WHERE table_id = json_extract(value, '$[0]'))"""
    claims = dumps([(write.table, write.epoch) for write in fenced]).decode()
    return [fenced[index] for (index,) in execute(query, claims)]


def _write_entry(execute: Execute, write: Write, now: float) -> None:
    entry, table = write.entry, write.table
    assert entry is not None
    if write.setup is not None:
        execute("INSERT OR IGNORE INTO setups VALUES (?, ?)", table, write.setup)
        if write.opener is not None:
            query = "INSERT OR IGNORE INTO owners VALUES (?, NULL, 1, ?, ?)"
            execute(query, table, now, write.opener)
    row = table_row(write, now)
    execute(f"INSERT OR REPLACE INTO tables VALUES {placeholders(row)}", *row)
    execute("DELETE FROM seats WHERE table_id = ?", table)
    if entry.players:
        players = dumps(entry.players).decode()
        execute("INSERT INTO seats SELECT ?, value FROM json_each(?)", table, players)
        query = "INSERT OR IGNORE INTO sittings SELECT ?, value FROM json_each(?)"
        execute(query, table, players)
    if entry.result:
        query = "INSERT OR IGNORE INTO results (table_id, ended, result) VALUES (?, ?, ?)"
        execute(query, table, now, entry.result)


def _connect(path: Path | str) -> sqlite3.Connection:
    return sqlite3.connect(path, isolation_level=None, check_same_thread=False, timeout=2)


def _create(db: sqlite3.Connection) -> None:
    key = f"INSERT INTO meta VALUES ('key', x'{secrets.token_hex(32)}');"
    db.executescript(f"BEGIN; {_SCHEMA} {key} PRAGMA user_version = {STAMP}; COMMIT;")


def _migrate(db: sqlite3.Connection) -> None:
    # Only the process that holds the folder's lock finds anything to write.
    with db:
        db.execute("BEGIN")
        migrate(partial(_execute, db), "BLOB")


def _check_format(db: sqlite3.Connection, folder: Path) -> bool:
    """Refuse what this version must not touch. True if the file is still empty."""
    (found,) = db.execute("PRAGMA user_version").fetchone()
    check_stamp(found, folder)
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
