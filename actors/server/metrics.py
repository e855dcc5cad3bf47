"""Prometheus metrics. Actors only ever write to these, and no decision depends on one."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate
from math import inf

import trio
from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Metric,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import HistogramMetricFamily
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from actors.server.lobby.actor import LobbyStatus
from actors.server.lobby.directory import Directory

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, inf)
_LAG_PROBE_SECONDS = 0.25


class _Timing(Collector):
    """A histogram without the library's locks, since one task at a time writes to it."""

    def __init__(self, name: str, text: str, registry: CollectorRegistry) -> None:
        self._name, self._text = name, text
        self._counts = [0] * len(_BUCKETS)
        self._sum = 0.0
        self._latest: deque[float] = deque(maxlen=100)
        registry.register(self)

    def observe(self, seconds: float) -> None:
        self._counts[bisect_left(_BUCKETS, seconds)] += 1
        self._sum += seconds
        self._latest.append(seconds)

    def collect(self) -> Iterator[Metric]:
        buckets = zip(map(floatToGoString, _BUCKETS), accumulate(self._counts), strict=True)
        yield HistogramMetricFamily(self._name, self._text, list(buckets), self._sum)

    @property
    def recent_ms(self) -> float:
        return round(1000 * sum(self._latest) / max(1, len(self._latest)), 2)


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._lag = _Timing("teahouse_loop_lag_seconds", "How late a timer fires.", registry)
        self._commit = _Timing("teahouse_commit_seconds", "One commit of the journal.", registry)
        self.step = _Timing(
            "teahouse_step_seconds", "From a table's input to its frames.", registry
        )
        self._steps = Counter("teahouse_steps", "Steps committed.", registry=registry)
        self._tables = Gauge("teahouse_tables", "Tables in memory.", registry=registry)
        self._tasks = Gauge("teahouse_tasks", "Trio tasks alive.", registry=registry)
        self._depth = Gauge(
            "teahouse_mailbox_depth",
            "Messages waiting; for tables, the most.",
            ["actor"],
            registry=registry,
        )
        self._connections = 0
        Gauge("teahouse_connections", "Open WebSockets.", registry=registry).set_function(
            lambda: self._connections
        )

    def committed(self, seconds: float, steps: int) -> None:
        self._commit.observe(seconds)
        self._steps.inc(steps)

    @contextmanager
    def connected(self) -> Iterator[None]:
        self._connections += 1
        try:
            yield
        finally:
            self._connections -= 1

    async def watch_loop(self) -> None:
        while True:
            due = trio.current_time() + _LAG_PROBE_SECONDS
            await trio.sleep_until(due)
            self._lag.observe(trio.current_time() - due)

    def scrape(self, status: LobbyStatus, directory: Directory) -> bytes:
        self._tables.set(status.tables)
        self._tasks.set(trio.lowlevel.current_statistics().tasks_living)
        self._depth.labels("table").set(status.deepest_mailbox)
        self._depth.labels("lobby").set(directory.lobby.depth)
        self._depth.labels("journal").set(directory.journal.mailbox.depth)
        return generate_latest(self._registry)

    def summary(self) -> dict[str, float]:
        """Each time is the mean of the latest hundred."""
        return {
            "connections": self._connections,
            "loop_lag_ms": self._lag.recent_ms,
            "commit_ms": self._commit.recent_ms,
            "step_ms": self.step.recent_ms,
        }
