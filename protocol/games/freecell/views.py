"""What a FreeCell table shows. Places are named as in option ids: `t0`-`t7`, `c0`-`c3`, `f`."""

from collections.abc import Mapping
from typing import ClassVar, Self

from attrs import frozen

from protocol.games.freecell.board import CELLS, COLUMNS, Board
from protocol.games.freecell.cards import SUITS, Card
from protocol.ids import Seat


@frozen
class BoardView:
    """A column's top card is its last. An empty cell has no key. A foundation is 0 to 13."""

    columns: Mapping[str, tuple[Card, ...]]
    cells: Mapping[str, Card]
    foundations: Mapping[str, int]

    @classmethod
    def of(cls, board: Board) -> Self:
        return cls(
            dict(zip(COLUMNS, board.columns, strict=True)),
            {cell: card for cell, card in zip(CELLS, board.cells, strict=True) if card},
            dict(zip(SUITS, board.foundations, strict=True)),
        )

    def board(self) -> Board:
        return Board(
            tuple(self.columns[column] for column in COLUMNS),
            tuple(self.cells.get(cell) for cell in CELLS),
            tuple(self.foundations[suit] for suit in SUITS),
        )


@frozen
class PlayView:
    """One player's game. A pause hides the `board`. `stuck` means that no move is left.

    `moves` counts the player's moves that still stand, so neither undone nor auto-played ones.
    """

    moves: int
    board: BoardView | None = None
    stuck: bool | None = None


@frozen
class Clock:
    """It read `ms` when the table's time was `since`. Without `since` it has stopped."""

    ms: int
    since: int | None = None

    def read(self, now: int) -> int:
        return self.ms if self.since is None else self.ms + now - self.since


@frozen
class Progress:
    home: int
    conceded: bool | None = None


@frozen
class FreeCellView:
    """`progress` is keyed by seat. A pasted board has no `deal`. `play` is here in a solo game."""

    race: bool
    autoplay: bool
    clock: Clock
    progress: Mapping[str, Progress]
    deal: int | None = None
    paused: bool | None = None
    play: PlayView | None = None


@frozen
class RacerView:
    """`play` is here in a race."""

    play: PlayView | None = None


@frozen
class Played:
    """A move, as an option's id, as the cards that it took, and in standard notation."""

    move: str
    cards: tuple[Card, ...]
    notation: str


@frozen
class Dealt:
    """The board, also as `text` in fc-solve's format, and what `auto`-play took from it at once."""

    type: ClassVar[str] = "dealt"
    board: BoardView
    text: str
    auto: tuple[Played, ...]


@frozen
class Moved:
    """The first of `played` is the player's own move, and the rest were auto-played."""

    type: ClassVar[str] = "moved"
    seat: Seat
    played: tuple[Played, ...]


@frozen
class Undone:
    """The latest `moved` that still stood is taken back, whole."""

    type: ClassVar[str] = "undone"
    seat: Seat


@frozen
class Restarted:
    """Every `moved` is taken back."""

    type: ClassVar[str] = "restarted"
    seat: Seat


@frozen
class Stuck:
    type: ClassVar[str] = "stuck"
    seat: Seat


@frozen
class Paused:
    type: ClassVar[str] = "paused"


@frozen
class Resumed:
    type: ClassVar[str] = "resumed"


@frozen
class CheckedBoard:
    """The reply of `POST /games/freecell/board`: a pasted board, as it was understood."""

    board: BoardView
    text: str
