"""All that a table is built from. It is journalled, so no later edit to a file can reach it."""

from collections.abc import Mapping
from typing import Any

from attrs import frozen

from protocol.ids import PlayerId
from protocol.messages.requests import Create


@frozen
class Setup:
    request: Create
    creator: PlayerId | None
    seed: str
    seats: int
    min_seats: int
    options: Mapping[str, Any]
    version: int = 1
    timed_reason: str | None = None
    """At a rated table, the game's own `timed_reason`."""

    def deadline(self, kind: str, seconds: float | None, window: bool = False) -> float | None:
        """The time allowed at this table, given the game's own."""
        if kind in self.request.deadlines:
            return self.request.deadlines[kind]
        if seconds is None or window:
            return seconds
        return self.request.turn_seconds or seconds
