"""`teahouse bot`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import Annotated

import trio
from cyclopts import Parameter, validators

from clients.llm.live import describe_usage, play_with_model
from clients.llm.models import PREFIX, ModelLimits
from clients.llm.opening import open_model
from clients.scripts import is_script, load_bot
from clients.sdk import DEFAULT_URL
from clients.sdk.bot_group import BotGroup, Player
from clients.sdk.urls import table_id
from protocol.errors import Failure
from protocol.model_seat import Usage
from protocol.text import Language, printable
from protocol.view import BotMaker
from teahouse.commands.arguments import ContextChars, Count


def command(
    game: str,
    /,
    *,
    url: str = DEFAULT_URL,
    table: str | None = None,
    count: Annotated[int, Parameter(validator=validators.Number(gte=1, lte=1000))] = 1,
    script: Path | None = None,
    model: str | None = None,
    games: Count = 1,
    name: str | None = None,
    key: Annotated[str | None, Parameter(env_var="TEAHOUSE_KEY")] = None,
    password: Annotated[str | None, Parameter(env_var="TEAHOUSE_PASSWORD")] = None,
    language: Language | None = None,
    context_chars: ContextChars = ModelLimits().context_chars,
    reply_tokens: Count = ModelLimits().reply_tokens,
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
    model
        A language model to play instead, at OPENAI_BASE_URL, with OPENAI_API_KEY.
    games
        How many games each bot plays.
    name
        What the bots are called.
    key
        For a server that requires one.
    password
        Sign in to the account that --name gives.
    language
        The language that the bots read. By default English, or for a model the table's own.
    context_chars
        The most that a model is sent at once, in characters.
    reply_tokens
        The most that a model may write at once, its reasoning included.
    """
    if script and model is not None:
        raise Failure("Give only one of --script and --model.")
    make: BotMaker | None = (lambda _: load_bot(script)) if script else None
    if (make is None and model is None) or is_script(game):
        # A script or a model needs no rules, so it can play a game that only the server has.
        from teahouse.registry import load_game

        loaded = load_game(game)
        game, make = loaded.id, make or loaded.bot
    name = name or (script.stem if script else (model or "bot").rpartition("/")[2])[:16]
    group = partial(BotGroup, url=url, game=game, table=table and table_id(table), count=count)
    group = partial(group, games=games, name=name, key=key, password=password, language=language)
    if model is None:
        assert make is not None
        trio.run(group(partial(_bot_player, make)).run)
    else:
        limits = ModelLimits(context_chars, reply_tokens)
        trio.run(_run_model, group, model.removeprefix(PREFIX), limits, language)


def _bot_player(make: BotMaker) -> Player:
    bot = make(Random())
    return lambda client: client.play(bot)


async def _run_model(
    group: Callable[..., BotGroup], name: str, limits: ModelLimits, language: Language | None
) -> None:
    def report(usage: Usage) -> None:
        print(printable(f"{name} {describe_usage(usage)}"), flush=True)

    async with open_model(name, limits) as model:
        await group(lambda: partial(play_with_model, model, language, report)).run()
