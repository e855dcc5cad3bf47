"""`teahouse bot`."""

from pathlib import Path
from typing import Annotated

import trio
from cyclopts import Parameter, validators

from clients.scripts import is_script, load_bot
from clients.sdk import DEFAULT_URL
from clients.sdk.bot_group import BotGroup
from clients.sdk.urls import table_id
from protocol.view import BotMaker
from teahouse.commands.arguments import Count


def command(
    game: str,
    /,
    *,
    url: str = DEFAULT_URL,
    table: str | None = None,
    count: Annotated[int, Parameter(validator=validators.Number(gte=1, lte=1000))] = 1,
    script: Path | None = None,
    games: Count = 1,
    name: str | None = None,
    key: Annotated[str | None, Parameter(env_var="TEAHOUSE_KEY")] = None,
) -> None:
    """Connect bots to a server, and play.

    Parameters
    ----------
    game
        The game's id, or the file that defines it.
    url
        The server.
    table
        The table to join, by its id or invitation link. Without it, bots use quick match.
    count
        How many bots to connect.
    script
        A Python file that defines `answer(view, prompt)`. Without it, the house bot plays.
    games
        How many games each bot plays.
    name
        What the bots are called.
    key
        For a server that requires one.
    """
    make: BotMaker | None = (lambda _: load_bot(script)) if script else None
    if make is None or is_script(game):
        # A script needs no rules, so it can play a game that only the server has.
        from teahouse.registry import load_game

        loaded = load_game(game)
        game, make = loaded.id, make or loaded.bot
    assert make is not None
    name = name or (script.stem[:16] if script else "bot")
    trio.run(BotGroup(make, url, game, table and table_id(table), count, games, name, key).run)
