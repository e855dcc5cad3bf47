"""What `card.power` or `you.hand` means. A name that is not listed here is a query."""

from typing import TYPE_CHECKING

from actors.cards.elements import Card, Counter, Element, Playable, Player, Zone
from actors.cards.runner import Run
from actors.cards.scope import RELATIONS

if TYPE_CHECKING:
    from actors.cards.engine import Engine


def attribute(engine: "Engine", element: Element, name: str) -> object:
    match element, name:
        case _, "controller":
            return element.controller
        case _, "present":
            return not element.gone
        case _, "counters":
            return [counter for counter in element.counters.values() if not counter.granted]
        case _, "keywords":
            return engine.keywords(element)
        case Card() | Playable() | Counter(), "kind":
            return element.kind.id
        case Card() | Playable(), "type":
            return element.kind.type
        case Card() | Playable(), "subtype":
            return list(element.kind.subtypes)
        case Player(), _ if name in element.zones:
            return element.zones[name]
        case Player(), _ if name in element.words:
            return element.words[name]
        case Player(), _ if name in RELATIONS:
            return engine.related(element, name)
        case Card(), _ if name in element.face.printed:
            return element.face.printed[name]
        case Card(), "owner":
            return element.face.owner
        case Card(), "zone":
            return element.zone.name
        case Card(), "token":
            return element.face.token
        case Card(), "next":
            return element.next
        case Playable(), "cards":
            return list(element.cards)
        case Zone(), "cards":
            return engine.contents(element)
        case Zone(), "size":
            return len(engine.contents(element))
        case Zone(), "name":
            return element.name
        case Zone(), "limit":
            return engine.limit(element)
        case Zone(), "excess":
            limit = engine.limit(element)
            return 0 if limit is None else max(0, len(element.cards) - limit)
        case Counter(), "amount":
            return element.amount
        case Counter(), "bearer":
            return element.bearer
        case Run(), "source":
            return element.scope.source
    return engine.query(name, element)
