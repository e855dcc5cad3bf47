"""Stops loops by counting, so that no card can hold up other tables or fill the memory."""

from collections import deque
from collections.abc import Awaitable, Callable
from typing import NoReturn

from actors.table.rules.outcome import GameOver, Outcome
from protocol.text import Label

MAX_STEPS = 10_000
"""Operations, repeats, timings and single moves between two decisions."""
MAX_WORK = 500_000
"""Elements looked at between two decisions."""
MAX_STRETCH = 40_000
"""Elements looked at with no chance to yield."""
MAX_FRAMES = 64
MAX_NESTING = 80
MAX_NUMBER = 9_999
MAX_TOKENS = 200
MAX_EFFECTS = 2_000
MAX_COUNTERS = 64
"""Kinds of counter, and grants, on one element."""
MAX_HISTORY = 1_000

_WORK_PER_YIELD = 1_000
_WORK_PER_STEP = 10


def bounded(number: int) -> int:
    return MAX_NUMBER if number > MAX_NUMBER else -MAX_NUMBER if number < -MAX_NUMBER else number


class Meter:
    """Owns the counts of steps and work since the last decision, and ends a game that loops."""

    def __init__(self, breathe: Callable[[], Awaitable[None]]) -> None:
        self.stopped = False
        self.nesting = 0
        """How many operations are running inside one another."""
        self.chain: deque[Label] = deque(maxlen=24)
        """The latest effects to start."""
        self.breathe = breathe
        self._steps = self._work = self._yielded_at = 0

    @property
    def counts(self) -> tuple[int, ...]:
        """All that has been counted since the last decision, for a checkpoint."""
        return self._steps, self._work, self._yielded_at

    @counts.setter
    def counts(self, counts: tuple[int, ...]) -> None:
        self._steps, self._work, self._yielded_at = counts

    def decided(self) -> None:
        """Start the counts again. Other tables get to run while a player is being asked."""
        self._steps = self._work = self._yielded_at = 0

    def spend(self, work: int) -> None:
        self._work += work
        if self._work - self._yielded_at > MAX_STRETCH or self._work > MAX_WORK:
            self.stop()

    def step(self, steps: int = 1) -> None:
        self._steps += steps
        self._work += steps * _WORK_PER_STEP
        if self._steps > MAX_STEPS:
            self.stop()

    async def tick(self) -> None:
        """Count a step, and now and then let other tables run."""
        self.step()
        if self._work - self._yielded_at > _WORK_PER_YIELD:
            self._yielded_at = self._work
            await self.breathe()

    def stop(self) -> NoReturn:
        """End the game in a draw that names the chain."""
        self.stopped = True
        names = list(dict.fromkeys(self.chain))[-6:] or [Label("the rules", "规则")]
        en, zh = " → ".join(n.en for n in names), " → ".join(n.read("zh") for n in names)
        label = Label(f"A draw: this would never end: {en}.", f"平局：结算无法结束：{zh}。")
        raise GameOver(Outcome((), "loop", label))
