"""The nursery that clients use, so that a caller can catch `Refused` and not a group."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import trio

from protocol.errors import ungrouped


@asynccontextmanager
async def open_helpers(*, wait: bool = False) -> AsyncIterator[trio.Nursery]:
    """A nursery that raises its first error alone. On exit it cancels its tasks, or may `wait`."""
    with ungrouped(ignoring=trio.Cancelled, first_of_several=True):
        async with trio.open_nursery() as nursery:
            yield nursery
            if not wait:
                nursery.cancel_scope.cancel()
