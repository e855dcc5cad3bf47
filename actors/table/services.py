"""What all of a process's tables share."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

import trio
from attrs import Factory, frozen

from actors.journal.actor import Journal
from actors.runtime.limits import Limits
from actors.table.messages import Report
from actors.table.rules.game import Game

_RECOVERIES_AT_ONCE = 8


@frozen
class TableServices:
    """Settings, the addresses of other actors, and two queues in which tables take turns."""

    games: Mapping[str, Game[Any]]
    limits: Limits
    bot_pace: float
    journal: Journal
    report: Callable[[Report], Awaitable[None]]
    on_batch: Callable[[float], None]
    recoveries: trio.CapacityLimiter = Factory(lambda: trio.CapacityLimiter(_RECOVERIES_AT_ONCE))
    """For running a page of old steps. If hundreds of tables ran theirs at once, each turn of the
    scheduler would be so long that tables already back would miss their deadlines."""
    heavy_steps: trio.CapacityLimiter = Factory(lambda: trio.CapacityLimiter(1))
    """For encoding a step with hundreds of events."""
