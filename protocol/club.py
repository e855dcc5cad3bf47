"""What outlives a game: players, results and ratings. And the talk around a game, which doesn't."""

from typing import Literal, TypeAlias

from attrs import frozen

from protocol.ids import PlayerId, Seat, TableId

Account: TypeAlias = Literal["member", "bot"]
"""The kind of a player's account. A guest has none. Each kind has its own pool of ratings."""

ERASED = "[erased]"
"""Stands for the name and the words of someone whose data has been erased."""


@frozen
class ResultSeat:
    """A house bot has no `player`. `subject` is the host's own id for a member, and only the
    operator is told it. `rating` is the player's after this game, and only a history has it.
    """

    player: PlayerId | None
    name: str
    won: bool
    score: float | None = None
    side: str | None = None
    left: bool | None = None
    subject: str | None = None
    rating: float | None = None
    change: float | None = None


@frozen
class Result:
    """`rated` names the pool that the game counts in. `ms` is its time, where times are ranked.

    `number` counts results in order of ending, and `ended` is in seconds since 1970. `replay` says
    whether the game's record is still kept.
    """

    table: TableId
    game: str
    reason: str
    seats: tuple[ResultSeat, ...]
    private: bool = False
    rated: Account | None = None
    ms: int | None = None
    number: int | None = None
    ended: float | None = None
    replay: bool | None = None


@frozen
class Ranking:
    """A player's place in one game. It has a `rating` within `low` to `high`, or a best time."""

    player: PlayerId
    name: str
    game: str
    rank: int
    games: int
    wins: int
    rating: float | None = None
    low: float | None = None
    high: float | None = None
    ms: int | None = None
    graph: tuple[tuple[float, ...], ...] | None = None
    """In a profile: the time of each of the latest games, and the rating after it or its `ms`."""


@frozen
class Person:
    player: PlayerId
    name: str


@frozen
class ChatLine:
    """Talk that is no part of the game. A watcher has no `seat`."""

    player: PlayerId
    name: str
    text: str
    seat: Seat | None = None
    account: Account | None = None
