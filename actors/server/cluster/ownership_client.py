"""Consults the roster off the event loop."""

from collections.abc import Callable
from typing import TypeVar

import trio

from actors.journal.stores.base import StoreError
from actors.journal.stores.ownership import Roster
from actors.server.lobby.actor import unavailable

T = TypeVar("T")

_PATIENCE_SECONDS = 10


class Clerk:
    """One job at a time. The lease has a clerk of its own, so that no crowd can delay it."""

    def __init__(self, roster: Roster) -> None:
        self.me = roster.me
        self._roster = roster
        self._turn = trio.CapacityLimiter(1)

    async def ask(self, job: Callable[[Roster], T]) -> T:
        """Refused as `unavailable` if the store fails, though the job may have been done."""
        try:
            with trio.fail_after(_PATIENCE_SECONDS):
                return await trio.to_thread.run_sync(
                    job, self._roster, limiter=self._turn, abandon_on_cancel=True
                )
        except (StoreError, trio.TooSlowError) as error:
            refusal = unavailable(
                "Try again soon: the store has failed.", "存储暂时不可用，请稍后重试。"
            )
            raise refusal from error
