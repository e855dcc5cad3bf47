"""What `card.power` or `you.hand` means. A name that is not listed here is a query."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from actors.cards.language.scope import RELATIONS
from actors.cards.model.elements import Card, Counter, Element, Playable, Player, Zone
from actors.cards.resolution.runner import Run

if TYPE_CHECKING:
    from actors.cards.engine import Engine

_Readers: TypeAlias = Mapping[str, Callable[["Engine", Any], object]]


def attribute(engine: "Engine", element: Element, name: str) -> object:
    if read := _READERS.get(type(element), _OF_ANYTHING).get(name):
        return read(engine, element)
    if isinstance(element, Player):
        if name in element.zones:
            return element.zones[name]
        if name in element.words:
            return element.words[name]
        if name in RELATIONS:
            return engine.related(element, name)
    elif isinstance(element, Card) and name in element.face.printed:
        return element.face.printed[name]
    return engine.query(name, element)


def _excess(engine: "Engine", zone: Zone) -> int:
    limit = engine.limit(zone)
    return 0 if limit is None else max(0, len(zone.cards) - limit)


_OF_ANYTHING: _Readers = {
    "controller": lambda _, element: element.controller,
    "present": lambda _, element: not element.gone,
    "counters": lambda _, element: [each for each in element.counters.values() if not each.granted],
    "keywords": lambda engine, element: engine.keywords(element),
}
_OF_ANY_CARD: _Readers = {
    **_OF_ANYTHING,
    "kind": lambda _, card: card.kind.id,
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
        "cards": lambda engine, zone: engine.contents(zone),
        "size": lambda engine, zone: len(engine.contents(zone)),
        "limit": lambda engine, zone: engine.limit(zone),
        "excess": _excess,
    },
    Counter: {
        **_OF_ANYTHING,
        "kind": lambda _, counter: counter.kind.id,
        "amount": lambda _, counter: counter.amount,
        "bearer": lambda _, counter: counter.bearer,
    },
    Run: {**_OF_ANYTHING, "source": lambda _, run: run.scope.source},
}
