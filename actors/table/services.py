"""What all of a process's tables share."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, nullcontext
from math import inf
from typing import Any

import trio
from attrs import Factory, frozen

from actors.journal.actor import Journal
from actors.runtime.guard import Guard
from actors.runtime.limits import Limits
from actors.runtime.shares import Accounts
from actors.table.messages import Report
from actors.table.rules.game import Game
from actors.table.rules.step_builder import Budget

_PAGES_AT_ONCE = 8
_UNAWAITED_AT_ONCE = 2
_GIVE_WAY_SECONDS = 0.5
_REST_SECONDS = 0.02


class LoadQueue:
    """Where loading tables take turns, each with one page of its old steps.

    If hundreds ran theirs at once, each turn of the scheduler would be so long that the tables
    already back would miss their deadlines.
    """

    def __init__(self) -> None:
        self._pages = trio.CapacityLimiter(_PAGES_AT_ONCE)
        self._unawaited = trio.CapacityLimiter(_UNAWAITED_AT_ONCE)
        self._awaited_until = -inf

    @asynccontextmanager
    async def turn(self, awaited: bool) -> AsyncIterator[None]:
        """Tables that are `awaited` by people go first, but tables of bots still make progress."""
        async with nullcontext() if awaited else self._unawaited:
            if not awaited and trio.current_time() < self._awaited_until:
                await trio.sleep(_GIVE_WAY_SECONDS)
            async with self._pages:
                if awaited:
                    self._awaited_until = trio.current_time() + _GIVE_WAY_SECONDS
                yield


@frozen
class TableServices:
    """Settings, the addresses of other actors, and the queues in which tables take turns."""

    games: Mapping[str, Game[Any]]
    limits: Limits
    bot_pace: float
    journal: Journal
    report: Callable[[Report], Awaitable[None]]
    on_batch: Callable[[float], None]
    accounts: Accounts
    guard: Guard
    readings: LoadQueue = Factory(LoadQueue)
    """For reading a record. It is a queue apart, so that no view waits for anyone's rules."""
    recoveries: LoadQueue = Factory(LoadQueue)
    """For running rules on recorded inputs."""
    heavy_steps: trio.CapacityLimiter = Factory(lambda: trio.CapacityLimiter(1))
    """For encoding a step with hundreds of events."""

    @property
    def budget(self) -> Budget:
        return Budget(self.limits.step_calls, self.limits.step_bytes, _REST_SECONDS)
