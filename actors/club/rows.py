"""SQL that several of the club's modules need."""

import time
from collections.abc import Sequence

from actors.journal.stores.formats.addition import Execute
from actors.journal.stores.sql import placeholders

DAY = 86400
LAST = 2**62
"""Above every number, for the first page of a list that has the latest first."""


def insert(execute: Execute, table: str, rows: Sequence[Sequence[object]], then: str = "") -> None:
    """Insert all of the rows in one statement. `then` is an ON CONFLICT clause."""
    if rows:
        values = ",".join(map(placeholders, rows))
        execute(f"INSERT INTO {table} VALUES {values} {then}", *(v for row in rows for v in row))


def replacing(key: str, columns: str) -> str:
    """The clause that makes `insert` overwrite a row with the same key."""
    changes = ", ".join(f"{column} = excluded.{column}" for column in columns.split(", "))
    return f"ON CONFLICT ({key}) DO UPDATE SET {changes}"


def last_number(execute: Execute, table: str) -> int:
    """Numbers are given under the lock, so a reader who has seen one has missed no lower one."""
    query = f"SELECT coalesce(max(number), 0) FROM {table} WHERE number IS NOT NULL"
    return int(execute(query)[0][0])


def mark(execute: Execute, name: str) -> float | None:
    """How far some lasting piece of work has come."""
    return next(
        (value for (value,) in execute("SELECT value FROM marks WHERE name = ?", name)), None
    )


def set_mark(execute: Execute, name: str, value: float) -> None:
    insert(execute, "marks", [(name, float(value))], replacing("name", "value"))


def note_change(execute: Execute, subject: str) -> None:
    """Have every node look again at a player, an address or a table."""
    now = time.time()
    insert(execute, "changes", [(last_number(execute, "changes") + 1, subject, now)])
    execute("DELETE FROM changes WHERE at < ?", now - DAY)


def changes_after(execute: Execute, number: int) -> list[tuple[int, str]]:
    return execute("SELECT number, subject FROM changes WHERE number > ? ORDER BY number", number)
