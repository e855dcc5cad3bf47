"""For `teahouse check`: changes all that one viewer of a race may not know."""

from collections.abc import Callable

from actors.games.freecell.state import State
from actors.runtime.randomness import Dice
from protocol.games.freecell.board import Board
from protocol.ids import Seat


def vary_secrets(state: State, viewer: Seat | None, _: Dice) -> Callable[[], bool]:
    """Give the others different cards, on which the same answers make the same progress."""
    for seat, play in enumerate(state.plays):
        if seat != viewer:
            play.boards = {made: _suits_exchanged(board) for made, board in play.boards.items()}
    return lambda: True


def _suits_exchanged(board: Board) -> Board:
    """Clubs for spades, and diamonds for hearts."""
    twins = str.maketrans("CDHS", "SHDC")
    return Board(
        tuple(tuple(card.translate(twins) for card in column) for column in board.columns),
        tuple(card and card.translate(twins) for card in board.cells),
        board.foundations[::-1],
    )
