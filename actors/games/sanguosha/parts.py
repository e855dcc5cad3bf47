"""The parts that Sanguosha adds to the language.

`damage`, `request` and `use` extend the engine's parts of the same keys. Each class states how it
differs. Saved data depends on those differences, so they must stay.
"""

from functools import partial
from typing import Any, Literal, cast

from attrs import field, frozen

from actors.cards.language.parts import operations
from actors.cards.language.parts.base import (
    IT,
    ONE,
    YOU,
    Condition,
    Name,
    Operation,
    Selector,
    Traits,
    Value,
)
from actors.cards.language.parts.operations import Binding
from actors.cards.language.scope import Scope, only
from actors.cards.mechanics.asking import Picked
from actors.cards.model.elements import Event, Playable, Player
from actors.cards.model.limits import bounded
from actors.games.sanguosha.engine import SanguoshaEngine
from actors.games.sanguosha.package import Declaration, kind_of
from actors.games.sanguosha.rules import aiming, health, judgement, responding, turn, using
from actors.games.sanguosha.state import Need
from protocol.codec.marks import wire_name

_OF_ANY_DAMAGE = ("player", "target", "amount")


def _game(scope: Scope) -> SanguoshaEngine:
    return cast(SanguoshaEngine, scope.engine)


def _card(scope: Scope) -> Playable | None:
    """The card that is being resolved, or None for a skill."""
    return scope.source if isinstance(scope.source, Playable) else None


def _first(scope: Scope, selector: Selector) -> Player | None:
    return next(iter(only(Player, selector.select(scope))), None)


async def _chosen(scope: Scope, selector: Selector) -> Player | None:
    """The one player that an operation's field names. Before version 3, it could not choose."""
    if scope.engine.table.version < 3:
        return _first(scope, selector)
    return next(iter(await scope.players(selector)), None)


def _is_pierced(scope: Scope, player: Player) -> bool:
    """Whether the card that is being resolved ignores this player's armor."""
    event = scope.event if _card(scope) else None
    return bool(event and event["ignores_armor"] and event["target"] is player)


@frozen(kw_only=True)
class Damage(operations.Damage):
    """Damages players one by one, not at once. The source is a player, or with `nobody` none."""

    source: Selector = YOU
    nature: Name | None = None
    """If not that of the card."""
    like: Selector | None = None
    """Other damage, whose source, card, nature and facts this takes. It is then `indirect`."""

    async def run(self, scope: Scope) -> None:
        game, amount = _game(scope), self.damage.number(scope)
        for victim in await scope.players(self.to):
            hit = game.hit(victim, amount, None)
            hit.fields.update(await self._described(scope, victim))
            await game.damage([hit])

    async def _described(self, scope: Scope, victim: Player) -> dict[str, Any]:
        found = self.like.select(scope) if self.like else ()
        model = next((each for each in found if isinstance(each, Event)), None)
        facts = self.read_facts(scope) if self.facts else {}
        fields: dict[str, Any]
        if model:
            source = next(iter(only(Player, [model["source"]])), None)
            fields = {"source": source, "card": model["card"], "indirect": True}
            nature, earlier = model["nature"], model["facts"]
            facts = earlier | facts if isinstance(earlier, dict) else facts
        else:
            card = _card(scope)
            fields = {"source": await _chosen(scope, self.source), "card": card}
            nature = kind_of(card).nature if card else None
            if _is_pierced(scope, victim):
                fields["ignores_armor"] = True
        if nature := self.nature or nature:
            fields["nature"] = nature
        own = {name: fact for name, fact in facts.items() if name not in _OF_ANY_DAMAGE}
        return {**own, "facts": own, **fields} if own else fields


@frozen(kw_only=True)
class Heal(Operation):
    key = "heal"
    heal: Value
    to: Selector = YOU

    async def run(self, scope: Scope) -> None:
        for player in await scope.players(self.to):
            amount = self.heal.number(scope)
            await health.heal(_game(scope), player, amount, scope.you, _card(scope))


@frozen(kw_only=True)
class LoseHp(Operation):
    key = "lose_hp"
    lose_hp: Value
    of: Selector = YOU

    async def run(self, scope: Scope) -> None:
        for player in await scope.players(self.of):
            await health.lose_hp(_game(scope), player, self.lose_hp.number(scope))


@frozen(kw_only=True)
class Judge(Binding):
    """Make a judgement for someone. `as` names its final card."""

    key = "judge"
    judge: Selector
    hits_on: Traits = field(factory=dict)
    """The cards that make the effect happen. This is only for the log to tell."""

    async def run(self, scope: Scope) -> None:
        reason = scope.ability.id if scope.ability else ""
        players = await scope.players(self.judge)
        game, hits = _game(scope), partial(scope.has, traits=self.hits_on) if self.hits_on else None
        self.keep(scope, [await judgement.judge(game, each, reason, hits) for each in players])


