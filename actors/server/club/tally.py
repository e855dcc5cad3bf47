"""Numbers new results and rates them, a few at a time, between the tables' commits."""

from contextlib import suppress
from functools import partial

from actors.club import ratings, results
from actors.club.recorded import Recorded, read_result
from actors.server.club.service import Club, woken
from protocol.club import Result
from protocol.errors import Refusal
from protocol.ids import TableId

# A busy server ends many games a second, and they can share one transaction.
_GATHER_SECONDS = 0.5
_BUSY_SECONDS = 0.02
# This finds what a crash, or another node's, left uncounted.
_IDLE_SECONDS = 15


async def keep_tally(club: Club) -> None:
    pause: float = 1
    while True:
        waiting = await woken(club.tally, pause, min(pause, _GATHER_SECONDS))
        pause = _IDLE_SECONDS
        with suppress(Refusal):
            has_more = await _number_some(club)
            if await club.read(ratings.are_behind):
                await club.write(ratings.rate_some)
                has_more = True
            pause = _BUSY_SECONDS if has_more else pause
        for reply in waiting:
            reply.set(None)


async def _number_some(club: Club) -> bool:
    found: dict[TableId, Result | Recorded] = {}
    for table, result in (await club.read(results.unnumbered)).items():
        found[table] = result or await club.with_store(partial(read_result, table=table))
    if found:
        await club.write(results.number, found)
    return len(found) == results.AT_ONCE
