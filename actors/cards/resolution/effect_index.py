"""The effects that are in force, indexed by what wakes them: a timing, a query or a window."""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define

from actors.cards.language.parts.effects import (
    Ability,
    Activated,
    Conversion,
    Effect,
    Modifier,
    Reaction,
)
from actors.cards.language.scope import Scope
from actors.cards.model.elements import ALL, Card, Counter, Element, Event, Player
from actors.cards.model.limits import MAX_EFFECTS, bounded
from actors.cards.timing_controller import Listen, News, Restrictions, Unlisten

if TYPE_CHECKING:
    from actors.cards.engine import Engine

K = TypeVar("K")


@define(eq=False)
class Live:
    """One effect in force. One with no owner is a rule, and serves whomever it concerns."""

    id: int
    effect: Effect
    ability: Ability
    source: Element | None
    owner: Player | None
    bound: Mapping[str, Any]
    restrictions: Restrictions = ()
    subject: Element | None = None
    """The only element that a modifier can apply to, where that is known beforehand."""
    used: tuple[int, int] = (0, 0)
    """The turn in which it last ran, and how often it did."""

    @property
    def viewers(self) -> int:
        return self.source.viewers if self.source else ALL

    @property
    def is_aura(self) -> bool:
        """Of a modifier: whether it has to look for what it applies to."""
        return self.subject is None

    def scope(self, engine: "Engine", event: Event | None, you: Player | None = None) -> Scope:
        if not (you := self.owner or you):
            concerned = event["player"] if event else None
            you = concerned if isinstance(concerned, Player) else engine.active
        return Scope(engine, self.source, you, event, dict(self.bound), self.ability)


