"""How the guard tells a house bot that is at work from one that is stuck."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from attrs import define


@define(eq=False)
class SlowWork:
    """How many `slow_work` blocks a task and its children are inside."""

    blocks: int = 0


_COUNT: ContextVar[SlowWork] = ContextVar("slow_work")


@contextmanager
def slow_work() -> Iterator[None]:
    """Put `with slow_work():` round a house bot's long wait, as for a thread or a model.

    A server ends the table of a house bot that awaits anything else for `stall_seconds`.
    """
    count = _COUNT.get(SlowWork())
    count.blocks += 1
    try:
        yield
    finally:
        count.blocks -= 1


@contextmanager
def counting_slow_work() -> Iterator[SlowWork]:
    token = _COUNT.set(count := SlowWork())
    try:
        yield count
    finally:
        _COUNT.reset(token)
