"""Drives the generators through a run's phases, taking a tally about once a second."""

import signal
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from math import ceil
from random import random, uniform

import trio
from attrs import evolve

from clients.sdk import connect
from clients.sdk.errors import open_helpers
from loadtest.fleet import Fleet, open_fleet
from loadtest.machine import cores, raise_descriptor_limit
from loadtest.plan import Plan
from loadtest.record import Record, Window
from loadtest.server import OwnServer, RemoteServers, open_server
from loadtest.tally import Order, Phase
from protocol.errors import Failure

Progress = Callable[[Record], None]

_TICK_SECONDS = 1.0
_CONNECTIONS_PER_SECOND = 500
_CONNECTIONS_PER_PROCESS = 1000
_SPARE_DESCRIPTORS = 200
_KILLS_DURING_RECOVERY = 0.25


class Coordinator:
    def __init__(
        self,
        plan: Plan,
        server: OwnServer | RemoteServers,
        fleet: Fleet,
        per_table: int,
        progress: Progress,
    ) -> None:
        self.plan = plan
        self.server = server
        self.processes = len(fleet)
        self.record = Record()
        self._fleet = fleet
        self._per_table = per_table
        self._progress = progress
        self._order = Order("ramp", 0)
        self._began = trio.current_time()

    @property
    def most_tables(self) -> int:
        """As many as the limit on descriptors allows."""
        own = isinstance(self.server, OwnServer)
        each = raise_descriptor_limit() - _SPARE_DESCRIPTORS
        return each * (1 if own else self.processes) // self._per_table

    async def ramp_to(self, tables: int) -> None:
        if tables > self.most_tables:
            raise Failure(
                f"{tables} tables need {tables * self._per_table} descriptors, "
                f"but the limit is {raise_descriptor_limit()}: raise it with ulimit -n."
            )
        seconds = self.plan.ramp_seconds
        if seconds is None:
            seconds = (tables - self._order.tables) * self._per_table / _CONNECTIONS_PER_SECOND
        await self._give(Order("ramp", tables, seconds))
        await self.hold(lambda: self.record.gauges.opened >= tables >= self.record.gauges.running)

    async def measure(self, seconds: float, kills: int = 0) -> Window:
        """Hold the tables for a window, which lasts until the last kill if that is longer."""
        self.record.window = Window()
        await self.enter("measure")
        async with open_helpers() as helpers:
            if kills:
                helpers.start_soon(self._kill_at_random, kills, seconds / kills)
            await self.hold(lambda: False, seconds)
            await self.hold(lambda: not helpers.child_tasks)
        return self.record.window

    async def collect_stragglers(self) -> None:
        """End the window, and wait for the answers that were due in it."""
        await self.enter("ramp")
        await self.hold(lambda: not self.record.gauges.awaited, self.plan.patience)

    async def finish(self) -> None:
        """Let every game end, with no more thinking. Those that do not in time are unfinished."""
        await self.enter("finish")
        await self.hold(lambda: not self.record.gauges.busy, self.plan.finish_seconds)
        if late := self.record.gauges.busy:
            self.record.counts["unfinished"] += late
            self.record.errors["unfinished"] += late
            self.record.examples.setdefault(
                "unfinished", f"Still going {self.plan.finish_seconds:g} seconds after the window."
            )
            await self.abandon()

    async def abandon(self) -> None:
        await self.enter("abandon")
        await self.hold(lambda: not self.record.gauges.running, self.plan.patience)

    async def hold(self, done: Callable[[], bool], seconds: float = float("inf")) -> None:
        """Go on as we are, until `done` or for `seconds`."""
        deadline = trio.current_time() + seconds
        while not done() and (left := deadline - trio.current_time()) > 0:
            await trio.sleep(left if left < 1.5 * _TICK_SECONDS else _TICK_SECONDS)
            await self._give(self._order)

    async def enter(self, phase: Phase) -> None:
        await self._give(Order(phase, self._order.tables))

    async def _give(self, order: Order) -> None:
        ending, self._order = self._order.phase, order
        tally, usage = await self._fleet.order(order), await self.server.usage()
        self.record.add(tally, usage, ending, trio.current_time() - self._began)
        if self.record.timeline:
            self._progress(self.record)

    async def _kill_at_random(self, kills: int, interval: float) -> None:
        assert isinstance(self.server, OwnServer)
        for _ in range(kills):
            await trio.sleep(uniform(0, interval))
            await self.server.kill()
            self.record.kills.append(round(trio.current_time() - self._began, 2))
            await self.server.start()
            # Most kills should fall on play, and some on recovery.
            if random() > _KILLS_DURING_RECOVERY:
                await self._await_return()

    async def _await_return(self) -> None:
        await trio.sleep(_TICK_SECONDS)
        with trio.move_on_after(self.plan.patience):
            while self.record.gauges.away > self.record.gauges.connections / 10:  # noqa: ASYNC110
                await trio.sleep(_TICK_SECONDS / 4)


@asynccontextmanager
async def open_run(
    plan: Plan, progress: Progress, *, growing: bool = False
) -> AsyncIterator[Coordinator]:
    """Start the server and the generators. A run that is `growing` gets every spare core."""
    raise_descriptor_limit()
    async with _stop_on_signal(), open_server(plan) as server:
        plan = evolve(plan, urls=server.urls)
        for url in plan.urls:
            async with connect(url, name="load test", key=plan.key) as client:
                seats = plan.seats or (await client.describe(plan.game)).seats.default
        per_table = seats + plan.watchers
        spare = cores() if plan.server_cores else max(1, cores() - 1)
        needed = ceil(plan.tables * per_table / _CONNECTIONS_PER_PROCESS)
        size = plan.processes or (spare if growing else min(spare, needed))
        with open_fleet(plan, size) as fleet:
            await fleet.order(Order("ramp", 0))
            yield Coordinator(plan, server, fleet, per_table, progress)


@asynccontextmanager
async def _stop_on_signal() -> AsyncIterator[None]:
    """Unwind rather than die, so that the server and the generators are not left running."""

    async def listen() -> None:
        async for number in signals:
            raise Failure(f"Stopped by {signal.Signals(number).name}.")

    with trio.open_signal_receiver(signal.SIGTERM) as signals:
        async with open_helpers() as helpers:
            helpers.start_soon(listen)
            yield
