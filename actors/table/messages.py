"""What a table is sent, and what it reports."""

from collections.abc import Mapping
from typing import TypeAlias

from attrs import Factory, define, frozen

from actors.runtime.guard import Runaway
from actors.runtime.mailbox import Reply
from actors.runtime.outbox import Outbox
from actors.runtime.ws_frames import text_frame
from actors.table.core.referee import CannotResume, Referee
from actors.table.model.seating import Seating
from actors.table.model.setup import Setup
from protocol.club import Account, Person
from protocol.codec.json import dumps
from protocol.errors import Refusal
from protocol.ids import PlayerId, Seat, TableId
from protocol.messages import replies
from protocol.messages.prompts import Answer
from protocol.messages.requests import Create, Ref, TableRequest
from protocol.text import Language


@define(eq=False)
class Standing:
    """What the store says of a connection's player. It is kept current, and tables only read it."""

    handle: str | None = None
    account: Account | None = None
    silenced_until: float = 0
    """When an operator's mute ends, in seconds since 1970."""
    mutes: frozenset[PlayerId] = frozenset()


@frozen(eq=False)
class Peer:
    """A connection that has said hello."""

    outbox: Outbox
    player: PlayerId
    name: str
    language: Language
    standing: Standing = Factory(Standing)

    @property
    def shown_name(self) -> str:
        return self.standing.handle or self.name

    def send(self, reply: replies.Reply) -> None:
        self.outbox.offer(text_frame(dumps(reply, self.language)))

    def refuse(self, refusal: Refusal, ref: Ref) -> None:
        self.send(error_reply(refusal, ref))


def error_reply(refusal: Refusal, ref: Ref, prompt: int | None = None) -> replies.Error:
    return replies.Error(refusal.code, refusal.label, prompt, refusal.retry_ms, ref=ref)


@frozen
class Enter:
    """Join, or with `watch` only look. Answered with the size of `joined`, once it has gone out."""

    peer: Peer
    watch: bool
    seat: Seat | None
    ref: Ref
    reply: Reply[int]


@frozen
class Detach:
    """The connection has closed, or gone to another table. Its seat is kept."""

    peer: Peer


@frozen
class Requested:
    """The table answers the peer itself."""

    peer: Peer
    request: TableRequest


@frozen
class Flush:
    """Answered once all that came before it is committed and sent."""

    reply: Reply[None]


@frozen
class RematchPlan:
    request: Create
    awaited: Mapping[PlayerId, str]


@frozen
class PlanRematch:
    peer: Peer
    reply: Reply[RematchPlan]


@frozen
class Quote:
    """For a report: who a player is at this table, and what the peer could read of their talk."""

    peer: Peer
    speaker: PlayerId
    reply: Reply[tuple[Person, tuple[str, ...]] | None]


@frozen
class AnnounceRematch:
    table: TableId


@frozen
class Expired:
    """From a player: its deadline has passed. `due` is that deadline, on the table's clock."""

    seat: Seat
    prompt: int
    due: int


@frozen
class BotMoved:
    """From a player. With no answer its bot has failed, and with a refusal it gives up.

    A bot that has run away ends the game.
    """

    seat: Seat
    prompt: int
    answer: Answer | Refusal | Runaway | None


@frozen
class RulesRecovered:
    """From the table's recovery task, which hands over this referee's rules."""

    referee: Referee


@frozen
class RulesDiverged:
    fault: CannotResume


@frozen
class Shut:
    reply: Reply[None]


@frozen
class Kick:
    seat: Seat
    reply: Reply[None]


TableMessage: TypeAlias = (
    Enter
    | Detach
    | Requested
    | Flush
    | PlanRematch
    | Quote
    | AnnounceRematch
    | Expired
    | BotMoved
    | RulesRecovered
    | RulesDiverged
    | Shut
    | Kick
)


@frozen
class Report:
    """To the lobby, whenever seating or attendance changes."""

    table: TableId
    setup: Setup
    seating: Seating
    present: frozenset[PlayerId]
    watchers: int
    in_play: bool = False
    """Whether the game is running, and so must not be ended as abandoned."""
    held: str | None = None
    """Why the game cannot go on, if it cannot."""


def log_name(table: TableId) -> str:
    """Enough of an id to find it, and too little to enter a private table."""
    return f"table {table[:12]}"
