"""The store that machines share: the schema `teahouse` in a PostgreSQL database.

A commit is one statement, so a node that freezes cannot be caught holding its locks. The few
longer transactions are ended by the database itself if their node falls silent.
"""

import secrets
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from typing import Any, Self, TypeAlias

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.pq import TransactionStatus

from actors.journal.stores.base import Fenced, StoreError, Write
from actors.journal.stores.formats.addition import Execute
from actors.journal.stores.formats.migration import STAMP, check_stamp, migrate
from actors.journal.stores.sql import (
    INDEXES,
    OWNERSHIP_SCHEMA,
    TABLE_COLUMNS,
    SqlStore,
    table_row,
)
from protocol.errors import Failure

_Connection: TypeAlias = psycopg.Connection[Any]

_SCHEMA = f"""
CREATE TABLE meta (name TEXT PRIMARY KEY, value BYTEA NOT NULL);
CREATE TABLE setups (table_id TEXT PRIMARY KEY, setup BYTEA NOT NULL);
CREATE TABLE tables (
    id TEXT PRIMARY KEY, game TEXT NOT NULL, status TEXT NOT NULL, private BOOLEAN NOT NULL,
    unattended BOOLEAN NOT NULL, changed FLOAT NOT NULL, listing BYTEA NOT NULL,
    seating BYTEA NOT NULL, as_of INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE seats (table_id TEXT, player TEXT, PRIMARY KEY (table_id, player));
CREATE TABLE steps (
    table_id TEXT COLLATE "C", number INTEGER, step BYTEA NOT NULL, PRIMARY KEY (table_id, number)
);
{INDEXES}{OWNERSHIP_SCHEMA}"""

# With these, a database that vanishes is given up on in seconds. The URL can override them.
_DEFAULTS = {
    "application_name": "teahouse",
    "connect_timeout": 3,
    "keepalives_idle": 2,
    "keepalives_interval": 1,
    "keepalives_count": 3,
    "tcp_user_timeout": 5000,
}

_SESSION = """
SET search_path = teahouse;
SET default_transaction_isolation = 'read committed';
SET idle_in_transaction_session_timeout = '2s';
SET lock_timeout = '3s';
SET statement_timeout = '30s';
SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 1; SET tcp_keepalives_count = 3;
SET tcp_user_timeout = 8000;
SET jit = off;
SELECT set_config('synchronous_commit', 'on', false)
WHERE current_setting('synchronous_commit') = 'off';
"""

# FOR SHARE makes a change of owner wait for this commit, or this commit see that change.
# `as_of` keeps a commit that was given up on, and lands late, from undoing a newer entry.
_COMMIT = """
WITH writes AS (
    SELECT * FROM unnest(?::text[], ?::bigint[]) WITH ORDINALITY AS given (id, epoch, n)
), passed AS MATERIALIZED (
    SELECT n, id FROM writes WHERE epoch IS NULL
    OR epoch = (SELECT epoch FROM owners WHERE table_id = id FOR SHARE)
), new_steps AS (
    INSERT INTO steps SELECT id, number, step
    FROM unnest(?::int[], ?::int[], ?::bytea[]) AS given (n, number, step) JOIN passed USING (n)
    ON CONFLICT DO NOTHING
){entries}
SELECT n FROM passed
"""
_ENTRIES = f""", entries AS (
    SELECT given.* FROM unnest(
        ?::int[], ?::int[], ?::bytea[], ?::bytea[], ?::text[], ?::text[], ?::text[], ?::text[],
        ?::bool[], ?::bool[], ?::float[], ?::bytea[], ?::bytea[]
    ) AS given (n, as_of, setup, result, players, {TABLE_COLUMNS}) JOIN passed USING (n)
), new_setups AS (
    INSERT INTO setups SELECT id, setup FROM entries WHERE setup IS NOT NULL ON CONFLICT DO NOTHING
), listed AS (
    INSERT INTO tables SELECT DISTINCT ON (id) {TABLE_COLUMNS}, as_of
    FROM entries ORDER BY id, as_of DESC
    ON CONFLICT (id) DO UPDATE SET status = excluded.status, unattended = excluded.unattended,
        changed = excluded.changed, listing = excluded.listing, seating = excluded.seating,
        as_of = excluded.as_of
    WHERE tables.as_of <= excluded.as_of RETURNING id, as_of
), seated AS (
    SELECT id, unnest(string_to_array(players, ' ')) AS player
    FROM entries JOIN listed USING (id, as_of)
), old_seats AS (
    DELETE FROM seats WHERE table_id = ANY (ARRAY(SELECT id FROM listed))
    AND (table_id, player) NOT IN (SELECT * FROM seated)
), new_seats AS (
    INSERT INTO seats SELECT * FROM seated ON CONFLICT DO NOTHING
), new_sittings AS (
    INSERT INTO sittings SELECT * FROM seated ON CONFLICT DO NOTHING
), new_results AS (
    INSERT INTO results (table_id, ended, result)
    SELECT id, changed, result FROM entries WHERE result IS NOT NULL ON CONFLICT DO NOTHING
)"""


