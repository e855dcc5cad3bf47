"""Keeps the pieces of a view encoded, since most steps change few of them.

Only views use this. Rules ask their queries afresh.
"""

from collections.abc import Callable
from typing import Generic, TypeVar

from orjson import Fragment

from actors.cards.model.elements import Card, Zone
from actors.cards.resolution.effect_index import EffectIndex
from protocol.codec.json import dumps, trimmed
from protocol.ids import Json

K = TypeVar("K")


def without_none(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


class ViewCache(Generic[K]):
    """Owns the encoded view of each key, and draws one again only when its basis changes."""

    def __init__(self, draw: Callable[[K], object]) -> None:
        self._draw = draw
        self._kept: dict[K, tuple[object, Fragment]] = {}

    def get(self, key: K, basis: object) -> Fragment:
        """`basis` must cover everything that the view depends on."""
        kept = self._kept.get(key)
        if kept is None or kept[0] != basis:
            kept = self._kept[key] = basis, Fragment(trimmed(dumps(self._draw(key), sort=True)))
        return kept[1]


class CardViewCache(ViewCache[Card]):
    """For a `draw` that reads a card's kind, numbers and counters, and asks queries about it."""

    def __init__(self, effects: EffectIndex, draw: Callable[[Card], object]) -> None:
        super().__init__(draw)
        self._effects = effects

    def of(self, zone: Zone) -> list[Fragment]:
        return [self._card(card) for card in zone.cards]

    def _card(self, card: Card) -> Fragment:
        effects, unsteady = self._effects, self._effects.unsteady_readings
        if card not in self._kept:
            self._kept = {each: kept for each, kept in self._kept.items() if not each.gone}
        counters = [(c, c.amount) for c in card.counters.values()] if card.counters else None
        encoded = self.get(card, (effects.version, card.kind, counters, *card.numbers.values()))
        if effects.unsteady_readings != unsteady:
            # A modifier read something that the basis does not cover, so draw it again next time.
            self._kept[card] = None, encoded
        return encoded
