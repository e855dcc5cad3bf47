"""A card table: its elements, its controllers, and the routines that every card goes through.

A game subclasses `Engine`. It lays out the zones, sets the three switches, and fills in the few
routines that differ from game to game.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar, TypeVar

from actors.cards.language.attributes import attribute
from actors.cards.language.parts.effects import Catalog, Kind
from actors.cards.language.scope import Scope
from actors.cards.model.counters import Counters
from actors.cards.model.elements import ALL, Card, Counter, Element, Event, Playable, Player, Zone
from actors.cards.model.limits import Meter, bounded
from actors.cards.model.moves import Move, Moved, Mover, movement
from actors.cards.narrator import Narrator, listed
from actors.cards.resolution.asking import Asker, Form, Offer
from actors.cards.resolution.battle import Battle
from actors.cards.resolution.conversions import Way
from actors.cards.resolution.effect_index import Roster
from actors.cards.resolution.flow import Flow
from actors.cards.resolution.runner import Run, Runner
from actors.cards.resolution.targeting import Search
from actors.cards.resolution.timing_frames import Frames
from actors.cards.resolution.trace import Trace
from actors.table.rules.table import Table
from protocol.messages.prompts import Item
from protocol.text import Label

V = TypeVar("V")

ANY_CARD = (Card, Playable)


class Engine(ABC):
    awaits: ClassVar[bool] = False
    """Whether an operation waits for all that its timing causes, or posts it and carries on."""
    owners_order_ties: ClassVar[bool] = False
    rechecks: ClassVar[bool] = False
    """Whether a queued effect must still be eligible when its turn comes."""
    zone_names: ClassVar[Mapping[str, Label]] = {}

    def __init__(self, table: Table[Any], catalog: Catalog, groups: Iterable[int]) -> None:
        self.table = table
        self.catalog = catalog
        self.players = [Player(f"p{seat}", seat, group) for seat, group in enumerate(groups)]
        self.active = self.players[0]
        self.zones: dict[str, Zone] = {}
        """Those that have no owner."""
        self.temporary_zones: list[Zone] = []
        self.battle: Battle | None = None
        self.absent: tuple[Element, ...] = ()
        """Cards that count as already gone, while a move that would spend them is judged."""
        self.muted: tuple[Element, ...] = ()
        """Elements whose effects are ignored for now."""
        self.nesting = 0
        self.narrator = Narrator(self)
        self.meter = Meter(table)
        self.trace = Trace(self)
        self.roster = Roster(self)
        self.flow = Flow(self)
        self.frames = Frames(self)
        self.runner = Runner(self)
        self.search = Search(self)
        self.asker = Asker(self)
        self.mover = Mover(self)
        self.counters = Counters(self)

    # What each game decides

    @abstractmethod
    async def draw(self, player: Player, count: int) -> list[Card]: ...

    @abstractmethod
    def discard_pile(self, card: Card) -> Zone: ...

    @abstractmethod
    async def hurt(self, hits: Sequence[Event]) -> None:
        """Apply damage that no replacement has stopped."""

    @abstractmethod
    async def use(self, card: Playable, picked: Mapping[str, list[Element]]) -> None:
        """Carry out a card, real or converted, with whichever targets have been picked."""

    @abstractmethod
    async def request(self, player: Player, wanted: str, scope: Scope) -> Playable | None:
        """Ask for a card in response, whether or not he has one."""

    @abstractmethod
    async def eliminate(self, players: Sequence[Player], reason: str) -> None:
        """Put players out together. It may come in the middle of anything."""

    async def after_effect(self) -> None:
        """Runs whenever an effect completes, and no other is in progress."""
        return

    def admits(self, zone: Zone, kind: Kind) -> bool:
        return True

    def displaced(self, zone: Zone, kind: Kind) -> list[Move]:
        """What must leave at the moment that a card of this kind arrives."""
        return []

    def supply(self, zone: Zone, count: int) -> None:
        """An effect is about to take this many from the top."""
        return

    def departures(self, moves: Sequence[Move]) -> list[Event]:
        """Timings to match against the table as it was. Each must have a `card`."""
        return [
            movement(code, move.card, move.card.zone, move.to, move.reason)
            for move in moves
            if move.card.zone.in_play
            for code in dict.fromkeys((move.reason, "leave"))
        ]

    def arrivals(self, moved: Sequence[Moved]) -> list[Event]:
        events = []
        for each in moved:
            card, origin = each.new, each.old.zone if each.old else None
            codes = [] if origin and origin.in_play else [each.reason]
            codes += ["enter"] if card.zone.in_play else []
            events += [
                movement(c, card, origin, card.zone, each.reason) for c in dict.fromkeys(codes)
            ]
        return events

    def attribute(self, element: Element, name: str) -> object:
        return attribute(self, element, name)

    def base(self, name: str, subject: Element, facts: Mapping[str, Any]) -> int:
        """The answer to a query before any modifier."""
        if name in subject.numbers:
            return subject.numbers[name]
        return subject.kind.numbers.get(name, 0) if isinstance(subject, ANY_CARD) else 0

    def seconds(self, kind: str) -> float | None:
        """The time allowed for a kind of prompt."""
        return 60

    def about(self, scope: Scope) -> Mapping[str, Any] | None:
        """What a prompt from a running effect is about."""
        return {"skill": scope.ability.id} if scope.ability else None

    def card_id(self, card: Card) -> str:
        return card.id

    def name(self, element: Element) -> Label:
        match element:
            case Player():
                return Label(self.table.names[element.seat])
            case Card() | Playable() | Counter():
                return element.kind.name
            case Run():
                return element.name
            case Zone():
                zone = self.zone_names.get(element.name) or Label(element.name)
                if element.owner is None:
                    return zone
                owner = self.name(element.owner)
                return Label(f"{owner.en}'s {zone.en}", f"{owner.read('zh')}的{zone.read('zh')}")
        return Label(element.id)

    def pause(self) -> None:
        """A prompt is about to open, so the views are about to be drawn."""
        self.meter.decided()

    def resume(self) -> None:
        self.meter.decided()
        self.trace.decided()

    # Elements

    def add_zone(self, name: str, owner: Player | None, seen_by: int = ALL, **traits: Any) -> Zone:
        zone = Zone(f"{owner.id}.{name}" if owner else name, name, owner, seen_by, **traits)
        (owner.zones if owner else self.zones)[name] = zone
        if zone.temporary:
            self.temporary_zones.append(zone)
        return zone

    def zone(self, name: str, owner: Player) -> Zone | None:
        return owner.zones.get(name) or self.zones.get(name)

    def all_zones(self) -> list[Zone]:
        return [*self.zones.values(), *(z for each in self.players for z in each.zones.values())]

    def contents(self, zone: Zone) -> list[Card]:
        absent = self.absent
        return [card for card in zone.cards if card not in absent] if absent else zone.cards.copy()

    def limit(self, zone: Zone) -> int | None:
        """The query `hand_limit` of its owner, for a zone called `hand`."""
        if zone.limit is None:
            return None
        return max(
            0, self.roster.modified(f"{zone.name}_limit", zone.owner or zone, zone.limit, {})
        )

    def players_from(self, first: Player) -> list[Player]:
        """Those still in the game, once round the table."""
        seat = first.seat
        return [player for player in self.players[seat:] + self.players[:seat] if not player.gone]

    def related(self, player: Player, relation: str) -> list[Player]:
        """In turn order from the active player."""
        players = self.players_from(self.active)
        match relation:
            case "others":
                return [other for other in players if other is not player]
            case "enemies":
                return [other for other in players if other.group != player.group]
            case "allies":
                return [p for p in players if p.group == player.group and p is not player]
            case "group":
                return [other for other in players if other.group == player.group]
        return players

    def keywords(self, element: Element) -> list[str]:
        printed = element.kind.keywords if isinstance(element, ANY_CARD) else ()
        granted = [counter.kind.id for counter in element.counters.values() if counter.granted]
        return list(dict.fromkeys((*printed, *granted)))

    def item_id(self, element: Element) -> str:
        if isinstance(element, Player):
            return str(element.seat)
        return self.card_id(element) if isinstance(element, Card) else element.id

    def item(self, element: Element) -> Item:
        name, holder = self.item_id(element), element.controller
        card = name if isinstance(element, Card) else None
        return Item(name, self.name(element), holder.seat if holder and not card else None, card)

    def offer_of(self, way: Way, value: V, form: Form = Form()) -> Offer[V]:
        """The option to come up with a card in one way, with one form of its targets."""
        card = way.card
        label = self.name(card.cards[0] if card.cards else card)
        if card.via:
            spent = listed(map(self.name, card.cards)) if card.cards else Label("…")
            label = self.narrator.line(
                "{0}: {1} as {2}", "{0}：{1}当{2}", card.via.name, spent, card.kind.name
            )
        plain = self.asker.offer_for(form, way.id, label, value)
        skill, slots = card.via.id if card.via else None, (*way.slots, *form.slots)
        return Offer(plain.id, plain.label, value, slots, card.cards, skill, card.kind.id)

    def enlist(self, card: Card) -> None:
        for ability in self.catalog.abilities_of(card.kind):
            if ability.effects:
                self.roster.add(ability, card)

    def retire(self, element: Element) -> None:
        """Mark it gone, and end its effects and those of its counters."""
        element.gone = True
        self.roster.remove(element)
        for counter in element.counters.values():
            self.counters.retire(counter)

    @contextmanager
    def without(self, cards: Iterable[Element]) -> Iterator[None]:
        absent = self.absent
        self.absent = (*absent, *cards)
        try:
            yield
        finally:
            self.absent = absent

    # Routines

    def query(self, name: str, subject: Element, /, **facts: Any) -> int:
        """A number with every modifier applied as of now. True is 1."""
        base = self.base(name, subject, facts)
        return base if subject.gone else self.roster.modified(name, subject, base, facts)

    async def announce(self, *events: Event) -> None:
        """Raise what has just happened, in this game's manner."""
        await (self.frames.settle if self.awaits else self.frames.post)(*events)

    async def move(self, cards: Iterable[Card], to: Zone, reason: str, **how: Any) -> list[Card]:
        return await self.mover.move([Move(card, to, reason, **how) for card in cards])

    async def discard(
        self, cards: Iterable[Card], reason: str = "discard", by: Player | None = None
    ) -> list[Card]:
        return await self.mover.move([Move(c, self.discard_pile(c), reason, by=by) for c in cards])

    def shuffle(self, zone: Zone) -> None:
        self.meter.spend(len(zone.cards))
        zone.cards[:] = self.table.random.shuffled(zone.cards)
        if self.trace.on:
            self.trace.add("shuffle", "shuffled", self.name(zone))
        self.narrator.shuffled(zone)

    def reveal(self, cards: Sequence[Card], viewers: int = ALL) -> None:
        self.meter.step(len(cards))
        for card in cards:
            card.face.seen |= viewers
            if self.trace.on:
                self.trace.add("reveal", "revealed", self.name(card), viewers=viewers)
        if cards:
            self.narrator.revealed(cards, viewers)

    def hit(self, target: Element, amount: int, source: Element | None, **facts: Any) -> Event:
        """Damage that is about to be dealt."""
        player = target.controller
        return Event("damage", player=player, target=target, amount=amount, source=source, **facts)

    async def damage(self, hits: Iterable[Event]) -> None:
        """Deal simultaneous damage."""
        proposed = [
            hit
            for hit in hits
            if hit["amount"] > 0 and not hit["target"].gone and await self.frames.before(hit)
        ]
        dealt = [hit for hit in proposed if hit["amount"] > 0 and not hit["target"].gone]
        for hit in dealt:
            hit.fields["player"] = hit["target"].controller
            if self.trace.on:
                self.trace.add(
                    "damage",
                    str(hit["amount"]),
                    self.name(hit["target"]),
                    viewers=hit["target"].viewers,
                )
        if dealt:
            await self.hurt(dealt)
            await self.announce(*dealt)

    async def change(self, element: Element, name: str, by: int, **facts: Any) -> None:
        """Add to one of an element's numbers. The timing's code is the number's name."""
        if element.gone or name not in element.numbers or not by:
            return
        event = Event(name, player=element.controller, target=element, amount=by, **facts)
        if not await self.frames.before(event) or element.gone:
            return
        held = element.numbers[name]
        now = element.numbers[name] = self.within_bounds(element, name, held + event["amount"])
        event.fields["amount"] = now - held
        if now != held:
            if self.trace.on:
                self.trace.add(
                    "change", f"{name} {now}", self.name(element), viewers=element.viewers
                )
            self.narrator.changed(element, name, now - held)
            await self.announce(event)

    def within_bounds(self, element: Element, name: str, value: int) -> int:
        return bounded(value)