class PostgresStore(SqlStore):
    """Owns the connections to the database, and makes them as needed. Any thread may use it."""

    clock = "extract(epoch FROM statement_timestamp())::float"

    def __init__(self, url: str, *, read_only: bool = False) -> None:
        given = _read_url(url)
        self._read_only = read_only
        self._conninfo = make_conninfo("", **{**_DEFAULTS, **given, "client_encoding": "utf8"})
        self._password = given.get("password")
        self._idle: deque[_Connection] = deque()
        self._closed = False
        host = ":".join(given[part] for part in ("host", "port") if part in given)
        self.name = f"postgresql://{host}/{given.get('dbname', '')}"
        """The URL without its user and password, which is safe to show."""

    @classmethod
    def open(cls, url: str, *, read_only: bool = False) -> Self:
        with ExitStack() as owned:
            store = owned.enter_context(closing(cls(url, read_only=read_only)))
            try:
                store._refuse_shared_sessions()
                store._prepare()
            except StoreError as error:
                raise Failure(f"The store at {store.name} cannot be opened: {error}") from None
            owned.pop_all()
            return store

    def read(self, query: str, /, *values: object) -> list[Any]:
        with self._session(query, *values) as (_, rows):
            return rows

    change = read

    @contextmanager
    def transaction(self, lock: str | None = None) -> Iterator[Execute]:
        with self.connection() as connection:
            execute = partial(_execute, connection)
            if lock is not None:
                _lock(execute, lock)
            yield execute

    @contextmanager
    def connection(self) -> Iterator[_Connection]:
        """A connection in a transaction, which is committed unless the block raises."""
        with self._session("BEGIN") as (connection, _):
            yield connection
            connection.commit()

    def commit(self, writes: Sequence[Write], now: float) -> None:
        numbered = list(enumerate(writes, 1))
        steps = [
            (n, number, step)
            for n, write in numbered
            for number, step in enumerate(write.steps, write.first)
        ]
        entries = [
            (n, w.first, w.setup, w.entry.result, " ".join(w.entry.players), *table_row(w, now))
            for n, w in numbered
            if w.entry
        ]
        rows = self.change(
            _COMMIT.format(entries=_ENTRIES if entries else ""),
            [write.table for write in writes],
            [write.epoch for write in writes],
            *(_columns(steps) or ([], [], [])),
            *_columns(entries),
        )
        passed = {n for (n,) in rows}
        if refused := [write for n, write in numbered if n not in passed]:
            raise Fenced(refused)

    def free_bytes(self) -> None:
        return None

    def close(self) -> None:
        self._closed = True
        while connection := self._take_idle():
            connection.close()

    def _refuse_shared_sessions(self) -> None:
        """This comes before any SET, which such a pooler would pass on to its other clients."""
        connect = partial(psycopg.connect, self._conninfo, autocommit=True, prepare_threshold=None)
        try:
            with connect() as first:
                # A pooler makes up the process id that it gives a client, whatever its mode.
                if _backend(first) == first.info.backend_pid:
                    return
                with connect() as second:
                    turns = (first, second, second, first) * 3
                    seen = {(each is first, _backend(each)) for each in turns}
        except psycopg.Error as error:
            raise StoreError(self._explain(error)) from None
        # In session mode, each of the two keeps one process to itself.
        if len(seen) != 2 or len({backend for _, backend in seen}) != 2:
            raise StoreError(
                "a pooler shares its sessions among clients, and Teahouse needs its own."
                " Connect directly, or set pool_mode = session in PgBouncer."
            )

    def _prepare(self) -> None:
        with self.transaction() as execute:
            if not self._read_only:
                # Wait for another node's migration, however long it takes.
                execute("SET LOCAL lock_timeout = 0; SET LOCAL statement_timeout = 0")
                _lock(execute, "schema")
                execute("SET LOCAL lock_timeout = '3s'")
            found = execute("SELECT tablename FROM pg_tables WHERE schemaname = 'teahouse'")
            if not found and self._read_only:
                raise Failure(f"There is no Teahouse data in {self.name}.")
            if not found:
                # CREATE SCHEMA IF NOT EXISTS needs a privilege that a schema's owner may lack.
                if not execute("SELECT 1 FROM pg_namespace WHERE nspname = 'teahouse'"):
                    execute("CREATE SCHEMA teahouse")
                execute(_SCHEMA)
                query = "INSERT INTO meta VALUES ('format', ?), ('key', ?)"
                execute(query, b"%d" % STAMP, secrets.token_bytes(32))
            elif ("meta",) not in found:
                raise Failure(f"The schema teahouse in {self.name} is some other program's.")
            meta = dict(execute("SELECT name, value FROM meta"))
            check_stamp(int(meta["format"]), self.name)
            if not self._read_only:
                migrate(execute, "BYTEA")
        self.key = meta["key"]

    @contextmanager
    def _session(self, query: str, *values: object) -> Iterator[tuple[_Connection, list[Any]]]:
        """Borrow a connection and run a first statement on it, which shows that it still works."""
        connection = None
        try:
            while connection := self._take_idle():
                try:
                    rows = _execute(connection, query, *values)
                    break
                except psycopg.OperationalError:
                    # An idle connection breaks when the database restarts, so try the next one.
                    if not connection.broken:
                        raise
                    connection.close()
            else:
                connection = psycopg.connect(self._conninfo, autocommit=True)
                connection.execute(_SESSION)
                if self._read_only:
                    connection.execute("SET default_transaction_read_only = on")
                rows = _execute(connection, query, *values)
            yield connection, rows
        except psycopg.Error as error:
            if connection:
                connection.close()
            raise StoreError(self._explain(error)) from None
        finally:
            if connection:
                idle = connection.info.transaction_status is TransactionStatus.IDLE
                if idle and not self._closed:
                    self._idle.append(connection)
                else:
                    connection.close()

    def _take_idle(self) -> _Connection | None:
        with suppress(IndexError):
            return self._idle.pop()
        return None

    def _explain(self, error: psycopg.Error) -> str:
        # Later lines may quote a row, and so a game's secrets.
        line = " ".join(str(error).partition("\n")[0].split())
        return line.replace(self._password, "***") if self._password else line


