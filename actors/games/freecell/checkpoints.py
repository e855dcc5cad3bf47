"""A game of FreeCell between two moves, as plain data that stays small however long it runs."""

from attrs import frozen

from actors.games.freecell.state import Play, State
from protocol.games.freecell.board import Board
from protocol.games.freecell.views import Clock

BOARD_EVERY = 256
"""One board in so many is saved, so an undo never has to make more moves than this again."""


@frozen
class SavedPlay:
    line: str
    """The ids of the moves, with spaces between."""
    boards: dict[str, Board]
    conceded: bool


@frozen
class SavedState:
    plays: list[SavedPlay]
    clock: Clock
    paused: bool


def save(state: State) -> SavedState:
    return SavedState([_save_play(play) for play in state.plays], state.clock, state.paused)


def restore(saved: SavedState) -> State:
    return State([_restore_play(play) for play in saved.plays], saved.clock, saved.paused)


def _save_play(play: Play) -> SavedPlay:
    kept = (*range(0, play.moves, BOARD_EVERY), play.moves)
    boards = {str(made): play.boards[made] for made in kept}
    return SavedPlay(" ".join(play.line), boards, play.conceded)


def _restore_play(saved: SavedPlay) -> Play:
    boards = {int(made): board for made, board in saved.boards.items()}
    return Play(boards, saved.line.split(), saved.conceded)
