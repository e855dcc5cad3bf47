"""The 52 cards. A card is its rank and then its suit: `TH` is the ten of hearts."""

from collections.abc import Mapping
from typing import TypeAlias

Card: TypeAlias = str

RANKS = "A23456789TJQK"
SUITS = "CDHS"
DECK: tuple[Card, ...] = tuple(rank + suit for rank in RANKS for suit in SUITS)

RANK: Mapping[Card, int] = {card: RANKS.index(card[0]) + 1 for card in DECK}
SUIT: Mapping[Card, int] = {card: SUITS.index(card[1]) for card in DECK}
SYMBOLS: Mapping[str, str] = dict(zip(SUITS, "♣♦♥♠", strict=True))


def is_red(card: Card) -> bool:
    return card[1] in "DH"


def builds_on(card: Card, below: Card) -> bool:
    return RANK[card] + 1 == RANK[below] and is_red(card) != is_red(below)


def face(card: Card) -> str:
    """As it is printed on the card: 10♥."""
    return card[0].replace("T", "10") + SYMBOLS[card[1]]
