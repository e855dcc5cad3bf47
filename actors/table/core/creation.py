"""Turns a request for a table into its setup."""

from typing import Any

import orjson

from actors.runtime.randomness import Dice, new_seed
from actors.table.model.setup import Setup
from actors.table.rules.game import Game
from protocol.codec.json import dumps, structure
from protocol.errors import Code, Invalid, Refusal
from protocol.ids import PlayerId
from protocol.messages.requests import Create


def set_up(game: Game[Any], request: Create, creator: PlayerId | None = None) -> Setup:
    """Check a request for a table, or refuse it."""
    seed = new_seed() if request.seed is None else str(request.seed)
    given = {key: value for key, value in request.options.items() if value is not None}
    try:
        options = structure(given, game.options, path="options", exact=True)
        if game.prepare:
            options = game.prepare(options, Dice(seed, "prepare"))
        allowed = game.seats_for(options) if game.seats_for else game.seats
        seats = _count_seats(game, request, allowed)
    except Invalid as fault:
        raise Refusal(Code.BAD_OPTIONS, fault.label.en, fault.label.zh) from None
    return Setup(
        request, creator, seed, seats, allowed[0], orjson.loads(dumps(options)), game.version
    )


def _count_seats(game: Game[Any], request: Create, allowed: range) -> int:
    low, high = allowed[0], allowed[-1]
    seats = request.seats
    if seats is None:
        seats = min(high, max(low, game.default_seats or low, request.bots))
    if seats not in allowed:
        en, zh = (f"{low} to {high}", f"{low} 至 {high}") if low < high else (low, low)
        raise Invalid(f"this game takes {en}, not {seats}.", f"此游戏需要 {zh} 人。", "seats")
    if request.bots > seats:
        raise Invalid(f"there are only {seats} seats.", f"只有 {seats} 个座位。", "bots")
    return seats
