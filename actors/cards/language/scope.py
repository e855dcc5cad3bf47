"""What a part can see as it runs: names, attributes, and the conversions between their values.

Data is untrusted, so nothing here fails. A name that means nothing is None, and a value of the
wrong sort counts as nothing, zero or false.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from attrs import Factory, define

from actors.cards.mechanics.asking import Question
from actors.cards.mechanics.routines import Routines
from actors.cards.model.elements import ALL, Card, Element, Event, Player, Zone
from actors.cards.model.headers import AbilityHeader
from actors.cards.model.limits import MAX_NESTING, bounded
from actors.cards.model.state import RELATIONS
from actors.cards.timing_controller import Fact
from protocol.text import Label

E = TypeVar("E", bound=Element)

_PRONOUNS = frozenset(("self", "you", *RELATIONS))


def many(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def number(value: object) -> int:
    """Read any value as a number. A list adds up, and an element counts as one."""
    if isinstance(value, int):
        return bounded(int(value))
    if isinstance(value, list):
        return bounded(sum(map(number, value)))
    return int(isinstance(value, Element))


def truth(value: object) -> bool:
    return any(value) if isinstance(value, list) else bool(value)


def only(sort: type[E], values: Iterable[object]) -> list[E]:
    """Those of one sort that are still there."""
    return [each for each in values if isinstance(each, sort) and not each.gone]


class _Selector(Protocol):
    async def search_in(self, scope: "Scope") -> list[Element] | None: ...


class _Operation(Protocol):
    async def run(self, scope: "Scope") -> None: ...


@define(eq=False)
class Scope:
    """Owns the names of one run of one effect, so that no event's data is ever kept on a card."""

    engine: Routines
    source: Element | None
    you: Player
    event: Event | None = None
    bound: dict[str, Any] = Factory(dict)
    ability: AbilityHeader | None = None
    telling: bool = False
    """Whether what is read here may show in what everyone sees."""
    known: int = ALL
    """The mask of those who may know all that has been read here."""

    def lookup(self, name: str) -> object:
        if name in self.bound:
            return self.bound[name]
        state = self.engine.state
        match name:
            case "you" | "controller":
                return self.you
            case "event":
                return self.event
            case "self":
                return self.source
            case "active":
                return state.active
        if name in RELATIONS:
            return state.related(self.you, name)
        return state.zones.get(name)

    def follow(self, value: object, path: Iterable[str]) -> object:
        """Read attributes one after another. On a list, each is read of every item."""
        for name in path:
            if isinstance(value, list):
                value = [each for item in value for each in many(self.read(item, name))]
                self.engine.meter.spend(len(value))
            else:
                value = self.read(value, name)
        return value

    def read(self, element: object, name: str) -> object:
        if isinstance(element, Event):
            return element.fields.get(name)
        if not isinstance(element, Element):
            return None
        if isinstance(element, Card) and element.zone.seen_by != ALL:
            self.known &= element.zone.seen_by
            if self.telling:
                element.face.seen = ALL
        return self.engine.queries.attribute(element, name)

    def fact(self, element: object, path: str) -> Fact:
        """The values at a path, as the left side of a `with` compares them."""
        value = self.follow(element, path.split(".")) if "." in path else self.read(element, path)
        if isinstance(value, list):
            return frozenset([each.id if isinstance(each, Element) else each for each in value])
        return frozenset(many(value.id if isinstance(value, Element) else value))

    def wanted(self, values: Sequence[str | int]) -> Fact:
        """The right side of a `with`, where a few words stand for elements."""
        if _PRONOUNS.isdisjoint(values):
            return frozenset(values)
        state, found = self.engine.state, list[str | int]()
        for value in values:
            if value == "self":
                found += [self.source.id] if self.source else []
            elif value == "you":
                found.append(self.you.id)
            elif isinstance(value, str) and value in RELATIONS:
                found += [player.id for player in state.related(self.you, value)]
            else:
                found.append(value)
        return frozenset(found)

    def has(self, element: object, traits: Mapping[str, Sequence[str | int]]) -> bool:
        self.engine.meter.spend(len(traits))
        for path, values in traits.items():
            if self.fact(element, path).isdisjoint(self.wanted(values)):
                return False
        return True

    def opened(self, values: Iterable[object]) -> list[Any]:
        """The same values, with each zone replaced by its cards."""
        found: list[object] = []
        for each in values:
            if isinstance(each, Zone):
                found += self.engine.state.contents(each)
            else:
                found.append(each)
        self.engine.meter.spend(len(found))
        return found

    def question(self, kind: str, label: Label | None) -> Question:
        """A question from this effect. Without a label it takes the ability's name."""
        name = self.ability.name if self.ability else Label("Choose", "请选择")
        return Question(kind, label or name, about=self.engine.about(self))

    async def find(self, selector: _Selector) -> list[Element]:
        """Select, letting chance and players choose. If there are too few, it takes them all."""
        return await selector.search_in(self) or []

    async def cards(self, selector: _Selector) -> list[Card]:
        return only(Card, dict.fromkeys(self.opened(await self.find(selector))))

    async def players(self, selector: _Selector) -> list[Player]:
        return only(Player, await self.find(selector))

    async def do(self, operations: Sequence[_Operation]) -> None:
        meter = self.engine.meter
        meter.nesting += 1
        if meter.nesting > MAX_NESTING:
            meter.stop()
        for operation in operations:
            await meter.tick()
            await operation.run(self)
        meter.nesting -= 1
