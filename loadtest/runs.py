"""The two kinds of run: hold a number of tables, or find the most that can be held."""

from math import ceil

from loadtest.coordinator import Coordinator, Progress, open_run
from loadtest.plan import Plan
from loadtest.record import Window
from loadtest.report import Capacity, Report, Stage, generator_use, make_report, server_use

_AIMED_CPU = 60
_LEAST_GROWTH, _MOST_GROWTH = 1.15, 2.0


async def hold_tables(plan: Plan, progress: Progress) -> Report:
    async with open_run(plan, progress) as run:
        await run.ramp_to(plan.tables)
        window = await run.measure(plan.seconds, plan.kills)
        await run.finish()
        return make_report(run, window)


async def find_capacity(plan: Plan, progress: Progress) -> Report:
    """Add tables until the p99 passes the plan's limit. The report is of the last stage held."""
    async with open_run(plan, progress, growing=True) as run:
        stages: list[Stage] = []
        tables, held, best = plan.tables, 0, None
        while True:
            window, limited_by = await _try_stage(run, tables)
            stages.append(stage := _stage(run, window, tables, held=not limited_by))
            if stage.held:
                held, best = tables, window
            if limited_by or tables == run.most_tables:
                break
            tables = min(next_size(stage), run.most_tables)
        capacity = Capacity(held, limited_by or "descriptors", tuple(stages))
        report = make_report(run, best or window, capacity)
        await run.abandon()
        return report


def next_size(stage: Stage) -> int:
    """Long strides while the server is idle, and short ones near its limit."""
    cpu = stage.server_cpu_percent
    growth = 1.5 if cpu is None else _AIMED_CPU / max(cpu, 1)
    return ceil(stage.tables * min(max(growth, _LEAST_GROWTH), _MOST_GROWTH))


async def _try_stage(run: Coordinator, tables: int) -> tuple[Window, str | None]:
    """Measure one size, and say what kept it from being held."""
    plan = run.plan
    assert plan.max_p99_ms is not None
    await run.ramp_to(tables)
    await run.hold(lambda: False, plan.think_ms / 1000)
    window = await run.measure(plan.seconds)
    await run.collect_stragglers()
    slow = window.acks.summary().p99 > plan.max_p99_ms or run.record.gauges.awaited > 0
    if (slow or run.record.faults) and generator_use(window).bottleneck:
        return window, "generator"
    return window, "latency" if slow else "errors" if run.record.faults else None


def _stage(run: Coordinator, window: Window, tables: int, held: bool) -> Stage:
    return Stage(
        tables,
        round(window.rate(window.actions), 1),
        window.acks.summary().p99,
        server_use(run, window).cpu_percent,
        generator_use(window).bottleneck,
        held,
    )
