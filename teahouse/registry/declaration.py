"""Finds the mistakes in someone's `Game` when it is loaded, before a player can meet them."""

import re
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

import attrs

from actors.table.rules.game import Game
from actors.testing.blame import blame_rules
from actors.testing.schemas import game_schemas
from protocol.errors import Failure
from protocol.text import Label

# An id goes into URLs, metrics and command lines.
_ID = re.compile(r"[a-z][a-z0-9_-]{0,39}")


def well_declared(game: object, source: str) -> Game[Any]:
    if not isinstance(game, Game):
        raise Failure(f"{source} must give a teahouse.Game, not {type(game).__name__}.")
    for mistake in _mistakes(game):
        raise Failure(f"{source}: {mistake}.")
    return game


def _mistakes(game: Game[Any]) -> Iterator[str]:
    if not (isinstance(game.id, str) and _ID.fullmatch(game.id)):
        yield f"`id` must be up to 40 of a-z, 0-9, _ and -, with a letter first, not {game.id!r}"
    for name in ("name", "how_to_play", *(["summary"] if game.summary else [])):
        if not isinstance(text := getattr(game, name), Label):
            yield f"`{name}` must be a Label, not {type(text).__name__}"
    if game.default_seats not in (None, *game.seats):
        yield f"`default_seats` must be {game.seats[0]} to {game.seats[-1]}, as `seats` is"
    if type(game.version) is not int or game.version < 1:
        yield f"`version` must be a whole number from 1, not {game.version!r}"
    yield from _mistakes_in_older(game)
    module = game.web_module
    if module and not (isinstance(module, Path) and module.suffix == ".js" and module.is_file()):
        yield f"`web_module` must be the Path of a .js file that exists, not {module!r}"
    yield from _mistakes_in_types(game)
    if game.bot:
        try:
            game.bot(Random(0))
        except Exception as error:
            yield f"`bot` must take a random.Random and return a bot: {blame_rules(error)}"


def _mistakes_in_older(game: Game[Any]) -> Iterator[str]:
    if not (isinstance(game.older, tuple | list) and all(isinstance(g, Game) for g in game.older)):
        yield "`older` must be a tuple of teahouse.Game"
    versions = [older.version for older in game.older]
    for older in game.older:
        yield from (f"in `older`, {mistake}" for mistake in _mistakes(older))
        if older.id != game.id or older.older:
            yield f"each of `older` must have the id {game.id}, and no `older` of its own"
        if older.version >= game.version or versions.count(older.version) > 1:
            yield f"each of `older` needs a different `version`, below {game.version}"


def _mistakes_in_types(game: Game[Any]) -> Iterator[str]:
    if not (isinstance(game.options, type) and attrs.has(game.options)):
        yield "`options` must be an attrs class"
    for field in attrs.fields(game.options):
        if field.default is attrs.NOTHING:
            yield f"the option `{field.name}` needs a default"
    try:
        game_schemas(game)
    except (TypeError, NameError) as error:
        yield str(error)
