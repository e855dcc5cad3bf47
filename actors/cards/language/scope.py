"""What a part can see as it runs: names, attributes, and the conversions between their values.

Data is untrusted, so nothing here fails. A name that means nothing is None, and a value of the
wrong sort counts as nothing, zero or false.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import Factory, define

from actors.cards.model.elements import ALL, Card, Element, Event, Player, Zone
from actors.cards.model.limits import MAX_NESTING, bounded
from actors.cards.timing_controller import Fact

if TYPE_CHECKING:
    from actors.cards.engine import Engine
    from actors.cards.language.parts.base import Operation, Selector
    from actors.cards.language.parts.effects import Ability

E = TypeVar("E", bound=Element)

RELATIONS = ("everyone", "others", "allies", "enemies", "group")
"""`group` is you and your allies."""
_PRONOUNS = frozenset(("self", "you", *RELATIONS))


def many(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def number(value: object) -> int:
    """A list adds up, and an element counts as one."""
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


@define(eq=False)
class Scope:
    """Belongs to one run of one effect, so that no event's data is ever kept on a card."""

    engine: "Engine"
    source: Element | None
    you: Player
    event: Event | None = None
    bound: dict[str, Any] = Factory(dict)
    ability: "Ability | None" = None
    telling: bool = False
    """Whether what is read here may show in what everyone sees."""
    known: int = ALL
    """The mask of those who may know all that has been read here."""

    def lookup(self, name: str) -> object:
        if name in self.bound:
            return self.bound[name]
        engine = self.engine
        match name:
            case "you" | "controller":
                return self.you
            case "event":
                return self.event
            case "self":
                return self.source
            case "active":
                return engine.active
        if name in RELATIONS:
            return engine.related(self.you, name)
        return engine.zones.get(name)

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
        return self.engine.attribute(element, name)

    def fact(self, element: object, path: str) -> Fact:
        """The left side of a `with`."""
        value = self.follow(element, path.split(".")) if "." in path else self.read(element, path)
        if isinstance(value, list):
            return frozenset([each.id if isinstance(each, Element) else each for each in value])
        return frozenset(many(value.id if isinstance(value, Element) else value))

    def wanted(self, values: Sequence[str | int]) -> Fact:
        """The right side of a `with`, where a few words stand for elements."""
        if _PRONOUNS.isdisjoint(values):
            return frozenset(values)
        engine, found = self.engine, list[str | int]()
        for value in values:
            if value == "self":
                found += [self.source.id] if self.source else []
            elif value == "you":
                found.append(self.you.id)
            elif isinstance(value, str) and value in RELATIONS:
                found += [player.id for player in engine.related(self.you, value)]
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
        """With each zone replaced by its cards."""
        found: list[object] = []
        for each in values:
            if isinstance(each, Zone):
                found += self.engine.contents(each)
            else:
                found.append(each)
        self.engine.meter.spend(len(found))
        return found

    async def find(self, selector: "Selector") -> list[Element]:
        """Select, letting chance and players choose. With too few, all there are is found."""
        return await self.engine.search.find(self, selector) or []

    async def cards(self, selector: "Selector") -> list[Card]:
        return only(Card, dict.fromkeys(self.opened(await self.find(selector))))

    async def players(self, selector: "Selector") -> list[Player]:
        return only(Player, await self.find(selector))

    async def do(self, operations: Sequence["Operation"]) -> None:
        engine = self.engine
        engine.nesting += 1
        if engine.nesting > MAX_NESTING:
            engine.meter.stop()
        for operation in operations:
            await engine.meter.tick()
            await operation.run(self)
        engine.nesting -= 1
