"""The state of a game of Skirmish, and which cards may go where."""

from collections.abc import Iterable

from actors.cards.model.elements import Card, Player, Zone
from actors.cards.model.headers import KindHeader
from actors.cards.model.moves import Move
from actors.cards.model.state import TableState
from protocol.games.skirmish.views import Trial

LIFE = 20
HAND_LIMIT = FIELD_LIMIT = 7

PLAYED_TO = {"creature": "field", "relic": "field", "terrain": "terrain", "spell": "resolving"}


class SkirmishState(TableState):
    """Owns the zones, and each player's life and mana."""

    def __init__(self, groups: Iterable[int]) -> None:
        super().__init__(groups)
        self.special_rules: tuple[str, ...] = ()
        self.trial: Trial | None = None
        self.add_zone("terrain", None, in_play=True)
        self.add_zone("resolving", None)
        self.out = Zone("out", "out", None, 0)
        """The cards of players who are out."""
        self.unreachable_zones.append(self.out)
        for player in self.players:
            player.numbers.update(life=LIFE, mana=0, max_mana=0)
            own = 1 << player.seat
            self.add_zone("library", player, 0)
            self.add_zone("hand", player, own, limit=HAND_LIMIT)
            self.add_zone("field", player, in_play=True, limit=FIELD_LIMIT, hard=True)
            self.add_zone("graveyard", player)
            self.add_zone("viewing", player, own, temporary=True)

    def creatures(self, player: Player) -> list[Card]:
        return [card for card in player.zones["field"].cards if card.kind.type == "creature"]

    def destination(self, kind: KindHeader, player: Player) -> Zone:
        """Where a card goes when it is played."""
        name = PLAYED_TO[kind.type]
        return player.zones.get(name) or self.zones[name]

    def graveyard_of(self, card: Card) -> Zone:
        return (card.face.owner or self.active).zones["graveyard"]

    def admits(self, zone: Zone, kind: KindHeader) -> bool:
        return zone.name not in PLAYED_TO.values() or PLAYED_TO[kind.type] == zone.name

    def displaced(self, zone: Zone, kind: KindHeader) -> list[Move]:
        replaced = zone.cards if zone.name == "terrain" else []
        return [Move(card, self.graveyard_of(card), "replace") for card in replaced]

    def starting_numbers(self, zone: Zone) -> dict[str, int]:
        # A card is `settled` once its controller has begun a turn with it.
        return {"ready": 1, "settled": 0, "damage": 0} if zone.name == "field" else {}

    def within_bounds(self, name: str, value: int) -> int:
        value = super().within_bounds(name, value)
        if name in ("ready", "settled"):
            return int(value > 0)
        return value if name == "life" else max(0, value)
