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
    name: str | None = None
    token: ShortText | None = None
    language: ShortText | None = None
    key: ShortText | None = None
    password: ShortText | None = field(default=None, repr=False)
    reset: ShortText | None = field(default=None, repr=False)
    assertion: Annotated[str | None, Limit(max=4000)] = field(default=None, repr=False)


@frozen
class Describe(_Request):
    type = "describe"
    game: str


@frozen
class List(_Request):
    type = "list"
    game: str | None = None
    mine: bool = False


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


@frozen
class Claim(_Request):
    type = "claim"
    handle: ShortText
    password: ShortText = field(repr=False)
    bot: bool = False


@frozen(repr=False)
class ChangePassword(_Request):
    type = "change_password"
    old: ShortText
    new: ShortText


@frozen
class SignOut(_Request):
    type = "sign_out"
    everywhere: bool = False


@frozen
class Erase(_Request):
    type = "erase"
    password: ShortText | None = field(default=None, repr=False)


@frozen
class Profile(_Request):
    """`player` is an id or a handle here, and in `history`. By default it is the asker."""

    type = "profile"
    player: ShortText | None = None


@frozen
class History(_Request):
    type = "history"
    player: ShortText | None = None
    game: ShortText | None = None
    before: Annotated[int | None, Limit(1, 2**53)] = None


@frozen
class Leaderboard(_Request):
    type = "leaderboard"
    game: str
    bots: bool = False
    skip: Annotated[int, Limit(0, 10_000)] = 0


@frozen
class Mute(_Request):
    type = "mute"
    player: Annotated[PlayerId, Limit(32, 32)]
    muted: bool = True


@frozen
class Report(_Request):
    type = "report"
    player: Annotated[PlayerId, Limit(32, 32)]
    reason: Annotated[str, Limit(max=500)] = ""


Lookup: TypeAlias = Profile | History | Leaderboard
ClubRequest: TypeAlias = Lookup | Claim | ChangePassword | SignOut | Erase | Mute | Report
"""A connection answers these from the store."""
ForwardedRequest: TypeAlias = Answer | Say | Hint | Reclaim
"""A connection passes these to its table, and does not wait for the reply."""
SeatingRequest: TypeAlias = Start | Unseat | Leave | Concede
"""A connection passes these to its table, and waits for the reply before it reads on."""
ServerRequest: TypeAlias = Hello | Describe | List | Create | Join | Watch | Match | Rematch | Ping
"""A connection answers these itself, by way of the lobby where need be."""
TableRequest: TypeAlias = ForwardedRequest | SeatingRequest
Request: TypeAlias = ServerRequest | SeatingRequest | ForwardedRequest | ClubRequest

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
