"""Relay's view."""

from attrs import frozen

from protocol.ids import Seat


@frozen
class RelayView:
    speaker: Seat | None = None
