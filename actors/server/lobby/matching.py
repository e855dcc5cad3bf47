"""Quick match: sends each player to the fullest ordinary table that still has room."""

from collections.abc import Mapping
from typing import Any

import orjson
import trio
from attrs import Factory, define, evolve

from actors.journal.stores.base import PROMISE_SECONDS
from actors.table.messages import Report
from actors.table.model.setup import Setup
from actors.table.rules.game import Game
from protocol.codec.json import dumps, structure
from protocol.errors import Invalid
from protocol.ids import PlayerId, TableId
from protocol.messages.requests import Create

_EMPTY: tuple[object, ...] = (None, "", [], {})


def is_matchable(game: Game[Any], request: Create) -> bool:
    """Whether it is what a stranger expects: public, and the defaults in all but seats and bots."""
    if evolve(request, seats=None, bots=0, options={}, ref=None) != Create(game.id):
        return False
    try:
        usual = orjson.loads(dumps(structure({}, game.options))) if request.options else {}
    except (Invalid, TypeError):
        # A game with no sound defaults must not bring down the lobby.
        return False
    # A form may send a default as it is, and an empty field in several ways.
    return all(
        value is None or value == usual.get(name) or (value in _EMPTY and usual.get(name) in _EMPTY)
        for name, value in request.options.items()
    )


@define
class _Waiting:
    game: str
    free: int
    seated: frozenset[PlayerId] = frozenset()
    removed: frozenset[PlayerId] = frozenset()
    promised: dict[PlayerId, float] = Factory(dict)
    """Players on their way here. Without this, a crowd would all be sent to the last free seat."""

    @property
    def room(self) -> int:
        now = trio.current_time()
        return self.free - sum(until > now for until in self.promised.values())


class Matching:
    """Owns the list of tables that quick match may fill, and the seats promised at each."""

    def __init__(self, games: Mapping[str, Game[Any]]) -> None:
        self._games = games
        self._waiting: dict[TableId, _Waiting] = {}

    def place(self, game: str, player: PlayerId) -> TableId | None:
        tables = {
            table: waiting
            for table, waiting in self._waiting.items()
            if waiting.game == game and player not in waiting.removed
        }
        for table, waiting in tables.items():
            if player in waiting.seated or player in waiting.promised:
                return table
        with_room = (table for table, waiting in tables.items() if waiting.room > 0)
        best = min(
            with_room,
            key=lambda table: (not tables[table].seated, tables[table].room),
            default=None,
        )
        if best is not None:
            self._promise(best, player)
        return best

    def expect(self, table: TableId, setup: Setup, player: PlayerId) -> None:
        """Add a new table before it has sent its first report."""
        self._waiting[table] = _Waiting(setup.request.game, setup.seats)
        self._promise(table, player)

    def note(self, report: Report) -> None:
        request, seating = report.setup.request, report.seating
        is_open = seating.status == "waiting" and not report.held
        if not is_open or not is_matchable(self._games[request.game], request):
            return self.forget(report.table)
        waiting = self._waiting.setdefault(report.table, _Waiting(request.game, 0))
        waiting.free, waiting.seated = len(seating.free), frozenset(seating.people)
        waiting.removed = frozenset(dict(seating.removed))
        waiting.promised = {
            p: until for p, until in waiting.promised.items() if p not in waiting.seated
        }

    def forget(self, table: TableId) -> None:
        self._waiting.pop(table, None)

    def _promise(self, table: TableId, player: PlayerId) -> None:
        self._waiting[table].promised[player] = trio.current_time() + PROMISE_SECONDS