@frozen(kw_only=True)
class Request(operations.Request):
    """Asks one player, `times` in a row, to play a kind of card, or to use it `at` someone."""

    to: Literal["play", "use"] = "play"
    times: Value = ONE
    at: Selector | None = None

    async def run(self, scope: Scope) -> None:
        player = await _chosen(scope, self.from_)
        await scope.do(self.then if player and await self._answered(scope, player) else self.else_)

    async def _answered(self, scope: Scope, player: Player) -> bool:
        game, at = _game(scope), await _chosen(scope, self.at) if self.at else None
        if self.at and at is None:
            return False
        for left in range(self.times.number(scope), 0, -1):
            about = {**game.about(scope), "left": left}
            mode = "use" if at else self.to
            need = Need(
                game.pool.kinds[self.request],
                mode,
                about,
                at,
                ignores_armor=_is_pierced(scope, player),
            )
            if not await responding.respond(game, player, need):
                return False
        return True


@frozen(kw_only=True)
class FollowUp(Operation):
    """You may use one more card of this kind on someone, at any distance."""

    key = "follow_up"
    follow_up: Name
    at: Selector

    async def run(self, scope: Scope) -> None:
        game = _game(scope)
        if at := await _chosen(scope, self.at):
            kind, about = game.pool.kinds[self.follow_up], {**game.about(scope), "left": 1}
            need = Need(kind, "use", about, at, any_range=True)
            await responding.follow_up(game, scope.you, need)


@frozen(kw_only=True)
class Supply(Operation):
    """Meet the need for a card: out of nothing, or with the first one that some others play."""

    key = "supply"
    supply: Name
    from_: Selector | None = field(default=None, metadata=wire_name("from"))

    async def run(self, scope: Scope) -> None:
        game, need = _game(scope), scope.event
        if need is None or need.code != "need":
            return
        kind = game.pool.kinds[self.supply]
        if self.from_ is None:
            need.fields["card"] = Playable("played", kind, [], scope.you, scope.ability)
            return
        loan = Need(kind, "lend", {**game.about(scope), "for": scope.you.seat})
        for lender in await scope.players(self.from_):
            if lent := await responding.obtain(game, lender, loan):
                need.fields["card"] = Playable(
                    "played", lent.kind, lent.cards, scope.you, scope.ability
                )
                return


@frozen(kw_only=True)
class Use(operations.Use):
    """A trick that is used in this way opens no window unless it is `nullifiable`."""

    nullifiable: bool = True

    async def carry_out(self, scope: Scope, card: Playable, picked: Picked) -> None:
        await using.use(_game(scope), card, picked, self.nullifiable)


@frozen(kw_only=True)
class Recast(Operation):
    """Each card goes to the discard pile, and whoever held it draws one."""

    key = "recast"
    recast: Selector

    async def run(self, scope: Scope) -> None:
        cards = await scope.cards(self.recast)
        for holder in only(Player, dict.fromkeys(card.controller for card in cards)):
            own = [card for card in cards if card.controller is holder]
            await using.recast(_game(scope), holder, own)


@frozen(kw_only=True)
class TurnOver(Operation):
    """Turn players over, or with `face` only those who do not lie that way already."""

    key = "turn_over"
    turn_over: Selector
    face: Literal["up", "down"] | None = None

    async def run(self, scope: Scope) -> None:
        for player in await scope.players(self.turn_over):
            if self.face != ("down" if player.numbers.get("face_down") else "up"):
                await turn.turn_over(_game(scope), player)


@frozen(kw_only=True)
class Become(Operation):
    """Make a card that is being used another kind. Its targets, suit and rank stay."""

    key = "become"
    become: Name
    of: Selector

    async def run(self, scope: Scope) -> None:
        for card in only(Playable, self.of.select(scope)):
            card.kind = _game(scope).pool.kinds[self.become]


@frozen(kw_only=True)
class Stamp(Operation):
    """Add to a number on a card that is being used. It lasts for that use, and is read by name."""

    key = "stamp"
    stamp: Name
    of: Selector
    add: Value = ONE

    async def run(self, scope: Scope) -> None:
        for card in only(Playable, self.of.select(scope)):
            total = card.numbers.get(self.stamp, 0) + self.add.number(scope)
            card.numbers[self.stamp] = bounded(total)


@frozen(kw_only=True)
class Signal(Operation):
    """Raise a timing of the package's own, which shares the fields of the event."""

    key = "signal"
    signal: Name

    async def run(self, scope: Scope) -> None:
        if scope.event:
            await scope.engine.frames.settle(scope.event.under(self.signal))


@frozen(kw_only=True)
class CanTarget(Condition):
    """Whether someone could legally use a card of this kind on another."""

    key = "can_target"
    can_target: Name
    by: Selector = YOU
    at: Selector = IT
    any_range: bool = False

    def value(self, scope: Scope) -> bool:
        game, user, target = _game(scope), _first(scope, self.by), _first(scope, self.at)
        if user is None or target is None:
            return False
        card = Playable("played", game.pool.kinds[self.can_target], [], user)
        return aiming.can_target(game, card, target, self.any_range)


PARTS = (
    *(Damage, Heal, LoseHp, Judge, Request, FollowUp, Supply, Use, Recast, TurnOver, Become),
    *(Stamp, Signal, CanTarget, Declaration),
)
