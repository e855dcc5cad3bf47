"""The result of a game that older code finished, worked out from its record."""

from collections.abc import Iterator

from attrs import evolve, frozen

from actors.journal.stores.sql import SqlStore
from actors.table.model import inputs
from actors.table.model.records import read_saved
from actors.table.model.results import result_of
from actors.table.model.seating import Seating
from actors.table.model.steps import Step, read_step
from protocol.club import Result
from protocol.ids import PlayerId, Seat, TableId

_PAGE_STEPS = 40
# Only a rematch's announcement follows the ending.
_LAST_STEPS = 3


@frozen
class Recorded:
    """There is no `result` if the game never began, or its record is lost."""

    result: Result | None
    sitters: frozenset[PlayerId] = frozenset()


def read_result(store: SqlStore, table: TableId) -> Recorded:
    try:
        return _read(store, table)
    except (ValueError, KeyError, TypeError):
        return Recorded(None)


def steps_of(store: SqlStore, table: TableId) -> Iterator[Step]:
    first = 1
    while page := store.steps(table, first, _PAGE_STEPS):
        yield from (read_step(number, data) for number, data in enumerate(page, first))
        first += len(page)


def _read(store: SqlStore, table: TableId) -> Recorded:
    if (saved := store.table(table)) is None:
        return Recorded(None)
    seated: dict[PlayerId, Seat] = {}
    sitters = set()
    for step in steps_of(store, table):
        shown = step.public.get("table", {})
        if isinstance(given := step.input, inputs.Sit):
            seated[given.player] = given.seat
            sitters.add(given.player)
        elif not isinstance(given, inputs.Start):
            freed = {int(seat) for seat, now in shown.get("players", {}).items() if now is None}
            seated = {player: seat for player, seat in seated.items() if seat not in freed}
        if any(event.body == b'{"type":"started"}' for event in step.events):
            break
    else:
        return Recorded(None, frozenset(sitters))
    query = "SELECT number, step FROM steps WHERE table_id = ? ORDER BY number DESC LIMIT ?"
    latest = (read_step(*row) for row in store.read(query, table, _LAST_STEPS))
    last = next((step for step in latest if step.ended), None)
    setup, seating, _ = read_saved(saved)
    seating = _with_leavers(seating, sorted(seated, key=seated.__getitem__))
    return Recorded(result_of(table, setup, seating, last) if last else None, frozenset(sitters))


def _with_leavers(seating: Seating, people: list[PlayerId]) -> Seating:
    """Older code forgot who had left. Closing up the seats kept the people in their order."""
    seats = [
        seat for seat, each in enumerate(seating.occupants) if each and (each.player or each.left)
    ]
    for seat, player in zip(seats, people, strict=False):
        if seating[seat].left:
            seating = seating.with_occupant(seat, evolve(seating[seat], former=player))
    return seating
