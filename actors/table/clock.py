"""A table's own time, in milliseconds. It can stand still, and then no deadline comes nearer."""

from math import inf

import trio


class TableClock:
    def __init__(self, now: int = 0) -> None:
        self._held_at: int | None = None
        self._time = trio.lowlevel.current_clock().current_time
        self.set(now)

    @property
    def held(self) -> bool:
        return self._held_at is not None

    def now(self) -> int:
        if self._held_at is not None:
            return self._held_at
        return round((self._time() - self._origin) * 1000)

    def set(self, now: int) -> None:
        self._origin = self._time() - now / 1000

    def hold(self) -> None:
        self._held_at = self.now()

    def release(self) -> None:
        self.set(self.now())
        self._held_at = None

    def when(self, due: int | None) -> float:
        """A time on this clock as one on Trio's: infinity, if it is not coming."""
        return inf if due is None or self._held_at is not None else self._origin + due / 1000
