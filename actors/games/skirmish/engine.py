"""The card engine as Skirmish sets it up, with the routines that it leaves to each game."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from actors.cards.engine import Engine
from actors.cards.language.parts.effects import Catalog
from actors.cards.language.scope import Scope
from actors.cards.mechanics.asking import Offer, Picked, Question
from actors.cards.mechanics.interfaces import Cause
from actors.cards.mechanics.names import Names
from actors.cards.mechanics.queries import Queries
from actors.cards.model.elements import Card, Element, Event, Playable, Player, Zone
from actors.cards.model.moves import Move
from actors.cards.resolution.conversions import Way
from actors.games.skirmish import terms
from actors.games.skirmish.cards import CardKind
from actors.games.skirmish.log import Log
from actors.games.skirmish.state import SkirmishState
from actors.table.rules.outcome import GameOver, Outcome
from actors.table.rules.table import Table
from protocol.text import Label


class _Queries(Queries):
    def base(self, name: str, subject: Element, facts: Mapping[str, Any]) -> int:
        if name in ("blockable", "tires", "can_attack", "can_block"):
            return 1
        if name == "cost" and isinstance(subject, Playable) and subject.via is None:
            return sum(self.query("cost", card) for card in subject.cards)
        return super().base(name, subject, facts)


class SkirmishEngine(Engine):
    """Owns how one game draws, plays and destroys cards. The procedures in `rules` work on it."""

    state: SkirmishState
    narrator: Log

    def __init__(self, table: Table[Any], catalog: Catalog, groups: Iterable[int]) -> None:
        state = SkirmishState(groups)
        log = Log(table, Names(table, terms.ZONES), state, catalog)
        super().__init__(table, catalog, state, log, _Queries)
        self.asker.allow_concessions(keep_prompts=table.version >= 2)

    def discard_pile(self, card: Card) -> Zone:
        return self.state.graveyard_of(card)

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
                target.numbers[name] = self.state.within_bounds(name, total)
                self.narrator.damaged(hit)

    async def use(self, card: Playable, picked: Picked) -> None:
        player, kind = card.user, card.kind
        assert isinstance(kind, CardKind)
        zone = self.state.destination(kind, player)
        reason = {"creature": "summon", "spell": "cast"}.get(kind.type, "place")
        source: Element | None = card
        if len(card.cards) == 1:
            moved = await self.move(card.cards, zone, reason, guise=kind, by=player)
            source = moved[0] if moved else None
        else:
            await self.discard(card.cards, by=player)
            if kind.type != "spell":
                source = await self.mover.create(kind, zone, player)
        if source is None:
            return
        await self.frames.announce(Event("play", player=player, card=source))
        if kind.play and player.alive:
            scope = Scope(self, source, player, ability=kind)
            if kind.play.allows(scope):
                await self.runner.perform(kind.play, scope, kind.name, picked)
        if kind.type == "spell" and isinstance(source, Card):
            await self.discard([source], "resolved")

    async def request(self, player: Player, wanted: str, scope: Cause) -> Playable | None:
        """The player may answer by discarding such a card."""

        def offers() -> list[Offer[Way | None]]:
            ways = self.conversions.ways(
                player, lambda k: wanted in (k.id, k.type, *k.subtypes, *k.counts_as), scope.event
            )
            return [*map(self.conversions.offer, ways), Offer("pass", Label("Pass", "放弃"), None)]

        named = self.catalog.kinds.get(wanted)
        name = named.name if named else terms.TYPES.get(wanted, Label(wanted))
        label = Label(f"Discard a card ({name.en})?", f"是否弃置一张牌（{name.read('zh')}）？")
        question = Question("respond", label, about=self.about(scope))
        taken = await self.asker.offer(player, question, offers)
        if taken.value is None:
            return None
        card = taken.value.complete(taken.picked)
        await self.discard(card.cards, by=player)
        return card

    async def eliminate(self, players: Sequence[Player], reason: str) -> None:
        leaving = [player for player in players if player.alive]
        for player in leaving:
            self.effects.retire(player)
            self.narrator.went_out(player, reason)
        if not leaving:
            return
        groups = {player.group for player in self.players if player.alive}
        if len(groups) < 2:
            winners = [player.seat for player in self.players if player.group in groups]
            raise GameOver(Outcome(winners, "victory" if winners else "draw"))
        cards = [
            card
            for zone in self.state.all_zones()
            for card in zone.cards
            if zone.owner in leaving or card.face.owner in leaving
        ]
        self.mover.relocate([Move(card, self._zone_when_out(card), "out") for card in cards])
        await self.frames.announce(*[Event("out", player=player) for player in leaving])

    async def after_effect(self) -> None:
        await self.check_life()
        if self.state.battle is None:
            await self.destroy_dead()

    async def within_effect(self) -> None:
        # Effects that set each other off never complete, so `after_effect` would never run.
        if self.table.version >= 2:
            await self.check_life()

    async def check_life(self) -> None:
        if beaten := [player for player in self.players if player.numbers["life"] <= 0]:
            await self.eliminate(beaten, "life")

    async def destroy_dead(self) -> None:
        """Creatures with damage at least their toughness die together, until none is left."""
        # A replacement may keep a creature on the field, so each is tried only once.
        tried: set[Card] = set()
        while doomed := [
            card
            for player in self.state.players_from(self.state.active)
            for card in self.state.creatures(player)
            if card not in tried and card.numbers["damage"] >= self.query("toughness", card)
        ]:
            await self.meter.tick()
            await self.discard(doomed, "die")
            tried.update(doomed)

    def _zone_when_out(self, card: Card) -> Zone:
        owner = card.face.owner
        return owner.zones["graveyard"] if owner and owner.alive else self.state.out
