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

T = TypeVar("T")

_RETRY_SECONDS = 0.05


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
    """Watch one block."""
    with open_watchdog(seconds) as dog, trio.move_on_after(seconds) as scope:
        dog.set_alarm(seconds)
        yield
    if scope.cancelled_caught:
        raise Overran(seconds)


@contextmanager
def open_watchdog(seconds: float) -> Iterator[Watchdog]:
    """Code that never awaits can only be reached by a signal, where there are signals."""
    if not hasattr(signal, "setitimer") or threading.current_thread() != threading.main_thread():
        yield Watchdog(seconds, has_signals=False)
        return
    dog = Watchdog(seconds, has_signals=True)

    def interrupt(*_: object) -> None:
        # Trio's own code does not survive an exception from nowhere.
        if not trio.lowlevel.currently_ki_protected():
            dog.set_alarm(seconds)
            raise Overran(seconds)

    began = monotonic()
    pending, interval = signal.setitimer(signal.ITIMER_REAL, 0)
    handler = signal.signal(signal.SIGALRM, interrupt)
    try:
        yield dog
    finally:
        dog.set_alarm(0)
        signal.signal(signal.SIGALRM, handler)
        if pending:  # Someone else's, such as a test runner's.
            left = max(pending - (monotonic() - began), _RETRY_SECONDS)
            signal.setitimer(signal.ITIMER_REAL, left, interval)
