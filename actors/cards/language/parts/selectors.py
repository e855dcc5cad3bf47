"""Parts that find elements."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Literal

from attrs import field, frozen

from actors.cards.language.parts.base import (
    SELF,
    YOU,
    Condition,
    Name,
    Ref,
    Selector,
    Traits,
    Value,
    walk,
)
from actors.cards.language.scope import Scope, only
from actors.cards.mechanics.asking import Slot
from actors.cards.model.elements import ALL, Card, Element, Player, Zone
from actors.cards.model.limits import MAX_NUMBER
from protocol.codec.marks import wire_name
from protocol.text import Label

_FIXED_TRAITS = frozenset(("kind", "type", "subtype", "keywords"))


@frozen(kw_only=True)
class Refined(Selector):
    """Some elements, narrowed in the order of these fields.

    Chance and players choose only where the selector is itself a target or an operation's
    field. Inside a condition or another selector it stands for all that could be chosen.
    """

    with_: Traits = field(factory=dict, metadata=wire_name("with"))
    where: Condition | None = None
    """Judged for each element, which it calls `it`."""
    without: Selector | None = None
    """Cards that count as already gone while `where` is judged."""
    except_: Selector | None = field(default=None, metadata=wire_name("except"))
    top: Value | None = None
    random: Value | None = None
    choose: Value | None = None
    at_least: Value | None = None
    at_most: Value | None = None
    ordered: bool = False
    by: Selector | None = None
    """Who chooses, if not you."""
    label: Label | None = None
    as_: Name | None = field(default=None, metadata=wire_name("as"))

    @property
    def name(self) -> str:
        return self.as_ or "target"

    @property
    def chooses(self) -> bool:
        return bool(self.choose or self.at_least or self.at_most)

    @cached_property
    def mentions(self) -> frozenset[str]:
        return frozenset(part.steps[0] for part in walk(self) if isinstance(part, Ref))

    def unrefined(self, scope: Scope) -> Sequence[Element]:
        raise NotImplementedError

    def unrefined_has(self, scope: Scope, element: Element) -> bool:
        return element in self.unrefined(scope)

    def prepare(self, scope: Scope) -> None:
        """Runs before an effect acts on the selection."""

    def value(self, scope: Scope) -> list[Element]:
        return self.select(scope)

    def select(self, scope: Scope) -> list[Element]:
        return self._narrowed(scope, list(self.unrefined(scope)))

    async def search_in(self, scope: Scope, strict: bool = False) -> list[Element] | None:
        """None if there are too few to choose from, and the search is `strict`."""
        self.prepare(scope)
        known, scope.known = scope.known, ALL
        found = self.select(scope)
        depends_on_secrets = scope.known != ALL
        scope.known &= known
        if self.random is not None:
            found = scope.engine.table.random.sample(found, max(0, self.random.number(scope)))
        if self.chooses:
            slot = self.slot(scope, found)
            choosers = only(Player, self.by.select(scope)) if self.by else [scope.you]
            short = len(slot.candidates) < slot.min
            if short:
                slot = slot.of([] if strict else slot.candidates)
            # Skipping the question would show what the player holds.
            if choosers and (depends_on_secrets or not slot.forced):
                question = scope.question("choose", self.label)
                found = await scope.engine.asker.pick(choosers[0], question, slot)
            else:
                found = list(slot.candidates[: slot.min])
            if short and strict:
                return None
        if self.as_:
            scope.bound[self.as_] = found
        return found

    def covers(self, scope: Scope, element: Element) -> bool:
        """Test one element, so that an aura need not select a whole field for each card."""
        if self.top:
            return element in self.select(scope)
        return self.unrefined_has(scope, element) and bool(self._narrowed(scope, [element]))

    def _narrowed(self, scope: Scope, found: list[Element]) -> list[Element]:
        scope.engine.meter.spend(1 + len(found))
        if self.with_:
            found = [each for each in found if scope.has(each, self.with_)]
        if self.where and self.without:
            with scope.engine.state.without(self.without.select(scope)):
                found = filtered(scope, found, self.where)
        elif self.where:
            found = filtered(scope, found, self.where)
        if self.except_:
            left_out = set(self.except_.select(scope))
            found = [each for each in found if each not in left_out]
        return found[: max(0, self.top.number(scope))] if self.top else found

    def slot(self, scope: Scope, found: Sequence[Element]) -> Slot:
        least, most = self.choose or self.at_least, self.choose or self.at_most
        low = max(0, least.number(scope)) if least else 0
        high = max(low, most.number(scope)) if most else MAX_NUMBER
        present = [each for each in found if not each.gone]
        return Slot(self.name, present, low, high, self.ordered, self.label)


def filtered(scope: Scope, found: Sequence[Any], condition: Condition) -> list[Any]:
    outer, kept = scope.bound.get("it"), []
    for each in found:
        scope.bound["it"] = each
        if condition.holds(scope):
            kept.append(each)
    scope.bound["it"] = outer
    return kept


@frozen(kw_only=True)
class Players(Refined):
    """Those still in the game, in turn order from the active player."""

    key = "players"
    players: Literal["everyone", "others", "allies", "enemies", "group"]

    def unrefined(self, scope: Scope) -> Sequence[Element]:
        return scope.engine.state.related(scope.you, self.players)


def _zones(scope: Scope, names: Sequence[str], owners: Selector) -> list[Zone]:
    places = [scope.engine.state.zones, *(p.zones for p in only(Player, owners.select(scope)))]
    return list({zones[name]: None for zones in places for name in names if name in zones})


@frozen(kw_only=True)
class Cards(Refined):
    """The cards in some zones, top first."""

    key = "cards"
    cards: tuple[Name, ...]
    of: Selector = YOU

    def unrefined(self, scope: Scope) -> Sequence[Element]:
        return scope.opened(_zones(scope, self.cards, self.of))

    def unrefined_has(self, scope: Scope, element: Element) -> bool:
        if not isinstance(element, Card) or element.zone.name not in self.cards:
            return False
        return super().unrefined_has(scope, element)

    @cached_property
    def is_fixed(self) -> bool:
        plain = self.of == YOU and self.except_ in (None, SELF) and not (self.where or self.top)
        return plain and _FIXED_TRAITS.issuperset(self.with_)

    def prepare(self, scope: Scope) -> None:
        if self.top:
            for zone in _zones(scope, self.cards, self.of):
                scope.engine.refill(zone, self.top.number(scope))


@frozen(kw_only=True)
class Zones(Refined):
    """The zones themselves."""

    key = "zones"
    zones: tuple[Name, ...]
    of: Selector = YOU

    def unrefined(self, scope: Scope) -> Sequence[Element]:
        return _zones(scope, self.zones, self.of)


@frozen(kw_only=True)
class Effects(Refined):
    """The effects that are waiting their turn, except those of hidden cards."""

    key = "effects"
    effects: Literal["queued"]

    def unrefined(self, scope: Scope) -> Sequence[Element]:
        runs = scope.engine.runner.queued.values()
        return [run for run in runs if not run.gone and run.viewers == ALL]


@frozen(kw_only=True)
class Among(Refined):
    """All that some other selectors find. A plain list of them means the same."""

    key = "among"
    among: tuple[Selector, ...]

    def unrefined(self, scope: Scope) -> Sequence[Element]:
        return list(dict.fromkeys(each for part in self.among for each in part.select(scope)))


SELECTORS = (Players, Cards, Zones, Effects, Among)
