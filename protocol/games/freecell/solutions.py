"""Reads a written line of moves, whichever habits its writer had.

Some list every move to a foundation, and some leave out what auto-play did. Some mean one card
by an uncounted move onto an empty column, and some the longest run. Playing them out tells.
"""

from collections.abc import Iterable, Iterator, Sequence

from attrs import frozen

from protocol.errors import Invalid
from protocol.games.freecell.board import Board, Move
from protocol.games.freecell.notation import read_move
from protocol.text import quoted


@frozen
class ParsedMoves:
    """Every move, the unwritten ones too, as far as the first `fault`; and where they lead."""

    moves: tuple[Move, ...]
    board: Board
    words_read: int
    fault: Invalid | None = None


def read_moves(board: Board, words: Sequence[str], *, autoplay: bool = False) -> ParsedMoves:
    """Try each habit, and return the one that wins or gets furthest. `autoplay` breaks a tie."""
    # Microsoft's auto-play waits for the first move, and ours does not.
    habits = (0, 1, None) if autoplay else (None, 0, 1)
    readings = (_read(board, words, auto, longest) for auto in habits for longest in (False, True))
    return max(readings, key=lambda each: (each.words_read, each.board.won))


def _read(board: Board, words: Sequence[str], auto_from: int | None, longest: bool) -> ParsedMoves:
    moves = []
    for done in range(len(words) + 1):
        while auto_from is not None and done >= auto_from and (safe := board.safe_move()):
            moves.append(safe)
            board = board.after(safe)
        if done < len(words):
            try:
                moves.append(read_move(board, words[done], longest=longest))
            except Invalid as fault:
                where, cause = (done + 1, quoted(words[done])), fault.cause
                en, zh = "Move {}, {}: ".format(*where), "第 {} 步 {}：".format(*where)
                return ParsedMoves(tuple(moves), board, done, Invalid(en + cause.en, zh + cause.zh))
            board = board.after(moves[-1])
    return ParsedMoves(tuple(moves), board, len(words))


def left_to_the_player(board: Board, moves: Iterable[Move]) -> Iterator[Move]:
    """What remains of a whole line of moves at a table where auto-play is on."""
    table = board.autoplayed()
    for move in moves:
        # The table's board is always the line's, less some cards that have gone home early.
        if size := sum(card in table.pile(move.source) for card in board.moved_by(move)):
            yield move._replace(size=size)
            table = table.after(move._replace(size=size)).autoplayed()
        board = board.after(move)
