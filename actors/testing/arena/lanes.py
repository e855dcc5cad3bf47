"""Games that share a process, each as if it had the process to itself.

A script may draw from the `random` module, and the watchdog uses the alarm signal. A process has
only one of each, so they change hands whenever Trio goes from one lane's tasks to another's.
"""

import gc
import random
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

import trio
from attrs import Factory, define

from actors.testing.watchdog import Watchdog, open_watchdog
from protocol.errors import ungrouped

T = TypeVar("T")

_OBJECTS_PER_COLLECTION = 50_000


@define(eq=False)
class _Lane:
    generator: Any = Factory(random.getstate)
    alarm: float = 0


_LANE: ContextVar[_Lane] = ContextVar("lane")


async def run_in_lanes(
    jobs: Iterable[T], play: Callable[[T, Watchdog], Awaitable[None]], lanes: int, seconds: float
) -> None:
    """Play each job, `lanes` at a time. The watchdog allows `seconds`. One fault stops them all."""
    waiting = iter(jobs)

    async def run_lane(watchdog: Watchdog) -> None:
        _LANE.set(_Lane())
        await trio.lowlevel.checkpoint()
        for job in waiting:
            await play(job, watchdog)

    with (
        _collecting_rarely(),
        open_watchdog(seconds) as watchdog,
        _switching(watchdog, needed=lanes > 1),
        ungrouped(ignoring=trio.Cancelled, first_of_several=True),
    ):
        async with trio.open_nursery() as nursery:
            for _ in range(lanes):
                nursery.start_soon(run_lane, watchdog)


class _Switch(trio.abc.Instrument):
    """Owns the knowledge of which lane has the generator and the alarm."""

    def __init__(self, watchdog: Watchdog) -> None:
        self._watchdog = watchdog
        self._lane = _Lane()

    def before_task_step(self, task: trio.lowlevel.Task) -> None:
        old, new = self._lane, task.context.get(_LANE, self._lane)
        if new is not old:
            self._lane, old.generator = new, random.getstate()
            random.setstate(new.generator)
            old.alarm = self._watchdog.set_alarm(new.alarm)


@contextmanager
def _switching(watchdog: Watchdog, *, needed: bool) -> Iterator[None]:
    switch = _Switch(watchdog)
    if needed:
        trio.lowlevel.add_instrument(switch)
    try:
        yield
    finally:
        if needed:
            trio.lowlevel.remove_instrument(switch)


@contextmanager
def _collecting_rarely() -> Iterator[None]:
    """Most of what a game keeps lives until it ends, so looking for cycles sooner finds none."""
    thresholds = gc.get_threshold()
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
