"""The table's own time, which games with a running clock count in."""

import trio

from protocol.ids import Json


class TableClock:
    """Owns the client's estimate of the table's time, which each `joined` frame resets."""

    def __init__(self) -> None:
        self._zero = 0.0

    def take(self, frame: Json) -> None:
        if frame["type"] == "joined":
            self._zero = trio.current_time() - frame.get("clock_ms", 0) / 1000

    @property
    def ms(self) -> int:
        return round((trio.current_time() - self._zero) * 1000)
