"""Parts that arrange other operations."""

from typing import Annotated

from attrs import field, frozen

from actors.cards.language.parts.base import (
    YOU,
    Condition,
    Expression,
    Name,
    Operation,
    Selector,
    Value,
)
from actors.cards.language.parts.effects import Targets, distinct_names
from actors.cards.language.parts.selectors import Refined
from actors.cards.language.parts.targeting import bind_targets, target_forms
from actors.cards.language.scope import Scope, many
from actors.cards.mechanics.asking import Offer
from actors.cards.model.elements import ALL, Player
from protocol.codec.marks import Limit, wire_name
from protocol.text import Label


@frozen(kw_only=True)
class Bind(Operation):
    """Give a name to a value as it is now, for the rest of the effect."""

    key = "bind"
    bind: Name
    to: Expression

    async def run(self, scope: Scope) -> None:
        found = await scope.find(self.to) if isinstance(self.to, Refined) else self.to.value(scope)
        scope.bound[self.bind] = found


@frozen(kw_only=True)
class If(Operation):
    key = "if"
    if_: Condition = field(metadata=wire_name("if"))
    then: tuple[Operation, ...] = ()
    else_: tuple[Operation, ...] = field(default=(), metadata=wire_name("else"))

    async def run(self, scope: Scope) -> None:
        await scope.do(self.then if self.if_.holds(scope) else self.else_)


@frozen(kw_only=True)
class ForEach(Operation):
    """Once for each that is selected, unless it has gone by the time its turn comes."""

    key = "for_each"
    for_each: Selector
    as_: Name = field(default="it", metadata=wire_name("as"))
    do: tuple[Operation, ...]

    async def run(self, scope: Scope) -> None:
        for element in await scope.find(self.for_each):
            await scope.engine.meter.tick()
            if not element.gone:
                scope.bound[self.as_] = element
                await scope.do(self.do)


@frozen(kw_only=True)
class Repeat(Operation):
    """So many times, or fewer if `while` stops holding."""

    key = "repeat"
    repeat: Value
    while_: Condition | None = field(default=None, metadata=wire_name("while"))
    do: tuple[Operation, ...]

    async def run(self, scope: Scope) -> None:
        for _ in range(self.repeat.number(scope)):
            await scope.engine.meter.tick()
            if self.while_ and not self.while_.holds(scope):
                return
            await scope.do(self.do)


@frozen(kw_only=True)
class Branch:
    id: Name | None = None
    """The option's id in the prompt, if not its number."""
    label: Label
    if_: Condition | None = field(default=None, metadata=wire_name("if"))
    targets: Targets = field(default=(), validator=distinct_names)
    do: tuple[Operation, ...] = ()


@frozen(kw_only=True)
class Option(Operation):
    """A player picks one of the branches that are open, with its targets. The last is default."""

    key = "option"
    option: Annotated[tuple[Branch, ...], Limit(1, 8)]
    by: Selector = YOU
    label: Label | None = None
    fill: Expression | None = None
    """What stands for `{}` in the label."""

    async def run(self, scope: Scope) -> None:
        for player in await scope.players(self.by):
            await self._put_to(player, scope)

    async def _put_to(self, player: Player, scope: Scope) -> None:
        engine = scope.engine

        def offers() -> list[Offer[Branch | None]]:
            found: list[Offer[Branch | None]] = [
                engine.asker.offer_for(form, branch.id or str(number), branch.label, branch)
                for number, branch in enumerate(self.option, start=1)
                if branch.if_ is None or branch.if_.holds(scope)
                for form in target_forms(scope, branch.targets)
            ]
            return found or [Offer("none", Label("Continue", "继续"), None)]

        known, scope.known = scope.known, ALL
        first, *others = offers()
        # If hidden cards close the other branches, it must look as if the player had a choice.
        is_a_choice = others or scope.known != ALL
        must_ask = is_a_choice or first.slots
        scope.known &= known
        branch, picked = first.value, {}
        if must_ask:
            question = scope.question("option", self._label_for(player, scope))
            taken = await engine.asker.offer(player, question, offers)
            branch, picked = taken.value, taken.picked
        if branch and await bind_targets(scope, branch.targets, picked) is not None:
            if is_a_choice:
                engine.narrator.chose(player, branch.label, scope)
            await scope.do(branch.do)

    def _label_for(self, player: Player, scope: Scope) -> Label | None:
        if not (self.label and self.fill):
            return self.label
        # The label is a user's text, so it is never taken as a format.
        words = scope.engine.narrator.worded(many(self.fill.value(scope)), player)
        en, zh = self.label.en, self.label.read("zh")
        return Label(en.replace("{}", words.en, 1), zh.replace("{}", words.read("zh"), 1))


CONTROL = (Bind, If, ForEach, Repeat, Option)
