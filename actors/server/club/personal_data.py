"""A person's data: copying it out, and clearing an erased player from their tables."""

import time
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from functools import partial

import trio

from actors.club import erasure, ratings, reports, results, sanctions
from actors.club.accounts import Member
from actors.club.rows import LAST
from actors.club.traces import Traces
from actors.server.club.service import Club, woken
from actors.table.messages import Kick
from actors.table.model.records import SavedTable, read_saved
from protocol.codec.json import dumps, unstructure
from protocol.errors import Refusal
from protocol.ids import PlayerId, TableId

_PAGE_RESULTS = 100
_STEPS_AT_ONCE = 50
_BUSY_SECONDS = 0.02
_GATHER_SECONDS = 1
_IDLE_SECONDS = 60
_KICK_SECONDS = 5


async def export(club: Club, member: Member) -> AsyncGenerator[bytes, None]:
    """One JSON document, in parts. Each of its results has the member's own `talk` in that game."""
    player = member.player
    await club.catch_up()
    head = {
        "exported": time.time(),
        "player": player,
        "handle": member.handle,
        "account": member.account,
        "subject": member.subject,
        "since": member.since,
        "rankings": await club.read(ratings.rankings, player),
        "mutes": await club.read(reports.mutes, player),
        "reports": await club.read(reports.made_by, player),
        "sanctions": await club.read(sanctions.in_force, player),
    }
    yield dumps(head)[:-1] + b',"results":['
    before, separator = LAST, b""
    while page := await club.read(results.history, player, None, before, _PAGE_RESULTS, own=True):
        for result in page:
            traces, _ = await _trace(club, result.table, player)
            yield separator + dumps({**unstructure(result), "talk": traces.lines})
            before, separator = result.number or 0, b","
    yield b"]}"


async def keep_erasing(club: Club) -> None:
    """Every node does this, since only the one that runs a table can take a player out of it."""
    pause: float = 1
    while True:
        await woken(club.erasures, pause, min(pause, _GATHER_SECONDS))
        pause = _IDLE_SECONDS
        with suppress(Refusal):
            for table, player in await club.read(erasure.still_seated):
                with suppress(Refusal), trio.move_on_after(_KICK_SECONDS):
                    await _unseat(club, table, player)
            for table, player in await club.read(erasure.due):
                await _clean(club, table, player)
                pause = _BUSY_SECONDS
            if pause == _BUSY_SECONDS:
                await club.spread_changes()


async def _unseat(club: Club, table: TableId, player: PlayerId) -> None:
    saved = await _saved(club, table)
    if saved and (seat := saved.seating.people.get(player)) is not None:
        await club.directory.ask(table, None, partial(Kick, seat))


async def _saved(club: Club, table: TableId) -> SavedTable | None:
    """None if the table has been deleted, or is too damaged to read."""
    row = await club.with_store(lambda store: store.table(table))
    try:
        return read_saved(row) if row else None
    except ValueError:
        return None


async def _clean(club: Club, table: TableId, player: PlayerId) -> None:
    traces, changed = await _trace(club, table, player)
    # The first steps say which name is the player's. They go last, so a crash loses no clue.
    while len(changed) > _STEPS_AT_ONCE:
        if not await club.write(erasure.rewrite_steps, table, changed[-_STEPS_AT_ONCE:]):
            return
        del changed[-_STEPS_AT_ONCE:]
    await club.write(erasure.finish, table, player, traces.seat, changed)


async def _trace(
    club: Club, table: TableId, player: PlayerId
) -> tuple[Traces, list[tuple[int, bytes, bytes]]]:
    """Go through a record. Each step that has a trace is given as it is, and as it is without."""
    saved = await _saved(club, table)
    traces = Traces(player, saved.setup.awaited.get(player) if saved else None)
    changed, number = [], 0
    async with aclosing(club.directory.journal.steps(table)) as pages:
        async for page in pages:
            for data in page:
                number += 1
                if erased := traces.erase(data):
                    changed.append((number, data, erased))
                # The tables share this thread, and get their turns between steps.
                await trio.lowlevel.checkpoint()
    return traces, changed
