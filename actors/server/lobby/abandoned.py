"""Ends a game that nobody has come back to. It needs no rules, so the game need not be served."""

from contextlib import aclosing

import orjson
import structlog
from attrs import evolve

from actors.journal.actor import Journal
from actors.journal.stores.base import Write
from actors.table.history.sound_steps import SoundSteps
from actors.table.messages import log_name
from actors.table.model.audience import EVERYONE
from actors.table.model.inputs import Close
from actors.table.model.records import read_saved, write_entry
from actors.table.model.results import result_of
from actors.table.model.steps import Step, make_event, write_step
from protocol.codec.json import dumps
from protocol.ids import Seat, TableId
from protocol.messages.events import Ended
from protocol.text import Label

log = structlog.get_logger()

_CLOSE = Close(
    "abandoned", Label("Nobody came back, so the game is over.", "一直无人回来，本局结束。")
)


async def end_as_abandoned(journal: Journal, table: TableId) -> None:
    """Write the table's last step. The table must not be running."""
    saved = await journal.read(lambda store: store.table(table))
    if saved is None:
        return
    setup, seating, _ = read_saved(saved)
    if seating.status == "finished":
        return
    steps, at = SoundSteps(), 0
    asked: dict[Seat, int | None] = {}
    async with aclosing(journal.steps(table)) as pages:
        async for page in pages:
            for step in filter(None, map(steps.read, page)):
                at = step.at
                asked |= step.asked
    began = seating.status == "running"
    seating, ended = evolve(seating, status="finished"), Ended((), _CLOSE.reason)
    last = Step(
        steps.count + 1,
        at,
        _CLOSE,
        (make_event(ended, EVERYONE, _CLOSE.label),),
        public={"table": orjson.loads(dumps(seating.view(setup)))},
        asked={seat: None for seat, prompt in asked.items() if prompt is not None},
        ended=ended,
    )
    result = result_of(table, setup, seating, last) if began else None
    entry = write_entry(table, setup, seating, result)
    await journal.commit(Write(table, last.number, (write_step(last),), entry))
    log.info("table abandoned", actor=log_name(table))
