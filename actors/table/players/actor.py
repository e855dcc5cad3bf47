"""The player actor: one seat's open prompt, its deadline, and the bot that may answer it.

It never waits while it handles a message. Thinking, and telling the table, are left to tasks of
its own. So the table may wait for a player, even one that has something to tell the table.
"""

import random
from collections import deque
from collections.abc import Awaitable, Callable
from math import inf
from typing import TypeAlias, TypeVar, assert_never

import trio
from attrs import evolve, frozen

from actors.runtime.guard import Runaway
from actors.runtime.mailbox import Mailbox, Reply
from actors.table.clock import trio_time
from actors.table.messages import BotMoved, Expired, Peer
from actors.table.model.seating import Occupant
from actors.table.model.steps import OpenPrompt
from actors.table.players.house_bot import HouseBot
from protocol.errors import Code, Refusal
from protocol.ids import Seat
from protocol.messages import replies
from protocol.messages.requests import Ref

T = TypeVar("T")

_MOST_JOBS = 8


@frozen
class Prompted:
    """A committed step has opened a prompt, or closed the last one. `frames` are for the bot."""

    prompt: OpenPrompt | None
    frames: tuple[bytes, ...] = ()


@frozen
class Conditions:
    """Who has the seat, and how time runs at the table. Sent whenever any of it may have changed.

    With a `bot_pause`, the bot answers each prompt after about that many seconds.
    """

    occupant: Occupant | None = None
    bot_pause: float | None = None
    clock_origin: float = inf
    timer_due: int | None = None
    frames: tuple[bytes, ...] = ()


@frozen
class GiveHint:
    """The player sends the peer the bot's answer, or a refusal."""

    peer: Peer
    ref: Ref
    frames: tuple[bytes, ...]


@frozen
class GetPrompt:
    reply: Reply[OpenPrompt | None]


PlayerMessage: TypeAlias = Prompted | Conditions | GiveHint | GetPrompt


class PlayerActor:
    """Owns the seat's committed prompt, and decides when it runs out and when the bot moves."""

    def __init__(
        self,
        seat: Seat,
        bot: HouseBot,
        tell_table: Callable[[Expired | BotMoved], Awaitable[None]],
    ) -> None:
        self._seat = seat
        self._bot = bot
        self._tell_table = tell_table
        self._prompt: OpenPrompt | None = None
        self._conditions = Conditions()
        self._expire_at = self._move_at = inf
        self._jobs: deque[OpenPrompt | GiveHint] | None = None
        """What the bot is to think about, the current job first. None while it is idle."""

    async def run(self, inbox: Mailbox[PlayerMessage]) -> None:
        try:
            async with trio.open_nursery() as self._tasks:
                while True:
                    await self._receive_until_alarm(inbox)
                    self._do_what_is_due()
        finally:
            for job in (*(self._jobs or ()), *iter(inbox.poll, None)):
                if isinstance(job, GiveHint):
                    job.peer.refuse(_no_hint(), job.ref)

    async def _receive_until_alarm(self, inbox: Mailbox[PlayerMessage]) -> None:
        with trio.CancelScope() as scope:
            while True:
                # Most deadlines are never reached, so waking early is cheaper than moving one.
                if (alarm := min(self._expire_at, self._move_at)) < scope.deadline:
                    scope.deadline = alarm
                self._take(await inbox.receive())

    def _take(self, message: PlayerMessage) -> None:
        match message:
            case Prompted():
                self._prompt = message.prompt
                self._bot.unread += message.frames
                self._set_alarms(restart_bot=True)
            case Conditions():
                before, self._conditions = self._conditions, message
                self._bot.unread += message.frames
                if self._prompt and self._prompt.asked.on_timer:
                    self._prompt = evolve(self._prompt, due=message.timer_due)
                # A watcher who comes and goes must not keep restarting the bot's pause.
                self._set_alarms(
                    restart_bot=before.bot_pause is None
                    or before.occupant != message.occupant
                    or before.clock_origin != message.clock_origin
                )
            case GetPrompt(reply):
                reply.set(self._prompt)
            case GiveHint(peer, ref, frames):
                self._bot.unread = frames
                if len(self._jobs or ()) < _MOST_JOBS:
                    self._add_job(message)
                else:
                    peer.refuse(_still_thinking(), ref)
            case _:
                assert_never(message)

    def _set_alarms(self, restart_bot: bool) -> None:
        prompt, pause = self._prompt, self._conditions.bot_pause
        # A prompt that ends with the timer is expired by the table, along with the timer.
        self._expire_at = inf if prompt is None or prompt.asked.on_timer else self._deadline(prompt)
        if prompt is None or pause is None:
            self._move_at = inf
        elif restart_bot:
            # The pause is drawn before the bot has looked, so it says nothing about its cards.
            pause *= random.uniform(0.6, 1.4) * (0.5 if prompt.asked.prompt.optional else 1)
            now = trio.current_time()
            self._move_at = now + min(pause, (self._deadline(prompt) - now) / 2)

    def _do_what_is_due(self) -> None:
        prompt, now = self._prompt, trio.current_time()
        if prompt and now >= self._move_at:
            self._move_at = inf
            self._add_job(prompt)
        elif prompt and prompt.due is not None and now >= self._expire_at:
            self._expire_at = inf
            self._start(self._tell_table, Expired(self._seat, prompt.asked.id, prompt.due))

    def _add_job(self, job: OpenPrompt | GiveHint) -> None:
        if self._jobs is None:
            self._jobs = deque()
            self._start(self._run_jobs, self._jobs)
        self._jobs.append(job)

    async def _run_jobs(self, jobs: deque[OpenPrompt | GiveHint]) -> None:
        while jobs:
            job = jobs[0]
            if isinstance(job, GiveHint):
                await self._give_hint(job)
            elif self._prompt and self._prompt.asked is job.asked:
                answer = await self._bot.think(self._deadline(job), self._end_table)
                if not isinstance(answer, Runaway):
                    await self._tell_table(BotMoved(self._seat, job.asked.id, answer))
            jobs.popleft()
        self._jobs = None

    async def _give_hint(self, request: GiveHint) -> None:
        answer = await self._bot.think(self._expire_at, self._end_table)
        prompt = self._bot.view.prompt
        if answer is None or isinstance(answer, Runaway) or prompt is None:
            request.peer.refuse(_no_hint(), request.ref)
        elif isinstance(answer, Refusal):
            request.peer.refuse(answer, request.ref)
        else:
            hint = replies.Hint(prompt.id, answer.option, answer.inputs, ref=request.ref)
            request.peer.send(hint)

    def _end_table(self, runaway: Runaway) -> None:
        self._start(self._tell_table, BotMoved(self._seat, 0, runaway))

    def _deadline(self, prompt: OpenPrompt) -> float:
        return trio_time(self._conditions.clock_origin, prompt.due)

    def _start(self, task: Callable[[T], Awaitable[None]], argument: T) -> None:
        self._tasks.start_soon(task, argument, name=trio.lowlevel.current_task().name)


def _no_hint() -> Refusal:
    return Refusal(Code.NO_HINT, "hint: the bot has no advice.", "hint：暂无提示。")


def _still_thinking() -> Refusal:
    en, zh = "hint: the bot is still thinking.", "hint：正在思考。"
    return Refusal(Code.RATE_LIMITED, en, zh, retry_ms=1000)
