"""What the server may send."""

from collections.abc import Mapping
from typing import Any, ClassVar, Literal, TypeAlias

from attrs import field, frozen

from protocol.club import Account, ChatLine, Person, Ranking, Result
from protocol.ids import Json, PlayerId, Seat, TableId
from protocol.messages.prompts import Inputs, Prompt
from protocol.messages.requests import Ref
from protocol.text import Label

Status: TypeAlias = Literal["waiting", "running", "finished"]


@frozen
class _Reply:
    type: ClassVar[str]
    ref: Ref = field(default=None, kw_only=True)


@frozen
class Welcome(_Reply):
    """`games` leaves out none; those in `unlisted` are not for a lobby to show."""

    type = "welcome"
    token: str
    games: tuple[str, ...]
    tables: tuple[TableId, ...]
    unlisted: tuple[str, ...] = ()
    invite_url: str | None = None
    player: PlayerId | None = None
    name: str | None = None
    account: Account | None = None
    has_password: bool | None = None
    mutes: tuple[Person, ...] | None = None


@frozen
class SeatRange:
    min: int
    max: int
    default: int


@frozen
class GameInfo(_Reply):
    type = "game"
    id: str
    name: Label
    seats: SeatRange
    rules: Label
    options: Json
    summary: Label | None = None
    module: str | None = None
    tips: Mapping[str, Label] | None = None
    layout: Json | None = None
    exits: tuple[str, ...] = ("concede", "leave")


@frozen
class Listing:
    table: TableId
    game: str
    status: Status
    seats: int
    free: int
    seeded: bool = False
    names: tuple[str, ...] = ()
    rated: bool | None = None
    reserved: int | None = None
    """How many of the `free` seats are kept for someone."""


@frozen
class Tables(_Reply):
    type = "tables"
    tables: tuple[Listing, ...]
    mine: tuple[TableId, ...] | None = None


@frozen
class Created(_Reply):
    type = "created"
    table: TableId


@frozen
class Timer:
    """The countdown that everyone may see."""

    ms_left: int
    ms_total: int
    kind: str


@frozen
class Joined(_Reply):
    """Replaces all that the client knew. `clock_ms` is the table's own time."""

    type = "joined"
    table: TableId
    seat: Seat | None
    view: Json
    events: tuple[Json, ...]
    prompt: Prompt | None
    timer: Timer | None
    answered: int | None
    clock_ms: int


@frozen
class Update(_Reply):
    """One step. An absent `prompt` or `timer` is unchanged; null closes it."""

    type = "update"
    answered: int = 0
    events: tuple[Json, ...] = ()
    patch: Mapping[str, Any] | None = None
    prompt: Prompt | None = field(factory=lambda: None)
    timer: Timer | None = field(factory=lambda: None)
    chat: tuple[ChatLine, ...] = ()


@frozen
class Hint(_Reply):
    type = "hint"
    prompt: int
    option: str
    inputs: Inputs


@frozen
class Left(_Reply):
    """With a `reason`, the client did not ask to leave."""

    type = "left"
    reason: Literal["unseated", "kicked", "expired"] | None = None


@frozen
class Redirect(_Reply):
    type = "redirect"
    url: str
    table: TableId


@frozen
class SignedIn(_Reply):
    """With a `token`, the old one is no longer good."""

    type = "signed_in"
    name: str
    account: Account
    token: str | None = None


@frozen
class Profile(_Reply):
    type = "profile"
    player: PlayerId
    name: str
    account: Account
    since: float
    rankings: tuple[Ranking, ...]


@frozen
class History(_Reply):
    """If there are more, `next` is the `before` that gets them."""

    type = "history"
    results: tuple[Result, ...]
    next: int | None = None


@frozen
class Leaderboard(_Reply):
    """If there are more, `next` is the `skip` that gets them."""

    type = "leaderboard"
    game: str
    timed: bool
    rankings: tuple[Ranking, ...]
    next: int | None = None


@frozen
class Mutes(_Reply):
    type = "mutes"
    mutes: tuple[Person, ...]


@frozen
class Done(_Reply):
    type = "done"


@frozen
class Pong(_Reply):
    type = "pong"


@frozen
class Error(_Reply):
    type = "error"
    code: str
    message: Label
    prompt: int | None = None
    retry_ms: int | None = None


ClubReply: TypeAlias = SignedIn | Profile | History | Leaderboard | Mutes | Done
Reply: TypeAlias = (
    ClubReply
    | Welcome
    | GameInfo
    | Tables
    | Created
    | Joined
    | Update
    | Hint
    | Left
    | Redirect
    | Pong
    | Error
)
