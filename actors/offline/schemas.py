"""The JSON Schemas of one game, from the types that it declares."""

from typing import Any, get_args

import orjson
from attrs import frozen

from actors.table.game import Game
from protocol.codec import dumps
from protocol.events import TableEvent, TableView
from protocol.ids import Json
from protocol.schema import json_schema
from protocol.text import Language

_ON_ANY_EVENT = {"label": {"type": "string"}, "erasable": {"const": True}}


@frozen
class GameSchemas:
    """Each stands alone. `events` is keyed by type, and has the table's own too."""

    options: Json
    public: Json
    private: Json
    events: dict[str, Json]


def game_schemas(game: Game[Any], language: Language = "en") -> GameSchemas:
    public = plain_schema(game.public_view, language)
    table = plain_schema(TableView, language)
    del table["$schema"]
    # An `$id` keeps the table's definitions apart from the game's.
    public.setdefault("properties", {})["table"] = {"$id": "urn:teahouse:table-view", **table}
    classes: tuple[Any, ...] = (*get_args(TableEvent), *game.events)
    events = {cls.type: plain_schema(cls, language) for cls in classes}
    for schema in events.values():
        schema["properties"] = schema["properties"] | _ON_ANY_EVENT
    return GameSchemas(
        plain_schema(game.options, language),
        public,
        plain_schema(game.private_view, language),
        events,
    )


def plain_schema(hint: Any, language: Language = "en") -> Json:
    """The schema of a type, with its titles in one language."""
    schema: Json = orjson.loads(dumps(json_schema(hint), language))
    return schema
