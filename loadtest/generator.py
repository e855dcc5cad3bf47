"""A generator process: keeps its share of the tables going, and answers each order with a tally."""

import gc
import signal
import time
from contextlib import suppress
from multiprocessing.connection import Connection
from random import randint, sample

import trio

from clients.sdk import BotError, Disconnected, Refused, Removed
from clients.sdk.errors import open_helpers
from loadtest.judge import judge
from loadtest.meter import Meter, Place
from loadtest.plan import Plan
from loadtest.switchboard import Switchboard
from loadtest.table import LoadTable
from loadtest.tally import Order, Tally
from loadtest.web import fetch_replay
from protocol.errors import Code, Failure

_LAG_INTERVAL = 0.02
_HOPELESS = (Code.BAD_OPTIONS, Code.UNKNOWN_GAME)
_ERROR_CODES = {BotError: "bot", Disconnected: "unreachable", Removed: "removed"}


def generate(plan: Plan, pipe: Connection) -> None:
    """The process's whole life. It ends when the pipe closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A collection is lag: keep the young ones short, and the full ones, which take seconds, rare.
    gc.set_threshold(5_000, 5, 2_000)
    with pipe, suppress(EOFError, ConnectionError):
        try:
            trio.run(Generator(plan).obey, pipe)
        except Failure as failure:
            pipe.send(str(failure))


class Generator:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._make_bot = plan.load_bot()
        self._meter = Meter()
        self._switchboard = Switchboard()
        self._places: list[Place] = []
        self._judging = trio.CapacityLimiter(4)
        self._cpu_seconds = time.process_time()

    async def obey(self, pipe: Connection) -> None:
        async with open_helpers() as self._nursery:
            self._nursery.start_soon(self._measure_lag)
            self._nursery.start_soon(self._switchboard.run)
            while True:
                order = await trio.to_thread.run_sync(pipe.recv, abandon_on_cancel=True)
                self._follow(order)
                await trio.to_thread.run_sync(pipe.send, self._tally())

    def _follow(self, order: Order) -> None:
        self._meter.enter(order.phase)
        wanted = 0 if order.phase == "abandon" else order.tables
        while len(self._places) > wanted:
            self._places.pop().close()
        new = wanted - len(self._places)
        for index in range(new):
            self._places.append(place := Place(self._meter, randint(0, self._plan.head_start)))
            self._nursery.start_soon(self._keep_place, place, order.ramp_seconds * index / new)

    def _tally(self) -> Tally:
        tally, before = self._meter.take(), self._cpu_seconds
        self._cpu_seconds = time.process_time()
        tally.cpu_seconds.append(self._cpu_seconds - before)
        return tally

    async def _measure_lag(self) -> None:
        while True:
            due = trio.current_time() + _LAG_INTERVAL
            await trio.sleep_until(due)
            # A stall also holds up the samples that would have been taken during it.
            lag = trio.current_time() - due
            missed = range(int(lag / _LAG_INTERVAL) + 1)
            self._meter.tally.lags += [lag - each * _LAG_INTERVAL for each in missed]

    async def _keep_place(self, place: Place, delay: float) -> None:
        """Play one game after another, until the coordinator wants no more."""
        await trio.sleep(delay)
        while self._meter.phase != "finish" and not place.closed.is_set():
            if not await self._play(place):
                place.open()
                await trio.sleep(1)

    async def _play(self, place: Place) -> bool:
        meter, running = self._meter, False

        def begun() -> None:
            nonlocal running
            running = True
            meter.gauges.running += 1
            place.advance(0)

        table = LoadTable(self._plan, meter, place, self._make_bot, self._switchboard)
        meter.gauges.busy += 1
        try:
            await table.play(begun)
        except Failure as failure:
            if not place.closed.is_set():
                self._note_failure(table, failure)
            return False
        finally:
            meter.gauges.busy -= 1
            meter.gauges.running -= running
        meter.tally.counts["finished"] += 1
        place.game_over()
        if self._plan.verify:
            meter.gauges.busy += 1
            self._nursery.start_soon(self._verify, table)
        return True

    def _note_failure(self, table: LoadTable, failure: Failure) -> None:
        if isinstance(failure, Refused) and failure.code in _HOPELESS:
            raise Failure(f"The server will not make such a table: {failure}")
        self._meter.tally.counts["unfinished"] += 1
        code = (
            failure.code
            if isinstance(failure, Refused)
            else _ERROR_CODES.get(type(failure), "unfinished")
        )
        self._meter.tally.error(code, f"Table {table.id}: {failure}" if table.id else str(failure))

    async def _verify(self, table: LoadTable) -> None:
        plan, meter = self._plan, self._meter
        try:
            async with self._judging:
                for player in table.players:
                    if player.client is None or player.witness is None:
                        continue
                    view, urls = player.client.view, sample(plan.urls, len(plan.urls))
                    replay = await fetch_replay(urls, table.id, view.seat, plan.patience)
                    who = "a watcher" if view.seat is None else f"seat {view.seat}"
                    for fault in judge(player.witness, view, replay):
                        meter.tally.error(fault.code, f"Table {table.id}, {who}: {fault.detail}.")
                    meter.tally.counts["verified_answers"] += len(player.witness.answers)
            meter.tally.counts["verified_games"] += 1
        except Failure as failure:
            meter.tally.error("no_replay", str(failure))
        finally:
            meter.gauges.busy -= 1
