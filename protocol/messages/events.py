"""The events, and the part of the view, that every game has."""

from collections.abc import Mapping
from typing import ClassVar, TypeAlias

from attrs import field, frozen

from protocol.club import Account
from protocol.ids import PlayerId, Seat, TableId
from protocol.messages.replies import Status
from protocol.text import Label


@frozen
class Started:
    type: ClassVar[str] = "started"


@frozen
class Ended:
    """How a game ended. `scores` and `sides` are keyed by seat, in a game that has them."""

    type: ClassVar[str] = "ended"
    winners: tuple[Seat, ...]
    reason: str
    scores: Mapping[Seat, float] | None = field(default=None, hash=False)
    sides: Mapping[Seat, str] | None = field(default=None, hash=False)


@frozen
class Said:
    """A line of free talk."""

    type: ClassVar[str] = "said"
    seat: Seat
    text: str


@frozen
class Spoke:
    """A line spoken in turn."""

    type: ClassVar[str] = "spoke"
    seat: Seat
    text: str


@frozen
class RecordCleared:
    """Forget every earlier event that is marked `erasable`."""

    type: ClassVar[str] = "record_cleared"


@frozen
class StoodIn:
    type: ClassVar[str] = "stood_in"
    seat: Seat


@frozen
class Reclaimed:
    type: ClassVar[str] = "reclaimed"
    seat: Seat


@frozen
class Departed:
    type: ClassVar[str] = "departed"
    seat: Seat
    conceded: bool | None = None


@frozen
class TableHeld:
    """The installed rules cannot continue this game, so it waits as it is. It is in no replay."""

    type: ClassVar[str] = "table_held"


TableEvent: TypeAlias = (
    Started | Ended | Said | Spoke | RecordCleared | StoodIn | Reclaimed | Departed | TableHeld
)

UNFINISHED_REASONS = frozenset(
    {"abandoned", "expired", "closed", "interrupted", "error", "too_long"}
)
"""The reasons in `ended` that are the table's own, and mean that the game did not reach its end."""


@frozen
class PlayerView:
    name: str
    bot: bool | None = None
    stand_in: bool | None = None
    left: bool | None = None
    account: Account | None = None
    away: bool | None = None


@frozen
class ClockView:
    """A seat's time bank. While it runs, `ms` is what it held at the table's time `since`."""

    ms: int
    since: int | None = None


@frozen
class TableView:
    """`view.public.table`. `players` is keyed by seat, and has no key for a free one.

    `version` is that of the rules that the table began with, if it is not 1. Until the game
    starts, `settings` says what kind of table it is, and `awaited` names those of the last game
    who have yet to join its rematch.
    """

    game: str
    status: Status
    seats: int
    min_seats: int
    players: Mapping[str, PlayerView]
    private: bool
    seeded: bool
    hints: bool
    host: Seat | None = None
    rematch: TableId | None = None
    version: int | None = None
    held: bool | None = None
    ids: Mapping[str, PlayerId] | None = None
    rated: bool | None = None
    reserved: tuple[Seat, ...] | None = None
    settings: tuple[Label, ...] | None = None
    awaited: tuple[str, ...] | None = None
    clocks: Mapping[str, ClockView] | None = None
