from itertools import pairwise, product

import pytest
from hypothesis import given, settings

from protocol.games.freecell.board import CELLS, COLUMNS, Move
from protocol.games.freecell.deals import numbered_deal
from tests.protocol.games.freecell.samples import DEALS, laid_out, positions


@pytest.mark.parametrize("deal", DEALS)
def test_a_numbered_deal_is_microsofts(deal):
    assert [list(column) for column in numbered_deal(deal).columns] == DEALS[deal]


def allowed_by_the_rulebook(board, source, target, size):
    """The rules again, a move at a time, sharing no code with the board."""

    def rank(card):
        return "A23456789TJQK".index(card[0]) + 1

    def builds(below, card):
        return rank(below) - rank(card) == 1 and (below[1] in "CS") != (card[1] in "CS")

    piles = dict(zip(COLUMNS, board.columns, strict=True))
    piles |= {cell: (card,) if card else () for cell, card in zip(CELLS, board.cells, strict=True)}
    cards = piles[source][-size:]
    if source == target or len(cards) < size or not all(builds(*two) for two in pairwise(cards)):
        return False
    if target == "f":
        return size == 1 and board.foundations["CDHS".index(cards[0][1])] == rank(cards[0]) - 1
    if target in CELLS:
        return size == 1 and not piles[target]
    free = sum(not piles[cell] for cell in CELLS)
    empty = sum(not piles[column] for column in COLUMNS)
    if piles[target]:
        return builds(piles[target][-1], cards[0]) and size <= (free + 1) * 2**empty
    return size <= (free + 1) * 2 ** (empty - 1)


@settings(max_examples=120, derandomize=True, deadline=None)
@given(positions())
def test_the_legal_moves_are_exactly_the_rulebooks(board):
    conceivable = product((*COLUMNS, *CELLS), (*COLUMNS, *CELLS, "f"), range(1, 14))
    expected = [Move(*move) for move in conceivable if allowed_by_the_rulebook(board, *move)]

    assert sorted(board.legal_moves()) == sorted(expected)


@pytest.mark.parametrize(
    ("card", "clubs_diamonds_hearts_spades", "safe"),
    [
        ("AH", (0, 0, 0, 0), True),
        ("2H", (0, 0, 1, 0), True),
        ("3H", (2, 0, 2, 1), False),
        ("3H", (1, 2, 2, 2), False),
        ("3H", (2, 0, 2, 2), True),
        ("7S", (0, 6, 6, 6), True),
        ("7S", (9, 6, 5, 6), False),
        ("7S", (6, 6, 6, 5), False),
    ],
)
def test_a_card_is_safe_once_nothing_could_lie_on_it(card, clubs_diamonds_hearts_spades, safe):
    board = laid_out(cells=card, foundations=clubs_diamonds_hearts_spades)

    assert board.safe_move() == (Move("c0", "f") if safe else None)
