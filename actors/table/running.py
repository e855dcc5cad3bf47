"""A table's life in memory, from opening or loading it until nobody needs it."""

from functools import partial

import structlog
import trio

from actors.journal.stores.base import Fenced, Saved, Standing, Store
from actors.runtime.fairness import act_for
from actors.runtime.guard import Watch, put_under
from actors.runtime.mailbox import Mailbox
from actors.runtime.shares import Meter, metered
from actors.runtime.supervision import supervise
from actors.table.actor import TableActor
from actors.table.delivery.view_state import ViewState
from actors.table.delivery.viewers import Viewers
from actors.table.messages import TableMessage, log_name
from actors.table.model.records import read_saved
from actors.table.model.setup import Setup
from actors.table.services import TableServices
from protocol.errors import CloseCode, ungrouped
from protocol.ids import TableId

log = structlog.get_logger()


async def run_table(
    services: TableServices,
    table: TableId,
    setup: Setup | None,
    asker: str | None,
    inbox: Mailbox[TableMessage],
) -> None:
    """Open a new table, or with no `setup` load it from the journal. The asker pays for either."""
    act_for(meter := services.accounts.meter(asker))
    viewers = Viewers(ViewState(table))
    try:
        with ungrouped(ignoring=trio.Cancelled):
            await metered(_run(services, setup, meter, viewers, inbox))
    except Fenced:
        log.warning("the table has changed hands", actor=log_name(table))
    except Exception:
        for peer in viewers.seats:
            peer.outbox.close(CloseCode.FAULT, "The table failed. Join it again.")
        raise
    finally:
        meter.unload()
        for peer in viewers.seats:
            peer.outbox.close(CloseCode.TRY_AGAIN, "The table is moving. Join it again.")


async def _run(
    services: TableServices,
    setup: Setup | None,
    meter: Meter,
    viewers: Viewers,
    inbox: Mailbox[TableMessage],
) -> None:
    table, saved, standing = viewers.shown.table, None, Standing(meter.opener, struck_out=False)
    if setup is None:
        row, standing = await services.journal.read(partial(_look_up, table))
        if row is None:
            return
        setup = (saved := read_saved(row)).setup
        meter.bill(meter.opener or standing.opener)
    put_under(watch := Watch(services.guard, meter, table, setup.request.game))
    name = log_name(table)
    async with trio.open_nursery() as afterwards:
        try:
            async with supervise(name) as supervisor:
                live = TableActor(services, setup, viewers, supervisor, inbox, meter)
                await live.open(saved, standing)
                while live.loaded and not live.finished:
                    await live.work()
                # This has a task of its own, since rules with a bug may refuse to be cancelled.
                live.players.forget()
                afterwards.start_soon(lambda: metered(_stay(live, inbox)), name=f"{name}/over")
        finally:
            watch.finish()


async def _stay(live: TableActor, inbox: Mailbox[TableMessage]) -> None:
    """The game's actors have ended. The table stays for whoever is still looking."""
    with inbox:
        while live.loaded:
            await live.work()


def _look_up(table: TableId, store: Store) -> tuple[Saved | None, Standing]:
    return store.table(table), store.standing(table)