class Roster:
    def __init__(self, engine: "Engine") -> None:
        self.by_id: dict[int, Live] = {}
        self.listeners: dict[str, dict[int, Live]] = {}
        self.news: list[News] = []
        """What the timing controller has yet to hear."""
        self.edition = 0
        """Changes as auras come and go, and as players go out."""
        self.unsteady_readings = 0
        """How often a query has met a modifier that may answer otherwise within one edition."""
        self._engine = engine
        self._modifiers: dict[str, dict[int, Live]] = {}
        self._windows: dict[str, dict[int, Live]] = {}
        self._conversions: dict[Player | None, dict[int, Live]] = {}
        self._by_holder: dict[Element | None, list[Live]] = {}
        self._ages = count()
        self._reading: set[str] = set()

    def add(
        self,
        ability: Ability,
        source: Element | None = None,
        counter: Counter | None = None,
        bound: Mapping[str, Any] | None = None,
    ) -> None:
        """Put an ability's effects in force, for as long as its counter or else its source."""
        engine = self._engine
        names = {**(bound or {}), "counter": counter} if counter else {}
        for effect in ability.effects:
            if isinstance(source, Card) and not effect.works_in(source.zone, bool(counter)):
                continue
            if len(self.by_id) >= MAX_EFFECTS:
                engine.meter.stop()
            owner = source.controller if source else None
            live = Live(next(self._ages), effect, ability, source, owner, names)
            self.by_id[live.id] = live
            self._by_holder.setdefault(counter or source, []).append(live)
            self._index(live)
            if engine.trace.on:
                engine.trace.add("register", "added", ability.name, viewers=live.viewers)

    def remove(self, holder: Element) -> None:
        if isinstance(holder, Player):
            self.edition += 1
        for live in self._by_holder.pop(holder, ()):
            del self.by_id[live.id]
            match live.effect:
                case Reaction(code=code):
                    _forget(self.listeners, code, live)
                    self.news.append(Unlisten(live.id, code))
                case Modifier(modify=name):
                    _forget(self._modifiers, name, live)
                    self.edition += live.is_aura
                case Activated(activate=window):
                    _forget(self._windows, window, live)
                case Conversion():
                    _forget(self._conversions, live.owner, live)

    def in_force(self, live: Live) -> bool:
        engine, source = self._engine, live.source
        return live.id in self.by_id and source not in engine.absent and source not in engine.muted

    def abilities(self, player: Player, window: str) -> Iterator[Live]:
        for live in self._windows.get(window, {}).values():
            if live.owner in (player, None) and self.in_force(live):
                yield live

    def conversions(self, player: Player) -> Iterator[Live]:
        for owner in (player, None):
            yield from filter(self.in_force, self._conversions.get(owner, {}).values())

    def modified(self, name: str, subject: Element, base: int, facts: Mapping[str, Any]) -> int:
        """Apply the modifiers of a query: by priority, then those that set, then by age.

        A modifier that reads the query it is answering sees it unmodified, so none can loop.
        """
        lives, engine = self._modifiers.get(name), self._engine
        if not lives or name in self._reading or engine.meter.stopped:
            return base
        if len(lives) >= 8:
            engine.meter.spend(len(lives) // 8)
        for live in lives.values():
            concerned = live.subject is subject if live.subject else self._concerns(live, subject)
            if concerned is False or not self.in_force(live):
                continue
            modifier = cast(Modifier, live.effect)
            if concerned and modifier.plain_sum is not None:
                base = bounded(base + modifier.plain_sum)
                continue
            engine.meter.spend(4)
            if live.is_aura or not modifier.is_steady:
                self.unsteady_readings += 1
            scope = live.scope(engine, Event(name, subject=subject, **facts), subject.controller)
            scope.bound["it"], scope.telling = subject, subject.viewers == ALL
            self._reading.add(name)
            if (concerned or modifier.of.covers(scope, subject)) and modifier.allows(scope):
                base = modifier.apply(scope, base)
            self._reading.remove(name)
        return base

    def _concerns(self, aura: Live, subject: Element) -> bool | None:
        """None unless the answer is one that the card can keep."""
        selector, engine = cast(Modifier, aura.effect).of, self._engine
        if not (selector.is_fixed and isinstance(subject, Card)):
            return None
        you = aura.owner or subject.zone.owner
        if you is None or you.gone or engine.absent:
            return None
        if aura.id not in subject.covered_by:
            subject.covered_by[aura.id] = selector.covers(aura.scope(engine, None, you), subject)
        return subject.covered_by[aura.id]

    def _index(self, live: Live) -> None:
        effect = live.effect
        match effect:
            case Reaction(code=code):
                live.restrictions = self._restrictions(live, effect)
                self.listeners.setdefault(code, {})[live.id] = live
                seat = live.owner.seat if live.owner else None
                self.news.append(Listen(live.id, code, live.restrictions, effect.priority, seat))
            case Modifier():
                live.subject = {"self": live.source, "you": live.owner}.get(effect.subject_name)
                self.edition += live.is_aura
                lives = [*self._modifiers.get(effect.modify, {}).values(), live]
                self._engine.meter.spend(len(lives) // 8)
                self._modifiers[effect.modify] = {e.id: e for e in sorted(lives, key=_precedence)}
            case Activated():
                self._windows.setdefault(effect.activate, {})[live.id] = live
            case Conversion():
                self._conversions.setdefault(live.owner, {})[live.id] = live

    def _restrictions(self, live: Live, effect: Reaction) -> Restrictions:
        """What the controller can match by itself.

        For a rule, `you` depends on the event, so its `with` waits for the rules' own check.
        """
        if live.owner is None:
            return ()
        scope = live.scope(self._engine, None)
        return tuple((key, scope.wanted(values)) for key, values in effect.with_.items())


def _precedence(live: Live) -> tuple[int, bool, int]:
    return -live.effect.priority, cast(Modifier, live.effect).set is None, live.id


def _forget(index: dict[K, dict[int, Live]], key: K, live: Live) -> None:
    del index[key][live.id]
    if not index[key]:
        del index[key]
