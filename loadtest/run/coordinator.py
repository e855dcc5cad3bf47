"""Drives the generators through a run's phases, taking a tally about once a second."""

import signal
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from math import ceil, inf
from multiprocessing.connection import Connection
from random import random, uniform

import trio
from attrs import Factory, define, evolve

from clients.sdk import connect
from clients.sdk.tasks import open_helpers
from clients.sdk.urls import socket_url
from loadtest.plan import Plan
from loadtest.report.figures import Report, make_report
from loadtest.report.totals import Progress, Totals, Window
from loadtest.run.machine import cores, raise_descriptor_limit
from loadtest.run.processes import open_generators, order_all
from loadtest.run.server import OwnServer, RemoteServers, open_server
from loadtest.tally import Order, Phase
from protocol.errors import Failure

_TICK_SECONDS = 1.0
_CONNECTIONS_PER_SECOND = 500
_CONNECTIONS_PER_PROCESS = 1000
_SPARE_DESCRIPTORS = 200
_KILLS_DURING_RECOVERY = 0.25


@define(eq=False)
class Coordinator:
    """Owns a run's phase and its totals. It gives the orders, and kills the server for chaos."""

    plan: Plan
    server: OwnServer | RemoteServers
    totals: Totals
    _generators: Sequence[Connection]
    _per_table: int
    _progress: Progress
    _order: Order = Order("ramp", 0)
    _began: float = Factory(trio.current_time)

    @property
    def most_tables(self) -> int:
        """The most tables that the limit on descriptors allows."""
        own = isinstance(self.server, OwnServer)
        each = raise_descriptor_limit() - _SPARE_DESCRIPTORS
        return each * (1 if own else len(self._generators)) // self._per_table

    async def ramp_to(self, tables: int) -> None:
        if tables > self.most_tables:
            raise Failure(
                f"{tables} tables need {tables * self._per_table} descriptors, "
                f"but the limit is {raise_descriptor_limit()}: raise it with ulimit -n."
            )
        seconds = self.plan.ramp_seconds
        if seconds is None:
            seconds = (tables - self._order.tables) * self._per_table / _CONNECTIONS_PER_SECOND
        await self._send_order(Order("ramp", tables, seconds))
        await self.wait_until(
            lambda: self.totals.gauges.opened >= tables >= self.totals.gauges.running
        )

    async def measure(self, seconds: float, kills: int = 0) -> Window:
        """Measure a window of `seconds`, or until the last kill if that comes later."""
        self.totals.window = Window()
        await self.enter("measure")
        async with open_helpers() as helpers:
            if kills:
                helpers.start_soon(self._kill_at_random, kills, seconds / kills)
            await self.wait_until(lambda: False, seconds)
            await self.wait_until(lambda: not helpers.child_tasks)
        return self.totals.window

    async def wait_for_late_answers(self) -> None:
        """End the window, and wait for the answers that were due in it."""
        await self.enter("ramp")
        await self.wait_until(lambda: not self.totals.gauges.awaited, self.plan.patience)

    async def finish(self) -> None:
        """Let every game end, with no more thinking. Those that do not in time are unfinished."""
        await self.enter("finish")
        await self.wait_until(lambda: not self.totals.gauges.busy, self.plan.finish_seconds)
        if late := self.totals.gauges.busy:
            self.totals.counts["unfinished"] += late
            why = f"Still going {self.plan.finish_seconds:g} seconds after the window."
            self.totals.error("unfinished", why, late)
            await self.abandon()

    async def abandon(self) -> None:
        await self.enter("abandon")
        await self.wait_until(lambda: not self.totals.gauges.running, self.plan.patience)

    async def wait_until(self, done: Callable[[], bool], seconds: float = inf) -> None:
        """Keep taking tallies in the present phase, until `done` or for at most `seconds`."""
        deadline = trio.current_time() + seconds
        while not done() and (left := deadline - trio.current_time()) > 0:
            await trio.sleep(left if left < 1.5 * _TICK_SECONDS else _TICK_SECONDS)
            await self._send_order(self._order)

    async def enter(self, phase: Phase) -> None:
        await self._send_order(Order(phase, self._order.tables))

    def note_kill(self) -> None:
        self.totals.kills.append(round(trio.current_time() - self._began, 2))

    async def _send_order(self, order: Order) -> None:
        ending, self._order = self._order.phase, order
        tally, usage = await order_all(self._generators, order), await self.server.usage()
        self.totals.take(tally, usage, ending, trio.current_time() - self._began)
        if self.totals.timeline:
            self._progress(self.totals)

    async def _kill_at_random(self, kills: int, interval: float) -> None:
        assert isinstance(self.server, OwnServer)
        for _ in range(kills):
            await trio.sleep(uniform(0, interval))
            await self.server.kill()
            self.note_kill()
            await self.server.start()
            # Usually the players come back first. Otherwise the next kill interrupts recovery.
            if random() > _KILLS_DURING_RECOVERY:
                await self._await_return()

    async def _await_return(self) -> None:
        await trio.sleep(_TICK_SECONDS)
        with trio.move_on_after(self.plan.patience):
            while self.totals.gauges.away > self.totals.gauges.connections / 10:  # noqa: ASYNC110
                await trio.sleep(_TICK_SECONDS / 4)


async def hold_tables(plan: Plan, progress: Progress) -> Report:
    """An ordinary run: ramp up, measure one window, and let the games finish."""
    async with open_run(plan, progress) as run:
        await run.ramp_to(plan.tables)
        window = await run.measure(plan.seconds, plan.kills)
        await run.finish()
        return make_report(run.plan, run.totals, window)


@asynccontextmanager
async def open_run(
    plan: Plan, progress: Progress, *, growing: bool = False
) -> AsyncIterator[Coordinator]:
    """Start the server and the generators. A run that is `growing` gets every spare core."""
    raise_descriptor_limit()
    async with stop_on_signal(), open_server(plan) as server:
        urls = (server.url,) if isinstance(server, OwnServer) else map(socket_url, plan.urls)
        plan = evolve(plan, urls=tuple(urls))
        for url in plan.urls:
            async with connect(url, name="load test", key=plan.key) as client:
                seats = plan.seats or (await client.describe(plan.game)).seats.default
        per_table = seats + plan.watchers
        spare = cores() if plan.server_cores else max(1, cores() - 1)
        needed = ceil(plan.tables * per_table / _CONNECTIONS_PER_PROCESS)
        size = plan.processes or (spare if growing else min(spare, needed))
        with open_generators(plan, size) as generators:
            await order_all(generators, Order("ramp", 0))
            totals = Totals(filesystem=server.filesystem)
            yield Coordinator(plan, server, totals, generators, per_table, progress)


@asynccontextmanager
async def stop_on_signal() -> AsyncIterator[None]:
    """Turn SIGTERM into an error, so that the server and the generators are stopped too."""

    async def listen() -> None:
        async for number in signals:
            raise Failure(f"Stopped by {signal.Signals(number).name}.")

    with trio.open_signal_receiver(signal.SIGTERM) as signals:
        async with open_helpers() as helpers:
            helpers.start_soon(listen)
            yield
