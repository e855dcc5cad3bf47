"""Parts that are numbers. A bare number is a literal, and a path such as `self.power` reads one."""

from collections.abc import Mapping
from functools import reduce
from typing import Annotated, TypeAlias

from attrs import field, frozen

from actors.cards.language.parts.base import (
    SELF,
    Condition,
    Expression,
    Name,
    Selector,
    Traits,
    Value,
)
from actors.cards.language.parts.selectors import filtered
from actors.cards.language.scope import Scope, many, number
from actors.cards.model.limits import bounded
from protocol.codec.marks import Limit, wire_name

Operands: TypeAlias = Annotated[tuple[Value, ...], Limit(1, 16)]


@frozen(kw_only=True)
class Word(Expression):
    """A literal word, where a bare one would be read as a path."""

    key = "word"
    word: Name

    def value(self, scope: Scope) -> str:
        return self.word


@frozen(kw_only=True)
class Count(Value):
    """How many are selected. A zone stands for its cards."""

    key = "count"
    count: Selector

    def value(self, scope: Scope) -> int:
        return len(scope.opened(self.count.select(scope)))


@frozen(kw_only=True)
class CountersOn(Value, Condition):
    """How many counters of a kind something bears."""

    key = "counters"
    counters: Name
    of: Selector = SELF

    def value(self, scope: Scope) -> int:
        held = [counter for each in self.of.select(scope) for counter in each.counters.values()]
        scope.engine.meter.spend(len(held))
        return sum(each.amount for each in held if each.kind.id == self.counters)


@frozen(kw_only=True)
class History(Value, Condition):
    """How often some timings have been raised this turn, or the `total` of one of their fields."""

    key = "history"
    history: tuple[Name, ...]
    with_: Traits = field(factory=dict, metadata=wire_name("with"))
    where: Condition | None = None
    total: Name | None = None

    def value(self, scope: Scope) -> int:
        by_code = scope.engine.state.history
        raised = [each for code in self.history for each in by_code.get(code, ())]
        scope.engine.meter.spend(len(raised))
        events = [event for event in raised if scope.has(event, self.with_)]
        if self.where:
            events = filtered(scope, events, self.where)
        return sum(number(event[self.total]) for event in events) if self.total else len(events)


@frozen(kw_only=True)
class Query(Value, Condition):
    """A question that modifiers have a say in. They see what is `given` as the event's fields."""

    key = "query"
    query: Name
    of: Selector = SELF
    given: Mapping[Name, Expression] = field(factory=dict)

    def value(self, scope: Scope) -> int:
        facts = {
            name: next(iter(many(part.value(scope))), None)
            for name, part in self.given.items()
            if name != "subject"
        }
        query = scope.engine.queries.query
        return sum(query(self.query, each, **facts) for each in self.of.select(scope))


@frozen(kw_only=True)
class Sum(Value):
    key = "sum"
    sum: Operands

    def value(self, scope: Scope) -> int:
        return sum(term.number(scope) for term in self.sum)


@frozen(kw_only=True)
class Difference(Value):
    """The first, less all the others."""

    key = "difference"
    difference: Operands

    def value(self, scope: Scope) -> int:
        first, *rest = (term.number(scope) for term in self.difference)
        return first - sum(rest)


@frozen(kw_only=True)
class Product(Value):
    key = "product"
    product: Operands

    def value(self, scope: Scope) -> int:
        return reduce(lambda total, term: bounded(total * term.number(scope)), self.product, 1)


@frozen(kw_only=True)
class Divide(Value):
    """Rounded down. Dividing by nothing gives nothing."""

    key = "divide"
    divide: Value
    by: Value

    def value(self, scope: Scope) -> int:
        by = self.by.number(scope)
        return self.divide.number(scope) // by if by else 0


@frozen(kw_only=True)
class Least(Value):
    key = "min"
    min: Operands

    def value(self, scope: Scope) -> int:
        return min(term.number(scope) for term in self.min)


@frozen(kw_only=True)
class Greatest(Value):
    key = "max"
    max: Operands

    def value(self, scope: Scope) -> int:
        return max(term.number(scope) for term in self.max)


VALUES = (
    Word,
    Count,
    CountersOn,
    History,
    Query,
    Sum,
    Difference,
    Product,
    Divide,
    Least,
    Greatest,
)
