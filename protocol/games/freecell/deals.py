"""Microsoft's numbered deals."""

from protocol.games.freecell.board import Board
from protocol.games.freecell.cards import DECK

LAST_DEAL = 2**31 - 1
SURVEYED = 1_000_000
UNSOLVABLE = (11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948)
"""Every other deal up to `SURVEYED` can be won."""


def numbered_deal(number: int) -> Board:
    deck, dealt, state = list(DECK), [], number
    while deck:
        state = (214013 * state + 2531011) % 2**31
        index = (state >> 16) % len(deck)
        deck[index], deck[-1] = deck[-1], deck[index]
        dealt.append(deck.pop())
    return Board(tuple(tuple(dealt[column::8]) for column in range(8)))
