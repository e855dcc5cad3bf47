"""What PostgreSQL spends on a commit, from which to work out how many tables it can carry.

Run it as `python -m loadtest.benchmarks.commit_cost`. Whole games are played with no thinking,
first at one table, where each step is a commit, and then at many, where steps share commits. All
that the database does meanwhile is counted: opening tables, leases and its own housekeeping too.
"""

from contextlib import suppress

import psutil
import psycopg

from loadtest.benchmarks.command import run_command
from loadtest.benchmarks.database import Database, open_database, open_node
from loadtest.plan import Plan
from loadtest.routes import fetch_metrics
from loadtest.run.coordinator import open_run

_WRITTEN = "SELECT pg_current_wal_lsn() - '0/0', pg_total_relation_size('teahouse.steps')"


async def commit_cost(*, game: str = "ghost", tables: int = 50, seconds: float = 15) -> None:
    """Print the database's CPU time and bytes for each commit and each step."""
    with open_database() as database:
        print("tables  steps  steps/commit  CPU ms/commit  CPU ms/step  log B/step  kept B/step")
        async with open_node(database) as node:
            for size in (1, tables):
                plan = Plan(game=game, tables=size, think_ms=0, urls=(node.url,))
                await _measure(database, plan, seconds)


async def _measure(database: Database, plan: Plan, seconds: float) -> None:
    async with open_run(plan, lambda _: None) as run:
        await run.ramp_to(plan.tables)
        before = await _readings(database, plan.urls[0])
        await run.measure(seconds)
        after = await _readings(database, plan.urls[0])
        await run.finish()
    commits, steps, ms, logged, kept = (b - a for a, b in zip(before, after, strict=True))
    print(
        f"{plan.tables:6} {steps:6.0f} {steps / commits:13.1f} {ms / commits:14.3f}"
        f" {ms / steps:12.3f} {logged / steps:11.0f} {kept / steps:12.0f}"
    )


async def _readings(database: Database, url: str) -> tuple[float, ...]:
    metrics = await fetch_metrics(url)
    with psycopg.connect(database.url) as connection:
        (written,) = connection.execute(_WRITTEN).fetchall()
    commits, steps = metrics["teahouse_commit_seconds_count"], metrics["teahouse_steps_total"]
    return commits, steps, 1000 * _cpu_seconds(database), *map(float, written)


def _cpu_seconds(database: Database) -> float:
    assert database.process is not None
    root = psutil.Process(database.process.pid)
    # The first four figures include the children that have ended.
    total = sum(root.cpu_times()[:4])
    for child in root.children():
        with suppress(psutil.NoSuchProcess):
            total += sum(child.cpu_times()[:2])
    return float(total)


if __name__ == "__main__":
    run_command(commit_cost)
