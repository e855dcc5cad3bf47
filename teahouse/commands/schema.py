"""`teahouse schema`."""

import sys
from collections.abc import Iterable
from pathlib import Path

import orjson
from attrs import asdict

from actors.testing.schemas import game_schemas, reply_schemas, request_schemas
from protocol.ids import Json
from protocol.messages.requests import PROTOCOL
from protocol.text import Language
from teahouse.registry import game_ids, load_game


def command(*games: str, out: Path | None = None, language: Language = "en") -> None:
    """Print the JSON Schema of every message, and of each game's options, views and events.

    The output is one object: requests.TYPE, replies.TYPE, and games.ID with options, public,
    private and events.TYPE. Each of those is a complete schema.

    Parameters
    ----------
    games
        Ids, or Python files that define GAME. By default, every game that is installed.
    out
        Write to this file.
    language
        The language of titles.
    """
    text = orjson.dumps(
        all_schemas(games or game_ids(), language),
        option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE,
    )
    if out:
        out.write_bytes(text)
    else:
        sys.stdout.buffer.write(text)


def all_schemas(games: Iterable[str], language: Language = "en") -> Json:
    return {
        "protocol": PROTOCOL,
        "requests": request_schemas(),
        "replies": reply_schemas(),
        "games": {game.id: asdict(game_schemas(game, language)) for game in map(load_game, games)},
    }
