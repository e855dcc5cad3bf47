"""A token bucket on Trio's clock."""

from math import ceil

import trio

from protocol.errors import Code, Refusal
from protocol.text import Label


class Bucket:
    __slots__ = ("_burst", "_per_second", "_tokens", "_updated")

    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second = per_second
        self._tokens = self._burst = burst
        self._updated = trio.current_time()

    def take(self, cost: int = 1) -> float:
        """Take tokens and return 0, or return the seconds until there is one.

        One token is enough for any cost, and the rest becomes a debt. Otherwise a cost above the
        burst could never be met.
        """
        self._refill()
        if self._tokens < 1:
            return (1 - self._tokens) / self._per_second
        self._tokens -= cost
        return 0

    def demand(self, what: Label, cost: int = 1) -> None:
        """Take tokens, or refuse."""
        if wait := self.take(cost):
            raise Refusal(
                Code.RATE_LIMITED,
                f"Too many {what.en}; wait a moment.",
                f"{what.zh}过于频繁，请稍候。",
                retry_ms=ceil(wait * 1000),
            )

    @property
    def full(self) -> bool:
        self._refill()
        return self._tokens >= self._burst

    def _refill(self) -> None:
        now = trio.current_time()
        self._tokens = min(self._burst, self._tokens + (now - self._updated) * self._per_second)
        self._updated = now
