"""Calls `Ownership` in a thread, since its methods block."""

from collections.abc import Callable
from typing import TypeVar

import trio

from actors.journal.actor import store_refusal
from actors.journal.stores.base import StoreError
from actors.journal.stores.ownership import Ownership

T = TypeVar("T")

_TIMEOUT_SECONDS = 10


class OwnershipClient:
    """Owns one `Ownership`, and runs one job on it at a time."""

    def __init__(self, ownership: Ownership) -> None:
        self.me = ownership.me
        self._ownership = ownership
        self._limiter = trio.CapacityLimiter(1)

    async def ask(self, job: Callable[[Ownership], T]) -> T:
        """Refused as `unavailable` if the store fails, though the job may have been done."""
        try:
            with trio.fail_after(_TIMEOUT_SECONDS):
                return await trio.to_thread.run_sync(
                    job, self._ownership, limiter=self._limiter, abandon_on_cancel=True
                )
        except (StoreError, trio.TooSlowError) as error:
            raise store_refusal("the store has failed") from error
