"""What passes between the coordinator and a generator: an order, and in reply a tally."""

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
    """Places that are past their head start, or at which a game has failed."""
    running: int = 0
    busy: int = 0
    """Games that are being set up, played or judged."""
    connections: int = 0
    away: int = 0
    """Clients that are trying to come back."""
    awaited: int = 0
    """Answers that were due in the measured window and have had no reply."""


@define
class Tally:
    """What has happened since the last tally. Times are in seconds."""

    counts: Counter[Count] = Factory(Counter)
    errors: Counter[str] = Factory(Counter)
    examples: dict[str, str] = Factory(dict)
    acks: list[float] = Factory(list)
    measured_acks: list[float] = Factory(list)
    measured_last_seats: list[float] = Factory(list)
    lags: list[float] = Factory(list)
    cpu_seconds: list[float] = Factory(list)
    """One figure for each generator."""
    gauges: Gauges = Factory(Gauges)

    def error(self, code: str, example: str) -> None:
        self.errors[code] += 1
        self.examples.setdefault(code, example)

    def add(self, other: Self) -> None:
        self.counts += other.counts
        self.errors += other.errors
        self.examples = other.examples | self.examples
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
    memory_bytes: float

    @property
    def memory_mb(self) -> float:
        return round(self.memory_bytes / 10**6, 1)
