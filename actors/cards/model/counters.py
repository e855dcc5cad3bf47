"""Counters and grants. Both sit on an element, and put their effects in force while they do."""

from collections.abc import Mapping
from itertools import count
from typing import TYPE_CHECKING, Any

from actors.cards.language.parts.effects import Ability
from actors.cards.model.elements import Card, Counter, Element, Event, Player, Until
from actors.cards.model.limits import MAX_COUNTERS, bounded

if TYPE_CHECKING:
    from actors.cards.engine import Engine


class Counters:
    def __init__(self, engine: "Engine") -> None:
        self._engine = engine
        self._expiring: dict[Counter, None] = {}
        self._grants = count(1)

    async def add(
        self,
        bearer: Element,
        kind: Ability,
        amount: int = 1,
        until: Until | None = None,
        giver: Player | None = None,
    ) -> None:
        """Put counters on an element, or with a negative amount take them off."""
        engine = self._engine
        event = Event(
            "counter", player=bearer.controller, target=bearer, kind=kind.id, amount=amount
        )
        if not await engine.frames.before(event) or bearer.gone:
            return
        key = f"{kind.id}/{until}" if until else kind.id
        counter = bearer.counters.get(key)
        held = counter.amount if counter else 0
        change = event.fields["amount"] = max(0, bounded(held + event["amount"])) - held
        if not change or (not counter and len(bearer.counters) >= MAX_COUNTERS):
            return
        if engine.trace.on:
            engine.trace.add("counter", f"{change:+}", kind.name, [bearer])
        if counter is None:
            self._place(key, Counter(f"{bearer.id}/{key}", kind, bearer, change, until, giver), {})
        elif held + change:
            counter.amount += change
        else:
            self.remove(counter)
        engine.narrator.counted(bearer, kind, change)
        await engine.announce(event)

    def grant(
        self,
        bearer: Element,
        ability: Ability,
        until: Until | None = None,
        giver: Player | None = None,
        bound: Mapping[str, Any] | None = None,
    ) -> None:
        """Give an element an ability, which remembers the names that were `bound` at the time."""
        if not bearer.gone and len(bearer.counters) < MAX_COUNTERS:
            key = f"{ability.id}#{next(self._grants)}"
            grant = Counter(f"{bearer.id}/{key}", ability, bearer, 1, until, giver, granted=True)
            self._place(key, grant, bound or {})

    def remove(self, counter: Counter) -> None:
        self.retire(counter)
        held = counter.bearer.counters
        for key in [key for key, each in held.items() if each is counter]:
            del held[key]
        _reconsider(counter)

    def retire(self, counter: Counter) -> None:
        """End its effects, but leave it on a bearer that is itself going."""
        self._expiring.pop(counter, None)
        self._engine.retire(counter)

    def expire(self, until: Until, giver: Player | None = None) -> None:
        for counter in list(self._expiring):
            owed = giver is None or counter.giver in (giver, None) or counter.giver.gone
            if counter.until == until and owed:
                self.remove(counter)

    def _place(self, key: str, counter: Counter, bound: Mapping[str, Any]) -> None:
        counter.bearer.counters[key] = counter
        _reconsider(counter)
        if counter.until:
            self._expiring[counter] = None
        self._engine.roster.add(counter.kind, counter.bearer, counter, bound)


def _reconsider(counter: Counter) -> None:
    """A grant counts as a keyword, which may bring its bearer under an aura."""
    if counter.granted and isinstance(counter.bearer, Card):
        counter.bearer.covered_by.clear()
