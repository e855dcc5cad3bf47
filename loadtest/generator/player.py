"""One connection of the load test: a seat that thinks, answers and keeps time, or a watcher."""

from collections.abc import Callable
from contextlib import suppress
from math import inf
from random import uniform

import trio
from attrs import define

from clients.sdk import BotError, Client, Refused
from clients.sdk.bot_runner import gives_up
from clients.sdk.session import RETRYABLE_CODES, CutOff
from loadtest.generator.stats import FanoutTimer, Stats, TableSlot
from loadtest.generator.verify import Seen
from loadtest.plan import Plan
from protocol.errors import Code, Failure
from protocol.ids import Json
from protocol.messages.events import Started
from protocol.messages.prompts import Answer, Prompt
from protocol.view import Bot, consult

_OPTIONAL_THINKING = 1 / 8
"""People pass an optional prompt far faster than they choose a move."""


@define
class _Turn:
    prompt: Prompt
    opened: float
    seconds: float
    expires: float
    due: float | None = None


class Player:
    """Owns one connection's open turn and, for verifying, what it has seen."""

    def __init__(self, plan: Plan, stats: Stats, slot: TableSlot, fanout: FanoutTimer) -> None:
        self.client: Client | None = None
        self.seen = Seen() if plan.verify else None
        self.heard_at = trio.current_time()
        self._plan = plan
        self._stats = stats
        self._slot = slot
        self._fanout = fanout
        self._turn: _Turn | None = None
        self._step: int | None = None
        self._away = False

    def hear(self, frame: Json) -> None:
        """Called as soon as a frame is read, so that latency is measured up to that moment."""
        kind = frame["type"]
        if kind == "update" or kind == "joined":
            now = self.heard_at = trio.current_time()
            if self.seen:
                self.seen.saw(frame)
            assert self.client is not None
            if self.client.view.seat is not None:
                due = self._follow_turn(now) if "prompt" in frame else None
                self._count_step(frame, due, now)
        elif kind == "error" and frame["code"] in RETRYABLE_CODES:
            # The SDK hides these by trying again. Any other refusal is raised.
            if self._plan.chaos:
                self._stats.tally.counts["retries"] += 1
            else:
                self._stats.tally.error(frame["code"], frame["message"])
        elif kind == "disconnected" and not self._away:
            self.mark_away(True)
            self._fanout.stop_timing()
            self._stats.tally.counts["reconnects"] += 1
            if not self._plan.chaos:
                self._stats.tally.error("disconnected", f"Dropped because {frame['reason']}.")
        elif kind == "connected":
            self.mark_away(False)

    def mark_away(self, away: bool) -> None:
        self._stats.gauges.away += away - self._away
        self._away = away

    async def play(self, bot: Bot, sending: Callable[["Player"], None]) -> None:
        client = self.client
        assert client is not None
        while prompt := await client.next_prompt():
            turn = self._turn
            assert turn is not None
            began = trio.current_time()
            try:
                answer = await consult(bot, client.view, prompt)
                answer = Answer(answer.option, prompt.fit(answer.option, answer.inputs), answer.say)
            except Exception as error:
                if gives_up(error):
                    await self._concede(client)
                    return
                raise BotError(f"The bot failed at a {prompt.kind} prompt: {error!r}") from error
            due = turn.opened + max(self._thinking(turn), trio.current_time() - began)
            if answer.say:
                await self._say(client, answer.say)
                answer = Answer(answer.option, answer.inputs)
            if self._slot.hurried and not prompt.optional:
                async with self._stats.hurrying(by=turn.opened + turn.seconds / 3):
                    await self._send(turn, answer, trio.current_time(), sending)
            else:
                await trio.sleep_until(due)
                await self._send(turn, answer, due, sending)

    async def _concede(self, client: Client) -> None:
        """Give up the seat, and watch the rest. No one replay then matches what it saw."""
        table, self._turn, self.seen = client.table, None, None
        self._fanout.stop_timing()
        await client.concede()
        if table and not client.view.ended:
            await client.watch(table)
            await client.next_prompt()

    async def leave(self) -> None:
        if self.client and self.client.table:
            with suppress(Failure):
                await self.client.leave()

    async def _say(self, client: Client, text: str) -> None:
        try:
            with suppress(CutOff):
                await client.say(text)
        except Refused as refusal:
            # The time for talk may have ended while the line was on its way.
            if refusal.code != Code.MAY_NOT_SPEAK:
                self._stats.tally.error(refusal.code, str(refusal))

    async def _send(
        self, turn: _Turn, answer: Answer, due: float, sending: Callable[["Player"], None]
    ) -> None:
        assert self.client is not None
        if self._turn is not turn:
            return
        turn.due, measured = due, self._stats.measures(due)
        self._stats.gauges.awaited += measured
        sending(self)
        try:
            await self.client.answer(turn.prompt, answer)
        except Refused as refusal:
            if refusal.code != Code.STALE_PROMPT:
                raise
            await self.client.until(lambda _: self._turn is not turn)
        else:
            if self.seen:
                self.seen.acknowledged(turn.prompt.id, answer)
        finally:
            self._stats.gauges.awaited -= measured

    def _thinking(self, turn: _Turn) -> float:
        if self._slot.hurried:
            return 0
        seconds = uniform(0.5, 1.5) * self._plan.think_ms / 1000
        return min(seconds * (_OPTIONAL_THINKING if turn.prompt.optional else 1), turn.seconds / 2)

    def _follow_turn(self, now: float) -> float | None:
        """Count the last prompt if it has closed. If it was answered, return when that was due."""
        assert self.client is not None
        view, turn, due = self.client.view, self._turn, None
        prompt = view.prompt
        seconds = inf if prompt is None or prompt.ms_left is None else prompt.ms_left / 1000
        if turn and prompt and prompt.id == turn.prompt.id:
            turn.expires = now + seconds
            return None
        if turn and turn.due is not None and view.answered == turn.prompt.id:
            self._stats.acknowledged(due := turn.due, now)
            self._slot.advance(1)
        elif turn:
            # Allow a tenth, since the opening frame may have been delayed more than this one.
            expired = turn.seconds < inf and now >= turn.expires - turn.seconds / 10
            self._stats.tally.counts["timeouts" if expired else "overtaken"] += 1
        self._turn = _Turn(prompt, now, seconds, now + seconds) if prompt else None
        return due

    def _count_step(self, frame: Json, due: float | None, now: float) -> None:
        if self._step is None:
            if any(event["type"] == Started.type for event in frame.get("events", ())):
                self._step = 0
        elif "public" in frame.get("patch", ()):
            self._step += 1
            self._fanout.arrived(self._step, due, now)
