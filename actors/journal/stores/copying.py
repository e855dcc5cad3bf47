"""Copies an embedded store into PostgreSQL, all or nothing."""

from contextlib import closing
from pathlib import Path

from attrs import frozen

from actors.journal.stores.base import StoreError
from actors.journal.stores.formats import migration
from actors.journal.stores.opening import open_postgres
from actors.journal.stores.sql import TABLE_COLUMNS
from actors.journal.stores.sqlite import SqliteStore
from protocol.errors import Failure

_COLUMNS = {
    "tables": TABLE_COLUMNS,
    "setups": "table_id, setup",
    "seats": "table_id, player",
    "steps": "table_id, number, step",
}


@frozen
class Copied:
    tables: int
    steps: int
    to: str


def copy_to_postgres(folder: Path, url: str) -> Copied:
    """The key is copied too, so every token stays valid. The folder keeps all its games."""
    # Check that there is data. Then lock out any server, whose later moves would not be copied.
    SqliteStore.open_to_read(folder).close()
    with closing(SqliteStore.open(folder)) as source, closing(open_postgres(url)) as target:
        counts, copied = {}, dict(_COLUMNS)
        for addition in migration.ADDITIONS:
            copied |= addition.copied
        try:
            with target.connection() as connection, connection.cursor() as cursor:
                cursor.execute("SET LOCAL idle_in_transaction_session_timeout = '10min'")
                cursor.execute("SET LOCAL statement_timeout = 0")
                cursor.execute("LOCK meta, nodes, tables")
                if any(cursor.execute(f"SELECT 1 FROM {t} LIMIT 1").fetchone() for t in copied):
                    raise Failure(f"{target.name} already holds games; copy to an empty database.")
                live = f"SELECT 1 FROM nodes WHERE seen + lease > {target.clock}"
                if cursor.execute(live).fetchone():
                    raise Failure(f"A server is running on {target.name}; stop it first.")
                cursor.execute("UPDATE meta SET value = %s WHERE name = 'key'", [source.key])
                # A node that is only frozen has the old key, and must not go on with it.
                cursor.execute("DELETE FROM nodes")
                for name, columns in copied.items():
                    with cursor.copy(f"COPY {name} ({columns}) FROM STDIN") as copy:
                        for row in source.rows(f"SELECT {columns} FROM {name}"):
                            copy.write_row(row)
                    counts[name] = cursor.rowcount
                cursor.execute(f"ANALYZE {', '.join(copied)}")
        except StoreError as error:
            raise Failure(f"The copy failed, and left no game behind: {error}") from None
        return Copied(counts["tables"], counts["steps"], target.name)
