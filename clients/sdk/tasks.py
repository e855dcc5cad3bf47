"""The nursery that clients use, so that a caller can catch `Refused` and not a group."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import trio

from protocol.errors import ungroup


@asynccontextmanager
async def open_helpers(*, wait: bool = False) -> AsyncIterator[trio.Nursery]:
    """A nursery that raises its first error alone. On exit it cancels its tasks, or may `wait`."""
    try:
        async with trio.open_nursery() as nursery:
            yield nursery
            if not wait:
                nursery.cancel_scope.cancel()
        return
    except BaseExceptionGroup as group:
        error = ungroup(group, ignoring=trio.Cancelled)[0]
    raise error
