"""What keeps one table from hurting another across restarts. It holds no game."""

from actors.journal.stores.formats.addition import Addition

FAIRNESS = Addition(
    "fairness",
    """
    CREATE TABLE spending (opener TEXT PRIMARY KEY, bytes FLOAT NOT NULL, at FLOAT NOT NULL);
    CREATE TABLE strikes (
        table_id TEXT PRIMARY KEY, steps INTEGER NOT NULL, strikes INTEGER NOT NULL
    )
    """,
    copied={"spending": "opener, bytes, at", "strikes": "table_id, steps, strikes"},
    pruned=("strikes",),
)
