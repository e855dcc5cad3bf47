"""The reply to `describe`."""

from typing import Any

from actors.table.game import Game
from protocol.replies import GameInfo, SeatRange
from protocol.requests import Ref
from protocol.schema import json_schema


def describe(game: Game[Any], ref: Ref) -> GameInfo:
    seats = SeatRange(game.seats[0], game.seats[-1], game.default_seats or game.seats[0])
    module = f"/games/{game.id}.js" if game.web_module else None
    options = json_schema(game.options)
    return GameInfo(
        game.id, game.name, seats, game.how_to_play, options, game.summary, module, ref=ref
    )
