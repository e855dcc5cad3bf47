"""Erasing a person. The account goes at once, and then their name and words from each table.

Their id stays, with nothing behind it, so that other people's results and ratings still add up.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import TypeAlias

import orjson
from attrs import evolve

from actors.club import results
from actors.club.rows import insert, note_change, replacing
from actors.journal.stores.formats.addition import Execute
from protocol.club import ERASED
from protocol.codec.json import dumps
from protocol.ids import PlayerId, Seat, TableId

Rewrites: TypeAlias = Sequence[tuple[int, bytes, bytes]]
"""Each step's number, its data as it was read, and the data to put in its place."""

TABLE_SUBJECT = "table-"
_AT_ONCE = 20
_DAMAGE = (ValueError, KeyError, TypeError, AttributeError)


def erase_account(execute: Execute, player: PlayerId) -> None:
    # The empty row keeps the player's first token from coming back as a guest.
    clause = replacing("id", "handle, account, password, subject, since")
    insert(execute, "players", [(player, None, None, None, None, None)], clause)
    query = """INSERT INTO erasures SELECT table_id, player FROM (
            SELECT table_id, player FROM sittings WHERE player = ?
            UNION SELECT table_id, player FROM seats WHERE player = ?
            UNION SELECT table_id, player FROM histories JOIN results USING (number)
                WHERE player = ?
        ) AS found WHERE true ON CONFLICT DO NOTHING"""
    execute(query, player, player, player)
    for table in ("handles", "sessions", "resets", "histories"):
        execute(f"DELETE FROM {table} WHERE player = ?", player)
    execute("DELETE FROM mutes WHERE ? IN (player, other)", player)
    execute("DELETE FROM reports WHERE ? IN (player, reporter)", player)
    for table in ("sanctions", "actions"):
        execute(f"UPDATE {table} SET reason = '' WHERE subject = ?", player)
    note_change(execute, player)


def still_seated(execute: Execute) -> list[tuple[TableId, PlayerId]]:
    """Where erased players have a seat in a game that is not over."""
    query = """SELECT table_id, player FROM erasures AS e
        WHERE EXISTS (SELECT 1 FROM seats WHERE table_id = e.table_id AND player = e.player)"""
    return execute(query)


def due(execute: Execute) -> list[tuple[TableId, PlayerId]]:
    """Some tables to clean. An unfinished one waits, since its rules may yet need its record."""
    query = """SELECT table_id, player FROM erasures LEFT JOIN tables ON id = table_id
        WHERE coalesce(status, 'finished') = 'finished' LIMIT ?"""
    return execute(query, _AT_ONCE)


def rewrite_steps(execute: Execute, table: TableId, steps: Rewrites) -> bool:
    """False if another node has changed one first."""
    query = "UPDATE steps SET step = ? WHERE table_id = ? AND number = ? AND step = ? RETURNING 1"
    return all(execute(query, new, table, number, old) for number, old, new in steps)


def finish(
    execute: Execute, table: TableId, player: PlayerId, seat: Seat | None, steps: Rewrites
) -> None:
    """Rewrite the last of the steps, and take the name out of the table's result and seating."""
    if not rewrite_steps(execute, table, steps):
        return
    for (data,) in execute("SELECT result FROM results WHERE table_id = ?", table):
        if result := results.read(data):
            seats = (evolve(s, name=ERASED) if s.player == player else s for s in result.seats)
            erased = dumps(evolve(result, seats=tuple(seats)))
            execute("UPDATE results SET result = ? WHERE table_id = ?", erased, table)
    # A part that is damaged has no name that anyone can read.
    with suppress(*_DAMAGE):
        _erase_from_seating(execute, table, player, seat)
    with suppress(*_DAMAGE):
        _erase_from_setup(execute, table, player)
    execute("DELETE FROM erasures WHERE table_id = ? AND player = ?", table, player)
    execute("DELETE FROM sittings WHERE table_id = ? AND player = ?", table, player)
    note_change(execute, TABLE_SUBJECT + table)


def _erase_from_seating(
    execute: Execute, table: TableId, player: PlayerId, seat: Seat | None
) -> None:
    """Release 0.1 kept no id for someone who had left, so the `seat` counts too."""
    for row in execute("SELECT seating, listing FROM tables WHERE id = ?", table):
        seating, listing = map(orjson.loads, row)
        for at, occupant in enumerate(seating["occupants"]):
            ids = {occupant.get("player"), occupant.get("former")} - {None} if occupant else set()
            if player in ids or (at == seat and not ids and occupant and occupant.get("left")):
                occupant["name"] = ERASED
        listing["names"] = [occupant["name"] for occupant in seating["occupants"] if occupant]
        query = "UPDATE tables SET seating = ?, listing = ? WHERE id = ?"
        execute(query, dumps(seating), dumps(listing), table)
        if rematch := seating.get("rematch"):
            # It named the player as awaited, whether or not they came.
            insert(execute, "erasures", [(rematch, player)], "ON CONFLICT DO NOTHING")


def _erase_from_setup(execute: Execute, table: TableId, player: PlayerId) -> None:
    for (data,) in execute("SELECT setup FROM setups WHERE table_id = ?", table):
        if player in (setup := orjson.loads(data)).get("awaited", ()):
            setup["awaited"][player] = ERASED
            execute("UPDATE setups SET setup = ? WHERE table_id = ?", dumps(setup), table)
