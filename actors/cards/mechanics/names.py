"""What elements are called in prompts, the log and the trace."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from actors.cards.model.elements import Card, Counter, Element, Playable, Player, Run, Zone
from actors.table.rules.table import Table
from protocol.messages.prompts import Item
from protocol.text import Label

_shared_item = lru_cache(1024)(Item)
"""The same things are offered again and again. An item that is reused is encoded once."""


def listed(labels: Iterable[Label], en: str = ", ", zh: str = "、") -> Label:
    each = list(labels)
    return Label(en.join([one.en for one in each]), zh.join([one.zh or one.en for one in each]))


class Names:
    """Gives each element its label, and its id in a prompt. A game may subclass it."""

    def __init__(self, table: Table[Any], zones: Mapping[str, Label]) -> None:
        self._people = [Label(name) for name in table.names]
        self._zones = zones

    def of(self, element: Element) -> Label:
        match element:
            case Card() | Playable() | Counter():
                return element.kind.name
            case Player():
                return self._people[element.seat]
            case Run():
                return element.name
            case Zone():
                zone = self._zones.get(element.name) or Label(element.name)
                if element.owner is None:
                    return zone
                owner = self.of(element.owner)
                return Label(f"{owner.en}'s {zone.en}", f"{owner.read('zh')}的{zone.read('zh')}")
        return Label(element.id)

    def of_all(self, elements: Iterable[Element]) -> Label:
        return listed(map(self.of, elements))

    def card_id(self, card: Card) -> str:
        return card.id

    def item_id(self, element: Element) -> str:
        if isinstance(element, Player):
            return str(element.seat)
        return self.card_id(element) if isinstance(element, Card) else element.id

    def item(self, element: Element) -> Item:
        if isinstance(element, Card):
            name = self.card_id(element)
            return _shared_item(name, self.of(element), None, name)
        seat = holder.seat if (holder := element.controller) else None
        return _shared_item(self.item_id(element), self.of(element), seat)
