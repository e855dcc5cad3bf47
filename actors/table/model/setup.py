"""All that a table is built from. It is journalled, so no later edit to a file can reach it."""

from collections.abc import Mapping
from typing import Any, Self

from attrs import Factory, evolve, frozen

from protocol.ids import PlayerId
from protocol.messages.requests import Create
from protocol.text import Label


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
    settings: tuple[Label, ...] = ()
    """What anyone is told before they sit."""
    awaited: Mapping[PlayerId, str] = Factory(dict)
    """At a rematch, the last game's people and their names."""

    def deadline(self, kind: str, seconds: float | None, window: bool = False) -> float | None:
        """The time allowed at this table, given the game's own."""
        if kind in self.request.deadlines:
            return self.request.deadlines[kind]
        if seconds is None:
            return None
        chosen = self.request.response_seconds if window else self.request.turn_seconds
        return chosen or (None if self.request.patient else seconds)

    def with_patience(self, patient: bool) -> Self:
        return evolve(self, request=evolve(self.request, patient=patient or None))
