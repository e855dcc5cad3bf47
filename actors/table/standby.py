"""A running game that has been loaded from its record, and whose rules are not running.

Viewers are served from the record meanwhile. The rules are started when a player comes, and catch
up in a task of their own. If they cannot, the table is held: nothing is written, so the game goes
on as soon as the server has the right rules again.
"""

from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from math import inf
from typing import Any

import structlog
import trio
from attrs import Factory, define

from actors.runtime.shares import metered, pace
from actors.runtime.supervision import Supervisor
from actors.table import messages
from actors.table.core.notices import why_held
from actors.table.core.referee import CannotResume
from actors.table.delivery.viewers import Viewers
from actors.table.history.record import Record
from actors.table.history.recovery import recovered
from actors.table.messages import TableMessage, log_name
from actors.table.model.seating import Seating
from actors.table.model.setup import Setup
from actors.table.rules.game import Game
from actors.table.services import TableServices
from protocol.errors import Code, Refusal, unavailable
from protocol.text import Label

log = structlog.get_logger()

# Rules are usually back sooner than this, and a player's snapshot then has their prompt in it.
_GRACE_SECONDS = 0.25
_MOST_WAITING = 256
_RETRY_SECONDS = 1
_HELD_RETRY_MS = 5000


@define(eq=False)
class Standby:
    """Owns the messages that are waiting for the rules, and the task that brings those back."""

    record: Record
    _services: TableServices
    _game: Game[Any] | None
    _setup: Setup
    _seating: Seating
    _viewers: Viewers
    _supervisor: Supervisor
    _tell_table: Callable[[TableMessage], Awaitable[None]]
    held: Label | None = None
    """Why the game cannot go on."""
    recovering: bool = False
    grace_ends: float = inf
    """When players stop waiting for the rules, and are sent their views without a prompt."""
    _waiting: list[TableMessage] = Factory(list)

    def start_rules(self) -> None:
        if not (self.recovering or self.held):
            self.recovering = True
            self.grace_ends = trio.current_time() + _GRACE_SECONDS
            self._supervisor.start("recovery", lambda _: metered(self._recover()))

    def defers(self, message: TableMessage) -> bool:
        """Whether a message is kept for later. One that cannot wait is refused."""
        match message:
            case messages.Enter() if self.held and not self._can_be_shown:
                raise _on_hold(self.held)
            case messages.Enter(peer, False) if peer.player in self._seating.people:
                self.start_rules()
                waits = self.grace_ends < inf
            case messages.Requested(peer) if self._viewers.seats.get(peer) is not None:
                waits = self._wait_for_rules()
            case messages.Kick():
                waits = self._wait_for_rules()
            case messages.Flush():
                waits = any(isinstance(each, messages.Requested) for each in self._waiting)
            case messages.Detach(peer):
                waits = any(getattr(each, "peer", None) is peer for each in self._waiting)
            case _:
                waits = False
        if waits:
            self._waiting.append(message)
        return waits

    def release(self) -> list[TableMessage]:
        """End the grace, and give back the messages that were kept, to be handled again."""
        waiting, self._waiting, self.grace_ends = self._waiting, [], inf
        return waiting

    @property
    def _can_be_shown(self) -> bool:
        """A client needs `describe` to draw a game. And joining a waiting table is a step."""
        served = self._setup.request.game in self._services.games
        return served and self._seating.status == "running"

    def _wait_for_rules(self) -> bool:
        if self.held:
            raise _on_hold(self.held)
        if len(self._waiting) >= _MOST_WAITING:
            raise unavailable("table: it is still being loaded.", "table：正在读取存档。")
        self.start_rules()
        return True

    async def _recover(self) -> None:
        """This has a task of its own, and stays to own the rules' tasks."""
        assert self._game is not None
        name = log_name(self.record.shown.table)

        def passed_over(step: int, fault: CannotResume) -> None:
            cause = str(fault.__cause__ or fault)
            log.warning("a checkpoint was passed over", actor=name, step=step, cause=cause)

        plan = self._game, self._setup, tuple(self.record.checkpoints), self._read
        while True:
            try:
                async with recovered(*plan, self._services.budget, name, passed_over) as referee:
                    await self._tell_table(messages.RulesRecovered(referee))
                    await trio.sleep_forever()
            except CannotResume as fault:
                return await self._tell_table(messages.RulesDiverged(fault))
            except Refusal:
                # The store is failing.
                await trio.sleep(_RETRY_SECONDS)

    async def _read(self, first: int) -> AsyncGenerator[list[bytes], None]:
        services, awaited = self._services, bool(self._seating.people)
        async with aclosing(services.journal.steps(self.record.shown.table, first)) as pages:
            async for page in pages:
                await pace()
                async with services.recoveries.turn(awaited):
                    yield page


def _on_hold(reason: Label) -> Refusal:
    why = why_held(reason)
    en, zh = f"table: the game is on hold, {why.en}", f"table：本局已搁置：{why.zh}"
    return Refusal(Code.UNAVAILABLE, en, zh, retry_ms=_HELD_RETRY_MS)
