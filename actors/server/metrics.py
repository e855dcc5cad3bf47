"""Prometheus metrics. Actors only ever write to these, and no decision depends on one."""

import gc
from collections import deque
from statistics import fmean
from time import perf_counter

import trio
from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)

from actors.server.lobby.directory import Directory
from actors.server.lobby.messages import LobbyStatus

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
_LAG_PROBE_SECONDS = 0.25


class _Timing:
    """A histogram, and the latest hundred of its values for the operator's page."""

    def __init__(self, name: str, text: str, registry: CollectorRegistry) -> None:
        self._histogram = Histogram(name, text, registry=registry, buckets=_BUCKETS)
        self._latest: deque[float] = deque(maxlen=100)

    def observe(self, seconds: float) -> None:
        self._histogram.observe(seconds)
        self._latest.append(seconds)

    @property
    def recent_ms(self) -> float:
        return round(1000 * fmean(self._latest or [0]), 2)


class Metrics:
    """Owns the registry of this process's metrics."""

    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._lag = _Timing("teahouse_loop_lag_seconds", "How late a timer fires.", registry)
        self._commit = _Timing("teahouse_commit_seconds", "One commit of the journal.", registry)
        self.step = _Timing(
            "teahouse_step_seconds", "From a table's input to its frames.", registry
        )
        self._longest_pause = self._pause_began = 0.0
        Gauge(
            "teahouse_longest_gc_pause_seconds", "Since the server started.", registry=registry
        ).set_function(lambda: self._longest_pause)
        self._steps = Counter("teahouse_steps", "Steps committed.", registry=registry)
        self._tables = Gauge("teahouse_tables", "Tables in memory.", registry=registry)
        self._tasks = Gauge("teahouse_tasks", "Trio tasks alive.", registry=registry)
        self._depth = Gauge(
            "teahouse_mailbox_depth",
            "Messages waiting; for tables, the most.",
            ["actor"],
            registry=registry,
        )
        self.connections = Gauge("teahouse_connections", "Open WebSockets.", registry=registry)

    def committed(self, seconds: float, steps: int) -> None:
        self._commit.observe(seconds)
        self._steps.inc(steps)

    async def watch_loop(self) -> None:
        while True:
            due = trio.current_time() + _LAG_PROBE_SECONDS
            await trio.sleep_until(due)
            self._lag.observe(trio.current_time() - due)

    async def watch_collector(self) -> None:
        def note(phase: str, _: object) -> None:
            if phase == "start":
                self._pause_began = perf_counter()
            else:
                self._longest_pause = max(self._longest_pause, perf_counter() - self._pause_began)

        # First, so that what other callbacks do before a pass counts as part of it.
        gc.callbacks.insert(0, note)
        try:
            await trio.sleep_forever()
        finally:
            gc.callbacks.remove(note)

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
            "connections": int(self._registry.get_sample_value("teahouse_connections") or 0),
            "loop_lag_ms": self._lag.recent_ms,
            "commit_ms": self._commit.recent_ms,
            "step_ms": self.step.recent_ms,
        }
