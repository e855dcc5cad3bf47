"""Three nodes under the load test, while one is killed, one is frozen, and the database crashes.

Run it as `python -m loadtest.benchmarks.failover`. It starts a PostgreSQL of its own. Every game
must finish, and every client's acknowledged answers must be in its replay exactly once.
"""

import signal
from contextlib import AsyncExitStack

import trio
from attrs import frozen

from clients.sdk import connect
from clients.sdk.tasks import open_helpers
from loadtest.benchmarks.command import run_command
from loadtest.benchmarks.database import Database, open_database, open_node
from loadtest.plan import Plan
from loadtest.report.console import print_report, show_progress
from loadtest.report.figures import make_report
from loadtest.routes import fetch_metrics
from loadtest.run.coordinator import Coordinator, open_run
from loadtest.run.server import OwnServer
from protocol.errors import Failure
from protocol.ids import Json

_TAKEOVER_SECONDS = 15
_NODES = 3
_PLAY_SECONDS = 3
_OUTAGE_SECONDS = 3


@frozen
class Takeover:
    """What was done to a node, the tables it had, and how soon one of them was served again."""

    what: str
    tables: int
    seconds: float


async def failover(*, tables: int = 24, game: str = "ghost", think_ms: float = 500) -> None:
    """Play through a kill, a freeze and a crash of the database, and compare every replay."""
    takeovers: list[Takeover] = []
    async with AsyncExitStack() as owned:
        database = owned.enter_context(open_database())
        nodes = [await owned.enter_async_context(open_node(database)) for _ in range(_NODES)]
        urls = tuple(node.url for node in nodes)
        plan = Plan(game=game, tables=tables, think_ms=think_ms, urls=urls, chaos=True, verify=True)
        run = await owned.enter_async_context(open_run(plan, owned.enter_context(show_progress())))
        await run.ramp_to(tables)
        async with open_helpers() as helpers:
            helpers.start_soon(_cause_failures, run, database, nodes, takeovers)
            await run.wait_until(lambda: not helpers.child_tasks)
        window = await run.measure(2 * _PLAY_SECONDS)
        await run.finish()
        for node in nodes[1:]:
            node.check_running()
    print_report(report := make_report(run.plan, run.totals, window))
    for each in takeovers:
        print(f"A {each.what} node's {each.tables} tables were taken over in {each.seconds:.1f} s.")
    if report.failures or any(each.seconds > _TAKEOVER_SECONDS for each in takeovers):
        raise Failure("; ".join(report.failures) or "a takeover was too slow")


async def _cause_failures(
    run: Coordinator, database: Database, nodes: list[OwnServer], takeovers: list[Takeover]
) -> None:
    killed, stopped, spared = nodes
    takeovers.append(await _time_takeover(run, killed, signal.SIGKILL, spared))
    takeovers.append(await _time_takeover(run, stopped, signal.SIGSTOP, spared))
    # It wakes to find its players' answers in its sockets, for tables that it no longer has.
    stopped.send_signal(signal.SIGCONT)
    await trio.sleep(2 * _PLAY_SECONDS)
    await trio.to_thread.run_sync(database.crash)
    await trio.sleep(_OUTAGE_SECONDS)
    await trio.to_thread.run_sync(database.start)


async def _time_takeover(
    run: Coordinator, victim: OwnServer, how: signal.Signals, spared: OwnServer
) -> Takeover:
    await trio.sleep(_PLAY_SECONDS)
    token, table = await _table_on(victim)
    tables = int((await fetch_metrics(victim.url))["teahouse_tables"])
    victim.send_signal(how)
    if how == signal.SIGKILL:
        run.note_kill()
    what = "killed" if how == signal.SIGKILL else "frozen"
    began, served = trio.current_time(), None
    while trio.current_time() < began + 4 * _TAKEOVER_SECONDS:
        # An attempt that is redirected to a frozen node would wait there.
        with trio.move_on_after(1):
            async with connect(spared.url, token=token) as client:
                await client.join(table)
                served = trio.current_time()
        if served is not None:
            return Takeover(what, tables, served - began)
    raise Failure(f"The tables of the node that was {what} were never taken over.")


async def _table_on(node: OwnServer) -> tuple[str, str]:
    """A player's token and their table on that node. It retries if a table goes elsewhere."""
    while True:
        frames: list[Json] = []
        async with connect(node.url, on_frame=frames.append) as client:
            await client.join(table := await client.create("relay", seats=2, bots=1, private=True))
            if all(frame["type"] != "redirect" for frame in frames):
                return client.token, table
            await client.leave()


if __name__ == "__main__":
    run_command(failover)
