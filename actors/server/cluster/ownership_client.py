"""Consults the ownership off the event loop."""

from collections.abc import Callable
from typing import TypeVar

import trio

from actors.journal.stores.base import StoreError
from actors.journal.stores.ownership import Ownership
from actors.server.lobby.messages import unavailable

T = TypeVar("T")

_TIMEOUT_SECONDS = 10


class OwnershipClient:
    """One job at a time. The lease has a ownership of its own, so that no crowd can delay it."""

    def __init__(self, ownership: Ownership) -> None:
        self.me = ownership.me
        self._ownership = ownership
        self._turn = trio.CapacityLimiter(1)

    async def ask(self, job: Callable[[Ownership], T]) -> T:
        """Refused as `unavailable` if the store fails, though the job may have been done."""
        try:
            with trio.fail_after(_TIMEOUT_SECONDS):
                return await trio.to_thread.run_sync(
                    job, self._ownership, limiter=self._turn, abandon_on_cancel=True
                )
        except (StoreError, trio.TooSlowError) as error:
            refusal = unavailable(
                "Try again soon: the store has failed.", "存储暂时不可用，请稍后重试。"
            )
            raise refusal from error
