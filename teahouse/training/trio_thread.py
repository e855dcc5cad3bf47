"""Lets plain code call a table, whose actors need Trio."""

import os
import weakref
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeAlias, TypeVar

import trio

from protocol.errors import Failure

T = TypeVar("T")

_Job: TypeAlias = Callable[[trio.Nursery], Awaitable[None]]


class TrioThread:
    """Owns a thread that runs Trio while a call is under way. It ends when this is dropped."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._process = os.getpid()
        Thread(target=trio.run, args=(_serve, self._jobs), name="teahouse.Env", daemon=True).start()
        weakref.finalize(self, self._jobs.put, None).atexit = False

    @property
    def is_here(self) -> bool:
        """A forked process has a copy of this object, but not its thread."""
        return self._process == os.getpid()

    def call(self, function: Callable[..., Awaitable[T]], *args: object) -> T:
        return self._wait_for(lambda _: function(*args))

    def enter(self, context: AbstractAsyncContextManager[T]) -> tuple[T, Callable[[], None]]:
        """Enter a context in a task of its own. Returns its value, and a function that leaves it.

        That function never waits, so the garbage collector may call it from any thread.
        """
        scope = trio.CancelScope()

        async def hold(task_status: trio.TaskStatus[T]) -> None:
            with scope:
                async with context as value:
                    task_status.started(value)
                    await trio.sleep_forever()

        async def leave(_: trio.Nursery) -> None:
            scope.cancel()

        entered: Any = self._wait_for(lambda nursery: nursery.start(hold))
        return entered, lambda: self._jobs.put(leave)

    def _wait_for(self, work: Callable[[trio.Nursery], Awaitable[T]]) -> T:
        if not self.is_here:
            raise Failure("This game began in another process. Reset it, or send it by pickle.")
        # Each call has its own queue, so a call that Ctrl-C cut short cannot answer the next.
        replies: SimpleQueue[tuple[Any, BaseException | None]] = SimpleQueue()

        async def job(nursery: trio.Nursery) -> None:
            try:
                replies.put((await work(nursery), None))
            except BaseException as error:
                replies.put((None, error))

        self._jobs.put(job)
        value: T
        value, error = replies.get()
        if error:
            raise error
        return value


async def _serve(jobs: SimpleQueue[_Job | None]) -> None:
    async with trio.open_nursery() as nursery:
        # Blocking is safe, since no actor has work between calls. It is also quicker than waking
        # Trio and starting a task for each call, as `trio.from_thread.run` would.
        while job := jobs.get():
            await job(nursery)
            # The job refers to its game, which could otherwise never be collected.
            del job
        nursery.cancel_scope.cancel()
