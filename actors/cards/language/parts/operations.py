"""Parts that change the table. Each one skips whatever is gone, or is of the wrong sort."""

from collections.abc import Mapping
from typing import Literal

from attrs import field, frozen

from actors.cards.language.parts.base import (
    EVENT,
    ONE,
    SELF,
    YOU,
    Expression,
    Name,
    Operation,
    Selector,
    Value,
)
from actors.cards.language.parts.effects import Ability, Effect
from actors.cards.language.scope import Scope, many, number, only, truth
from actors.cards.mechanics.asking import Picked
from actors.cards.model import moves
from actors.cards.model.elements import (
    Card,
    Counter,
    Element,
    Event,
    Playable,
    Player,
    Run,
    Until,
    Zone,
)
from actors.cards.model.limits import bounded
from protocol.codec.marks import wire_name
from protocol.text import Label


@frozen(kw_only=True)
class Binding(Operation):
    as_: Name | None = field(default=None, metadata=wire_name("as"))
    """A name for its result."""

    def keep(self, scope: Scope, result: object) -> None:
        if self.as_:
            scope.bound[self.as_] = result


@frozen(kw_only=True)
class Move(Binding):
    """Move cards to a zone: each one's owner's, unless `of` says whose."""

    key = "move"
    move: Selector
    to: Name
    of: Selector | None = None
    at: Literal["top", "bottom"] = "bottom"
    reason: Name = "move"
    by: Selector | None = None
    """The player whose doing it is, if not you."""

    async def run(self, scope: Scope) -> None:
        engine = scope.engine
        cards = await scope.cards(self.move)
        players = await scope.players(self.of) if self.of else None
        by = next(iter(only(Player, self.by.select(scope))), None) if self.by else scope.you
        wanted = []
        for card in cards if players != [] else ():
            owner = players[0] if players else card.face.owner or scope.you
            if zone := engine.state.zone(self.to, owner):
                wanted.append(moves.Move(card, zone, self.reason, self.at == "top", by=by))
        self.keep(scope, await engine.mover.move(wanted))


@frozen(kw_only=True)
class Draw(Binding):
    key = "draw"
    draw: Value
    by: Selector = YOU

    async def run(self, scope: Scope) -> None:
        count, drawn = self.draw.number(scope), []
        for player in await scope.players(self.by) if count > 0 else ():
            drawn += await scope.engine.draw(player, count)
        self.keep(scope, drawn)


@frozen(kw_only=True)
class Discard(Binding):
    key = "discard"
    discard: Selector
    by: Selector = YOU
    """The player whom the log names as the cause."""

    async def run(self, scope: Scope) -> None:
        by = next(iter(only(Player, self.by.select(scope))), None)
        self.keep(scope, await scope.engine.discard(await scope.cards(self.discard), by=by))


@frozen(kw_only=True)
class Shuffle(Operation):
    key = "shuffle"
    shuffle: Selector

    async def run(self, scope: Scope) -> None:
        for zone in only(Zone, await scope.find(self.shuffle)):
            scope.engine.shuffle(zone)


@frozen(kw_only=True)
class Reveal(Operation):
    """Show cards to everyone, or only `to` some players."""

    key = "reveal"
    reveal: Selector
    to: Selector | None = None

    async def run(self, scope: Scope) -> None:
        cards = await scope.cards(self.reveal)
        if self.to is None:
            scope.engine.reveal(cards)
        elif players := await scope.players(self.to):
            scope.engine.reveal(cards, sum(1 << player.seat for player in players))


@frozen(kw_only=True)
class Create(Binding):
    """Make tokens of a kind of card. A token that leaves play ceases to exist."""

    key = "create"
    create: Name
    amount: Value = ONE
    to: Name = "field"
    of: Selector = YOU

    async def run(self, scope: Scope) -> None:
        engine, made = scope.engine, []
        kind = engine.catalog.kinds.get(self.create)
        for player in await scope.players(self.of):
            zone = engine.state.zone(self.to, player)
            for _ in range(self.amount.number(scope)):
                await engine.meter.tick()
                if not (kind and zone and (token := await engine.mover.create(kind, zone, player))):
                    break
                made.append(token)
        self.keep(scope, made)


@frozen(kw_only=True)
class Damage(Operation):
    """Damage players and cards in play, all at once."""

    key = "damage"
    damage: Value
    to: Selector
    source: Selector = SELF
    facts: Mapping[Name, Expression] = field(factory=dict)
    """More fields for its event, for other effects to read."""

    async def run(self, scope: Scope) -> None:
        engine = scope.engine
        targets = [each for each in await scope.find(self.to) if _can_be_hurt(each)]
        source = next(iter(self.source.select(scope)), None)
        amount = self.damage.number(scope)
        hits = [engine.hit(target, amount, source) for target in targets]
        for hit in hits if self.facts else ():
            hit.fields = self.read_facts(scope) | hit.fields
        await engine.damage(hits)

    def read_facts(self, scope: Scope) -> dict[str, object]:
        return {name: next(iter(many(f.value(scope))), None) for name, f in self.facts.items()}


def _can_be_hurt(element: object) -> bool:
    return isinstance(element, Player) or (isinstance(element, Card) and element.zone.in_play)


