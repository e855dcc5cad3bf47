"""What can wait for a commit. The dispatcher carries each out once the journal has caught up."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from attrs import frozen

from actors.runtime.mailbox import Reply
from actors.table.messages import Enter, Peer
from actors.table.model.seating import Seating
from actors.table.model.steps import Asked, Countdown, Step
from protocol.club import ChatLine
from protocol.ids import PlayerId, Seat
from protocol.messages import replies
from protocol.messages.requests import Ref


@frozen
class ShowStep:
    """`seating` is as the step left it. The `asker` gets a frame even if nothing concerns them."""

    step: Step
    seating: Seating
    asker: Peer | None = None
    ref: Ref = None


@frozen
class ShowResumed:
    """The rules are back after a load, so the prompts and the timer can be shown."""

    asked: Mapping[Seat, Asked]
    asked_at: Mapping[Seat, int]
    timer: Countdown | None
    timer_since: int


@frozen
class Admit:
    """Send a snapshot, and from then on the updates. With no seat, the peer watches."""

    entry: Enter
    seat: Seat | None


@frozen
class ReleaseSeat:
    """Stop sending a seat's updates to any connection of this peer's player."""

    peer: Peer


@frozen
class RemoveViewer:
    peer: Peer


@frozen
class Dismiss:
    """Tell whichever connection has this player's seat that it has lost it."""

    player: PlayerId
    notice: replies.Left


@frozen
class Send:
    peer: Peer
    reply: replies.Reply


@frozen
class ShowChat:
    """Dropped if the peer is no longer at the table, or was not let in."""

    peer: Peer
    lines: tuple[ChatLine, ...]
    ref: Ref = None


@frozen
class Acknowledge:
    """Reply to a request that had nothing left to change, such as a repeated answer."""

    peer: Peer
    ref: Ref
    answered: int | None = None


@frozen
class RequestHint:
    seat: Seat
    peer: Peer
    ref: Ref


@frozen
class Resolve:
    """Answer an actor that asked the table something. An exception is raised there."""

    reply: Reply[Any]
    result: object = None


Pending: TypeAlias = (
    ShowStep
    | ShowResumed
    | Admit
    | ReleaseSeat
    | RemoveViewer
    | Dismiss
    | Send
    | ShowChat
    | Acknowledge
    | RequestHint
    | Resolve
)
