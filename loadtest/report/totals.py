"""Adds up tallies: over the whole run, over a measured window, and second by second."""

from collections.abc import Callable, Iterable
from itertools import zip_longest
from typing import TypeAlias

from attrs import Factory, define, frozen
from hdrh.histogram import HdrHistogram

from loadtest.tally import Counters, Gauges, Phase, Tally, Usage

_HOUR_US = 3600 * 10**6
_SHORTEST_MOMENT = 0.25
"""A shorter gap between tallies, as when the phase changes, is too short to give a rate."""


@frozen
class Percentiles:
    """In milliseconds."""

    p50: float
    p95: float
    p99: float
    max: float
    samples: int


class Latencies:
    def __init__(self) -> None:
        self._histogram = HdrHistogram(1, _HOUR_US, 3)

    def add(self, seconds: Iterable[float]) -> None:
        for each in seconds:
            self._histogram.record_value(min(max(round(each * 10**6), 1), _HOUR_US))

    def at(self, *percentiles: float) -> list[float]:
        """In milliseconds; zero if there are no samples."""
        found = self._histogram.get_percentile_to_value_dict(list(percentiles))
        return [round(found.get(each, 0) / 1000, 2) for each in percentiles]

    def summary(self) -> Percentiles:
        p50, p95, p99, most = self.at(50, 95, 99, 100)
        return Percentiles(p50, p95, p99, most, self._histogram.get_total_count())


@frozen
class Moment:
    """About one second of the run. CPU is in percent of one core."""

    at: float
    phase: Phase
    tables: int
    connections: int
    actions_per_s: float
    p50_ms: float | None
    p99_ms: float | None
    generator_lag_ms: float | None
    generator_cpu: float
    server_cpu: float | None
    server_memory_mb: float | None


@define
class Window:
    """Owns the sums and latencies of one measured period."""

    seconds: float = 0
    actions: int = 0
    table_seconds: float = 0
    connections: int = 0
    acks: Latencies = Factory(Latencies)
    last_seats: Latencies = Factory(Latencies)
    lags: Latencies = Factory(Latencies)
    generator_cpu_seconds: list[float] = Factory(list)
    server_cpu_seconds: float | None = None
    server_memory_mb: float | None = None

    def add(self, tally: Tally, usage: Usage | None, seconds: float) -> None:
        self.seconds += seconds
        self.actions += tally.counts["actions"]
        self.table_seconds += tally.gauges.running * seconds
        self.connections = max(self.connections, tally.gauges.connections)
        self.lags.add(tally.lags)
        pairs = zip_longest(self.generator_cpu_seconds, tally.cpu_seconds, fillvalue=0.0)
        self.generator_cpu_seconds = [before + more for before, more in pairs]
        if usage:
            self.server_cpu_seconds = (self.server_cpu_seconds or 0) + usage.cpu_seconds
            self.server_memory_mb = max(self.server_memory_mb or 0, usage.memory_mb)

    def rate(self, amount: float) -> float:
        return amount / self.seconds if self.seconds else 0

    @property
    def server_cpu_percent(self) -> float | None:
        cpu = self.server_cpu_seconds
        return None if cpu is None else round(100 * self.rate(cpu), 1)


@define
class Totals(Counters):
    """Owns the sums of every tally so far, the window being measured, and the timeline."""

    filesystem: str | None = None
    gauges: Gauges = Factory(Gauges)
    window: Window = Factory(Window)
    timeline: list[Moment] = Factory(list)
    kills: list[float] = Factory(list)
    at: float = 0

    @property
    def faults(self) -> int:
        return self.errors.total() + self.counts["timeouts"] + self.counts["stand_ins"]

    def take(self, tally: Tally, usage: Usage | None, phase: Phase, at: float) -> None:
        """Take in what happened during `phase`, up to `at` seconds into the run."""
        seconds, self.at = at - self.at, at
        self.add_counters(tally)
        self.gauges = tally.gauges
        self.window.acks.add(tally.measured_acks)
        self.window.last_seats.add(tally.measured_last_seats)
        if phase == "measure":
            self.window.add(tally, usage, seconds)
        if seconds < _SHORTEST_MOMENT:
            return
        moment = Moment(
            at=round(at, 2),
            phase=phase,
            tables=tally.gauges.running,
            connections=tally.gauges.connections,
            actions_per_s=round(tally.counts["actions"] / seconds, 1),
            p50_ms=_rank_ms(tally.acks, 0.5),
            p99_ms=_rank_ms(tally.acks, 0.99),
            generator_lag_ms=_rank_ms(tally.lags, 0.99),
            generator_cpu=round(100 * max(tally.cpu_seconds) / seconds, 1),
            server_cpu=round(100 * usage.cpu_seconds / seconds, 1) if usage else None,
            server_memory_mb=usage.memory_mb if usage else None,
        )
        self.timeline.append(moment)


Progress: TypeAlias = Callable[[Totals], None]


def _rank_ms(seconds: list[float], share: float) -> float | None:
    return round(1000 * sorted(seconds)[int(share * len(seconds))], 2) if seconds else None
