"""The player actor: one seat's open prompt, its deadline, and the bot that may answer it."""

from collections.abc import Awaitable, Callable
from functools import cached_property
from math import inf
from random import Random
from typing import TypeAlias

import orjson
import structlog
import trio
from attrs import frozen

from actors.runtime.mailbox import Mailbox
from actors.table.messages import BotMoved, Expired, Peer
from protocol.codec.json import structure, unstructure
from protocol.errors import Code, Refusal
from protocol.ids import Seat
from protocol.messages import replies
from protocol.messages.prompts import Answer
from protocol.messages.requests import Ref
from protocol.view import Bot, BotMaker, View, consult

log = structlog.get_logger()

THINKING_SECONDS = 120


@frozen
class Turn:
    """Replaces the last one. With a `pause`, the bot is to answer after about that long.

    `frames` are what a client in this seat would have been sent since the bot last looked.
    """

    prompt: int | None
    deadline: float = inf
    pause: float | None = None
    frames: tuple[bytes, ...] = ()


@frozen
class Advise:
    peer: Peer
    ref: Ref
    snapshot: bytes


PlayerMessage: TypeAlias = Turn | Advise


class Player:
    def __init__(
        self,
        seat: Seat,
        make_bot: BotMaker | None,
        bot_seed: Callable[[], int],
        tell_table: Callable[[Expired | BotMoved], Awaitable[None]],
    ) -> None:
        self._seat = seat
        self._make_bot = make_bot
        self._bot_seed = bot_seed
        self._tell_table = tell_table
        self._prompt: int | None = None
        self._deadline = inf
        self._move_at: float | None = None
        self._unread: tuple[bytes, ...] = ()

    async def run(self, inbox: Mailbox[PlayerMessage]) -> None:
        try:
            await self._play(inbox)
        finally:
            while message := inbox.poll():
                if isinstance(message, Advise):
                    _decline(message)

    async def _play(self, inbox: Mailbox[PlayerMessage]) -> None:
        while True:
            if request := await self._follow(inbox):
                await self._advise(request)
            elif trio.current_time() >= self._alarm:
                await self._act()

    async def _follow(self, inbox: Mailbox[PlayerMessage]) -> Advise | None:
        """Take turns until advice is wanted, or the alarm may be due."""
        with trio.CancelScope(deadline=self._alarm) as scope:
            while isinstance(message := await inbox.receive(), Turn):
                self._take(message)
                # Most deadlines are never reached, so it is cheaper to wake early than to move it.
                if self._alarm < scope.deadline:
                    scope.deadline = self._alarm
            return message
        return None

    @property
    def _alarm(self) -> float:
        return self._deadline if self._move_at is None else self._move_at

    async def _act(self) -> None:
        seat, prompt = self._seat, self._prompt
        assert prompt is not None
        if self._move_at is None:
            self._deadline = inf
            await self._tell_table(Expired(seat, prompt))
        else:
            self._move_at = None
            await self._tell_table(BotMoved(seat, prompt, await self._think()))

    def _take(self, turn: Turn) -> None:
        self._prompt, self._deadline, self._move_at = turn.prompt, turn.deadline, None
        self._unread += turn.frames
        if turn.pause is not None:
            # Drawn before the bot has looked, so the delay says nothing about its cards.
            now, pause = trio.current_time(), turn.pause * self._pacing.uniform(0.6, 1.4)
            self._move_at = now + min(pause, (turn.deadline - now) / 2)

    async def _advise(self, request: Advise) -> None:
        self._unread = (request.snapshot,)
        try:
            answer = await self._think()
        except trio.Cancelled:
            _decline(request)
            raise
        if isinstance(answer, Refusal):
            request.peer.refuse(answer, request.ref)
        elif answer and (prompt := self._view.prompt):
            request.peer.send(
                replies.Hint(prompt.id, answer.option, answer.inputs, ref=request.ref)
            )
        else:
            _decline(request)

    async def _think(self) -> Answer | Refusal | None:
        limit = min(self._deadline, trio.current_time() + THINKING_SECONDS)
        with trio.move_on_at(limit):
            try:
                return await self._consult()
            except Refusal as refusal:
                return refusal
            except Exception:
                log.exception("a house bot failed", actor=trio.lowlevel.current_task().name)
        return None

    async def _consult(self) -> Answer | None:
        unread, self._unread = self._unread, ()
        for frame in unread:
            self._view.take(orjson.loads(frame))
        if self._view.prompt is None:
            return None
        answer = await consult(self._bot, self._view, self._view.prompt)
        # Read as a client's would be, since the table trusts the shape of an answer.
        return structure(unstructure(answer), Answer)

    # Most seats never need a bot, so its parts are made on first use.

    @cached_property
    def _view(self) -> View:
        return View()

    @cached_property
    def _bot(self) -> Bot:
        if self._make_bot is None:
            return lambda _, prompt: prompt.default_answer()
        return self._make_bot(Random(self._bot_seed()))

    @cached_property
    def _pacing(self) -> Random:
        return Random()


def _decline(request: Advise) -> None:
    refusal = Refusal(Code.NO_HINT, "hint: the bot has no advice.", "hint：暂无提示。")
    request.peer.refuse(refusal, request.ref)
