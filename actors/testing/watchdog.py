"""Stops an author's code that has hung, whether it is awaiting, sleeping or looping."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

import trio

_RETRY_SECONDS = 0.05


class Overran(Exception):
    """Its traceback shows where the code was, unless it was awaiting."""

    def __init__(self, seconds: float) -> None:
        super().__init__(f"still running after {seconds:g} s")


@contextmanager
def watchdog(seconds: float) -> Iterator[None]:
    with _alarm(seconds), trio.move_on_after(seconds) as scope:
        yield
    if scope.cancelled_caught:
        raise Overran(seconds)


@contextmanager
def _alarm(seconds: float) -> Iterator[None]:
    """Code that never awaits can only be reached by a signal, where there are signals."""
    if not hasattr(signal, "setitimer") or threading.current_thread() != threading.main_thread():
        yield
        return

    def interrupt(*_: object) -> None:
        # Trio's own code does not survive an exception from nowhere.
        if not trio.lowlevel.currently_ki_protected():
            signal.setitimer(signal.ITIMER_REAL, seconds, _RETRY_SECONDS)
            raise Overran(seconds)

    began = monotonic()
    handler = signal.signal(signal.SIGALRM, interrupt)
    pending, interval = signal.setitimer(signal.ITIMER_REAL, seconds, _RETRY_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)
        if pending:  # Someone else's, such as a test runner's.
            left = max(pending - (monotonic() - began), _RETRY_SECONDS)
            signal.setitimer(signal.ITIMER_REAL, left, interval)
