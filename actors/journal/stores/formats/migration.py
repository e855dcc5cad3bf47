"""Brings a store up to this version's format.

A store is stamped with the oldest format whose code can use it, and code refuses a stamp above its
own format. Format 2 only adds to format 1, so the stamp stays at 1. A server can therefore go back
to older code without losing a move, and old and new nodes can share a database.
"""

from actors.journal.stores.formats.addition import Addition, Execute
from actors.journal.stores.formats.club import MODERATION, PLAYERS, RESULTS
from actors.journal.stores.formats.fairness import FAIRNESS
from protocol.errors import Failure

FORMAT = 2
STAMP = 1

ADDITIONS: tuple[Addition, ...] = (
    FAIRNESS,
    PLAYERS,
    MODERATION,
    RESULTS,
)


def check_stamp(found: int, place: object) -> None:
    if found > FORMAT:
        raise Failure(
            f"The data in {place} has format {found}, and this Teahouse reads up to {FORMAT}."
            " Upgrade Teahouse."
        )


def migrate(execute: Execute, blob: str) -> None:
    """Call it in one transaction that excludes other migrations. `blob` is the type of bytes."""
    noted = {name for (name,) in execute("SELECT name FROM meta")}
    for addition in ADDITIONS:
        if (note := f"has {addition.name}") not in noted:
            for statement in filter(str.strip, addition.schema.split(";")):
                execute(statement.replace("BLOB", blob))
            execute("INSERT INTO meta VALUES (?, ?)", note, b"%d" % FORMAT)
