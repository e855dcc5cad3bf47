"""Standard notation: a source, then a destination, as in `5a`, `b2`, `5h` and `26v4`."""

import re
from collections.abc import Mapping, Sequence
from itertools import accumulate

from protocol.errors import Invalid
from protocol.games.freecell.board import CELLS, COLUMNS, FOUNDATION, Board, Move
from protocol.games.freecell.cards import RANK, RANKS, SUITS, builds_on, face
from protocol.text import fold, quoted

SIGNS: Mapping[str, str] = dict(zip((*COLUMNS, *CELLS, FOUNDATION), "12345678abcdh", strict=True))
_PLACES: Mapping[str, str] = {sign: place for place, sign in SIGNS.items()}
_MOVE = re.compile(r"([1-8a-dh])([1-8a-dh])(?:v([1-9a-f]))?")
_MOVES_A_LINE = 10


def write_move(board: Board, move: Move) -> str:
    counted = move.size > 1 and not board.pile(move.target)
    return SIGNS[move.source] + SIGNS[move.target] + (f"v{move.size:x}" if counted else "")


def write_moves(board: Board, moves: Sequence[Move]) -> list[str]:
    boards = accumulate(moves, Board.after, initial=board)
    return list(map(write_move, boards, moves))


def write_board(board: Board) -> str:
    """In fc-solve's format."""
    ranks = dict(zip(SUITS, board.foundations, strict=True))
    lines = [
        "Foundations: " + " ".join(f"{suit}-{('0' + RANKS)[ranks[suit]]}" for suit in "HCDS"),
        "Freecells: " + " ".join(card or "-" for card in board.cells),
        *(" ".join((":", *column)) for column in board.columns),
    ]
    return "\n".join(lines) + "\n"


def write_game(board: Board, moves: Sequence[Move]) -> str:
    """A board, and under it the moves that were made from it."""
    words = write_moves(board, moves)
    rows = (words[first : first + _MOVES_A_LINE] for first in range(0, len(words), _MOVES_A_LINE))
    return write_board(board) + "\nMoves:\n" + "".join(" ".join(row) + "\n" for row in rows)


def is_move(word: str) -> bool:
    return _MOVE.fullmatch(fold(word)) is not None


def read_move(board: Board, word: str, *, longest: bool = False) -> Move:
    """The legal move that a word names. Otherwise `Invalid` says which rule it breaks.

    With no count, a move onto an empty column takes one card, or with `longest` all that can go.
    """
    match = _MOVE.fullmatch(fold(word))
    if match is None:
        raise Invalid(
            f"{quoted(word)} is not a move. Write from and to, as in 5a, b2, 5h or 26v4.",
            f"{quoted(word)} 不是一步棋。请写起点和终点，如 5a、b2、5h 或 26v4。",
        )
    source, target = _PLACES[match[1]], _PLACES[match[2]]
    if source == FOUNDATION:
        raise Invalid("Cards never leave a foundation.", "回收区的牌不能取回。")
    if not (run := board.run(source)):
        raise Invalid(f"There is no card in {match[1]}.", f"{match[1]} 处没有牌。")
    size = 1
    if match[3]:
        size = int(match[3], 16)
    elif target in COLUMNS and (column := board.pile(target)):
        size = min(len(run), max(1, RANK[column[-1]] - RANK[run[-1]]))
    elif target in COLUMNS and longest:
        size = min(len(run), board.run_limit(onto_empty=True))
    move = Move(source, target, size)
    if move not in board.legal_moves():
        raise _broken_rule(board, move)
    return move


def _broken_rule(board: Board, move: Move) -> Invalid:
    source, target, size = move
    run = board.run(source)
    if source == target:
        return Invalid("A card must move somewhere else.", "起点和终点不能相同。")
    if size > 1 and target not in COLUMNS:
        return Invalid("Only one card can go there.", "那里一次只能放一张牌。")
    if size > len(run):
        return Invalid(f"The top {size} cards are not a run.", f"最上面的 {size} 张牌不成顺序。")
    card = face(run[-size])
    if target == FOUNDATION:
        return Invalid(f"{card} is not the next of its suit.", f"还没轮到回收 {card}。")
    pile = board.pile(target)
    if target in CELLS:
        return Invalid(f"Cell {SIGNS[target]} is taken.", f"空当 {SIGNS[target]} 已有牌。")
    if pile and not builds_on(run[-size], pile[-1]):
        below = face(pile[-1])
        return Invalid(f"{card} cannot go on {below}.", f"{card} 不能放在 {below} 上。")
    limit = board.run_limit(onto_empty=not pile)
    return Invalid(
        f"That is {size} cards, and there is room to move only {limit}.",
        f"这一串有 {size} 张牌，而空位只够移动 {limit} 张。",
    )
