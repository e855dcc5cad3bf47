"""What the store remembers against openers and tables, so that a restart forgives nothing."""

from collections.abc import Mapping

from actors.journal.stores.formats.addition import Execute
from protocol.ids import TableId

STRUCK_OUT = 2

_LEFT = "spending.bytes - ? * (? - spending.at)"


def spent(execute: Execute, opener: str, per_second: float, now: float) -> float:
    rows = execute(f"SELECT {_LEFT} FROM spending WHERE opener = ?", per_second, now, opener)
    return max(0.0, rows[0][0]) if rows else 0


def spend(
    execute: Execute, written: Mapping[str, int], per_second: float, now: float
) -> dict[str, float]:
    execute(f"DELETE FROM spending WHERE {_LEFT} <= 0", per_second, now)
    query = f"""INSERT INTO spending VALUES (?, ?, ?) ON CONFLICT (opener) DO UPDATE
        SET bytes = {_LEFT} + excluded.bytes, at = excluded.at RETURNING bytes"""
    return {
        opener: execute(query, opener, size, now, per_second, now)[0][0]
        for opener, size in written.items()
    }


def strike(execute: Execute, table: TableId, certain: bool) -> bool:
    """A doubtful strike counts only if the next comes before the game has moved on."""
    [(steps,)] = execute("SELECT coalesce(max(number), 0) FROM steps WHERE table_id = ?", table)
    again = execute("SELECT 1 FROM strikes WHERE table_id = ? AND steps = ?", table, steps)
    strikes = STRUCK_OUT if certain or again else 1
    execute("DELETE FROM strikes WHERE table_id = ?", table)
    execute("INSERT INTO strikes VALUES (?, ?, ?)", table, steps, strikes)
    return strikes == STRUCK_OUT
