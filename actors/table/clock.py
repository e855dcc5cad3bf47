"""A table's own time, in milliseconds. It can stand still, and then no deadline comes nearer."""

import trio


class TableClock:
    def __init__(self, now: int = 0) -> None:
        self._held_at: int | None = None
        self.set(now)

    @property
    def held(self) -> bool:
        return self._held_at is not None

    def now(self) -> int:
        if self._held_at is not None:
            return self._held_at
        return round((trio.current_time() - self._origin) * 1000)

    def set(self, now: int) -> None:
        self._origin = trio.current_time() - now / 1000

    def hold(self) -> None:
        self._held_at = self.now()

    def release(self) -> None:
        self.set(self.now())
        self._held_at = None

    def when(self, due: int | None) -> float | None:
        """A time on this clock as one on Trio's, if it is coming at all."""
        return None if due is None or self.held else self._origin + due / 1000
