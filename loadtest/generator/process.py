"""A generator process: keeps its share of the tables going, and answers each order with a tally."""

import gc
import signal
import time
from contextlib import suppress
from multiprocessing.connection import Connection
from random import randint, sample

import trio

from clients.sdk import BotError, Disconnected, Refused, Removed, connect
from clients.sdk.tasks import open_helpers
from loadtest.generator.client_sockets import ClientSockets
from loadtest.generator.stats import Stats, TableSlot
from loadtest.generator.table import LoadTable
from loadtest.generator.verify import verify, verify_result
from loadtest.plan import Plan
from loadtest.routes import fetch_replay
from loadtest.tally import Order, Tally
from protocol.club import Result
from protocol.errors import Code, Failure

_LAG_INTERVAL = 0.02
_FATAL_CODES = (Code.BAD_OPTIONS, Code.UNKNOWN_GAME)
_ERROR_CODES = {BotError: "bot", Disconnected: "unreachable", Removed: "removed"}


def generate(plan: Plan, pipe: Connection) -> None:
    """The process's entry point. It returns when the pipe closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Garbage collection shows up as lag. Keep young collections short, and full ones rare.
    # The SDK's own links end in cycles, which hold a game's events until a full one.
    gc.set_threshold(5_000, 5, 2_000 if plan.plain_links else 50)
    with pipe, suppress(EOFError, ConnectionError):
        try:
            trio.run(Generator(plan).follow_orders, pipe)
        except Failure as failure:
            pipe.send(str(failure))


class Generator:
    """Owns this process's table slots, sockets and stats."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._make_bot = plan.load_bot()
        self._stats = Stats()
        self._sockets = ClientSockets()
        self._slots: list[TableSlot] = []
        self._verifying = trio.CapacityLimiter(4)
        self._cpu_seconds = time.process_time()

    async def follow_orders(self, pipe: Connection) -> None:
        async with open_helpers() as self._nursery:
            self._nursery.start_soon(self._measure_lag)
            if self._sockets.usable:
                self._nursery.start_soon(self._sockets.run)
            while True:
                order = await trio.to_thread.run_sync(pipe.recv, abandon_on_cancel=True)
                self._follow(order)
                await trio.to_thread.run_sync(pipe.send, self._tally())

    def _follow(self, order: Order) -> None:
        self._stats.enter(order.phase)
        wanted = 0 if order.phase == "abandon" else order.tables
        while len(self._slots) > wanted:
            self._slots.pop().close()
        new = wanted - len(self._slots)
        for index in range(new):
            self._slots.append(slot := TableSlot(self._stats, randint(0, self._plan.head_start)))
            self._nursery.start_soon(self._keep_playing, slot, order.ramp_seconds * index / new)

    def _tally(self) -> Tally:
        tally, before = self._stats.take(), self._cpu_seconds
        self._cpu_seconds = time.process_time()
        tally.cpu_seconds.append(self._cpu_seconds - before)
        return tally

    async def _measure_lag(self) -> None:
        while True:
            due = trio.current_time() + _LAG_INTERVAL
            await trio.sleep_until(due)
            # Add the samples that a stall prevented, or a long stall would count only once.
            lag = trio.current_time() - due
            missed = range(int(lag / _LAG_INTERVAL) + 1)
            self._stats.tally.lags += [lag - each * _LAG_INTERVAL for each in missed]

    async def _keep_playing(self, slot: TableSlot, delay: float) -> None:
        """Play one game after another, until the coordinator wants no more."""
        await trio.sleep(delay)
        while self._stats.phase != "finish" and not slot.closed.is_set():
            if not await self._play(slot):
                slot.open()
                await trio.sleep(1)

    async def _play(self, slot: TableSlot) -> bool:
        stats = self._stats
        table = LoadTable(self._plan, stats, slot, self._make_bot, self._sockets)
        stats.gauges.busy += 1
        try:
            await table.play()
        except Failure as failure:
            if not slot.closed.is_set():
                self._note_failure(table, failure)
            return False
        finally:
            stats.gauges.busy -= 1
        stats.tally.counts["finished"] += 1
        slot.game_over()
        if self._plan.verify:
            stats.gauges.busy += 1
            self._nursery.start_soon(self._verify, table)
        return True

    def _note_failure(self, table: LoadTable, failure: Failure) -> None:
        if isinstance(failure, Refused) and failure.code in _FATAL_CODES:
            raise Failure(f"The server will not make such a table: {failure}")
        self._stats.tally.counts["unfinished"] += 1
        code = (
            failure.code
            if isinstance(failure, Refused)
            else _ERROR_CODES.get(type(failure), "unfinished")
        )
        self._stats.tally.error(code, f"Table {table.id}: {failure}" if table.id else str(failure))

    async def _history(self, token: str) -> tuple[Result, ...]:
        plan = self._plan
        hello = connect(plan.urls, token=token, key=plan.key, patience=plan.patience, wait=True)
        async with hello as client:
            return (await client.club.history()).results

    async def _verify(self, table: LoadTable) -> None:
        plan, stats = self._plan, self._stats
        try:
            async with self._verifying:
                for player in table.players:
                    if player.client is None or player.seen is None:
                        continue
                    view, urls = player.client.view, sample(plan.urls, len(plan.urls))
                    replay = await fetch_replay(urls, table.id, view.seat, plan.patience)
                    who = "a watcher" if view.seat is None else f"seat {view.seat}"
                    mismatches = [*verify(player.seen, view, replay)]
                    # Release 0.1 gives no id, and keeps no results.
                    if view.seat == 0 and player.client.welcome.player:
                        history = await self._history(player.client.token)
                        mismatches += verify_result(history, replay)
                    for mismatch in mismatches:
                        stats.tally.error(
                            mismatch.code, f"Table {table.id}, {who}: {mismatch.detail}."
                        )
                    stats.tally.counts["verified_answers"] += len(player.seen.answers)
            stats.tally.counts["verified_games"] += 1
        except Failure as failure:
            stats.tally.error("no_replay", str(failure))
        finally:
            stats.gauges.busy -= 1
