"""The table of Skirmish, and the routines that the engine leaves to each game."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from actors.cards.engine import Engine
from actors.cards.language.parts.effects import Catalog, Kind
from actors.cards.language.scope import Scope
from actors.cards.model.elements import Card, Element, Event, Playable, Player, Zone
from actors.cards.model.moves import Move
from actors.cards.resolution.asking import Offer, Question
from actors.cards.resolution.conversions import Way, ways
from actors.cards.resolution.runner import Run
from actors.games.skirmish import terms
from actors.games.skirmish.cards import ALWAYS, CardKind
from actors.games.skirmish.log import Log
from actors.table.rules.outcome import GameOver, Outcome
from actors.table.rules.table import Table
from protocol.games.skirmish.views import Trial
from protocol.text import Label

LIFE = 20
HAND_LIMIT = FIELD_LIMIT = 7

_HOMES = {"creature": "field", "relic": "field", "terrain": "terrain", "spell": "resolving"}


class Skirmish(Engine):
    zone_names: ClassVar[Mapping[str, Label]] = terms.ZONES
    narrator: Log

    def __init__(self, table: Table[Any], catalog: Catalog, groups: Iterable[int]) -> None:
        super().__init__(table, catalog, groups)
        self.narrator = Log(self)
        self.special_rules: tuple[str, ...] = ()
        self.trial: Trial | None = None
        self.add_zone("terrain", None, in_play=True)
        self.add_zone("resolving", None)
        self.out = Zone("out", "out", None, 0)
        """The cards of those who are out. It has no name that data could reach it by."""
        for player in self.players:
            player.numbers.update(life=LIFE, mana=0, max_mana=0)
            own = 1 << player.seat
            self.add_zone("library", player, 0)
            self.add_zone("hand", player, own, limit=HAND_LIMIT)
            self.add_zone("field", player, in_play=True, limit=FIELD_LIMIT, hard=True)
            self.add_zone("graveyard", player)
            self.add_zone("viewing", player, own, temporary=True)
        self.roster.add(catalog.ability(ALWAYS))
        self.asker.allow_concessions()

    def creatures(self, player: Player) -> list[Card]:
        return [card for card in player.zones["field"].cards if card.kind.type == "creature"]

    def home(self, kind: Kind, player: Player) -> Zone:
        """Where a card goes when it is played."""
        name = _HOMES[kind.type]
        return player.zones.get(name) or self.zones[name]

    def enlist(self, card: Card) -> None:
        if card.zone.name == "field":
            # It is `settled` once its controller has begun a turn with it.
            card.numbers.update(ready=1, settled=0, damage=0)
        super().enlist(card)

    def base(self, name: str, subject: Element, facts: Mapping[str, Any]) -> int:
        if name in ("blockable", "tires", "can_attack", "can_block"):
            return 1
        if name == "cost" and isinstance(subject, Playable) and subject.via is None:
            return sum(self.query("cost", card) for card in subject.cards)
        return super().base(name, subject, facts)

    def within_bounds(self, element: Element, name: str, value: int) -> int:
        value = super().within_bounds(element, name, value)
        if name in ("ready", "settled"):
            return int(value > 0)
        return value if name == "life" else max(0, value)

    def admits(self, zone: Zone, kind: Kind) -> bool:
        return zone.name not in _HOMES.values() or _HOMES[kind.type] == zone.name

    def displaced(self, zone: Zone, kind: Kind) -> list[Move]:
        replaced = zone.cards if zone.name == "terrain" else []
        return [Move(card, self.discard_pile(card), "replace") for card in replaced]

    def discard_pile(self, card: Card) -> Zone:
        return (card.face.owner or self.active).zones["graveyard"]

    async def draw(self, player: Player, count: int) -> list[Card]:
        library, drawn = player.zones["library"].cards, []
        for _ in range(count):
            await self.meter.tick()
            if player.alive and await self.frames.before(Event("draw", player=player)):
                if not library:
                    await self.eliminate([player], "library")
                    break
                drawn += await self.move(library[:1], player.zones["hand"], "draw")
        return drawn

    async def hurt(self, hits: Sequence[Event]) -> None:
        for hit in hits:
            target = hit["target"]
            name, sign = ("life", -1) if isinstance(target, Player) else ("damage", 1)
            if name in target.numbers:
                total = target.numbers[name] + sign * hit["amount"]
                target.numbers[name] = self.within_bounds(target, name, total)
                self.narrator.damaged(hit)

    async def use(self, card: Playable, picked: Mapping[str, list[Element]]) -> None:
        player, kind = card.user, card.kind
        assert isinstance(kind, CardKind)
        home = self.home(kind, player)
        reason = {"creature": "summon", "spell": "cast"}.get(kind.type, "place")
        source: Element | None = card
        if len(card.cards) == 1:
            source = next(
                iter(await self.move(card.cards, home, reason, guise=kind, by=player)), None
            )
        else:
            await self.discard(card.cards, by=player)
            if kind.type != "spell":
                source = await self.mover.create(kind, home, player)
        if source is None:
            return
        await self.announce(Event("play", player=player, card=source))
        if kind.play and player.alive:
            scope = Scope(self, source, player, ability=kind)
            if kind.play.allows(scope):
                await self.runner.perform(Run("effect", kind.play, scope, kind.name), picked)
        if kind.type == "spell" and isinstance(source, Card):
            await self.discard([source], "resolved")

    async def request(self, player: Player, wanted: str, scope: Scope) -> Playable | None:
        """He may answer by discarding such a card."""

        def offers() -> list[Offer[Way | None]]:
            found = ways(
                self,
                player,
                player.zones["hand"].cards,
                lambda kind: wanted in (kind.id, kind.type, *kind.subtypes),
                scope.event,
            )
            answers = [self.offer_of(way, way) for way in found]
            return [*answers, Offer("pass", Label("Pass", "放弃"), None)]

        named = self.catalog.kinds.get(wanted)
        name = named.name if named else terms.TYPES.get(wanted, Label(wanted))
        label = Label(f"Discard a card ({name.en})?", f"是否弃置一张牌（{name.read('zh')}）？")
        taken = await self.asker.offer(
            player, Question("respond", label, about=self.about(scope)), offers
        )
        if taken.value is None:
            return None
        card = taken.value.complete(taken.picked)
        await self.discard(card.cards, by=player)
        return card

    async def eliminate(self, players: Sequence[Player], reason: str) -> None:
        leaving = [player for player in players if player.alive]
        for player in leaving:
            self.retire(player)
            self.narrator.went_out(player, reason)
        if not leaving:
            return
        groups = {player.group for player in self.players if player.alive}
        if len(groups) < 2:
            winners = [player.seat for player in self.players if player.group in groups]
            raise GameOver(Outcome(winners, "victory" if winners else "draw"))
        cards = [
            card
            for zone in self.all_zones()
            for card in zone.cards
            if zone.owner in leaving or card.face.owner in leaving
        ]
        self.mover.relocate([Move(card, self._resting_place(card), "out") for card in cards])
        await self.announce(*[Event("out", player=player) for player in leaving])

    async def after_effect(self) -> None:
        await self.check_life()
        if self.battle is None:
            await self.bury()

    async def check_life(self) -> None:
        await self.eliminate([p for p in self.players if p.numbers["life"] <= 0], "life")

    async def bury(self) -> None:
        """Creatures with damage at least their toughness die together, and then any who needed
        them to live."""
        spared: set[Card] = set()
        while doomed := [
            card
            for player in self.players_from(self.active)
            for card in self.creatures(player)
            if card not in spared and card.numbers["damage"] >= self.query("toughness", card)
        ]:
            await self.meter.tick()
            await self.discard(doomed, "die")
            spared.update(doomed)

    def _resting_place(self, card: Card) -> Zone:
        owner = card.face.owner
        return owner.zones["graveyard"] if owner and owner.alive else self.out
