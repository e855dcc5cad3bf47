"""Finished games: numbering them, and listing them for operators and for players.

A result is committed with its game's last step, by whichever node runs the table. It gets its
number afterwards, under the lock, so the numbers have no gaps and appear in order.
"""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import orjson
from attrs import evolve

from actors.club.recorded import Recorded
from actors.club.rows import insert, last_number
from actors.journal.stores.formats.addition import Execute
from actors.journal.stores.sql import in_batches, placeholders
from protocol.club import ERASED, Result, ResultSeat
from protocol.codec.json import dumps, structure
from protocol.ids import PlayerId, TableId

AT_ONCE = 50
_IF_NEW = "ON CONFLICT DO NOTHING"
_LISTED = "result, results.number, ended, EXISTS (SELECT 1 FROM tables WHERE id = table_id)"


def read(data: bytes | None) -> Result | None:
    """None if it is missing or damaged."""
    try:
        return structure(orjson.loads(data or b""), Result)
    except ValueError:
        return None


def unnumbered(execute: Execute) -> dict[TableId, Result | None]:
    query = "SELECT table_id, result FROM results WHERE number IS NULL ORDER BY ended LIMIT ?"
    return {table: read(data) for table, data in execute(query, AT_ONCE)}


def number(execute: Execute, found: Mapping[TableId, Result | Recorded]) -> None:
    """Number these results in order, and enter them in their players' histories."""
    query = f"""SELECT table_id FROM results
        WHERE number IS NULL AND table_id IN {placeholders([*found])}"""
    # Another node may have got to some of them first.
    waiting = {table for (table,) in execute(query, *found)}
    results, sittings = [], []
    for table, each in found.items():
        if table in waiting and isinstance(each, Result):
            results.append(each)
        elif table in waiting and isinstance(each, Recorded):
            sittings += [(table, player) for player in each.sitters]
            results += _fill(execute, table, each.result)
    numbered = list(enumerate(results, last_number(execute, "results") + 1))
    rows = [(result.table, 0.0, at, _company(result)) for at, result in numbered]
    clause = (
        "ON CONFLICT (table_id) DO UPDATE SET number = excluded.number, company = excluded.company"
    )
    insert(execute, "results (table_id, ended, number, company)", rows, clause)
    insert(execute, "sittings", sittings, _IF_NEW)
    seats = [(player, at, result) for at, result in numbered for player in _players(result)]
    sittings += [(result.table, player) for player, _, result in seats]
    known = _subjects(execute, (player for _, player in sittings))
    erased = {player for player, subject in known.items() if subject == ERASED}
    insert(execute, "erasures", [row for row in sittings if row[1] in erased], _IF_NEW)
    entries = [(p, at, result.game, result.private) for p, at, result in seats if p not in erased]
    insert(execute, "histories", entries)


def feed(execute: Execute, after: int, limit: int) -> list[Result]:
    query = f"SELECT {_LISTED} FROM results WHERE number > ? ORDER BY number LIMIT ?"
    return _listed(execute, execute(query, after, limit), subjects=True)


def history(
    execute: Execute, player: PlayerId, game: str | None, before: int, limit: int, *, own: bool
) -> list[Result]:
    """The latest first. Only a player's `own` history has their private tables."""
    of_game = "CAST(? AS TEXT) IS NULL" if game is None else "game = ?"
    query = f"""SELECT {_LISTED} FROM (
            SELECT number FROM histories WHERE player = ? AND number < ?
            AND {of_game} AND (? OR NOT private) ORDER BY number DESC LIMIT ?
        ) AS page JOIN results ON results.number = page.number ORDER BY page.number DESC"""
    found = _listed(execute, execute(query, player, before, game, own, limit), subjects=False)
    return [_with_rating(execute, result, player) for result in found]


def _fill(execute: Execute, table: TableId, result: Result | None) -> list[Result]:
    if result is None:
        execute("DELETE FROM results WHERE table_id = ?", table)
        return []
    execute("UPDATE results SET result = ? WHERE table_id = ?", dumps(result), table)
    return [result]


def _players(result: Result) -> list[PlayerId]:
    return sorted({seat.player for seat in result.seats if seat.player})


def _company(result: Result) -> str | None:
    """The same for all rated games of one kind among the same people."""
    if result.rated is None:
        return None
    return hashlib.sha256(dumps([result.game, _players(result)])).hexdigest()[:32]


def _subjects(execute: Execute, players: Iterable[PlayerId]) -> dict[PlayerId | None, str | None]:
    """Each member's id at the host's site, or `ERASED`."""
    found: dict[PlayerId | None, str | None] = {}
    for some in in_batches(sorted(set(players))):
        query = f"SELECT id, handle, subject FROM players WHERE id IN {placeholders(some)}"
        found |= {p: subject if handle else ERASED for p, handle, subject in execute(query, *some)}
    return found


def _listed(execute: Execute, rows: Sequence[Any], *, subjects: bool) -> list[Result]:
    results = [
        evolve(result, number=at, ended=round(ended, 3), replay=bool(kept))
        for data, at, ended, kept in rows
        if (result := read(data))
    ]
    known = _subjects(execute, (player for result in results for player in _players(result)))

    def shown(seat: ResultSeat) -> ResultSeat:
        subject = known.get(seat.player)
        if subject == ERASED:
            # The stored name goes too, but that takes a moment.
            return evolve(seat, name=ERASED)
        return evolve(seat, subject=subject) if subjects and subject else seat

    return [evolve(result, seats=tuple(map(shown, result.seats))) for result in results]


def _with_rating(execute: Execute, result: Result, player: PlayerId) -> Result:
    if result.rated and result.ms is None:
        query = (
            "SELECT value, change FROM rating_points WHERE player = ? AND game = ? AND number = ?"
        )
        for rating, change in execute(query, player, result.game, result.number):
            seats = (
                evolve(seat, rating=rating, change=change) if seat.player == player else seat
                for seat in result.seats
            )
            return evolve(result, seats=tuple(seats))
    return result
