"""What players, cards and zones are called in Sanguosha."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from actors.cards.mechanics.names import Names
from actors.cards.model.elements import Card, Element, Player
from actors.games.sanguosha.package import RANKS, SUITS, CardKind, General, Pile, kind_of
from actors.table.rules.table import Table
from protocol.messages.prompts import Item
from protocol.text import Label

_ZONES = {
    "hand": Label("hand", "手牌"),
    "equipment": Label("equipment", "装备区"),
    "judgement": Label("judgement area", "判定区"),
    "draw_pile": Label("draw pile", "牌堆"),
    "discard_pile": Label("discard pile", "弃牌堆"),
    "resolving": Label("table", "处理区"),
    "shown": Label("table", "处理区"),
}


class SanguoshaNames(Names):
    """Names a player after their general, and a card with its suit and rank."""

    def __init__(self, table: Table[Any], piles: Iterable[Pile]) -> None:
        super().__init__(table, _ZONES | {pile.id: pile.name for pile in piles})
        self.generals: dict[Player, General] = {}
        self._players: dict[Element, Item] = {}

    def name_after(self, player: Player, general: General) -> None:
        self.generals[player] = general
        name, person = general.name, self._people[player.seat].en
        label = Label(f"{name.en} ({person})", f"{name.read('zh')}（{person}）")
        self._players[player] = Item(str(player.seat), label, seat=player.seat)

    def of(self, element: Element) -> Label:
        if element in self._players:
            return self._players[element].label
        if isinstance(element, Card):
            printed = element.face.printed
            return _card_name(kind_of(element), printed["suit"], printed["rank"])
        return super().of(element)

    def card_id(self, card: Card) -> str:
        return str(card.face.printed["id"])

    def card_ids(self, cards: Iterable[Card]) -> tuple[str, ...]:
        return tuple([str(card.face.printed["id"]) for card in cards])

    def item(self, element: Element) -> Item:
        return self._players.get(element) or super().item(element)


@lru_cache(1024)
def _card_name(kind: CardKind, suit: Any, rank: int) -> Label:
    name, face = kind.name, SUITS[suit] + RANKS[rank - 1]
    return Label(f"{name.en} {face}", f"{name.read('zh')}{face}")
