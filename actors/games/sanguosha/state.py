"""The state of a game of Sanguosha, and which cards may go where."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from attrs import frozen

from actors.cards.model.elements import ALL, Card, Event, Player, Zone
from actors.cards.model.headers import KindHeader
from actors.cards.model.moves import Move, Moved
from actors.cards.model.state import TableState
from actors.games.sanguosha.package import CardKind, Pile
from protocol.games.sanguosha.views import Role


@frozen
class Need:
    """A card that a player is asked for. To `lend` one is to play it for someone else."""

    kind: CardKind
    mode: Literal["use", "play", "lend"]
    about: Mapping[str, Any]
    at: Player | None = None
    any_range: bool = False
    rescue: bool = False
    ignores_armor: bool = False

    def is_met_by(self, kind: KindHeader, player: Player) -> bool:
        if kind is self.kind or self.kind.id in kind.counts_as:
            return True
        if not (self.rescue and isinstance(kind, CardKind)):
            return False
        return kind.rescues == "anyone" or (kind.rescues == "self" and player is self.at)


class SanguoshaState(TableState):
    """Owns the roles and the zones."""

    def __init__(self, roles: Sequence[Role], piles: Iterable[Pile] = ()) -> None:
        # Sides are secret, so as far as data can tell each player is in a group alone.
        super().__init__(range(len(roles)))
        self.roles = dict(zip(self.players, roles, strict=True))
        self.active = self.lord = self.players[roles.index("lord")]
        self.round = 0
        self.yet_to_play: list[Player] = []
        """Those whose turn in this round is still to come."""
        self.over = False
        self.follow_ups: list[tuple[Player, Need]] = []
        """The chain of follow-up cards that is under way, if any."""
        self.draw_pile = self.add_zone("draw_pile", None, 0)
        self.discards = self.add_zone("discard_pile", None)
        self.resolving = self.add_zone("resolving", None)
        self.shown = self.add_zone("shown", None)
        for player in self.players:
            self.add_zone("hand", player, 1 << player.seat)
            self.add_zone("viewing", player, 1 << player.seat, temporary=True)
            self.add_zone("equipment", player, in_play=True)
            self.add_zone("judgement", player)
        for pile in piles:
            for owner in [None] if pile.shared else self.players:
                own = 1 << owner.seat if owner and pile.seen_by == "owner" else 0
                self.add_zone(pile.id, owner, ALL if pile.seen_by == "everyone" else own)

    def equipped(self, player: Player, slot: str) -> Card | None:
        for card in player.zones["equipment"].cards:
            if slot in card.kind.subtypes and card not in self.absent:
                return card
        return None

    def admits(self, zone: Zone, kind: KindHeader) -> bool:
        if zone.name == "judgement":
            return "delayed" in kind.subtypes and all(each.kind is not kind for each in zone.cards)
        return zone.name != "equipment" or kind.type == "equipment"

    def displaced(self, zone: Zone, kind: KindHeader) -> list[Move]:
        if zone.owner and zone.in_play and (old := self.equipped(zone.owner, kind.subtypes[0])):
            return [Move(old, self.discards, "replace")]
        return []

    def departures(self, moves: Sequence[Move]) -> list[Event]:
        return []

    def arrivals(self, moved: Sequence[Moved]) -> list[Event]:
        """One `lost` or `gained` for each zone of a player's that the move touched."""
        batches: dict[tuple[str, Zone, str], list[Card]] = {}
        for each in moved:
            for code, card in (("lost", each.old), ("gained", each.new)):
                if card and card.zone.owner and not card.zone.temporary:
                    batches.setdefault((code, card.zone, each.reason), []).append(each.new)
        events = [
            Event(code, player=at.owner, zone=at.name, cards=cards, count=len(cards), reason=why)
            for (code, at, why), cards in batches.items()
        ]
        for event in events if (by := moved[0].by) else ():
            if by is not event["player"]:
                event.fields["by"] = by
        return events
