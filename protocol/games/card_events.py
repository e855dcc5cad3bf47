"""The events that have the same fields in every card game."""

from typing import ClassVar

from attrs import frozen

from protocol.ids import Seat


@frozen
class PhaseSkipped:
    type: ClassVar[str] = "phase_skipped"
    seat: Seat
    phase: str
