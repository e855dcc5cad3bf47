"""The five kinds of effect, and the abilities and kinds of card that carry them."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, TypeAlias

from attrs import field, frozen

from actors.cards.language.parts.base import (
    ONE,
    SELF,
    Condition,
    Constant,
    Expression,
    Name,
    Operation,
    Part,
    Ref,
    Selector,
    Traits,
    Value,
    walk,
)
from actors.cards.language.parts.selectors import Refined
from actors.cards.language.parts.values import Difference, Product, Sum
from actors.cards.language.scope import Scope, number
from actors.cards.model.elements import Zone
from actors.cards.model.headers import KindHeader
from actors.cards.model.limits import MAX_NUMBER, bounded
from protocol.codec.marks import Limit, wire_name
from protocol.errors import Invalid
from protocol.text import Label

Targets: TypeAlias = Annotated[tuple[Refined, ...], Limit(0, 8)]

_AMOUNT = Ref("counter.amount")
_ARITHMETIC = (Constant, Sum, Difference, Product)


def distinct_names(_: object, __: object, targets: Targets) -> None:
    if len({target.name for target in targets}) < len(targets):
        raise Invalid(
            "give each target its own name, with `as`.", "请用 as 为每个目标取不同的名字。"
        )


@frozen(kw_only=True)
class Effect(Part):
    if_: Condition | None = field(default=None, metadata=wire_name("if"))
    in_: tuple[Name, ...] = field(default=(), metadata=wire_name("in"))
    """The zones that a card's effect works from, if not those in play."""
    priority: Annotated[int, Limit(-100, 100)] = 0
    """Higher goes first."""

    def allows(self, scope: Scope) -> bool:
        return self.if_ is None or self.if_.holds(scope)

    def works_in(self, zone: Zone, is_granted: bool) -> bool:
        return zone.name in self.in_ if self.in_ else zone.in_play or is_granted


@frozen(kw_only=True)
class Action(Effect):
    """Finds its targets, then operates. If a target cannot be found, it does nothing."""

    targets: Targets = field(default=(), validator=distinct_names)
    do: tuple[Operation, ...]
    limit: Annotated[int, Limit(1, 100)] | None = None
    """How often it can run in one turn."""
    limited: bool = False
    """It can run only once, for as long as it is in force. Declining it does not count."""
    label: Label | None = None
    quiet: bool = False
    """Keeps it out of the log."""


@frozen(kw_only=True)
class Reaction(Action):
    with_: Traits = field(factory=dict, metadata=wire_name("with"))
    """Restrictions on the event's fields."""
    optional: bool = False
    usual: bool = False
    """Makes yes the default answer to an optional effect."""

    @property
    def code(self) -> str:
        raise NotImplementedError


@frozen(kw_only=True)
class Triggered(Reaction):
    """Runs after something has happened."""

    key = "when"
    when: Name
    times: Value = ONE

    @property
    def code(self) -> str:
        return self.when


@frozen(kw_only=True)
class Replacement(Reaction):
    """Runs as something is about to happen, and may `edit` or `cancel` it.

    It applies once to an event, and not at all to what replaces that event.
    """

    key = "before"
    before: Name

    @property
    def code(self) -> str:
        return f"before.{self.before}"


@frozen(kw_only=True)
class Activated(Action):
    """Its owner may use it in the named window, such as their main phase."""

    key = "activate"
    activate: Name
    pay: Mapping[Name, Annotated[int, Limit(0, MAX_NUMBER)]] = field(factory=dict)
    """What it costs of the player's numbers, such as `mana`."""
    by: Selector | None = None
    """Who may use it, if not its owner. From then on `you` is whoever does."""


@frozen(kw_only=True)
class Modifier(Effect):
    """Changes the answer to a query about whatever `of` selects, which `if` calls `it`."""

    key = "modify"
    modify: Name
    of: Selector = SELF
    set: Expression | None = None
    add: Value | None = None

    def apply(self, scope: Scope, answer: int) -> int:
        if self.set is not None:
            answer = number(self.set.value(scope))
        return answer if self.add is None else bounded(answer + self.add.number(scope))

    @cached_property
    def plain_sum(self) -> int | None:
        """What it adds, if that is all that it does and never varies."""
        if self.if_ is None and self.set is None and isinstance(self.add, Constant):
            return self.add.constant
        return None

    @cached_property
    def adds_its_counter(self) -> bool:
        """Whether all that it does is add the size of the counter that carries it."""
        return self.if_ is None and self.set is None and self.add == _AMOUNT

    @cached_property
    def is_steady(self) -> bool:
        """Whether it reads nothing but the size of the counter that carries it."""
        parts = walk((self.if_, self.set, self.add))
        return all(isinstance(part, _ARITHMETIC) or part == _AMOUNT for part in parts)

    @property
    def subject_name(self) -> str:
        return self.of.path if isinstance(self.of, Ref) else ""


@frozen(kw_only=True)
class Conversion(Effect):
    """Lets its owner use `count` of these cards of theirs as one card of another kind."""

    key = "convert"
    convert: Selector
    as_: Name = field(metadata=wire_name("as"))
    count: Annotated[int, Limit(1, 10)] = 1
    same: Name | None = None
    """An attribute in which the cards must all be alike."""


EFFECTS = (Triggered, Replacement, Activated, Modifier, Conversion)


@frozen(kw_only=True, eq=False)
class Ability:
    """Named effects: a keyword, a skill, a kind of counter or a special rule."""

    id: Name
    name: Label
    effects: tuple[Effect, ...] = ()


@frozen(kw_only=True, eq=False)
class Kind(Ability):
    """What is printed on every copy of a card. A game adds its own fields."""

    type: Name
    subtypes: tuple[Name, ...] = ()
    keywords: tuple[Name, ...] = ()
    counts_as: tuple[Name, ...] = ()
    """Other kinds. Whatever asks for one of them, or is set off by one, takes this kind too."""

    @cached_property
    def numbers(self) -> Mapping[str, int]:
        return {}


@frozen
class Catalog:
    """All that data can refer to by id."""

    kinds: Mapping[str, Kind]
    abilities: Mapping[str, Ability]

    def ability(self, name: str) -> Ability:
        """A counter that nothing defines is a plain marker."""
        return self.abilities.get(name) or Ability(id=name, name=Label(name))

    def abilities_of(self, kind: KindHeader) -> list[Ability]:
        return [self.kinds[kind.id], *map(self.ability, kind.keywords)]
