"""Keeps this node's connections true to the store: ended sessions, bans, mutes and new handles.

Whatever changes one of those also adds a numbered row to `changes`, which every node reads.
"""

from contextlib import suppress
from functools import partial

from actors.club import sanctions
from actors.club.admission import Admission, admit
from actors.club.erasure import TABLE_SUBJECT
from actors.club.rows import changes_after
from actors.server.club.presence import Changed, Visit
from actors.server.club.service import Club, Wake, woken
from actors.server.lobby.messages import Evict
from protocol.errors import CloseCode, Refusal
from protocol.ids import TableId

_SHARED_SECONDS = 1
# A process with the store to itself is woken for each change, unless the writer was cut off.
_ALONE_SECONDS = 15


async def follow_changes(club: Club, shared: bool) -> None:
    seen = 0
    while True:
        waiting = await woken(club.revocations, _SHARED_SECONDS if shared else _ALONE_SECONDS)
        with suppress(Refusal):
            if changes := await club.read(changes_after, seen):
                await _apply(club, {subject for _, subject in changes}, changes[-1][0])
                seen = changes[-1][0]
        for reply in waiting:
            reply.set(None)


async def refresh(club: Club, visit: Visit) -> Admission | None:
    """Look a connection's player up again, and close it if they may no longer be here."""
    if (credentials := visit.credentials) is None:
        return None
    found = await club.read(admit, credentials)
    if found.spreads and credentials.address:
        await club.write(sanctions.spread, visit.peer.player, credentials.address)
        club.revocations.offer(Wake())
    if visit.credentials is credentials:
        note(visit, found)
    return found


def note(visit: Visit, found: Admission) -> None:
    peer, member = visit.peer, found.member
    if found.as_of < visit.as_of:
        return
    visit.as_of = found.as_of
    if found.player != peer.player:
        peer.outbox.close(CloseCode.SIGNED_OUT, "This session has ended.")
    elif found.ban:
        peer.outbox.close(CloseCode.BANNED, "You have been banned.")
    else:
        standing = peer.standing
        standing.handle, standing.account = (
            (member.handle, member.account) if member else (None, None)
        )
        standing.silenced_until = found.silenced_until
        standing.mutes = frozenset(each.player for each in found.mutes)


async def _apply(club: Club, subjects: set[str], through: int) -> None:
    for visit in await club.presence.ask(partial(Changed, subjects, through)):
        await refresh(club, visit)
    tables = (each for each in subjects if each.startswith(TABLE_SUBJECT))
    # A finished table that is in memory still has the names that were erased from its record.
    if rewritten := tuple(TableId(each.removeprefix(TABLE_SUBJECT)) for each in tables):
        await club.directory.lobby.send(Evict(rewritten))
    club.erasures.offer(Wake())
