"""The flow and battle controllers. They move on only when a timing has completed."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import NamedTuple

from attrs import define

from actors.cards.mechanics.counters import Counters
from actors.cards.mechanics.interfaces import EffectsInForce
from actors.cards.mechanics.narrator import Narrator
from actors.cards.mechanics.timing_frames import TimingFrames
from actors.cards.mechanics.trace import Trace
from actors.cards.model.elements import Battle, Event, Player
from actors.cards.model.state import TableState
from protocol.text import Label


class Phase(NamedTuple):
    """Raises `CODE.start` and `CODE.end`. To skip it, cancel `CODE.phase`.

    An automatic phase runs its body once. A manual one runs it, each time in a frame of its own,
    for as long as it returns True: until the player passes.
    """

    code: str
    order: int
    body: Callable[[Player], Awaitable[bool | None]] | None = None
    manual: bool = False


@define(eq=False)
class Flow:
    """Owns the state's active player, turn, phase and battle."""

    _state: TableState
    _effects: EffectsInForce
    _frames: TimingFrames
    _counters: Counters
    _trace: Trace
    _narrator: Narrator

    async def take_turn(self, player: Player, phases: Iterable[Phase]) -> None:
        """Run the phases in their order. The turn ends early if the player goes out."""
        state, frames = self._state, self._frames
        state.active = player
        state.turn += 1
        state.history.clear()
        self._counters.expire("next_turn", player)
        self._narrator.turn_began(player)
        await frames.settle(Event("turn.start", player=player))
        for phase in sorted(phases, key=lambda phase: phase.order):
            if player.alive:
                await self.run_phase(phase)
        if player.alive:
            await frames.settle(Event("turn.end", player=player))
        self._counters.expire("turn")

    async def run_phase(self, phase: Phase) -> None:
        state, frames, player = self._state, self._frames, self._state.active
        code = f"{phase.code}.phase"
        may_be_skipped = frames.is_watched(f"before.{code}")
        if may_be_skipped and not await frames.before(Event(code, player=player)):
            self._narrator.phase_skipped(player, phase.code)
            return
        state.phase = phase.code
        await frames.settle(Event(f"{phase.code}.start", player=player))
        if self._trace.on:
            self._trace.add("phase", "running", Label(phase.code), [player])
        again = True
        while phase.body and again and player.alive:
            async with frames.open():
                again = bool(await phase.body(player)) and phase.manual
        if player.alive:
            await frames.settle(Event(f"{phase.code}.end", player=player))
        self._counters.expire("phase")
        state.phase = None

    async def fight(
        self, battle: Battle, steps: Mapping[str, Callable[[Battle], Awaitable[None]]]
    ) -> None:
        """Run each step under a placeholder, so that no trigger can disturb it."""
        self._state.battle = battle
        for step, body in steps.items():
            battle.step = step
            async with self._frames.hold(step):
                await body(battle)
            if not battle.attackers:
                break
        self._effects.retire(battle)
        self._state.battle = None
