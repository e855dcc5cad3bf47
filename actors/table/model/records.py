"""A table's setup and seating, as the store keeps them."""

import orjson

from actors.journal.stores.base import Entry, Saved
from actors.table.model.seating import Seating
from actors.table.model.setup import Setup
from protocol.codec.json import dumps, structure
from protocol.ids import TableId
from protocol.messages.replies import Listing


def write_entry(table: TableId, setup: Setup, seating: Seating) -> Entry:
    request, status, people = setup.request, seating.status, tuple(seating.people)
    seats, free = len(seating.occupants), len(seating.free)
    return Entry(
        Listing(table, request.game, status, seats, free, request.seed is not None, seating.names),
        private=request.private,
        unattended=status == "waiting" or (status == "running" and not people),
        players=() if status == "finished" else people,
        seating=dumps(seating),
    )


def read_saved(saved: Saved) -> tuple[Setup, Seating]:
    return structure(orjson.loads(saved.setup), Setup), structure(
        orjson.loads(saved.seating), Seating
    )
