"""Commit before send.

Inputs run at once, but all that anyone could notice, refusals and snapshots too, waits here in
order until the journal has the steps before it.
"""

from collections.abc import Callable
from functools import partial

import structlog
import trio

from actors.journal.actor import Journal
from actors.journal.stores.base import Write
from actors.runtime.limits import Limits
from actors.table.clock import TableClock
from actors.table.core import notices
from actors.table.core.referee import Referee
from actors.table.delivery.viewers import Gallery
from actors.table.messages import Peer, log_name
from actors.table.model import inputs
from actors.table.model.records import write_entry
from actors.table.model.seating import Seating
from actors.table.model.steps import Step, write_step
from actors.table.rules.table import RulesFailed
from protocol.codec.json import dumps
from protocol.ids import Seat
from protocol.messages.requests import Ref

log = structlog.get_logger()

# A commit that takes longer than this is not charged to anyone's deadline.
_STALL_MS = 250
# Encoding this many events holds up every table for about a millisecond.
_HEAVY_EVENTS = 400
_BETWEEN_HEAVY_SECONDS = 0.03


class Ledger:
    def __init__(
        self,
        referee: Referee,
        gallery: Gallery,
        clock: TableClock,
        journal: Journal,
        limits: Limits,
        heavy_work: trio.Lock,
    ) -> None:
        self.stored_bytes = 0
        self.stored_seating: Seating | None = None
        self.prompted: set[Seat] = set()
        """Seats whose prompts have changed since their players were last told."""
        self._referee = referee
        self._gallery = gallery
        self._clock = clock
        self._journal = journal
        self._limits = limits
        self._heavy_work = heavy_work
        self._is_heavy = False
        self._table = gallery.picture.table
        self._records: list[bytes] = []
        self._held: list[Callable[[], object]] = []

    async def run(self, given: inputs.Input, asker: Peer | None = None, ref: Ref = None) -> None:
        """Make a step of an input, or raise its refusal."""
        referee, limits = self._referee, self._limits
        try:
            step = await referee.apply(given, self._clock.now())
        except RulesFailed:
            log.exception(
                "a game failed", actor=log_name(self._table), game=referee.setup.request.game
            )
            return await self.run(notices.FAULT, asker, ref)
        if len(step.events) > _HEAVY_EVENTS:
            self._is_heavy = True
            await self._wait_for_a_gap()
        record = write_step(step)
        self._records.append(record)
        self.stored_bytes += len(record)
        self._held.append(partial(self._show, step, referee.seating, asker, ref))
        too_long = step.number >= limits.table_inputs or self.stored_bytes >= limits.table_bytes
        if too_long and referee.seating.status != "finished":
            await self.run(notices.TOO_LONG)

    def afterwards(self, action: Callable[[], object]) -> None:
        self._held.append(action)

    async def commit(self) -> None:
        if not self._records:
            return
        referee, records, self._records = self._referee, tuple(self._records), []
        first = referee.steps - len(records) + 1
        entry = None
        if referee.seating is not self.stored_seating:
            entry = write_entry(self._table, referee.setup, referee.seating)
        setup = dumps(referee.setup) if first == 1 else None
        began = self._clock.now()
        await self._journal.commit(Write(self._table, first, records, entry, setup))
        self.stored_seating = referee.seating
        if self._is_heavy:
            self._is_heavy = False
            await self._wait_for_a_gap()
        if self._clock.now() - began > _STALL_MS:
            self._clock.set(began)

    def release(self) -> None:
        assert not self._records
        held, self._held = self._held, []
        for action in held:
            action()

    async def _wait_for_a_gap(self) -> None:
        """Space out the encoding of heavy steps, so that other tables get moves in between."""
        async with self._heavy_work:
            await trio.sleep(_BETWEEN_HEAVY_SECONDS)

    def _show(self, step: Step, seating: Seating, asker: Peer | None, ref: Ref) -> None:
        if asker and type(step.input) is inputs.Start:
            self._gallery.show_start(step, seating, self._clock.now(), asker, ref)
        else:
            self._gallery.show(step, self._clock.now(), asker, ref)
        self.prompted.update(step.prompts)
        if type(given := step.input) is inputs.Answer and step.prompts.get(given.seat) is None:
            # Not worth waking its player: an old deadline is ignored if it ever comes.
            self.prompted.discard(given.seat)
