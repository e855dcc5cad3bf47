"""What a client may send."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, TypeAlias, get_args

from attrs import Factory, field, frozen

from protocol.codec.json import structure
from protocol.codec.marks import Limit
from protocol.errors import Invalid
from protocol.ids import PlayerId, Seat, TableId
from protocol.messages.prompts import Inputs
from protocol.text import quoted, suggestion

PROTOCOL = 1
_WEEK = 7 * 24 * 3600

ShortText: TypeAlias = Annotated[str, Limit(max=200)]
Ref: TypeAlias = ShortText | float | None
Seconds: TypeAlias = Annotated[float, Limit(0.05, _WEEK)]


@frozen
class _Request:
    type: ClassVar[str]
    ref: Ref = field(default=None, kw_only=True)


@frozen
class Hello(_Request):
    type = "hello"
    protocol: int
    name: str
    token: ShortText | None = None
    language: ShortText | None = None
    key: ShortText | None = None


@frozen
class Describe(_Request):
    type = "describe"
    game: str


@frozen
class List(_Request):
    type = "list"
    game: str | None = None


@frozen
class Create(_Request):
    type = "create"
    game: str
    seats: int | None = None
    bots: Annotated[int, Limit(min=0)] = 0
    private: bool = False
    turn_seconds: Seconds | None = None
    deadlines: Annotated[Mapping[ShortText, Seconds | None], Limit(max=64)] = Factory(dict)
    seed: int | ShortText | None = None
    options: Mapping[str, Any] = Factory(dict)
    hints: bool | None = None
    bot_seconds: Annotated[float, Limit(0, 60)] | None = None
    rated: bool = field(default=False, kw_only=True)
    reserved: Annotated[tuple[PlayerId | None, ...], Limit(max=32)] = field(
        default=(), kw_only=True
    )
    response_seconds: Seconds | None = field(default=None, kw_only=True)
    patient: bool | None = field(default=None, kw_only=True)


@frozen
class Join(_Request):
    type = "join"
    table: Annotated[TableId, Limit(max=200)]
    seat: Seat | None = None


@frozen
class Watch(_Request):
    type = "watch"
    table: Annotated[TableId, Limit(max=200)]


@frozen
class Match(_Request):
    type = "match"
    game: str


@frozen
class Start(_Request):
    type = "start"
    bots: bool = False
    patient: bool | None = None


@frozen
class Unseat(_Request):
    type = "unseat"
    seat: Seat


@frozen
class Answer(_Request):
    type = "answer"
    prompt: int
    option: str
    inputs: Inputs = Factory(dict)


@frozen
class Say(_Request):
    type = "say"
    text: str


@frozen
class Hint(_Request):
    type = "hint"


@frozen
class Reclaim(_Request):
    type = "reclaim"


@frozen
class Leave(_Request):
    type = "leave"


@frozen
class Concede(_Request):
    type = "concede"


@frozen
class Rematch(_Request):
    type = "rematch"


@frozen
class Ping(_Request):
    type = "ping"


ForwardedRequest: TypeAlias = Answer | Say | Hint | Reclaim
"""A connection passes these to its table, and does not wait for the reply."""
SeatingRequest: TypeAlias = Start | Unseat | Leave | Concede
"""A connection passes these to its table, and waits for the reply before it reads on."""
ServerRequest: TypeAlias = Hello | Describe | List | Create | Join | Watch | Match | Rematch | Ping
"""A connection answers these itself, by way of the lobby where need be."""
TableRequest: TypeAlias = ForwardedRequest | SeatingRequest
Request: TypeAlias = ServerRequest | SeatingRequest | ForwardedRequest

_BY_TYPE: Mapping[str, type[Request]] = {cls.type: cls for cls in get_args(Request)}


def read_request(message: object) -> Request:
    """Type a parsed frame. A field that is null counts as left out."""
    if not isinstance(message, dict):
        raise Invalid("A message must be a JSON object.", "消息必须是 JSON 对象。")
    tag = message.get("type")
    if not isinstance(tag, str):
        raise Invalid("expected a string.", "应为字符串。", "type")
    if tag not in _BY_TYPE:
        tip = suggestion(tag, _BY_TYPE)
        name = quoted(tag)
        raise Invalid(f"{name} is not a request.{tip.en}", f"没有 {name} 请求。{tip.zh}", "type")
    if None in message.values():
        message = {key: value for key, value in message.items() if value is not None}
    return structure(message, _BY_TYPE[tag])
