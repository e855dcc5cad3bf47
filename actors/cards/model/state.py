"""The state of a card table, in one place. Nothing here raises a timing or asks a player."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from actors.cards.model.elements import ALL, Battle, Card, Counter, Element, Event, Player, Zone
from actors.cards.model.headers import KindHeader
from actors.cards.model.limits import bounded
from actors.cards.model.moves import Move, Moved, movement

RELATIONS = ("everyone", "others", "allies", "enemies", "group")
"""`group` is you and your allies."""


class TableState:
    """Owns the players, the zones with their cards, and where the turn stands.

    A game subclasses it to lay out its zones, and to say which cards may enter them.
    """

    def __init__(self, groups: Iterable[int]) -> None:
        self.players = [Player(f"p{seat}", seat, group) for seat, group in enumerate(groups)]
        self.zones: dict[str, Zone] = {}
        """The zones that have no owner."""
        self.temporary_zones: list[Zone] = []
        self.unreachable_zones: list[Zone] = []
        """Zones that are not in `zones`, so that data cannot reach them."""
        self.active = self.players[0]
        self.turn = 0
        self.phase: str | None = None
        self.battle: Battle | None = None
        self.history = defaultdict[str, list[Event]](list)
        """This turn's timings by code, up to `MAX_HISTORY` of each."""
        self.expiring: dict[Counter, None] = {}
        """The counters and grants that have an `until`, oldest first."""
        self.tokens = self.last_card_id = self.last_grant_id = 0
        self.absent: tuple[Element, ...] = ()
        """Cards that count as already gone, while a move that would spend them is judged."""
        self.muted: tuple[Element, ...] = ()
        """Elements whose effects are ignored for now."""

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

    def zones_to_save(self) -> list[Zone]:
        return [*self.all_zones(), *self.unreachable_zones]

    def contents(self, zone: Zone) -> list[Card]:
        absent = self.absent
        return [card for card in zone.cards if card not in absent] if absent else zone.cards.copy()

    @contextmanager
    def without(self, cards: Iterable[Element]) -> Iterator[None]:
        absent = self.absent
        self.absent = (*absent, *cards)
        try:
            yield
        finally:
            self.absent = absent

    def players_from(self, first: Player) -> list[Player]:
        """Those still in the game, once round the table."""
        seat = first.seat
        return [player for player in self.players[seat:] + self.players[:seat] if not player.gone]

    def player_after(self, player: Player) -> Player:
        return self.players_from(self.players[(player.seat + 1) % len(self.players)])[0]

    def related(self, player: Player, relation: str) -> list[Player]:
        """The players in one of the `RELATIONS`, in turn order from the active player."""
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

    # What a game may override

    def admits(self, zone: Zone, kind: KindHeader) -> bool:
        return True

    def displaced(self, zone: Zone, kind: KindHeader) -> list[Move]:
        """What must leave at the moment that a card of this kind arrives."""
        return []

    def starting_numbers(self, zone: Zone) -> dict[str, int]:
        """The numbers that a card keeps while it is in this zone."""
        return {}

    def within_bounds(self, name: str, value: int) -> int:
        """The nearest value that a number of this name may take."""
        return bounded(value)

    def departures(self, moves: Sequence[Move]) -> list[Event]:
        """The timings to match before the cards move. Each must have a `card`."""
        return [
            movement(code, move.card, move.card.zone, move.to, move.reason)
            for move in moves
            if move.card.zone.in_play
            for code in dict.fromkeys((move.reason, "leave"))
        ]

    def arrivals(self, moved: Sequence[Moved]) -> list[Event]:
        """The timings to raise once the cards have moved."""
        events = []
        for each in moved:
            card, origin, reason = each.new, each.origin, each.reason
            codes = [] if origin and origin.in_play else [reason]
            codes += ["enter"] if card.zone.in_play else []
            events += [movement(c, card, origin, card.zone, reason) for c in dict.fromkeys(codes)]
        return events
