"""An actor's address: a bounded memory channel, with request and reply on top."""

from collections.abc import Callable
from math import inf
from typing import Any, Generic, Self, TypeVar

import trio
from trio.lowlevel import Abort, Task, current_task, reschedule, wait_task_rescheduled

M = TypeVar("M")
R = TypeVar("R")


class ActorGone(Exception):
    """The actor has ended, so it will never answer."""


class Reply(Generic[R]):
    """Where one answer goes. Setting it never waits, so a slow asker stalls nobody.

    It wakes its one waiter directly, without a `trio.Event`, since every move uses several.
    """

    __slots__ = ("_done", "_error", "_value", "_waiter")
    _value: R

    def __init__(self) -> None:
        self._done = False
        self._error: Exception | None = None
        self._waiter: Task | None = None

    def set(self, value: R) -> None:
        if not self._done:
            self._value = value
            self._finish()

    def fail(self, error: Exception) -> None:
        if not self._done:
            self._error = error
            self._finish()

    async def wait(self) -> R:
        if not self._done:
            self._waiter = current_task()
            await wait_task_rescheduled(self._abort)
        if self._error is not None:
            try:
                raise self._error
            finally:
                # The traceback refers to this reply, so keeping the error would make a cycle.
                self._error = None
        return self._value

    def _finish(self) -> None:
        self._done = True
        if self._waiter is not None:
            reschedule(self._waiter)

    def _abort(self, _: object) -> Abort:
        self._waiter = None
        return Abort.SUCCEEDED


class Mailbox(Generic[M]):
    """Owns one actor's unread messages. When full, `send` and `ask` wait, and `offer` gives up.

    The owner reads inside `with mailbox:`. Once it leaves, everyone who is still waiting, and
    anyone who comes later, gets `ActorGone`.
    """

    __slots__ = ("_awaited", "_in", "_out", "closed", "receive")

    def __init__(self, capacity: int = 1) -> None:
        self._in, self._out = trio.open_memory_channel[M](capacity)
        self._awaited: set[Reply[Any]] = set()
        self.receive = self._out.receive
        self.closed = False

    def offer(self, message: M) -> bool:
        try:
            self._in.send_nowait(message)
        except (trio.WouldBlock, trio.BrokenResourceError):
            return False
        return True

    async def send(self, message: M) -> None:
        # Trying first saves the task switch that a channel's `send` always makes.
        if not self.offer(message):
            try:
                await self._in.send(message)
            except trio.BrokenResourceError:
                raise ActorGone from None

    async def ask(self, request: Callable[[Reply[R]], M]) -> R:
        reply: Reply[R] = Reply()
        self._awaited.add(reply)
        try:
            if not self.offer(message := request(reply)):
                await self.send(message)
            return await reply.wait()
        finally:
            self._awaited.discard(reply)

    def poll(self) -> M | None:
        """The next message, if one is already here."""
        try:
            return self._out.receive_nowait()
        except trio.WouldBlock:
            return None

    async def receive_until(self, deadline: float) -> M | None:
        """The next message, or None once Trio's clock reaches the deadline."""
        if deadline == inf:
            return await self.receive()
        with trio.move_on_at(deadline):
            return await self.receive()
        return None

    @property
    def unanswered(self) -> tuple[Reply[Any], ...]:
        return tuple(self._awaited)

    @property
    def depth(self) -> int:
        return self._in.statistics().current_buffer_used

    def close(self) -> None:
        self.closed = True
        self._out.close()
        for reply in self._awaited:
            reply.fail(ActorGone())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
