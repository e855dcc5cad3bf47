"""Boards for tests. The two JSON files were made with fc-solve 5.0.0."""

import json
from pathlib import Path

from hypothesis import strategies as st

from protocol.games.freecell.board import Board, Move
from protocol.games.freecell.cards import DECK, RANK, SUIT
from protocol.games.freecell.deals import numbered_deal
from protocol.games.freecell.pasted import read_board


def _load(name):
    text = (Path(__file__).parent / name).read_text(encoding="utf-8")
    return {int(deal): value for deal, value in json.loads(text).items()}


DEALS = _load("deals.json")
SOLUTIONS = {
    deal: [Move(each["from"], each["to"], each["count"]) for each in moves]
    for deal, moves in _load("solutions.json").items()
}

# Every cell is full, and no top card fits anywhere.
DEAD_END = """\
Freecells: KC KD KH KS
: AC 2C 3C 4C 6C 5C
: AD 2D 3D 4D 6D 5D
: AH 2H 3H 4H 6H 5H
: AS 2S 3S 4S 6S 5S
: 7C 8C TC JC QC 9C
: 7D 8D TD JD QD 9D
: 7H 8H TH JH QH 9H
: 7S 8S TS JS QS 9S
"""

# It is won by t0-c0-1, which frees the queen of clubs.
NEARLY_WON = "Foundations: C-J D-Q H-Q S-Q\n: QC KC\n: KD\n: KH\n: KS\n:\n:\n:\n:\n"


def laid_out(*columns, cells="", foundations=(0, 0, 0, 0)):
    """These columns first, "" for an empty one; every other card is buried in the rest."""
    given = [tuple(column.split()) for column in columns]
    held = cells.split()
    used = {*held, *(card for column in given for card in column)}
    rest = [card for card in DECK if card not in used and RANK[card] > foundations[SUIT[card]]]
    others = 8 - len(given)
    buried = [tuple(rest[first::others]) for first in range(others)]
    return Board((*given, *buried), (*held, *[None] * (4 - len(held))), foundations)


def before_the_dead_end():
    """The last king goes from the fifth column to the last cell, and then nothing can move."""
    return read_board(DEAD_END.replace(" KS\n", " -\n").replace("QC 9C", "QC 9C KS"))


@st.composite
def positions(draw):
    """Somewhere along a real solution, so with runs and empty columns, and then a little astray."""
    deal = draw(st.sampled_from(sorted(SOLUTIONS)))
    board = numbered_deal(deal)
    for move in SOLUTIONS[deal][: draw(st.integers(0, len(SOLUTIONS[deal]) - 1))]:
        board = board.after(move)
    for pick in draw(st.lists(st.integers(0, 999), max_size=6)):
        if moves := [move for move in board.legal_moves() if not board.after(move).won]:
            board = board.after(moves[pick % len(moves)])
    return board
