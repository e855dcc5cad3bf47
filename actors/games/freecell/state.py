"""Where a table's game stands: each seat's positions, and the clock."""

from attrs import define, frozen

from protocol.games.freecell.board import Board, Move
from protocol.games.freecell.notation import write_move
from protocol.games.freecell.views import Clock, Played


@frozen
class Turn:
    """Some moves, and the position after them."""

    played: tuple[Played, ...]
    board: Board


def take_turn(board: Board, move: Move | None, autoplay: bool) -> Turn:
    """Make a move, if there is one, and whatever auto-play then makes."""
    played = []
    while move := move or (board.safe_move() if autoplay else None):
        played.append(Played(move.id, board.moved_by(move), write_move(board, move)))
        board, move = board.after(move), None
    return Turn(tuple(played), board)


class Play:
    """Owns one seat's line: the positions from the deal to the present, less those undone."""

    def __init__(self, start: Board) -> None:
        self.line = [start]
        self.conceded = False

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
