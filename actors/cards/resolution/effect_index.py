"""The effects that are in force, indexed by the timing, query or window that they apply to."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias, cast

from attrs import define

from actors.cards.language.parts.effects import (
    Ability,
    Activated,
    Catalog,
    Effect,
    Modifier,
    Reaction,
)
from actors.cards.language.scope import Scope
from actors.cards.mechanics.names import Names
from actors.cards.mechanics.routines import Routines
from actors.cards.mechanics.trace import Trace
from actors.cards.model.elements import ALL, Card, Counter, Element, Event, Player
from actors.cards.model.limits import MAX_EFFECTS, Meter, bounded
from actors.cards.model.state import TableState
from actors.cards.timing_controller import Fact, Listen, Notice, Restrictions, Unlisten, fits

_Index: TypeAlias = dict[object, dict[int, "ActiveEffect"]]

SWITCHED_OFF = "switched_off"
"""The query that is asked of an effect's source. While it is true, the effect does nothing."""
_LENT = object()
"""The key of the activated effects that have a `by`, whatever their window."""


@define(eq=False)
class ActiveEffect:
    """One effect in force. With no owner it is a rule, which acts for any player."""

    id: int
    effect: Effect
    ability: Ability
    source: Element | None
    owner: Player | None
    bound: Mapping[str, Any]
    restrictions: Restrictions = ()
    """The part of a reaction's `with` that the timing controller matches."""
    subject: Element | None = None
    """The only element that a modifier can apply to, where that is known beforehand."""
    used: tuple[int, int] = (0, 0)
    """The turn in which it last ran, and how often it did."""

    @property
    def viewers(self) -> int:
        return self.source.viewers if self.source else ALL

    @property
    def is_aura(self) -> bool:
        """Whether this modifier needs its selector to tell which elements it applies to."""
        return self.subject is None

    def option_id(self, names: Names) -> str:
        return names.card_id(self.source) if isinstance(self.source, Card) else self.ability.id


