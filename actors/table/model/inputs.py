"""Everything that can change a table. A game is a function of its setup and these.

They are stored in the journal under these names.
"""

from typing import ClassVar, Literal, TypeAlias

from attrs import frozen

from protocol.club import Account
from protocol.ids import PlayerId, Seat, TableId
from protocol.messages.prompts import Inputs
from protocol.text import Label

Sitter: TypeAlias = Literal[Account, "guest"]
Removal: TypeAlias = Literal["unseated", "kicked"]


@frozen
class Open:
    """A table's first input. Later, it shows again a view that new rules draw differently."""

    type: ClassVar[str] = "open"


@frozen
class Sit:
    """Before the start, someone takes a seat, moves, returns or changes their name.

    With an `account`, the view shows the player's id. Release 0.1 and the arena give none.
    """

    type: ClassVar[str] = "sit"
    seat: Seat
    player: PlayerId
    name: str
    account: Sitter | None = None


@frozen
class Start:
    type: ClassVar[str] = "start"
    bots: bool
    patient: bool | None = None


@frozen
class Away:
    """Before the start, a seat's player has been disconnected for a while."""

    type: ClassVar[str] = "away"
    seat: Seat


@frozen
class Leave:
    """Someone who is `removed` may not come back."""

    type: ClassVar[str] = "leave"
    seat: Seat
    concede: bool = False
    removed: Removal | None = None


@frozen
class Reclaim:
    type: ClassVar[str] = "reclaim"
    seat: Seat


@frozen
class Answer:
    type: ClassVar[str] = "answer"
    seat: Seat
    prompt: int
    option: str
    inputs: Inputs
    bot: bool | None = None


@frozen
class Say:
    type: ClassVar[str] = "say"
    seat: Seat
    text: str


@frozen
class Timeout:
    """`absent` says that the seat's player was not connected."""

    type: ClassVar[str] = "timeout"
    seat: Seat
    prompt: int
    absent: bool = False


@frozen
class TimeUp:
    """The timer that the rules started has run out."""

    type: ClassVar[str] = "time_up"
    absent: tuple[Seat, ...] = ()


@frozen
class Close:
    """The table ends a game that its rules have not."""

    type: ClassVar[str] = "close"
    reason: str
    label: Label


@frozen
class Rematch:
    type: ClassVar[str] = "rematch"
    table: TableId


Happening: TypeAlias = (
    Open | Sit | Start | Away | Leave | Reclaim | Say | Timeout | TimeUp | Close | Rematch
)
Input: TypeAlias = Answer | Happening
