"""The JSON Schemas of the messages, and of the types that a game declares."""

from typing import Any, get_args

import orjson
from attrs import frozen, has

from actors.table.rules.game import Game
from protocol.codec.json import dumps
from protocol.codec.schema import Use, json_schema
from protocol.ids import Json
from protocol.messages.events import TableEvent, TableView
from protocol.messages.replies import Reply
from protocol.messages.requests import Request
from protocol.text import Language

_PARTS = ("public", "private")
_ON_ANY_EVENT = {"label": {"type": "string"}, "erasable": {"const": True}}


@frozen
class GameSchemas:
    """Each stands alone. `events` is keyed by type, and has the table's own too."""

    options: Json
    public: Json
    private: Json
    events: dict[str, Json]


def request_schemas() -> dict[str, Json]:
    return {cls.type: _plain(cls, "input") for cls in get_args(Request)}


def reply_schemas() -> dict[str, Json]:
    schemas = {cls.type: _plain(cls, "reply") for cls in get_args(Reply)}
    joined, update = schemas["joined"], schemas["update"]
    update["required"] = ["type"]
    parts = {"type": "object", "properties": {part: {"type": "object"} for part in _PARTS}}
    joined["properties"]["view"] = {**parts, "required": list(_PARTS)}
    update["properties"]["patch"] = parts
    event = {"properties": {"type": {"type": "string"}, **_ON_ANY_EVENT}, "required": ["type"]}
    for schema in (joined, update):
        schema["properties"]["events"]["items"] |= event
    return schemas


def game_schemas(game: Game[Any], language: Language = "en") -> GameSchemas:
    """Raises `TypeError` for a type that cannot be published."""
    public, table = _plain(game.public_view, "view", language), _plain(TableView, "view")
    del table["$schema"]
    # An `$id` keeps the table's definitions apart from the game's.
    public.setdefault("properties", {})["table"] = {"$id": "urn:teahouse:table-view", **table}
    events: dict[str, Json] = {}
    for cls in (*get_args(TableEvent), *game.events):
        tag = getattr(cls, "type", None)
        if not (has(cls) and isinstance(tag, str)):
            raise TypeError(f"the event {cls.__name__} needs attrs, and `type: ClassVar[str]`")
        if tag in events:
            raise TypeError(f"{cls.__name__}: there is already an event called {tag!r}")
        events[tag] = _plain(cls, "input", language)
        events[tag]["properties"] |= _ON_ANY_EVENT
    options = _plain(game.options, "input", language)
    return GameSchemas(options, public, _plain(game.private_view, "view", language), events)


def _plain(hint: Any, use: Use, language: Language = "en") -> Json:
    schema: Json = orjson.loads(dumps(json_schema(hint, use), language))
    return schema
