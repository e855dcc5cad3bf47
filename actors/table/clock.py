"""A table's own time, in milliseconds. While it is stopped, no deadline comes nearer."""

from math import inf

import trio


class TableClock:
    """Owns the offset between the table's time and Trio's."""

    def __init__(self, now: int = 0) -> None:
        self._stopped_at: int | None = None
        self._time = trio.lowlevel.current_clock().current_time
        self.set(now)

    @property
    def origin(self) -> float:
        """Trio's time at the table's time zero, or infinity while the clock is stopped."""
        return self._origin if self._stopped_at is None else inf

    def now(self) -> int:
        if self._stopped_at is not None:
            return self._stopped_at
        return round((self._time() - self._origin) * 1000)

    def set(self, now: int) -> None:
        self._origin = self._time() - now / 1000

    def stop(self) -> None:
        self._stopped_at = self.now()

    def start(self) -> None:
        self.set(self.now())
        self._stopped_at = None


def trio_time(origin: float, due: int | None) -> float:
    """A time on a table's clock as one on Trio's. Infinity means that it is not coming."""
    return inf if due is None else origin + due / 1000
