"""One player's game: the line of positions that he has played through."""

from attrs import frozen

from protocol.games.freecell.board import Board, Move
from protocol.games.freecell.notation import write_move
from protocol.games.freecell.views import BoardView, Played, PlayView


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


class Player:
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

    def view(self, *, hidden: bool = False) -> PlayView:
        board = None if hidden else BoardView.of(self.board)
        return PlayView(self.moves, board, self.stuck or None)
