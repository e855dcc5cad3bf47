"""Cards as a view shows them, encoded. Most steps change few cards, so the rest are kept.

Only views use this. Rules ask their queries afresh.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from orjson import Fragment

from actors.cards.model.elements import Card, Zone
from protocol.codec.json import dumps, trimmed

if TYPE_CHECKING:
    from actors.cards.engine import Engine


class _Portrait(NamedTuple):
    basis: object
    """All that it depends on, or None if a modifier may have read anything."""
    view: object
    encoded: Fragment


class Portraits:
    def __init__(self, engine: "Engine", draw: Callable[[Card], object]) -> None:
        """`draw` may read a card's own kind, numbers and counters, and ask queries about it."""
        self._engine = engine
        self._draw = draw
        self._kept: dict[Zone, dict[Card, _Portrait]] = {}

    def of(self, zone: Zone) -> list[Fragment]:
        kept = self._kept.pop(zone, {})
        if not zone.cards:
            return []
        now = self._kept[zone] = {card: self._fresh(card, kept.get(card)) for card in zone.cards}
        return [portrait.encoded for portrait in now.values()]

    def _fresh(self, card: Card, old: _Portrait | None) -> _Portrait:
        roster = self._engine.roster
        counters = [(c, c.amount) for c in card.counters.values()] if card.counters else None
        basis = roster.edition, card.kind, counters, *card.numbers.values()
        if old and old.basis == basis:
            return old
        unsteady = roster.unsteady_readings
        view = self._draw(card)
        if old and old.view == view:
            encoded = old.encoded
        else:
            encoded = Fragment(trimmed(dumps(view, sort=True)))
        return _Portrait(basis if roster.unsteady_readings == unsteady else None, view, encoded)
