"""Commit before send.

Inputs run at once. Whatever anyone could notice, refusals and snapshots included, waits here in
order until the journal has the steps before it.
"""

import structlog
import trio
from attrs import Factory, define, evolve

from actors.journal.stores.base import Write
from actors.runtime.shares import Meter
from actors.table.clock import TableClock
from actors.table.core import notices
from actors.table.core.referee import Referee
from actors.table.delivery.checkpoint_budget import CheckpointBudget
from actors.table.delivery.pending import Pending, ShowStep
from actors.table.messages import Peer, log_name
from actors.table.model import inputs
from actors.table.model.records import write_entry
from actors.table.model.results import result_of
from actors.table.model.seating import Seating
from actors.table.model.steps import write_step
from actors.table.rules.table import RulesFailed
from actors.table.services import TableServices
from protocol.club import Result
from protocol.codec.json import dumps
from protocol.ids import TableId
from protocol.messages.requests import Ref

log = structlog.get_logger()

# A commit that takes longer than this is not charged to anyone's deadline.
_STALL_MS = 250
# Encoding this many events holds up every table for about a millisecond.
_HEAVY_EVENTS = 400
_BETWEEN_HEAVY_SECONDS = 0.03


@define(eq=False)
class CommitQueue:
    """Owns the steps that the journal does not have yet, and all that waits for them."""

    _table: TableId
    _referee: Referee
    _clock: TableClock
    _services: TableServices
    _meter: Meter
    pending: list[Pending] = Factory(list)
    budget: CheckpointBudget = Factory(CheckpointBudget)
    stored_seating: Seating | None = None
    _records: list[bytes] = Factory(list)
    _result: Result | None = None
    _has_heavy_step: bool = False
    _checkpoints_fail: bool = False

    async def run(self, given: inputs.Input, asker: Peer | None = None, ref: Ref = None) -> None:
        """Make a step of an input, or raise its refusal."""
        referee, limits = self._referee, self._services.limits
        wanted = self.budget.wants(referee.steps + 1) and not self._checkpoints_fail
        before = referee.seating
        self._services.guard.stirred.set()
        try:
            step = await referee.apply(given, self._clock.now(), checkpoint=wanted)
        except RulesFailed:
            log.exception(
                "a game failed", actor=log_name(self._table), game=referee.setup.request.game
            )
            return await self.run(notices.FAULT, asker, ref)
        if len(step.events) > _HEAVY_EVENTS:
            self._has_heavy_step = True
            await self._wait_for_a_gap()
        if isinstance(step.checkpoint, Exception):
            self._checkpoints_fail = True
            name = log_name(self._table)
            log.error("a checkpoint cannot be written", actor=name, exc_info=step.checkpoint)
        elif step.checkpoint and not self.budget.affords(step):
            step = evolve(step, checkpoint=None)
        if step.ended and (before.status == "running" or notices.STARTED in step.events):
            self._result = result_of(self._table, referee.setup, referee.seating, step)
        record = write_step(step)
        self._records.append(record)
        self.budget.count(step, len(record))
        self.pending.append(ShowStep(step, referee.seating, asker, ref))
        too_long = (
            step.number >= limits.table_inputs or self.budget.step_bytes >= self._meter.table_bytes
        )
        if too_long and referee.seating.status != "finished":
            await self.run(notices.TOO_LONG)

    def after_commit(self, *pending: Pending) -> None:
        self.pending += pending

    async def commit(self) -> list[Pending]:
        """Write the steps to the journal, and return what was waiting for them."""
        if self._records:
            await self._write()
        pending, self.pending = self.pending, []
        return pending

    async def _write(self) -> None:
        referee, records, self._records = self._referee, tuple(self._records), []
        first = referee.steps - len(records) + 1
        entry = None
        if referee.seating is not self.stored_seating:
            entry = write_entry(self._table, referee.setup, referee.seating, self._result)
            self._result = None
        setup = dumps(referee.setup) if first == 1 else None
        began, meter = self._clock.now(), self._meter
        meter.note_written(sum(map(len, records), len(setup or b"")))
        write = Write(self._table, first, records, entry, setup, opener=meter.opener)
        await self._services.journal.commit(write)
        self.stored_seating = referee.seating
        if self._has_heavy_step:
            self._has_heavy_step = False
            await self._wait_for_a_gap()
        if self._clock.now() - began > _STALL_MS:
            self._clock.set(began)

    async def _wait_for_a_gap(self) -> None:
        """Space out the encoding of heavy steps, so that other tables get moves in between."""
        async with self._services.heavy_steps:
            await trio.sleep(_BETWEEN_HEAVY_SECONDS)
