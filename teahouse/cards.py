"""What a package's own operations are written with. These names are public API."""

from actors.cards.language.parts.base import YOU, Condition, Operation, Selector, Value
from actors.cards.language.scope import Scope
from actors.cards.model.elements import Card, Event, Player, Zone
from actors.cards.model.moves import Move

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
