"""What a card's operations can do. This is the type of `scope.engine`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from actors.cards.mechanics.asking import Asker, Picked
from actors.cards.mechanics.counters import Counters
from actors.cards.mechanics.interfaces import Cause, EffectQueue
from actors.cards.mechanics.mover import Mover
from actors.cards.mechanics.narrator import Narrator
from actors.cards.mechanics.queries import Queries
from actors.cards.mechanics.timing_frames import TimingFrames
from actors.cards.mechanics.trace import Trace
from actors.cards.model.elements import ALL, Card, Element, Event, Playable, Player, Zone
from actors.cards.model.headers import CatalogHeaders
from actors.cards.model.limits import Meter
from actors.cards.model.moves import Move
from actors.cards.model.state import TableState
from actors.table.rules.table import Table


class Routines(ABC):
    """Owns the routines that every card goes through. `Engine` fills in these attributes."""

    table: Table[Any]
    catalog: CatalogHeaders
    state: TableState
    meter: Meter
    narrator: Narrator
    trace: Trace
    queries: Queries
    asker: Asker
    runner: EffectQueue
    frames: TimingFrames
    mover: Mover
    counters: Counters

    # The routines that each game writes

    @abstractmethod
    async def draw(self, player: Player, count: int) -> list[Card]: ...

    @abstractmethod
    def discard_pile(self, card: Card) -> Zone: ...

    @abstractmethod
    async def hurt(self, hits: Sequence[Event]) -> None:
        """Apply damage that no replacement has stopped."""

    @abstractmethod
    async def use(self, card: Playable, picked: Picked) -> None:
        """Carry out a card, real or converted, with whichever targets have been picked."""

    @abstractmethod
    async def request(self, player: Player, wanted: str, scope: Cause) -> Playable | None:
        """Ask for a card in response, whether or not the player has one."""

    @abstractmethod
    async def eliminate(self, players: Sequence[Player], reason: str) -> None:
        """Put players out together. It may come in the middle of anything."""

    def refill(self, zone: Zone, count: int) -> None:
        """Called before an effect takes this many cards from the top of a zone."""
        return

    async def lay_out(self, cards: Sequence[Card], reason: str) -> Sequence[Card]:
        """Put cards where everyone sees them, and return them as they then are."""
        self.reveal(cards)
        return cards

    async def pay(self, player: Player, name: str, cost: int) -> None:
        """Take the cost of an activated effect from one of a player's numbers."""
        player.numbers[name] -= cost

    def about(self, cause: Cause) -> Mapping[str, Any] | None:
        """The `about` of a prompt that a running effect opens."""
        return {"skill": cause.ability.id} if cause.ability else None

    # The routines that all games share

    async def move(self, cards: Iterable[Card], to: Zone, reason: str, **how: Any) -> list[Card]:
        return await self.mover.move([Move(card, to, reason, **how) for card in cards])

    async def discard(
        self, cards: Iterable[Card], reason: str = "discard", by: Player | None = None
    ) -> list[Card]:
        return await self.mover.move([Move(c, self.discard_pile(c), reason, by=by) for c in cards])

    def shuffle(self, zone: Zone) -> None:
        self.meter.spend(len(zone.cards))
        zone.cards[:] = self.table.random.shuffled(zone.cards)
        self.trace.add("shuffle", "shuffled", zone)
        self.narrator.shuffled(zone)

    def reveal(self, cards: Sequence[Card], viewers: int = ALL) -> None:
        self.meter.step(len(cards))
        for card in cards:
            card.face.seen |= viewers
            self.trace.add("reveal", "revealed", card, viewers=viewers)
        if cards:
            self.narrator.revealed(cards, viewers)

    def hit(self, target: Element, amount: int, source: Element | None, **facts: Any) -> Event:
        """Describe damage that is about to be dealt."""
        player = target.controller
        return Event("damage", player=player, target=target, amount=amount, source=source, **facts)

    async def damage(self, hits: Iterable[Event]) -> None:
        """Deal simultaneous damage."""
        proposed = [hit for hit in hits if _lands(hit) and await self.frames.before(hit)]
        dealt = [hit for hit in proposed if _lands(hit)]
        for hit in dealt:
            target = hit["target"]
            hit.fields["player"] = target.controller
            self.trace.add("damage", str(hit["amount"]), target, viewers=target.viewers)
        if dealt:
            await self.hurt(dealt)
            await self.frames.announce(*dealt)

    async def change(self, element: Element, name: str, by: int, **facts: Any) -> None:
        """Add to one of an element's numbers. The timing's code is the number's name."""
        if element.gone or name not in element.numbers or not by:
            return
        event = Event(name, player=element.controller, target=element, amount=by, **facts)
        if not await self.frames.before(event) or element.gone:
            return
        held = element.numbers[name]
        now = element.numbers[name] = self.state.within_bounds(name, held + event["amount"])
        event.fields["amount"] = now - held
        if now != held:
            self.trace.add("change", f"{name} {now}", element, viewers=element.viewers)
            self.narrator.changed(element, name, now - held)
            await self.frames.announce(event)


def _lands(hit: Event) -> bool:
    return hit["amount"] > 0 and not hit["target"].gone
