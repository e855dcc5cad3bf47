"""The battle controller: one placeholder for each step, so that no trigger can disturb one."""

from collections.abc import Awaitable, Callable, Mapping

from attrs import define

from actors.cards.mechanics.interfaces import EffectsInForce
from actors.cards.mechanics.timing_frames import TimingFrames
from actors.cards.model.elements import Battle
from actors.cards.model.state import TableState


@define(eq=False)
class Battles:
    """Owns the state's `battle`, from its first step to its last."""

    _state: TableState
    _effects: EffectsInForce
    _frames: TimingFrames

    async def fight(
        self, battle: Battle, steps: Mapping[str, Callable[[Battle], Awaitable[None]]]
    ) -> None:
        """Run the steps in order. The battle ends early if a step leaves nobody attacking."""
        self._state.battle = battle
        for step, body in steps.items():
            battle.step = step
            async with self._frames.hold(step):
                await body(battle)
            if not battle.attackers:
                break
        self._effects.retire(battle)
        self._state.battle = None