class EffectIndex:
    """Owns the effects in force. It applies modifiers itself, and lists the rest for the runner."""

    def __init__(
        self, state: TableState, catalog: Catalog, meter: Meter, trace: Trace, engine: Routines
    ) -> None:
        self.by_id: dict[int, ActiveEffect] = {}
        self.next_id = 0
        self.listeners: _Index = {}
        self.modifiers: _Index = {}
        self.notices: list[Notice] = []
        """What the timing controller has yet to hear."""
        self.version = 0
        """Changes as auras come and go, and as players go out."""
        self.unsteady_readings = 0
        """How often a query has met a modifier whose answer may change within one version."""
        self._state, self._catalog, self._meter, self._trace = state, catalog, meter, trace
        self._engine = engine
        self._windows: _Index = {}
        self._conversions: _Index = {}
        self._by_holder: dict[Element | None, list[ActiveEffect]] = {}
        self._reading: set[str] = set()

    def add_card(self, card: Card) -> None:
        for ability in self._catalog.abilities_of(card.kind):
            if ability.effects:
                self.add(ability, card)

    def add_counter(self, counter: Counter, bound: Mapping[str, Any]) -> None:
        self.add(cast(Ability, counter.kind), counter.bearer, counter, bound)

    def add(
        self,
        ability: Ability,
        source: Element | None = None,
        counter: Counter | None = None,
        bound: Mapping[str, Any] | None = None,
    ) -> None:
        """Put an ability's effects in force, for as long as its counter or else its source."""
        names = {**(bound or {}), "counter": counter} if counter else {}
        for effect in ability.effects:
            if isinstance(source, Card) and not effect.works_in(source.zone, bool(counter)):
                continue
            if len(self.by_id) >= MAX_EFFECTS:
                self._meter.stop()
            owner = source.controller if source else None
            active = ActiveEffect(self.next_id, effect, ability, source, owner, names)
            self.next_id += 1
            # For a rule, `you` depends on the event, so only the runner can check its `with`.
            if owner and isinstance(effect, Reaction):
                wanted = self.scope(active, None).wanted
                active.restrictions = tuple((k, wanted(v)) for k, v in effect.with_.items())
            self._index(active)
            if isinstance(effect, Modifier):
                self._meter.spend(len(self.modifiers[effect.modify]) // 8)
                self._sort_modifiers(effect.modify)
            self._trace.add("register", "added", ability.name, viewers=active.viewers)

    def restore(self, effects: Iterable[ActiveEffect], next_id: int) -> None:
        """Fill an empty index with the effects of a checkpoint, oldest first."""
        self.next_id = next_id
        for active in effects:
            self._index(active)
        for query in self.modifiers:
            self._sort_modifiers(query)

    def retire(self, holder: Element) -> None:
        """Mark an element gone, and end its effects and those of its counters."""
        holder.gone = True
        if isinstance(holder, Counter):
            self._state.expiring.pop(holder, None)
        if isinstance(holder, Player):
            self.version += 1
        for active in self._by_holder.pop(holder, ()):
            del self.by_id[active.id]
            index, key = self._place_of(active)
            del index[key][active.id]
            if not index[key]:
                del index[key]
            if isinstance(active.effect, Reaction):
                self.notices.append(Unlisten(active.id, active.effect.code))
            elif isinstance(active.effect, Modifier):
                self.version += active.is_aura
        for counter in holder.counters.values():
            self.retire(counter)

    def scope(self, active: ActiveEffect, event: Event | None, you: Player | None = None) -> Scope:
        """A new scope for an effect. For a rule, `you` is the player whom the event concerns."""
        if not (you := active.owner or you):
            concerned = event["player"] if event else None
            you = concerned if isinstance(concerned, Player) else self._state.active
        return Scope(self._engine, active.source, you, event, dict(active.bound), active.ability)

    def facts(self, event: Event) -> dict[str, Fact] | None:
        """What the timing controller must know to match an event. None if no listener fits it."""
        scope = Scope(self._engine, None, self._state.active, event, telling=True)
        listeners = self.listeners[event.code].values()
        self._meter.spend(len(listeners))
        keys = {key: None for active in listeners for key, _ in active.restrictions}
        facts = {key: scope.fact(event, key) for key in keys}
        for active in listeners:
            if fits(active.restrictions, facts):
                return facts
        return None

    def in_force(self, active: ActiveEffect) -> bool:
        state, source = self._state, active.source
        if active.id not in self.by_id or source in state.absent or source in state.muted:
            return False
        return SWITCHED_OFF not in self.modifiers or not self.is_switched_off(active)

    def is_switched_off(self, active: ActiveEffect) -> bool:
        """An effect that switches others off is never switched off itself, so none can loop."""
        effect = active.effect
        if not active.source or (isinstance(effect, Modifier) and effect.modify == SWITCHED_OFF):
            return False
        facts = {"skill": active.ability.id, "innate": "counter" not in active.bound}
        return bool(self.modified(SWITCHED_OFF, active.source, 0, facts))

    def held_by(self, holder: Element) -> list[ActiveEffect]:
        """Its own effects, then those of its counters and grants."""
        holders = (holder, *holder.counters.values())
        return [active for each in holders for active in self._by_holder.get(each, ())]

    def activated(self, player: Player, window: str) -> Iterator[ActiveEffect]:
        for active in self._windows.get(window, {}).values():
            if active.owner in (player, None) and self.in_force(active):
                yield active
        for active in self._windows[_LENT].values() if _LENT in self._windows else ():
            effect = cast(Activated, active.effect)
            is_open = effect.activate == window and self.in_force(active)
            if is_open and effect.by and effect.by.covers(self.scope(active, None, player), player):
                yield active

    def conversions(self, player: Player) -> Iterator[ActiveEffect]:
        for owner in (player, None):
            if owner in self._conversions:
                yield from filter(self.in_force, self._conversions[owner].values())

    def modified(self, name: str, subject: Element, base: int, facts: Mapping[str, Any]) -> int:
        """Apply the modifiers of a query: by priority, then those that set, then by age.

        A modifier that reads the query it is answering sees it unmodified, so none can loop.
        """
        modifiers = self.modifiers.get(name)
        if not modifiers or name in self._reading or self._meter.stopped:
            return base
        if len(modifiers) >= 8:
            self._meter.spend(len(modifiers) // 8)
        for active in modifiers.values():
            only = active.subject
            covered = only is subject if only else self._cached_cover(active, subject)
            if covered is False or not self.in_force(active):
                continue
            modifier = active.effect
            assert isinstance(modifier, Modifier)
            if covered and modifier.plain_sum is not None:
                base = bounded(base + modifier.plain_sum)
                continue
            if only and modifier.adds_its_counter and (counter := active.bound.get("counter")):
                # This counts as the same work as reading the amount through a scope.
                self._meter.spend(5)
                base = bounded(base + counter.amount)
                continue
            self._meter.spend(4)
            if active.is_aura or not modifier.is_steady:
                self.unsteady_readings += 1
            scope = self.scope(active, Event(name, subject=subject, **facts), subject.controller)
            scope.bound["it"], scope.telling = subject, subject.viewers == ALL
            self._reading.add(name)
            if (covered or modifier.of.covers(scope, subject)) and modifier.allows(scope):
                base = modifier.apply(scope, base)
            self._reading.remove(name)
        return base

    def reworded(self, name: str, subject: Element, word: str) -> str:
        """Apply the modifiers that `set` a word. Each sees the word so far as `event.NAME`."""
        if name in self._reading:
            return word
        self._reading.add(name)
        for active in filter(self.in_force, self.modifiers.get(name, {}).values()):
            modifier = cast(Modifier, active.effect)
            event = Event(name, **{name: word, "subject": subject})
            scope = self.scope(active, event, subject.controller)
            scope.bound["it"] = subject
            if modifier.set and modifier.of.covers(scope, subject) and modifier.allows(scope):
                word = new if isinstance(new := modifier.set.value(scope), str) else word
        self._reading.remove(name)
        return word

    def _cached_cover(self, aura: ActiveEffect, subject: Element) -> bool | None:
        """Whether an aura covers a card, if that answer can be cached on the card. Else None."""
        assert isinstance(aura.effect, Modifier)
        selector = aura.effect.of
        if not (selector.is_fixed and isinstance(subject, Card)):
            return None
        you = aura.owner or subject.zone.owner
        if you is None or you.gone or self._state.absent:
            return None
        if aura.id not in subject.covered_by:
            subject.covered_by[aura.id] = selector.covers(self.scope(aura, None, you), subject)
        return subject.covered_by[aura.id]

    def _place_of(self, active: ActiveEffect) -> tuple[_Index, object]:
        match active.effect:
            case Reaction(code=code):
                return self.listeners, code
            case Modifier(modify=query):
                return self.modifiers, query
            case Activated(activate=window, by=by):
                return self._windows, _LENT if by else window
        return self._conversions, active.owner

    def _index(self, active: ActiveEffect) -> None:
        effect, owner = active.effect, active.owner
        self.by_id[active.id] = active
        self._by_holder.setdefault(active.bound.get("counter", active.source), []).append(active)
        index, key = self._place_of(active)
        index.setdefault(key, {})[active.id] = active
        if isinstance(effect, Reaction):
            priority, seat = effect.priority, owner.seat if owner else None
            self.notices.append(Listen(active.id, effect.code, active.restrictions, priority, seat))
        elif isinstance(effect, Modifier):
            active.subject = {"self": active.source, "you": owner}.get(effect.subject_name)
            self.version += active.is_aura

    def _sort_modifiers(self, query: object) -> None:
        ordered = sorted(self.modifiers[query].values(), key=_precedence)
        self.modifiers[query] = {each.id: each for each in ordered}


def _precedence(active: ActiveEffect) -> tuple[int, bool, int]:
    return -active.effect.priority, cast(Modifier, active.effect).set is None, active.id
