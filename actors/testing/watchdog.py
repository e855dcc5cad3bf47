"""Stops an author's code that has hung, whether it is awaiting, sleeping or looping."""

import signal
import threading
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from inspect import isawaitable
from time import monotonic
from typing import TypeVar

import trio
from attrs import frozen

from actors.runtime.stopwatch import Stopwatch

T = TypeVar("T")

_RETRY_SECONDS = 0.05
_TICK_SECONDS = 0.1


class Overran(Exception):
    """Its traceback shows where the code was, unless it was awaiting."""

    def __init__(self, seconds: float) -> None:
        super().__init__(f"still running after {seconds:g} s")


@frozen
class Watchdog:
    """Owns the alarm signal, and gives each of many calls the same time."""

    seconds: float
    _has_signals: bool

    async def call(self, function: Callable[..., T | Awaitable[T]], *args: object) -> T:
        """Call a plain or an async function. A plain one needs no cancel scope, which is dear."""
        began = monotonic()
        self.set_alarm(self.seconds)
        try:
            result = function(*args)
            if not isawaitable(result):
                return result
            with trio.move_on_after(max(0, self.seconds - (monotonic() - began))):
                return await result
            raise Overran(self.seconds)
        finally:
            self.set_alarm(0)

    def set_alarm(self, seconds: float) -> float:
        """Zero turns it off. Returns the time that the last one had left."""
        if not self._has_signals:
            return 0
        return signal.setitimer(signal.ITIMER_REAL, seconds, _RETRY_SECONDS if seconds else 0)[0]


@contextmanager
def watchdog(seconds: float) -> Iterator[None]:
    """Watch one block. Time in which the process is paused or waits for a core does not count."""
    scope, token = trio.CancelScope(), trio.lowlevel.current_trio_token()
    stopwatch: Stopwatch | None = None

    def tick() -> None:
        nonlocal stopwatch
        if stopwatch is None:
            # Few blocks last until the first tick, so the rest read no clock.
            stopwatch = Stopwatch(_TICK_SECONDS)
            return
        stopwatch.tick()
        if stopwatch.seconds < seconds:
            return
        token.run_sync_soon(scope.cancel)
        if _may_interrupt():
            stopwatch = None
            raise Overran(seconds)

    with _on_alarm(tick) as has_signals, scope:
        if has_signals:
            signal.setitimer(signal.ITIMER_REAL, _TICK_SECONDS, _TICK_SECONDS)
        else:
            scope.deadline = trio.current_time() + seconds
        yield
    if scope.cancelled_caught:
        raise Overran(seconds)


@contextmanager
def open_watchdog(seconds: float) -> Iterator[Watchdog]:
    """For a limit on thinking, which is by the wall clock."""

    def interrupt() -> None:
        if _may_interrupt():
            dog.set_alarm(seconds)
            raise Overran(seconds)

    with _on_alarm(interrupt) as has_signals:
        dog = Watchdog(seconds, has_signals)
        yield dog


def _may_interrupt() -> bool:
    """Trio's own code does not survive an exception from nowhere."""
    return not trio.lowlevel.currently_ki_protected()


@contextmanager
def _on_alarm(handle: Callable[[], None]) -> Iterator[bool]:
    """Code that never awaits can only be reached by a signal. Yields whether there are signals."""
    if not hasattr(signal, "setitimer") or threading.current_thread() != threading.main_thread():
        yield False
        return
    began = monotonic()
    pending, interval = signal.setitimer(signal.ITIMER_REAL, 0)
    handler = signal.signal(signal.SIGALRM, lambda *_: handle())
    try:
        yield True
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)
        if pending:  # Someone else's, such as a test runner's.
            left = max(pending - (monotonic() - began), _RETRY_SECONDS)
            signal.setitimer(signal.ITIMER_REAL, left, interval)
