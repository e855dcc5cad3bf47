"""Where a table's game stands: each seat's positions, and the clock."""

from attrs import define

from protocol.games.freecell.board import Board, Move
from protocol.games.freecell.notation import write_move
from protocol.games.freecell.views import Clock, Played


def take_turn(board: Board, move: Move | None, autoplay: bool) -> tuple[tuple[Played, ...], Board]:
    """The move, if there is one, and whatever auto-play then makes; and the board after them."""
    played = []
    while move := move or (board.safe_move() if autoplay else None):
        played.append(Played(move.id, board.moved_by(move), write_move(board, move)))
        board, move = board.after(move), None
    return tuple(played), board


@define
class Play:
    """Owns one seat's line: the positions from the deal to the present, less those undone."""

    line: list[Board]
    conceded: bool = False

    @property
    def board(self) -> Board:
        return self.line[-1]

    @property
    def moves(self) -> int:
        return len(self.line) - 1

    @property
    def stuck(self) -> bool:
        return not self.board.won and next(self.board.legal_moves(), None) is None


@define
class State:
    plays: list[Play]
    clock: Clock
    paused: bool = False

    @property
    def race(self) -> bool:
        return len(self.plays) > 1
