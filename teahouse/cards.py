"""What a package's own operations are written with. These names are public API."""

from actors.cards.elements import Card, Event, Player, Zone
from actors.cards.moves import Move
from actors.cards.parts.base import YOU, Condition, Operation, Selector, Value
from actors.cards.scope import Scope

__all__ = [
    "YOU",
    "Card",
    "Condition",
    "Event",
    "Move",
    "Operation",
    "Player",
    "Scope",
    "Selector",
    "Value",
    "Zone",
]
