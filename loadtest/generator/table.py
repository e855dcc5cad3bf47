"""Plays one whole game, with a connection for each seat and each watcher."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from random import Random, choice, random, randrange, sample, uniform

import trio

from clients.sdk import Client
from clients.sdk.session import Session
from clients.sdk.tasks import open_helpers
from loadtest.generator.client_sockets import ClientSockets
from loadtest.generator.player import Player
from loadtest.generator.stats import FanoutTimer, Stats, TableSlot
from loadtest.plan import Plan
from protocol.errors import Failure
from protocol.messages.events import UNFINISHED_REASONS, StoodIn
from protocol.messages.requests import PROTOCOL, Hello
from protocol.view import Bot, BotMaker

_SILENCE_SECONDS = 300
_LEAVE_SECONDS = 30
_BOT_SEEDS = 16
"""Each seat's bot has few seeds, so that tables on one FreeCell deal share their solves."""
_CUT_WITHIN_SECONDS = 0.005
"""A cut this soon after an answer is sent often falls before its acknowledgement."""


class LoadTable:
    """Owns the players and watchers of one game."""

    def __init__(
        self, plan: Plan, stats: Stats, slot: TableSlot, make_bot: BotMaker, sockets: ClientSockets
    ) -> None:
        self.id = ""
        self.players: list[Player] = []
        self._plan = plan
        self._stats = stats
        self._slot = slot
        self._make_bot = make_bot
        self._sockets = sockets
        self._fanout = FanoutTimer(stats)
        if plan.chaos:
            # Timing only the steps before the first cut would make the server look faster.
            self._fanout.stop_timing()

    async def play(self) -> None:
        """Returns when everyone has seen the end. Raises `Failure` if anyone cannot."""
        async with open_helpers() as self._helpers:
            self._helpers.start_soon(self._notice_silence)
            self._helpers.start_soon(self._leave)
            async with open_helpers(wait=True) as others, self._connect("seat 0") as (host, client):
                plan = self._plan
                self.id = await client.create(
                    plan.game, seats=plan.seats, options=plan.options, private=True
                )
                for _ in range(plan.watchers):
                    await others.start(self._watch)
                await client.join(self.id, 0)
                self._fanout.seats = client.view.public["table"]["seats"]
                for seat in range(1, self._fanout.seats):
                    others.start_soon(self._sit, seat)
                await client.until(lambda view: view.public["table"]["status"] != "waiting")
                self._slot.advance(0)
                self._stats.gauges.running += 1
                try:
                    await host.play(self._bot_for(0), self._maybe_cut)
                finally:
                    self._stats.gauges.running -= 1
        view = client.view
        stand_ins = sum(event["type"] == StoodIn.type for event in view.events)
        self._stats.tally.counts["stand_ins"] += stand_ins
        assert view.ended is not None
        if view.ended.reason in UNFINISHED_REASONS:
            raise Failure(f"The server ended the game: {view.ended.reason}.")

    async def _leave(self) -> None:
        """Everyone leaves, so that the server is not left holding a suspended game."""
        await self._slot.closed.wait()
        with trio.move_on_after(_LEAVE_SECONDS):
            async with trio.open_nursery() as leaving:
                for player in self.players:
                    leaving.start_soon(player.leave)
        raise Failure("The game was abandoned.")

    async def _sit(self, seat: int) -> None:
        async with self._connect(f"seat {seat}") as (player, client):
            await client.join(self.id, seat)
            await player.play(self._bot_for(seat), self._maybe_cut)

    async def _watch(self, task_status: trio.TaskStatus[None] = trio.TASK_STATUS_IGNORED) -> None:
        async with self._connect("watcher") as (_, client):
            await client.watch(self.id)
            task_status.started()
            await client.next_prompt()

    @asynccontextmanager
    async def _connect(self, name: str) -> AsyncIterator[tuple[Player, Client]]:
        plan, gauges = self._plan, self._stats.gauges
        player = Player(plan, self._stats, self._slot, self._fanout)
        self.players.append(player)
        hello = Hello(PROTOCOL, name, key=plan.key)
        session = Session(sample(plan.urls, len(plan.urls)), hello, plan.patience, plan.heartbeat)
        session.listeners.append(player.hear)
        if plan.plain_links and self._sockets.usable:
            session.open_link = self._sockets.open_link
        try:
            async with open_helpers() as helpers:
                helpers.start_soon(session.run, plan.chaos)
                await session.connected()
                player.client = Client(session)
                gauges.connections += 1
                try:
                    yield player, player.client
                finally:
                    gauges.connections -= 1
                await session.close()
        finally:
            player.mark_away(False)
            # Full collections are rare here, so a cycle would keep the whole game's events.
            session.listeners.clear()

    def _bot_for(self, seat: int) -> Bot:
        return self._make_bot(Random(seat * _BOT_SEEDS + randrange(_BOT_SEEDS)))

    def _maybe_cut(self, answering: Player) -> None:
        if random() < self._plan.drop_rate:
            self._helpers.start_soon(self._cut, choice([answering, choice(self.players)]))

    async def _cut(self, player: Player) -> None:
        await trio.sleep(uniform(0, _CUT_WITHIN_SECONDS))
        if player.client and player.client.connected:
            self._stats.tally.counts["drops"] += 1
            player.client.drop()

    async def _notice_silence(self) -> None:
        limit = _SILENCE_SECONDS + 2 * self._plan.think_ms / 1000
        heard = trio.current_time()
        while trio.current_time() < heard + limit:
            await trio.sleep_until(heard + limit)
            heard = max(player.heard_at for player in self.players)
        raise Failure(f"Nothing happened for {limit:.0f} seconds.")
