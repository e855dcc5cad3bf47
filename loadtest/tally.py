"""The coordinator's order to a generator, the tally sent in reply, and the server's usage."""

from collections import Counter
from operator import add
from typing import Literal, Self, TypeAlias

from attrs import Factory, astuple, define, frozen

Phase: TypeAlias = Literal["ramp", "measure", "finish", "abandon"]

Count: TypeAlias = Literal[
    "finished",
    "unfinished",
    "actions",
    "timeouts",
    "stand_ins",
    "overtaken",
    "reconnects",
    "retries",
    "drops",
    "verified_games",
    "verified_answers",
]


@frozen
class Order:
    """Keep this many tables going, opening any new ones evenly over `ramp_seconds`.

    Any beyond that number are abandoned.
    """

    phase: Phase
    tables: int
    ramp_seconds: float = 0


@define
class Gauges:
    """How things stand now."""

    opened: int = 0
    """Slots that are past their head start, or at which a game has failed."""
    running: int = 0
    busy: int = 0
    """Games that are being set up, played or verified."""
    connections: int = 0
    away: int = 0
    """Clients that are trying to come back."""
    awaited: int = 0
    """Answers that were due in the measured window and have had no reply."""


@define
class Counters:
    """How often each thing happened, and the first example of each error."""

    counts: Counter[Count] = Factory(Counter)
    errors: Counter[str] = Factory(Counter)
    examples: dict[str, str] = Factory(dict)

    def error(self, code: str, example: str, times: int = 1) -> None:
        self.errors[code] += times
        self.examples.setdefault(code, example)

    def add_counters(self, other: "Counters") -> None:
        self.counts += other.counts
        self.errors += other.errors
        self.examples = other.examples | self.examples


@define
class Tally(Counters):
    """What has happened since the last tally. Times are in seconds."""

    acks: list[float] = Factory(list)
    measured_acks: list[float] = Factory(list)
    measured_last_seats: list[float] = Factory(list)
    lags: list[float] = Factory(list)
    cpu_seconds: list[float] = Factory(list)
    """One figure for each generator."""
    gauges: Gauges = Factory(Gauges)

    def add(self, other: Self) -> None:
        self.add_counters(other)
        self.acks += other.acks
        self.measured_acks += other.measured_acks
        self.measured_last_seats += other.measured_last_seats
        self.lags += other.lags
        self.cpu_seconds += other.cpu_seconds
        self.gauges = Gauges(*map(add, astuple(self.gauges), astuple(other.gauges)))


@frozen
class Usage:
    """The server's CPU time since the last reading, and its memory now."""

    cpu_seconds: float
    memory_mb: float
