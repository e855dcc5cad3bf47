"""The sorts of part, and the two that are written as a bare word or number.

In data, a part is an object with one head key, such as `damage` in `{damage: 2, to: target}`.
A class names its head in `key`.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, ClassVar, TypeAlias

import attrs
from attrs import frozen

from actors.cards.language.scope import Scope, number, truth
from actors.cards.model.elements import Element
from actors.cards.model.limits import MAX_NUMBER
from protocol.codec.marks import Limit

Name: TypeAlias = Annotated[str, Limit(1, 60)]
Traits: TypeAlias = Mapping[Name, tuple[Name | int | bool, ...]]
"""The `with` of a part: for each attribute, the values that will do."""


class Part:
    __slots__ = ()
    key: ClassVar[str]


class Expression(Part):
    """Reads the table, and changes nothing."""

    __slots__ = ()

    def value(self, scope: Scope) -> object:
        raise NotImplementedError


class Selector(Expression):
    __slots__ = ()

    def select(self, scope: Scope) -> list[Element]:
        found = self.value(scope)
        if isinstance(found, list):
            return [each for each in dict.fromkeys(found) if isinstance(each, Element)]
        return [found] if isinstance(found, Element) else []

    async def search_in(self, scope: Scope) -> list[Element] | None:
        """Select for an operation to act on. Only here may chance or a player choose."""
        return self.select(scope)

    def covers(self, scope: Scope, element: Element) -> bool:
        return element in self.select(scope)

    @property
    def is_fixed(self) -> bool:
        """Whether `covers` depends only on a card's zone, kind and keywords, and can be cached."""
        return False


class Condition(Expression):
    __slots__ = ()

    def holds(self, scope: Scope) -> bool:
        scope.engine.meter.spend(1)
        return truth(self.value(scope))


class Value(Expression):
    __slots__ = ()

    def number(self, scope: Scope) -> int:
        scope.engine.meter.spend(1)
        return number(self.value(scope))


class Operation(Part):
    """Does something. Subclass it, and add the class to a vocabulary, to name a new one."""

    __slots__ = ()

    async def run(self, scope: Scope) -> None:
        raise NotImplementedError


@frozen
class Ref(Selector, Condition, Value):
    """A name and the attributes to follow from it, written `event.card.power`."""

    path: str

    @cached_property
    def steps(self) -> tuple[str, tuple[str, ...]]:
        root, *rest = self.path.split(".")
        return root, tuple(rest)

    def value(self, scope: Scope) -> object:
        root, rest = self.steps
        return scope.follow(scope.lookup(root), rest) if rest else scope.lookup(root)


@frozen
class Constant(Condition, Value):
    """A whole number, or true or false."""

    constant: Annotated[int, Limit(-MAX_NUMBER, MAX_NUMBER)]

    def value(self, scope: Scope) -> int:
        return self.constant


SELF, YOU, IT, EVENT = Ref("self"), Ref("you"), Ref("it"), Ref("event")
ONE = Constant(1)


def walk(value: object) -> Iterator[Part]:
    """Every part in a piece of data, outermost first."""
    if isinstance(value, Part):
        yield value
    if attrs.has(cls := type(value)):
        children = [getattr(value, field.name) for field in attrs.fields(cls)]
    elif isinstance(value, Mapping):
        children = list(value.values())
    else:
        children = list(value) if isinstance(value, tuple) else []
    for child in children:
        yield from walk(child)
