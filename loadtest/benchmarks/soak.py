"""Plays thousands of games, and checks that the server has released all that they held.

Run it as `python -m loadtest.benchmarks.soak`. It plays from the prompts alone, so any game that
random answers bring to an end will do.
"""

from collections.abc import Iterator, Mapping, Sequence
from statistics import median

import trio

from loadtest.benchmarks.command import run_command
from loadtest.plan import Plan
from loadtest.report.console import show_progress
from loadtest.routes import fetch_metrics
from loadtest.run.coordinator import Coordinator, open_run
from protocol.codec.json import parse
from protocol.errors import Failure

_MEMORY = "process_resident_memory_bytes"
_PAUSE = "teahouse_longest_gc_pause_seconds"
_HELD = ("teahouse_tasks", "teahouse_tables", "teahouse_connections", "process_open_fds")
_SPARE = {"process_open_fds": 4}
"""The server keeps a socket to each fork that has checked a table's options."""
_MOST_GROWTH = 1.05
"""How much memory may still grow between the middle of the run and its end."""
_SETTLE_SECONDS = 60


async def soak(
    *,
    games: int = 10_000,
    game: str = "ghost",
    tables: int = 50,
    seats: int | None = None,
    options: str = "{}",
) -> None:
    """Start a server, play games at it, and compare what it holds before and after."""
    plan = Plan(game=game, tables=tables, seats=seats, think_ms=0, options=parse(options))
    with show_progress() as progress:
        async with open_run(plan, progress) as run:
            before = await _at_rest(run, {"teahouse_connections": 0})
            await run.ramp_to(tables)
            await run.enter("measure")
            memory = [await _memory_until(run, games * tenth / 10) for tenth in range(1, 11)]
            await run.finish()
            after = await _at_rest(run, _allowed(before))
    print(f"{run.totals.counts['finished']:,} games of {plan.game}, {plan.tables} at a time")
    for name in _HELD:
        print(f"{name:22} {before[name]:6.0f} before {after[name]:6.0f} after")
    print("Memory by tenths of the run, MB:", *(f"{each / 10**6:.1f}" for each in memory))
    print(f"Longest pause of the collector: {1000 * after[_PAUSE]:.0f} ms")
    errors = [f"{code}: {example}" for code, example in run.totals.examples.items()]
    if faults := [*errors, *find_leaks(before, after, memory)]:
        raise Failure("; ".join(faults))
    print("Passed: everything is back at its baseline, and memory has levelled off.")


def find_leaks(
    before: Mapping[str, float], after: Mapping[str, float], memory: Sequence[float]
) -> Iterator[str]:
    for name, most in _allowed(before).items():
        if after[name] > most:
            yield f"{name} went from {before[name]:.0f} to {after[name]:.0f}"
    if (growth := memory[-1] / memory[len(memory) // 2 - 1]) > _MOST_GROWTH:
        yield f"memory grew by {growth - 1:.0%} in the second half"


def _allowed(before: Mapping[str, float]) -> dict[str, float]:
    return {name: before[name] + _SPARE.get(name, 0) for name in _HELD}


async def _memory_until(run: Coordinator, games: float) -> float:
    """Play on until this many games have ended, and give the median memory meanwhile."""
    counts, readings = run.totals.counts, list[float]()
    while not readings or counts["finished"] + counts["unfinished"] < games:
        readings.append((await fetch_metrics(run.plan.urls[0]))[_MEMORY])
        await run.wait_until(lambda: False, seconds=1)
    return median(readings)


async def _at_rest(run: Coordinator, most: Mapping[str, float]) -> Mapping[str, float]:
    """The metrics, once they have fallen to `most` or have had time to."""
    deadline = trio.current_time() + _SETTLE_SECONDS
    while True:
        await trio.sleep(0.5)
        metrics = await fetch_metrics(run.plan.urls[0])
        if missing := {_MEMORY, _PAUSE, *_HELD} - metrics.keys():
            raise Failure(f"This server's metrics have no {min(missing)}.")
        if all(metrics[name] <= most[name] for name in most) or trio.current_time() > deadline:
            return metrics


if __name__ == "__main__":
    run_command(soak)
