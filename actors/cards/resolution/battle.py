"""The battle controller: one placeholder for each step, so that no trigger can disturb one."""

from collections.abc import Awaitable, Callable, Mapping
from typing import TYPE_CHECKING

from attrs import Factory, define

from actors.cards.model.elements import Card, Element, Player

if TYPE_CHECKING:
    from actors.cards.engine import Engine


@define(eq=False)
class Battle(Element):
    attacker: Player
    defender: Player | None = None
    attackers: list[Card] = Factory(list)
    blocks: dict[Card, Card] = Factory(dict)
    """Each blocked attacker's blocker."""
    step: str | None = None

    @property
    def controller(self) -> Player:
        return self.attacker


async def fight(
    engine: "Engine", battle: Battle, steps: Mapping[str, Callable[[Battle], Awaitable[None]]]
) -> None:
    """Run the steps in order. One that finds nobody attacking ends the battle."""
    engine.battle = battle
    for step, body in steps.items():
        battle.step = step
        async with engine.frames.hold(step):
            await body(battle)
        if not battle.attackers:
            break
    engine.retire(battle)
    engine.battle = None