@frozen(kw_only=True)
class Change(Operation):
    """Change a number that an element keeps, such as `life`: `by` so much, or `to` a value."""

    key = "change"
    change: Name
    of: Selector = YOU
    by: Value | None = None
    to: Value | None = None

    async def run(self, scope: Scope) -> None:
        for element in await scope.find(self.of):
            by = self.by.number(scope) if self.by else 0
            if self.to:
                by += self.to.number(scope) - element.numbers.get(self.change, 0)
            await scope.engine.change(element, self.change, by, source=scope.source)


@frozen(kw_only=True)
class PutCounter(Operation):
    """Put counters on something. A negative amount takes them off."""

    key = "counter"
    counter: Name
    to: Selector = SELF
    amount: Value = ONE
    until: Until | None = None

    async def run(self, scope: Scope) -> None:
        engine = scope.engine
        kind, amount = engine.catalog.ability(self.counter), self.amount.number(scope)
        for bearer in _bearers(await scope.find(self.to)):
            await engine.counters.add(bearer, kind, amount, self.until, scope.you)


def _bearers(elements: list[Element]) -> list[Element]:
    """Leave out short-lived elements: nothing would ever end the effects of their counters."""
    return [each for each in elements if not isinstance(each, Event | Run | Playable)]


@frozen(kw_only=True)
class Grant(Operation):
    """Give something a keyword, or effects written out here, `until` some time or for good."""

    key = "grant"
    grant: Selector
    keyword: Name | None = None
    effects: tuple[Effect, ...] = ()
    until: Until | None = None

    async def run(self, scope: Scope) -> None:
        engine = scope.engine
        abilities = [engine.catalog.ability(self.keyword)] if self.keyword else []
        if self.effects:
            giver = scope.ability or Ability(id="granted", name=Label("A grant", "获得的效果"))
            abilities.append(Ability(id=giver.id, name=giver.name, effects=self.effects))
        for bearer in _bearers(await scope.find(self.grant)):
            for ability in abilities:
                engine.meter.step()
                engine.counters.grant(bearer, ability, self.until, scope.you, scope.bound)


@frozen(kw_only=True)
class Use(Operation):
    """Have a player use a kind of card for nothing, with no real card behind it."""

    key = "use"
    use: Name
    by: Selector = YOU
    at: Selector | None = None

    async def run(self, scope: Scope) -> None:
        kind = scope.engine.catalog.kinds.get(self.use)
        picked = {"target": await scope.find(self.at)} if self.at else {}
        for player in await scope.players(self.by):
            if kind:
                card = Playable("played", kind, [], player, scope.ability)
                await self.carry_out(scope, card, picked)

    async def carry_out(self, scope: Scope, card: Playable, picked: Picked) -> None:
        if card.user.alive:
            await scope.engine.use(card, picked)


@frozen(kw_only=True)
class Request(Operation):
    """Ask each player for a card, of a kind, type or subtype. That player is `it`."""

    key = "request"
    request: Name
    from_: Selector = field(metadata=wire_name("from"))
    then: tuple[Operation, ...] = ()
    else_: tuple[Operation, ...] = field(default=(), metadata=wire_name("else"))

    async def run(self, scope: Scope) -> None:
        for player in await scope.players(self.from_):
            answer = await scope.engine.request(player, self.request, scope)
            scope.bound["it"] = player
            await scope.do(self.then if answer else self.else_)


@frozen(kw_only=True)
class Edit(Operation):
    """Change a field of the event. A field keeps its sort: a number stays a number."""

    key = "edit"
    edit: Name
    of: Selector = EVENT
    set: Expression | None = None
    add: Value | None = None

    async def run(self, scope: Scope) -> None:
        for event in only(Event, self.of.select(scope)):
            value = event[self.edit]
            if self.set:
                new = await scope.find(self.set) if isinstance(self.set, Selector) else None
                value = _like(value, new or self.set.value(scope))
            if self.add and (value is None or isinstance(value, int)):
                value = bounded((value or 0) + self.add.number(scope))
            event.fields[self.edit] = value


def _like(old: object, new: object) -> object:
    """The new value as the same sort as the old one, or the old one if it cannot be."""
    if isinstance(old, bool):
        return truth(new)
    if isinstance(old, int):
        return number(new)
    first = next(iter(many(new)), None)
    if old is None or type(first) is type(old):
        return first if _can_be_hurt(first) or not _can_be_hurt(old) else old
    return first if _can_be_hurt(old) and _can_be_hurt(first) else old


@frozen(kw_only=True)
class Cancel(Operation):
    """Stop an event that is about to happen, an effect that is queued, or a counter or grant."""

    key = "cancel"
    cancel: Selector

    async def run(self, scope: Scope) -> None:
        for element in await scope.find(self.cancel):
            if isinstance(element, Event) and element.code.startswith("before."):
                element.gone = True
            elif isinstance(element, Run):
                scope.engine.runner.cancel(element)
            elif isinstance(element, Counter):
                scope.engine.counters.remove(element)


@frozen(kw_only=True)
class Eliminate(Operation):
    key = "eliminate"
    eliminate: Selector

    async def run(self, scope: Scope) -> None:
        await scope.engine.eliminate(await scope.players(self.eliminate), "eliminated")


OPERATIONS = (
    *(Move, Draw, Discard, Shuffle, Reveal, Create, Damage, Change, PutCounter, Grant),
    *(Use, Request, Edit, Cancel, Eliminate),
)
