"""Parts that are true or false."""

import operator

from attrs import field, frozen

from actors.cards.language.parts.base import Condition, Expression, Selector, Traits, Value
from actors.cards.language.scope import Scope, many, number
from protocol.codec.marks import wire_name


@frozen(kw_only=True)
class Compare(Condition):
    """True if every comparison that is given holds."""

    key = "compare"
    compare: Expression
    is_: Expression | None = field(default=None, metadata=wire_name("is"))
    is_not: Expression | None = None
    at_least: Value | None = None
    at_most: Value | None = None
    above: Value | None = None
    below: Value | None = None

    def value(self, scope: Scope) -> bool:
        left = self.compare.value(scope)
        if self.is_ and not _same(scope, many(left), many(self.is_.value(scope))):
            return False
        if self.is_not and _same(scope, many(left), many(self.is_not.value(scope))):
            return False
        bounds = (
            (operator.ge, self.at_least),
            (operator.le, self.at_most),
            (operator.gt, self.above),
            (operator.lt, self.below),
        )
        return all(test(number(left), right.number(scope)) for test, right in bounds if right)


def _same(scope: Scope, left: list[object], right: list[object]) -> bool:
    """A card's `kind` is also the same as each kind that it counts as."""
    if len(left) == len(right):
        return left == right
    one, several = sorted((left, right), key=len)
    kind = scope.engine.catalog.kinds.get(several[0]) if isinstance(several[0], str) else None
    is_a_kind = kind is not None and several == [kind.id, *kind.counts_as]
    return is_a_kind and len(one) == 1 and one[0] in several


@frozen(kw_only=True)
class Matches(Condition):
    """True if something that is selected has all these traits."""

    key = "matches"
    matches: Selector
    with_: Traits = field(metadata=wire_name("with"))

    def value(self, scope: Scope) -> bool:
        return any(scope.has(each, self.with_) for each in self.matches.select(scope))


@frozen(kw_only=True)
class Exists(Condition):
    """True if something that is selected is still there. A zone stands for its cards."""

    key = "exists"
    exists: Selector

    def value(self, scope: Scope) -> bool:
        return any(not each.gone for each in scope.opened(self.exists.select(scope)))


@frozen(kw_only=True)
class All(Condition):
    """A plain list of conditions means the same."""

    key = "all"
    all: tuple[Condition, ...]

    def value(self, scope: Scope) -> bool:
        return all(condition.holds(scope) for condition in self.all)


@frozen(kw_only=True)
class AnyOf(Condition):
    key = "any"
    any: tuple[Condition, ...]

    def value(self, scope: Scope) -> bool:
        return any(condition.holds(scope) for condition in self.any)


@frozen(kw_only=True)
class Not(Condition):
    key = "not"
    not_: Condition = field(metadata=wire_name("not"))

    def value(self, scope: Scope) -> bool:
        return not self.not_.holds(scope)


CONDITIONS = (Compare, Matches, Exists, All, AnyOf, Not)
