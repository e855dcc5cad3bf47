"""Where a table's game stands: each seat's positions, and the clock."""

from attrs import Factory, define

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
    """Owns one seat's line: the moves from the deal to the present, less those undone."""

    boards: dict[int, Board]
    """By the number of moves made. After a checkpoint most are missing, until undo needs them."""
    line: list[str] = Factory(list)
    conceded: bool = False

    @property
    def board(self) -> Board:
        return self.boards[self.moves]

    @property
    def moves(self) -> int:
        return len(self.line)

    @property
    def stuck(self) -> bool:
        return not self.board.won and next(self.board.legal_moves(), None) is None

    def move(self, move: Move, autoplay: bool) -> tuple[Played, ...]:
        played, self.boards[self.moves + 1] = take_turn(self.board, move, autoplay)
        self.line.append(move.id)
        return played

    def undo(self, autoplay: bool) -> None:
        del self.boards[self.moves]
        self.line.pop()
        known = next(made for made in range(self.moves, -1, -1) if made in self.boards)
        for made in range(known, self.moves):
            move = Move.from_id(self.line[made])
            _, self.boards[made + 1] = take_turn(self.boards[made], move, autoplay)

    def restart(self) -> None:
        self.boards, self.line = {0: self.boards[0]}, []


@define
class State:
    plays: list[Play]
    clock: Clock
    paused: bool = False

    @property
    def race(self) -> bool:
        return len(self.plays) > 1
