"""Searches for the most tables that a server can hold."""

from collections.abc import Collection, Sequence
from math import ceil, sqrt

from loadtest.plan import Plan
from loadtest.report.figures import Capacity, LimitedBy, Report, Stage, generator_use, make_report
from loadtest.report.totals import Progress, Window
from loadtest.run.coordinator import Coordinator, open_run

_FIRST_AIM_CPU, _CPU_STEP = 55, 20
_LEAST_GROWTH, _MOST_GROWTH = 1.15, 8
_TRIES_AT_FEWER = 3


async def find_capacity(plan: Plan, progress: Progress) -> Report:
    """Close in on the most tables whose p99 is within the plan's limit, and report on those."""
    async with open_run(plan, progress, growing=True) as run:
        windows: dict[Stage, Window] = {}
        tables: int | None = plan.tables
        while tables:
            stage, window = await _try_size(run, tables)
            windows[stage] = window
            tables = next_size(list(windows), run.most_tables)
        held, failed = _bounds(windows)
        limited_by = (failed and failed.limited_by) or "descriptors"
        capacity = Capacity(held.tables if held else 0, limited_by, tuple(windows))
        report = make_report(run.plan, run.totals, windows[held or stage], capacity)
        if plan.urls:
            await run.abandon()
        return report


def next_size(stages: Sequence[Stage], most: int) -> int | None:
    """Grow, guided by the server's CPU, until a size fails; then halve the gap. None means stop."""
    held, failed = _bounds(stages)
    if held is None:
        return None if len(stages) == _TRIES_AT_FEWER else stages[-1].tables // 4 or None
    if failed:
        close = failed.tables <= ceil(held.tables * _LEAST_GROWTH)
        return None if close else round(sqrt(held.tables * failed.tables))
    cpu = held.server_cpu_percent
    growth = 2 if cpu is None else max(_FIRST_AIM_CPU, cpu + _CPU_STEP) / max(cpu, 1)
    return min(ceil(held.tables * min(growth, _MOST_GROWTH)), most) if held.tables < most else None


def what_limited(window: Window, max_p99_ms: float, faults: int, awaited: int) -> LimitedBy | None:
    """Why a size was not held, if it was not. `awaited` answers never had a reply."""
    p99, generator = window.acks.summary().p99, generator_use(window)
    if p99 <= max_p99_ms and not awaited:
        return "errors" if faults else None
    # Lag delays both the sending of an answer and the reading of its reply.
    slow_anyway = p99 - 2 * generator.lag_ms.p99 > max_p99_ms
    return "generator" if generator.bottleneck and not slow_anyway else "server"


def _bounds(stages: Collection[Stage]) -> tuple[Stage | None, Stage | None]:
    """The largest size that was held, and the smallest that was not."""
    ordered = sorted(stages, key=lambda stage: stage.tables)
    return (
        next((stage for stage in reversed(ordered) if not stage.limited_by), None),
        next((stage for stage in ordered if stage.limited_by), None),
    )


async def _try_size(run: Coordinator, tables: int) -> tuple[Stage, Window]:
    plan, totals = run.plan, run.totals
    assert plan.max_p99_ms is not None
    await run.ramp_to(tables)
    await run.wait_until(lambda: False, plan.think_ms / 1000)
    # Faults so far do not count, because hurrying in the ramp-up may overload the server.
    faults = totals.faults
    window = await run.measure(plan.seconds)
    await run.wait_for_late_answers()
    generator = generator_use(window)
    stage = Stage(
        tables,
        round(window.rate(window.actions), 1),
        window.acks.summary().p99,
        window.server_cpu_percent,
        generator.cpu_percent,
        generator.lag_ms.p99,
        what_limited(window, plan.max_p99_ms, totals.faults - faults, totals.gauges.awaited),
    )
    return stage, window
