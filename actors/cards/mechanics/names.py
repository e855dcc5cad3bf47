"""What elements are called in prompts, the log and the trace."""

from collections.abc import Iterable, Mapping
from typing import Any

from attrs import define

from actors.cards.model.elements import Card, Counter, Element, Playable, Player, Run, Zone
from actors.table.rules.table import Table
from protocol.messages.prompts import Item
from protocol.text import Label


def listed(labels: Iterable[Label], en: str = ", ", zh: str = "、") -> Label:
    each = list(labels)
    return Label(en.join(one.en for one in each), zh.join(one.zh or one.en for one in each))


@define(eq=False)
class Names:
    """Gives each element its label, and its id in a prompt. A game may subclass it."""

    _table: Table[Any]
    _zones: Mapping[str, Label]

    def of(self, element: Element) -> Label:
        match element:
            case Player():
                return Label(self._table.names[element.seat])
            case Card() | Playable() | Counter():
                return element.kind.name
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
        name, holder = self.item_id(element), element.controller
        card = name if isinstance(element, Card) else None
        return Item(name, self.of(element), holder.seat if holder and not card else None, card)
