"""Failure stays local: an actor's exception is logged, and ends that actor alone."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any, TypeVar

import structlog
import trio

from actors.runtime.mailbox import Mailbox
from protocol.errors import ungrouped

M = TypeVar("M")

log = structlog.get_logger()


class Supervisor:
    """Starts actors that end when its `supervise` block does."""

    def __init__(self, nursery: trio.Nursery, name: str) -> None:
        self._nursery = nursery
        self._name = name

    def start(
        self, role: str, actor: Callable[[Mailbox[M]], Awaitable[None]], capacity: int = 1
    ) -> Mailbox[M]:
        mailbox: Mailbox[M] = Mailbox(capacity)
        name = f"{self._name}/{role}" if self._name else role
        self._nursery.start_soon(_run, name, actor, mailbox, name=name)
        return mailbox


async def _run(
    name: str, actor: Callable[[Mailbox[Any]], Awaitable[None]], mailbox: Mailbox[Any]
) -> None:
    with mailbox:
        try:
            await actor(mailbox)
        except Exception:
            log.exception("actor failed", actor=name)


@asynccontextmanager
async def owned_tasks() -> AsyncIterator[trio.Nursery]:
    """A nursery whose tasks are cancelled on exit, and which raises a lone exception as itself."""
    # A cancellation that came at the same moment stays in force, so it can be left out.
    with ungrouped(ignoring=trio.Cancelled):
        async with trio.open_nursery() as nursery:
            yield nursery
            nursery.cancel_scope.cancel()


@asynccontextmanager
async def supervise(name: str) -> AsyncIterator[Supervisor]:
    async with owned_tasks() as nursery:
        yield Supervisor(nursery, name)
