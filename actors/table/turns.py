"""How a table that is over its share of the event loop waits for its turn."""

import trio

from actors.runtime.mailbox import Mailbox
from actors.runtime.shares import Meter
from actors.runtime.supervision import owned_tasks
from actors.table.messages import BotMoved, Expired, TableMessage


async def wait_for_turn(
    meter: Meter, inbox: Mailbox[TableMessage], taken: list[TableMessage]
) -> None:
    """A person never waits in the bots' queue. Messages read to find one are added to `taken`."""

    async def until_someone_comes(waiting: trio.CancelScope) -> None:
        while not taken or isinstance(taken[-1], BotMoved | Expired):
            taken.append(await inbox.receive())
        waiting.cancel()

    if meter.attended:
        await meter.wait()
    else:
        async with owned_tasks() as nursery:
            nursery.start_soon(until_someone_comes, nursery.cancel_scope)
            await meter.wait()
