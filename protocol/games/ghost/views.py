"""Catch the Ghost's views and events. A typed clue is the common event `spoke`."""

from collections.abc import Mapping
from typing import ClassVar, Literal, TypeAlias

from attrs import frozen

from protocol.ids import Seat
from protocol.text import Language

Role: TypeAlias = Literal["civilian", "idiot", "ghost"]
Side: TypeAlias = Literal["human", "ghost"]
Phase: TypeAlias = Literal["ghosts", "speaking", "vote", "guess", "last_words", "over"]
Ballots: TypeAlias = Mapping[str, Seat]
"""Whom each voter named, keyed by the voter's seat."""


@frozen
class Counts:
    """How many of each role were dealt."""

    civilians: int
    idiots: int
    ghosts: int


@frozen
class Revealed:
    """Both words and every role, keyed by seat, once the game is over."""

    type: ClassVar[str] = "revealed"
    civilian_word: str
    idiot_word: str
    roles: Mapping[str, Role]


@frozen
class GhostPublic:
    """`round` is 0 while the ghosts confer. `order` is this round's order of speaking.

    `out` has the side of each eliminated seat. During a PK, `pk` is 1 or 2 and `tied` lists its
    candidates. `quiet_rounds` counts the rounds in a row that eliminated nobody.
    """

    phase: Phase
    language: Language
    in_person: bool
    counts: Counts
    round: int
    quiet_rounds: int
    out: Mapping[str, Side]
    order: tuple[Seat, ...] | None = None
    lap: int | None = None
    speaker: Seat | None = None
    pk: int | None = None
    tied: tuple[Seat, ...] | None = None
    revealed: Revealed | None = None


@frozen
class GhostPrivate:
    """A human has `word`. A ghost has `ghosts` and the civilian word's `word_length`."""

    word: str | None = None
    ghosts: tuple[Seat, ...] | None = None
    word_length: int | None = None


@frozen
class Dealt:
    """To each player, with their word or role in its label. Not sent when playing in person."""

    type: ClassVar[str] = "dealt"


@frozen
class GhostsConfer:
    type: ClassVar[str] = "ghosts_confer"


@frozen
class GhostsVoted:
    """To the ghosts, and erasable. With `again`, it settled nothing and they vote once more."""

    type: ClassVar[str] = "ghosts_voted"
    ballots: Ballots
    abstained: tuple[Seat, ...]
    again: bool


@frozen
class FirstSpeaker:
    type: ClassVar[str] = "first_speaker"
    seat: Seat


@frozen
class LapBegan:
    type: ClassVar[str] = "lap_began"
    round: int
    lap: int
    order: tuple[Seat, ...]


@frozen
class SpokeAloud:
    """A turn taken in the room, of which the server heard nothing."""

    type: ClassVar[str] = "spoke_aloud"
    seat: Seat


@frozen
class Passed:
    type: ClassVar[str] = "passed"
    seat: Seat


@frozen
class Voted:
    """`leaders` share the most votes."""

    type: ClassVar[str] = "voted"
    ballots: Ballots
    abstained: tuple[Seat, ...]
    leaders: tuple[Seat, ...]


@frozen
class PkBegan:
    type: ClassVar[str] = "pk_began"
    pk: int
    tied: tuple[Seat, ...]


@frozen
class Eliminated:
    type: ClassVar[str] = "eliminated"
    seat: Seat
    side: Side


@frozen
class NobodyEliminated:
    type: ClassVar[str] = "nobody_eliminated"
    quiet_rounds: int


@frozen
class Guessed:
    """There is no `text` if the ghost gave up or ran out of time."""

    type: ClassVar[str] = "guessed"
    seat: Seat
    right: bool
    text: str | None = None


EVENTS = (
    Dealt,
    GhostsConfer,
    GhostsVoted,
    FirstSpeaker,
    LapBegan,
    SpokeAloud,
    Passed,
    Voted,
    PkBegan,
    Eliminated,
    NobodyEliminated,
    Guessed,
    Revealed,
)