def _execute(connection: _Connection, query: str, /, *values: object) -> list[Any]:
    # PostgreSQL's text cannot hold a NUL, and a client may put one in a table's id.
    safe = [each.replace("\0", "\ufffd") if isinstance(each, str) else each for each in values]
    cursor = connection.execute(query.replace("?", "%s"), safe or None, binary=bool(safe))
    return cursor.fetchall() if cursor.description else []


def _lock(execute: Execute, name: str) -> None:
    execute("SELECT pg_advisory_xact_lock(hashtext(?))", f"teahouse {name}")


def _backend(connection: _Connection) -> int:
    return int(_execute(connection, "SELECT pg_backend_pid()")[0][0])


def _columns(rows: Sequence[tuple[object, ...]]) -> list[list[object]]:
    return [list(column) for column in zip(*rows, strict=True)]


def _read_url(url: str) -> dict[str, Any]:
    """Check the URL here, since libpq's own errors can reveal the password."""
    user = url.partition("://")[2].rpartition("@")[0]
    if url.startswith(("postgresql://", "postgres://")) and not set(user) & set("@/?"):
        with suppress(psycopg.Error, UnicodeError):
            given = conninfo_to_dict(url)
            if set(str(given.get("port", ""))) <= set("0123456789,"):
                return given
    raise Failure(
        "store: expected postgresql://USER:PASSWORD@HOST:PORT/DATABASE,"
        " with any @ / ? or % in the password percent-encoded."
    )
