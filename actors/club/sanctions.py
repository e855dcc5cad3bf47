"""Bans and the operator's mutes, and the record of what operators have done."""

import time
from typing import Literal, TypeAlias

from attrs import frozen

from actors.club.rows import insert, last_number, note_change, replacing
from actors.journal.stores.formats.addition import Execute
from actors.journal.stores.sql import placeholders
from protocol.ids import Json

Kind: TypeAlias = Literal["ban", "mute"]

_COLUMNS = "subject, kind, until, reason, addresses, origin"
_IN_FORCE = "(until IS NULL OR until > ?)"


@frozen
class Sanction:
    """With no `until`, it is for good. With `addresses`, a ban spreads to each address from which
    its player comes, and those bans name the player as their `origin`.
    """

    subject: str
    kind: Kind
    until: float | None
    reason: str
    addresses: bool = False
    origin: str | None = None


def address_subject(hashed: str) -> str:
    return f"address-{hashed}"


def impose(execute: Execute, sanction: Sanction) -> None:
    s = sanction
    execute(
        f"DELETE FROM sanctions WHERE NOT {_IN_FORCE} OR (origin = ? AND kind = ?)",
        time.time(),
        s.subject,
        s.kind,
    )
    row = s.subject, s.kind, s.until, s.reason, s.addresses, s.origin
    insert(
        execute, "sanctions", [row], replacing("subject, kind", "until, reason, addresses, origin")
    )
    note_change(execute, s.subject)


def spread(execute: Execute, player: str, address: str) -> None:
    """Ban an address for as long as its player, if that ban says so."""
    found = in_force(execute, player, address)
    if not any(each.subject == address for each in found):
        for ban in (each for each in found if each.addresses):
            impose(execute, Sanction(address, "ban", ban.until, "", origin=player))


def lift(execute: Execute, subject: str, kind: Kind) -> None:
    execute("DELETE FROM sanctions WHERE kind = ? AND ? IN (subject, origin)", kind, subject)
    note_change(execute, subject)


def in_force(execute: Execute, *subjects: str) -> list[Sanction]:
    query = f"""SELECT {_COLUMNS} FROM sanctions
        WHERE subject IN {placeholders(subjects)} AND {_IN_FORCE}"""
    rows = execute(query, *subjects, time.time())
    return [Sanction(a, b, c, d, bool(addresses), origin) for a, b, c, d, addresses, origin in rows]


def listed(execute: Execute) -> list[Json]:
    query = f"""SELECT subject, handle, kind, until, reason, origin FROM (
            SELECT {_COLUMNS} FROM sanctions WHERE {_IN_FORCE}
        ) AS found LEFT JOIN (SELECT id, handle FROM players) AS members ON id = subject
        ORDER BY kind, subject"""
    keys = "subject", "handle", "kind", "until", "reason", "origin"
    return [dict(zip(keys, row, strict=True)) for row in execute(query, time.time())]


def record(
    execute: Execute, by: str, action: str, subject: str, reason: str, until: float | None = None
) -> None:
    number = last_number(execute, "actions") + 1
    insert(execute, "actions", [(number, time.time(), by, action, subject, reason, until)])


def actions(execute: Execute, before: int, limit: int) -> list[Json]:
    """What operators have done, the latest first."""
    query = """SELECT number, at, operator, action, actions.subject, handle, reason, until
        FROM actions LEFT JOIN players ON id = actions.subject
        WHERE number < ? ORDER BY number DESC LIMIT ?"""
    keys = "number", "at", "by", "action", "subject", "handle", "reason", "until"
    return [dict(zip(keys, row, strict=True)) for row in execute(query, before, limit)]
