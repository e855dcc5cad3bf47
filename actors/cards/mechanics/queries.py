"""What `card.power` or `you.hand` means. A name that is not an attribute is a query."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from attrs import define

from actors.cards.mechanics.interfaces import EffectsInForce
from actors.cards.model.elements import Card, Counter, Element, Playable, Player, Run, Zone
from actors.cards.model.state import RELATIONS, TableState

_ANY_CARD = (Card, Playable)


@define(eq=False)
class Queries:
    """Answers questions about elements, and changes nothing. A game subclasses it to add more."""

    state: TableState
    effects: EffectsInForce

    def attribute(self, element: Element, name: str) -> object:
        if read := _READERS.get(type(element), _OF_ANYTHING).get(name):
            return read(self, element)
        if isinstance(element, Player):
            if name in element.zones:
                return element.zones[name]
            if name in element.words:
                return element.words[name]
            if name in RELATIONS:
                return self.state.related(element, name)
        elif isinstance(element, Card) and name in element.face.printed:
            return element.face.printed[name]
        elif name == "source" and isinstance(element, Run):
            return element.source
        return self.query(name, element)

    def query(self, name: str, subject: Element, /, **facts: Any) -> int:
        """A number with every modifier applied as of now. True is 1."""
        if isinstance(subject, Card) and name in subject.kind.numbers:
            base = subject.numbers.get(name, subject.kind.numbers[name])
        else:
            base = self.base(name, subject, facts)
        if subject.gone or name not in self.effects.modifiers:
            return base
        return self.effects.modified(name, subject, base, facts)

    def base(self, name: str, subject: Element, facts: Mapping[str, Any]) -> int:
        """The answer to a query before any modifier, unless it is a number printed on a card."""
        if name in subject.numbers:
            return subject.numbers[name]
        return subject.kind.numbers.get(name, 0) if isinstance(subject, _ANY_CARD) else 0

    def limit(self, zone: Zone) -> int | None:
        """How many cards a zone may hold. For a `hand`, modifiers of `hand_limit` apply."""
        if zone.limit is None:
            return None
        holder = zone.owner or zone
        return max(0, self.effects.modified(f"{zone.name}_limit", holder, zone.limit, {}))

    def excess(self, zone: Zone) -> int:
        limit = self.limit(zone)
        return 0 if limit is None else max(0, len(zone.cards) - limit)

    def is_full(self, zone: Zone, arriving: int = 0) -> bool:
        limit = self.limit(zone) if zone.hard else None
        return limit is not None and len(zone.cards) + arriving >= limit


def keywords(element: Element) -> list[str]:
    printed = element.kind.keywords if isinstance(element, _ANY_CARD) else ()
    if not (printed or element.counters):
        return []
    granted = [counter.kind.id for counter in element.counters.values() if counter.granted]
    return list(dict.fromkeys((*printed, *granted)))


_Readers: TypeAlias = Mapping[str, Callable[[Queries, Any], object]]

_OF_ANYTHING: _Readers = {
    "controller": lambda _, element: element.controller,
    "present": lambda _, element: not element.gone,
    "counters": lambda _, element: [each for each in element.counters.values() if not each.granted],
    "keywords": lambda _, element: keywords(element),
}
_OF_ANY_CARD: _Readers = {
    **_OF_ANYTHING,
    "kind": lambda _, card: [k.id, *k.counts_as] if (k := card.kind).counts_as else k.id,
    "own_kind": lambda _, card: card.kind.id,
    "type": lambda _, card: card.kind.type,
    "subtype": lambda _, card: list(card.kind.subtypes),
}
_READERS: Mapping[type[Element], _Readers] = {
    Card: {
        **_OF_ANY_CARD,
        "owner": lambda _, card: card.face.owner,
        "zone": lambda _, card: card.zone.name,
        "token": lambda _, card: card.face.token,
        "next": lambda _, card: card.next,
    },
    Playable: {**_OF_ANY_CARD, "cards": lambda _, played: list(played.cards)},
    Zone: {
        **_OF_ANYTHING,
        "name": lambda _, zone: zone.name,
        "cards": lambda queries, zone: queries.state.contents(zone),
        "size": lambda queries, zone: len(queries.state.contents(zone)),
        "limit": lambda queries, zone: queries.limit(zone),
        "excess": Queries.excess,
    },
    Counter: {
        **_OF_ANYTHING,
        "kind": lambda _, counter: counter.kind.id,
        "amount": lambda _, counter: counter.amount,
        "bearer": lambda _, counter: counter.bearer,
    },
}
