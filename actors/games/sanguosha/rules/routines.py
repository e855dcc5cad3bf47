"""Connects the routines that the card engine leaves to a game with Sanguosha's procedures."""

from collections.abc import Iterable, Sequence
from typing import Any

from actors.cards.mechanics.asking import Picked
from actors.cards.mechanics.interfaces import Cause
from actors.cards.model.elements import Element, Event, Playable, Player
from actors.games.sanguosha.engine import SanguoshaEngine
from actors.games.sanguosha.rules import health, responding, using
from actors.games.sanguosha.state import Need


class Sanguosha(SanguoshaEngine):
    """The complete engine. It is a subclass because the procedures import `SanguoshaEngine`."""

    async def damage(self, hits: Iterable[Event]) -> None:
        """Armor that a card ignores still works against all but that card's own damage."""
        muted = self.state.muted
        if not muted or self.table.version < 2:
            await super().damage(hits)
            return
        for hit in hits:
            self.state.muted = muted if hit["ignores_armor"] else ()
            await super().damage([hit])
        self.state.muted = muted

    async def hurt(self, hits: Sequence[Event]) -> None:
        for hit in hits:
            await health.wound(self, hit)

    async def change(self, element: Element, name: str, by: int, **facts: Any) -> None:
        if isinstance(element, Player) and name == "max_hp" and self.table.version >= 3:
            await health.change_max_hp(self, element, by)
        elif not (isinstance(element, Player) and name == "hp"):
            await super().change(element, name, by, **facts)
        elif by > 0:
            await health.heal(self, element, by, None, None)
        else:
            await health.lose_hp(self, element, -by)

    async def pay(self, player: Player, name: str, cost: int) -> None:
        if name in ("hp", "max_hp") and self.table.version >= 3:
            await self.change(player, name, -cost)
        else:
            await super().pay(player, name, cost)

    async def use(self, card: Playable, picked: Picked) -> None:
        await using.use(self, card, picked)

    async def request(self, player: Player, wanted: str, scope: Cause) -> Playable | None:
        need = Need(self.pool.kinds[wanted], "play", self.about(scope))
        return await responding.respond(self, player, need)

    async def eliminate(self, players: Sequence[Player], reason: str) -> None:
        for player in players:
            await health.die(self, player, None)
