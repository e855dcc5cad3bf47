"""The flow controller: whose turn it is, and which phase. It moves on only as timings complete."""

from collections.abc import Awaitable, Callable, Iterable
from typing import TYPE_CHECKING, Literal

from attrs import frozen

from actors.cards.model.elements import Event, Player
from protocol.text import Label

if TYPE_CHECKING:
    from actors.cards.engine import Engine


@frozen
class Phase:
    """Raises `CODE.start` and `CODE.end`. To skip it, cancel `CODE.phase`.

    An automatic phase runs its body once. A manual one runs it, each time in a frame of its own,
    for as long as it returns True: until the player passes.
    """

    code: str
    order: int
    body: Callable[[Player], Awaitable[bool | None]] | None = None
    manual: bool = False


class Flow:
    def __init__(self, engine: "Engine") -> None:
        self.turn = 0
        self.phase: str | None = None
        self.stage: Literal["starting", "running", "ending"] | None = None
        self._engine = engine

    async def take_turn(self, player: Player, phases: Iterable[Phase]) -> None:
        """It ends early if the player goes out."""
        engine, frames = self._engine, self._engine.frames
        engine.active = player
        self.turn += 1
        frames.history.clear()
        engine.counters.expire("next_turn", player)
        engine.narrator.turn_began(player)
        await frames.settle(Event("turn.start", player=player))
        for phase in sorted(phases, key=lambda phase: phase.order):
            if player.alive:
                await self.run_phase(phase)
        if player.alive:
            await frames.settle(Event("turn.end", player=player))
        engine.counters.expire("turn")

    async def run_phase(self, phase: Phase) -> None:
        engine, frames, player = self._engine, self._engine.frames, self._engine.active
        if not await frames.before(Event(f"{phase.code}.phase", player=player)):
            engine.narrator.phase_skipped(player, phase.code)
            return
        self.phase, self.stage = phase.code, "starting"
        await frames.settle(Event(f"{phase.code}.start", player=player))
        self.stage = "running"
        if engine.trace.on:
            engine.trace.add("phase", "running", Label(phase.code), [player])
        again = True
        while phase.body and again and player.alive:
            async with frames.open():
                again = bool(await phase.body(player)) and phase.manual
        self.stage = "ending"
        if player.alive:
            await frames.settle(Event(f"{phase.code}.end", player=player))
        engine.counters.expire("phase")
        self.phase = self.stage = None

    def after(self, player: Player) -> Player:
        """The next in turn order who is still in the game."""
        players = self._engine.players
        return self._engine.players_from(players[(player.seat + 1) % len(players)])[0]
