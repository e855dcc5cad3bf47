"""The reply to `describe`."""

from typing import Any

from actors.table.rules.game import Game
from protocol.codec.schema import json_schema
from protocol.messages.replies import GameInfo, SeatRange
from protocol.messages.requests import Ref


def describe(game: Game[Any], ref: Ref) -> GameInfo:
    seats = SeatRange(game.seats[0], game.seats[-1], game.default_seats or game.seats[0])
    module = f"/games/{game.id}.js" if game.web_module else None
    options = json_schema(game.options)
    return GameInfo(
        game.id, game.name, seats, game.how_to_play, options, game.summary, module, ref=ref
    )
