"""The counts and timings that all of a generator's tables write to."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from math import inf

import trio
from attrs import evolve

from loadtest.tally import Gauges, Phase, Tally

_HURRIED_AT_ONCE = 24


class Stats:
    """Owns the tally so far, the gauges, the phase, and the limit on hurried answers."""

    def __init__(self) -> None:
        self.tally = Tally()
        self.gauges = Gauges()
        self.phase: Phase = "ramp"
        self._hurry = trio.CapacityLimiter(_HURRIED_AT_ONCE)
        self._window = (inf, inf)

    @asynccontextmanager
    async def hurrying(self, by: float) -> AsyncIterator[None]:
        """Limit the answers in flight that had no thinking time, so as not to flood the server.

        A player stops queueing at `by`, or the queue itself could make them miss their deadline.
        """
        with trio.move_on_at(by) as queue:
            await self._hurry.acquire()
        try:
            yield
        finally:
            if not queue.cancelled_caught:
                self._hurry.release()

    def enter(self, phase: Phase) -> None:
        if phase == "measure" != self.phase:
            self._window = (trio.current_time(), inf)
        elif self.phase == "measure" != phase:
            self._window = (self._window[0], trio.current_time())
        self.phase = phase

    def measures(self, due: float) -> bool:
        """An answer belongs to the window in which it was due, however late it is acknowledged."""
        return self._window[0] <= due < self._window[1]

    def acknowledged(self, due: float, now: float) -> None:
        self.tally.counts["actions"] += 1
        self.tally.acks.append(now - due)
        if self.measures(due):
            self.tally.measured_acks.append(now - due)

    def reached_last_seat(self, due: float, now: float) -> None:
        if self.measures(due):
            self.tally.measured_last_seats.append(now - due)

    def take(self) -> Tally:
        tally, self.tally = self.tally, Tally()
        tally.gauges = evolve(self.gauges)
        return tally


class TableSlot:
    """One of the tables that a generator keeps going, game after game. Owns its head start.

    Tables that began together would all be at the same point of their games, and the window would
    see only that point. So each slot first hurries through a different number of answers.
    """

    def __init__(self, stats: Stats, head_start: int) -> None:
        self._stats = stats
        self._head_start = head_start
        self._answers = 0
        self._opened = False
        self.closed = trio.Event()

    @property
    def hurried(self) -> bool:
        return self._head_start > 0 or self._stats.phase == "finish"

    def advance(self, answers: int) -> None:
        self._answers += answers
        self._head_start -= answers
        if self._head_start <= 0:
            self.open()

    def game_over(self) -> None:
        """A head start longer than the game wraps round to a point within the next one."""
        self._head_start = max(self._head_start, 0) % max(self._answers, 1)
        self._answers = 0
        self.advance(0)

    def open(self) -> None:
        """The ramp-up need not wait for this slot any longer."""
        self._stats.gauges.opened += not self._opened
        self._head_start, self._opened = 0, True

    def close(self) -> None:
        """Abandon its game, and start no other."""
        self.open()
        self._stats.gauges.opened -= 1
        self.closed.set()


class FanoutTimer:
    """Times an answer until its update has reached the last seat of one table.

    Frames carry no step number, but every seat gets the same changes to the public view in the
    same order. So the nth such frame since the start is the same step for all of them.
    """

    def __init__(self, stats: Stats) -> None:
        self.seats = 0
        self._stats = stats
        self._steps: dict[int, tuple[int, float | None]] | None = {}

    def arrived(self, step: int, due: float | None, now: float) -> None:
        """One more seat has received a step. Only the seat that answered gives `due`."""
        if self._steps is None:
            return
        seats, known = self._steps.pop(step, (0, None))
        due = known if due is None else due
        if seats + 1 < self.seats:
            self._steps[step] = (seats + 1, due)
        elif due is not None:
            self._stats.reached_last_seat(due, now)

    def stop_timing(self) -> None:
        """Give up on this table, as when a seat reconnects and so misses some steps."""
        self._steps = None
