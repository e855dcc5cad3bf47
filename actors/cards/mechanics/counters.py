"""Counters and grants. Both sit on an element, and put their effects in force while they do."""

from collections.abc import Mapping
from typing import Any

from attrs import define

from actors.cards.mechanics.interfaces import EffectsInForce
from actors.cards.mechanics.narrator import Narrator
from actors.cards.mechanics.timing_frames import TimingFrames
from actors.cards.mechanics.trace import Trace
from actors.cards.model.elements import Card, Counter, Element, Event, Player, Until
from actors.cards.model.headers import AbilityHeader
from actors.cards.model.limits import MAX_COUNTERS, bounded
from actors.cards.model.state import TableState


@define(eq=False)
class Counters:
    """Owns every change to the counters and grants on elements."""

    _state: TableState
    _effects: EffectsInForce
    _frames: TimingFrames
    _trace: Trace
    _narrator: Narrator

    async def add(
        self,
        bearer: Element,
        kind: AbilityHeader,
        amount: int = 1,
        until: Until | None = None,
        giver: Player | None = None,
    ) -> None:
        """Put counters on an element, or with a negative amount take them off."""
        player = bearer.controller
        event = Event("counter", player=player, target=bearer, kind=kind.id, amount=amount)
        if not await self._frames.before(event) or bearer.gone:
            return
        key = f"{kind.id}/{until}" if until else kind.id
        counter = bearer.counters.get(key)
        held = counter.amount if counter else 0
        change = event.fields["amount"] = max(0, bounded(held + event["amount"])) - held
        if not change or (not counter and len(bearer.counters) >= MAX_COUNTERS):
            return
        self._trace.add("counter", f"{change:+}", kind.name, [bearer])
        if counter is None:
            self._place(key, Counter(f"{bearer.id}/{key}", kind, bearer, change, until, giver), {})
        elif held + change:
            counter.amount += change
        else:
            self.remove(counter)
        self._narrator.counted(bearer, kind, change)
        await self._frames.announce(event)

    def grant(
        self,
        bearer: Element,
        ability: AbilityHeader,
        until: Until | None = None,
        giver: Player | None = None,
        bound: Mapping[str, Any] | None = None,
    ) -> None:
        """Give an element an ability, which remembers the names that were `bound` at the time."""
        if not bearer.gone and len(bearer.counters) < MAX_COUNTERS:
            self._state.last_grant_id += 1
            key = f"{ability.id}#{self._state.last_grant_id}"
            grant = Counter(f"{bearer.id}/{key}", ability, bearer, 1, until, giver, granted=True)
            self._place(key, grant, bound or {})
            self._narrator.granted(bearer, ability)

    def remove(self, counter: Counter) -> None:
        self._effects.retire(counter)
        held = counter.bearer.counters
        for key in [key for key, each in held.items() if each is counter]:
            del held[key]
        _forget_auras(counter)

    def expire(self, until: Until, giver: Player | None = None) -> None:
        """With a `giver`, leave those that another player who is still in the game gave."""
        for counter in list(self._state.expiring):
            is_due = giver is None or counter.giver in (giver, None) or counter.giver.gone
            if counter.until == until and is_due:
                self.remove(counter)

    def _place(self, key: str, counter: Counter, bound: Mapping[str, Any]) -> None:
        counter.bearer.counters[key] = counter
        _forget_auras(counter)
        if counter.until:
            self._state.expiring[counter] = None
        self._effects.add_counter(counter, bound)


def _forget_auras(counter: Counter) -> None:
    """A grant counts as a keyword, which may bring its bearer under an aura."""
    if counter.granted and isinstance(counter.bearer, Card):
        counter.bearer.covered_by.clear()
