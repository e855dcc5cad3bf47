"""Keeps the pieces of a view, since most steps change few of them.

Only views use this. Rules ask their queries afresh. The pieces go into a `PlainView`, so each is
plain JSON, and is never changed once it is drawn.
"""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

import orjson

from actors.cards.model.elements import Card, Zone
from actors.cards.resolution.effect_index import EffectIndex
from protocol.codec.json import dumps
from protocol.ids import Json

K = TypeVar("K")
V = TypeVar("V")


def as_json(value: object) -> Any:
    """For a piece that may hold labels, tuples or attrs instances."""
    return orjson.loads(dumps(value, sort=True))


class ViewCache(Generic[K, V]):
    """Owns the view of each key, and draws one again only when its basis changes."""

    def __init__(self, draw: Callable[[K], V]) -> None:
        self._draw = draw
        self._kept: dict[K, tuple[object, V]] = {}

    def get(self, key: K, basis: object) -> V:
        """`basis` must cover everything that the view depends on."""
        kept = self._kept.get(key)
        if kept is None or kept[0] != basis:
            kept = self._kept[key] = basis, self._draw(key)
        return kept[1]


class CardViewCache(ViewCache[Card, Json]):
    """For a `draw` that reads a card's kind, numbers and counters, and asks queries about it."""

    def __init__(self, effects: EffectIndex, draw: Callable[[Card], Json]) -> None:
        super().__init__(draw)
        self._effects = effects

    def of(self, zone: Zone) -> list[Json]:
        version, drawn = self._effects.version, []
        for card in zone.cards:
            counters = [(c, c.amount) for c in card.counters.values()] if card.counters else None
            basis = version, card.kind, counters, *card.numbers.values()
            kept = self._kept.get(card)
            drawn.append(kept[1] if kept and kept[0] == basis else self._redraw(card, basis))
        return drawn

    def _redraw(self, card: Card, basis: object) -> Json:
        effects, unsteady = self._effects, self._effects.unsteady_readings
        if card not in self._kept:
            self._kept = {each: kept for each, kept in self._kept.items() if not each.gone}
        drawn = self.get(card, basis)
        if effects.unsteady_readings != unsteady:
            # A modifier read something that the basis does not cover, so draw it again next time.
            self._kept[card] = None, drawn
        return drawn
