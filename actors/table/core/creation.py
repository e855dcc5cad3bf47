"""Turns a request for a table into its setup."""

import re
from typing import Any

import orjson

from actors.runtime.randomness import Dice, new_seed
from actors.table.core.settings import settings_of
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
        options = asked = structure(given, game.options, path="options", exact=True)
        if game.prepare:
            options = game.prepare(options, Dice(seed, "prepare"))
        allowed = game.seats_for(options) if game.seats_for else game.seats
        seats = _count_seats(game, request, allowed)
        _check_reserved(request, seats)
        if request.rated:
            _check_rated(game, request)
    except Invalid as fault:
        raise Refusal(Code.BAD_OPTIONS, fault.label.en, fault.label.zh) from None
    prepared, timed = orjson.loads(dumps(options)), game.timed_reason if request.rated else None
    settings = tuple(settings_of(game, request, asked, options))
    return Setup(request, creator, seed, seats, allowed[0], prepared, game.version, timed, settings)


def _count_seats(game: Game[Any], request: Create, allowed: range) -> int:
    low, high = allowed[0], allowed[-1]
    seats = request.seats
    if seats is None and request.reserved:
        seats = max(low, len(request.reserved) + request.bots)
    if seats is None:
        seats = min(high, max(low, game.default_seats or low, request.bots))
    if seats not in allowed:
        en, zh = (f"{low} to {high}", f"{low} 至 {high}") if low < high else (low, low)
        raise Invalid(f"this game takes {en}, not {seats}.", f"此游戏需要 {zh} 人。", "seats")
    if request.bots > seats:
        raise Invalid(f"there are only {seats} seats.", f"只有 {seats} 个座位。", "bots")
    return seats


def _check_reserved(request: Create, seats: int) -> None:
    named, for_people = (
        [each for each in request.reserved if each is not None],
        seats - request.bots,
    )
    if len(request.reserved) > seats or any(request.reserved[for_people:]):
        en, zh = (
            f"people have only the first {for_people} seats.",
            f"只有前 {for_people} 个座位可预留。",
        )
        raise Invalid(en, zh, "reserved")
    if not all(re.fullmatch("[0-9a-f]{32}", each) for each in named):
        raise Invalid("expected players' ids, or null.", "应为玩家 id 或 null。", "reserved")
    if len(set(named)) < len(named):
        raise Invalid("a player can have only one seat.", "每人只能预留一个座位。", "reserved")


def _check_rated(game: Game[Any], request: Create) -> None:
    unfair = {"seed": request.seed is not None, "hints": request.hints, "bots": request.bots}
    unfair |= {f"options.{name}": request.options.get(name) for name in game.custom_options}
    for path, given in unfair.items():
        if given:
            raise Invalid("a rated table cannot have this.", "计分桌不能使用此项。", path)
