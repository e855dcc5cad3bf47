"""What a run found. Its JSON is these classes, field for field."""

import os
import platform
from collections.abc import Iterator, Mapping
from typing import Any, Literal, TypeAlias

import orjson
from attrs import asdict, frozen

from loadtest.plan import Plan
from loadtest.report.totals import Moment, Percentiles, Totals, Window

LimitedBy: TypeAlias = Literal["server", "generator", "errors", "descriptors"]

_SPECTRUM = (0, 25, 50, 75, 90, 95, 98, 99, 99.5, 99.8, 99.9, 99.95, 99.99)
_BUSY_CPU = 90
_NOTICEABLE_LAG_MS = 20


@frozen
class ServerUse:
    """Each is None where it cannot be known. CPU is over the window, in percent of one core."""

    cpu_percent: float | None
    cpu_ms_per_action: float | None
    peak_memory_mb: float | None
    filesystem: str | None
    cores: int | None
    """The number of cores that `--server-cores` kept it to."""


@frozen
class GeneratorUse:
    """`cpu_percent` is the busiest process's."""

    processes: int
    cpu_percent: float
    lag_ms: Percentiles
    bottleneck: bool


@frozen
class Chaos:
    kills_at: tuple[float, ...]
    drops: int
    reconnects: int
    retries: int


@frozen
class Verified:
    games: int
    answers: int
    lost: int
    doubled: int


@frozen
class Stage:
    """One size that a search for capacity tried. `limited_by` is None if it was held."""

    tables: int
    actions_per_s: float
    p99_ms: float
    server_cpu_percent: float | None
    generator_cpu_percent: float
    generator_lag_p99_ms: float
    limited_by: LimitedBy | None


@frozen
class Capacity:
    """`tables` is the most that were held; `limited_by` is what stopped the next size up."""

    tables: int
    limited_by: LimitedBy
    stages: tuple[Stage, ...]


@frozen(kw_only=True)
class Report:
    """Counts are of the whole run. Rates and latencies are of the measured window."""

    failures: tuple[str, ...]
    game: str
    options: Mapping[str, Any]
    tables: int
    mean_tables: float
    connections: int
    watchers: int
    think_ms: float
    seconds: float
    machine: str
    finished: int
    unfinished: int
    actions: int
    actions_per_s: float
    latency_ms: Percentiles
    last_seat_ms: Percentiles
    max_p99_ms: float | None
    errors: int
    errors_by_code: Mapping[str, int]
    error_examples: Mapping[str, str]
    timeouts: int
    stand_ins: int
    overtaken: int
    server: ServerUse
    generator: GeneratorUse
    chaos: Chaos | None
    verified: Verified | None
    capacity: Capacity | None
    spectrum: tuple[tuple[float, float, float], ...]
    """A percentile, then the milliseconds to the acknowledgement and to the last seat."""
    timeline: tuple[Moment, ...]

    def to_json(self) -> bytes:
        flags = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
        return orjson.dumps({"ok": not self.failures, **asdict(self)}, option=flags)


def make_report(
    plan: Plan, totals: Totals, window: Window, capacity: Capacity | None = None
) -> Report:
    counts, errors = totals.counts, totals.errors
    chaos = Chaos(tuple(totals.kills), counts["drops"], counts["reconnects"], counts["retries"])
    verified = Verified(
        counts["verified_games"],
        counts["verified_answers"],
        errors["lost_answer"],
        errors["doubled_answer"],
    )
    spectrum = zip(
        _SPECTRUM, window.acks.at(*_SPECTRUM), window.last_seats.at(*_SPECTRUM), strict=True
    )
    return Report(
        failures=tuple(
            _capacity_failures(capacity) if capacity else _failures(plan, totals, window)
        ),
        game=plan.game,
        options=plan.options,
        tables=capacity.tables if capacity else plan.tables,
        mean_tables=round(window.rate(window.table_seconds), 1),
        connections=window.connections,
        watchers=plan.watchers,
        think_ms=plan.think_ms,
        seconds=round(window.seconds, 2),
        machine=_describe_machine(),
        finished=counts["finished"],
        unfinished=counts["unfinished"],
        actions=counts["actions"],
        actions_per_s=round(window.rate(window.actions), 1),
        latency_ms=window.acks.summary(),
        last_seat_ms=window.last_seats.summary(),
        max_p99_ms=plan.max_p99_ms,
        errors=errors.total(),
        errors_by_code=dict(errors.most_common()),
        error_examples=totals.examples,
        timeouts=counts["timeouts"],
        stand_ins=counts["stand_ins"],
        overtaken=counts["overtaken"],
        server=_server_use(window, totals.filesystem, plan.server_cores),
        generator=generator_use(window),
        chaos=chaos if plan.chaos else None,
        verified=verified if plan.verify else None,
        capacity=capacity,
        spectrum=tuple(spectrum),
        timeline=tuple(totals.timeline),
    )


def _server_use(window: Window, filesystem: str | None, cores: int | None) -> ServerUse:
    cpu = window.server_cpu_seconds
    each = round(1000 * cpu / window.actions, 3) if cpu is not None and window.actions else None
    return ServerUse(window.server_cpu_percent, each, window.server_memory_mb, filesystem, cores)


def generator_use(window: Window) -> GeneratorUse:
    """The generator was the bottleneck if it had no CPU left, or lag was much of the latency."""
    cpu = round(100 * window.rate(max(window.generator_cpu_seconds, default=0)), 1)
    lag = window.lags.summary()
    lagging = lag.p99 > max(_NOTICEABLE_LAG_MS, window.acks.summary().p99 / 3)
    return GeneratorUse(len(window.generator_cpu_seconds), cpu, lag, cpu >= _BUSY_CPU or lagging)


def _failures(plan: Plan, totals: Totals, window: Window) -> Iterator[str]:
    counts, errors, limit = totals.counts, totals.errors, plan.max_p99_ms
    if errors:
        yield f"{counted(errors.total(), 'error')} ({', '.join(sorted(errors))})"
    if counts["unfinished"]:
        yield counted(counts["unfinished"], "unfinished game")
    if counts["timeouts"]:
        yield counted(counts["timeouts"], "time-out")
    if counts["stand_ins"]:
        yield counted(counts["stand_ins"], "stand-in")
    latency = window.acks.summary()
    if limit is not None and not latency.samples:
        yield "no answer was due in the window, so there is no p99"
    elif limit is not None and latency.p99 > limit:
        yield f"a p99 of {latency.p99:g} ms, over the limit of {limit:g}"


def _capacity_failures(capacity: Capacity) -> Iterator[str]:
    if not capacity.tables:
        yield f"even {counted(capacity.stages[-1].tables, 'table')} could not be held"


def _describe_machine() -> str:
    system = f"{platform.system()} {platform.machine()}"
    return f"{os.cpu_count()} cores, {system}, Python {platform.python_version()}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
