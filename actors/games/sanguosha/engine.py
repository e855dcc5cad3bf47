"""The card engine as Sanguosha sets it up."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from actors.cards.engine import Engine
from actors.cards.mechanics.interfaces import Cause
from actors.cards.model.elements import ALL, Card, Playable, Player, Zone
from actors.cards.model.moves import Move
from actors.games.sanguosha.log import Log
from actors.games.sanguosha.names import SanguoshaNames
from actors.games.sanguosha.pool import CardPool
from actors.games.sanguosha.queries import SanguoshaQueries
from actors.games.sanguosha.state import SanguoshaState
from actors.table.rules.outcome import GameOver, Outcome
from actors.table.rules.table import Table
from protocol.games.sanguosha.views import Role
from protocol.text import Label


class SanguoshaEngine(Engine):
    """Owns one game's pool of cards and its draw pile. The procedures in `rules` work on it.

    The routines that are themselves procedures are added by `rules.routines.Sanguosha`.
    """

    awaits = owners_order_ties = rechecks = True
    seconds: ClassVar[Mapping[str, float]] = {
        **{"default": 20, "general": 45, "play": 60, "discard": 30},
        **{"respond": 15, "rescue": 12, "nullify": 6, "poll": 12},
    }
    state: SanguoshaState
    names: SanguoshaNames
    narrator: Log
    queries: SanguoshaQueries

    def __init__(self, table: Table[Any], pool: CardPool, roles: Sequence[Role]) -> None:
        state = SanguoshaState(roles, pool.piles)
        log = Log(table, SanguoshaNames(table, pool.piles), state, pool)
        super().__init__(table, pool.catalog, state, log, SanguoshaQueries)
        self.pool = pool

    def discard_pile(self, card: Card) -> Zone:
        return self.state.discards

    def refill(self, zone: Zone, count: int) -> None:
        discards = self.state.discards.cards
        if zone is not self.state.draw_pile or len(zone.cards) >= count:
            return
        if len(zone.cards) + len(discards) < count:
            label = Label("A draw: the cards have run out.", "平局：牌已摸完。")
            raise GameOver(Outcome((), "no_cards", label))
        shuffled = self.table.random.shuffled(discards)
        self.mover.relocate([Move(card, zone, "reshuffle") for card in shuffled])
        self.narrator.reshuffled()

    def top(self, count: int) -> list[Card]:
        self.refill(self.state.draw_pile, count)
        return self.state.draw_pile.cards[:count]

    async def draw(self, player: Player, count: int) -> list[Card]:
        if player.gone or count <= 0:
            return []
        return await self.move(self.top(count), player.zones["hand"], "draw")

    async def lay_out(self, cards: Sequence[Card], reason: str) -> Sequence[Card]:
        return await self.move(cards, self.state.resolving, reason)

    def about(self, cause: Cause) -> dict[str, Any]:
        """Only public facts, since everyone is shown what a prompt is about."""
        about: dict[str, Any] = {"skill": cause.ability.id} if cause.ability else {}
        for name, value in cause.event.fields.items() if cause.event else ():
            if isinstance(value, Player):
                about["seat" if name == "player" else name] = value.seat
            elif isinstance(value, Playable):
                about["kind"] = value.kind.id
            elif isinstance(value, Card) and value.viewers == ALL:
                about["card"] = self.names.card_id(value)
            elif name in ("reason", "amount") or (name == "nature" and isinstance(value, str)):
                about[name] = value
        return about
