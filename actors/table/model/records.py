"""A table's setup and seating, as the store keeps them."""

from typing import NamedTuple, TypeVar

import orjson

from actors.journal.stores.base import Entry, Saved
from actors.table.model.seating import Occupant, Seating
from actors.table.model.setup import Setup
from protocol.club import Result
from protocol.codec.json import dumps, structure
from protocol.ids import TableId
from protocol.messages.replies import Listing
from protocol.messages.requests import Create

T = TypeVar("T")


def write_entry(
    table: TableId, setup: Setup, seating: Seating, result: Result | None = None
) -> Entry:
    request, status, people = setup.request, seating.status, tuple(seating.people)
    seats, free = len(seating.occupants), len(seating.free)
    awaited = tuple(filter(None, (request.reserved[seat] for seat in seating.kept(setup))))
    about = request.seed is not None, seating.names, request.rated or None, len(awaited) or None
    return Entry(
        Listing(table, request.game, status, seats, free, *about),
        private=request.private,
        unattended=status == "waiting" or (status == "running" and not people),
        players=() if status == "finished" else people + awaited,
        seating=dumps(seating),
        result=dumps(result) if result else None,
    )


class SavedTable(NamedTuple):
    setup: Setup
    seating: Seating
    damage: str | None
    """Which of the two could not be read. It has been made up from the table's listing."""


def read_saved(saved: Saved) -> SavedTable:
    """What is made up is enough to show the table and to close it, but not to play on."""
    setup, seating = _read(saved.setup, Setup), _read(saved.seating, Seating)
    if setup and seating:
        return SavedTable(setup, seating, None)
    listing = structure(orjson.loads(saved.listing), Listing)
    request = Create(listing.game, private=bool(saved.private))
    occupants = (*map(Occupant, listing.names), *[None] * listing.free)
    return SavedTable(
        setup or Setup(request, None, "", listing.seats, listing.seats, {}),
        seating or Seating(occupants, None, listing.status),
        "seating" if setup else "setup",
    )


def _read(data: bytes, cls: type[T]) -> T | None:
    try:
        return structure(orjson.loads(data), cls)
    except ValueError:
        return None
