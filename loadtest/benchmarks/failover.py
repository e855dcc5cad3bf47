"""Three nodes under the load test, while one is killed, one is frozen, and the database crashes.

Run it as `python -m loadtest.benchmarks.failover`. It starts a PostgreSQL of its own. Every game
must finish, and every client's acknowledged answers must be in its replay exactly once.
"""

import signal
import sys
from contextlib import AsyncExitStack

import trio
from attrs import frozen
from cyclopts import App

from clients.sdk import connect
from clients.sdk.errors import open_helpers
from loadtest.benchmarks.database import Database, open_database
from loadtest.benchmarks.nodes import Node, load_random_bot, open_node
from loadtest.plan import Plan
from loadtest.report.console import print_report, show_progress
from loadtest.report.figures import Report, make_report
from loadtest.report.totals import Progress
from loadtest.routes import fetch_metrics
from loadtest.run.coordinator import open_run
from protocol.errors import Failure
from protocol.ids import Json

TAKEOVER_SECONDS = 15
_NODES = 3
_PLAY_SECONDS = 3
_OUTAGE_SECONDS = 3


@frozen
class Takeover:
    """What was done to a node, the tables it had, and how soon one of them was served again."""

    what: str
    tables: int
    seconds: float


def failover(*, tables: int = 24, game: str = "ghost", think_ms: float = 500) -> None:
    """Play through a kill, a freeze and a crash of the database, and compare every replay."""
    try:
        with open_database() as database, show_progress() as progress:
            report, takeovers = trio.run(run_failover, database, tables, game, think_ms, progress)
    except Failure as failure:
        sys.exit(f"Failed: {failure}")
    print_report(report)
    for each in takeovers:
        print(f"A {each.what} node's {each.tables} tables were taken over in {each.seconds:.1f} s.")
    if report.failures or any(takeover.seconds > TAKEOVER_SECONDS for takeover in takeovers):
        sys.exit(f"Failed: {'; '.join(report.failures) or 'a takeover was too slow'}")


async def run_failover(
    database: Database, tables: int, game: str, think_ms: float, progress: Progress
) -> tuple[Report, list[Takeover]]:
    async with AsyncExitStack() as owned:
        nodes = [await owned.enter_async_context(open_node(database)) for _ in range(_NODES)]
        plan = Plan(
            game=game,
            load_bot=load_random_bot,
            tables=tables,
            think_ms=think_ms,
            urls=tuple(node.url for node in nodes),
            chaos=True,
            verify=True,
        )
        run = await owned.enter_async_context(open_run(plan, progress))
        began = trio.current_time()
        await run.ramp_to(tables)
        takeovers: list[Takeover] = []
        over = trio.Event()

        async def cause_failures() -> None:
            killed, stopped, spared = nodes
            takeovers.append(await _time_takeover(killed, signal.SIGKILL, "killed", spared))
            run.totals.kills.append(round(trio.current_time() - began - takeovers[0].seconds, 2))
            takeovers.append(await _time_takeover(stopped, signal.SIGSTOP, "frozen", spared))
            # Its players' answers are waiting in its sockets, for tables that it no longer has.
            stopped.process.send_signal(signal.SIGCONT)
            await trio.sleep(2 * _PLAY_SECONDS)
            await trio.to_thread.run_sync(database.crash)
            await trio.sleep(_OUTAGE_SECONDS)
            await trio.to_thread.run_sync(database.start)
            over.set()

        async with open_helpers() as helpers:
            helpers.start_soon(cause_failures)
            await run.wait_until(over.is_set)
        window = await run.measure(2 * _PLAY_SECONDS)
        await run.finish()
        for node in nodes[1:]:
            if node.process.poll() is not None:
                raise Failure(f"{node.url} has exited.")
        return make_report(run.plan, run.totals, window), takeovers


async def _time_takeover(victim: Node, how: signal.Signals, what: str, spared: Node) -> Takeover:
    await trio.sleep(_PLAY_SECONDS)
    token, table = await _table_on(victim)
    tables = int((await fetch_metrics(victim.url))["teahouse_tables"])
    victim.process.send_signal(how)
    began, served = trio.current_time(), None
    while trio.current_time() < began + 4 * TAKEOVER_SECONDS:
        # An attempt that is redirected to a frozen node would wait there.
        with trio.move_on_after(1):
            async with connect(spared.url, token=token) as client:
                await client.join(table)
                served = trio.current_time()
        if served is not None:
            return Takeover(what, tables, served - began)
    raise Failure(f"The tables of the node that was {what} were never taken over.")


async def _table_on(node: Node) -> tuple[str, str]:
    """A running game on that node, and its player's token. New tables go where there is room."""
    while True:
        frames: list[Json] = []
        async with connect(node.url, on_frame=frames.append) as client:
            await client.join(table := await client.create("relay", seats=2, bots=1, private=True))
            if all(frame["type"] != "redirect" for frame in frames):
                return client.token, table
            await client.leave()


if __name__ == "__main__":
    App(name="failover", default_command=failover)()
