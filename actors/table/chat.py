"""Talk that is no part of the game: before it, after it, and among its watchers.

It never reaches the rules or the journal, and goes when the table leaves memory. A watcher's line
goes to watchers alone, and to nobody who has a seat, on any connection.
"""

from collections import deque
from collections.abc import Iterable

import orjson
from attrs import Factory, define

from actors.runtime.limits import Limits
from actors.runtime.rate import Bucket
from actors.table.delivery import pending
from actors.table.delivery.commit_queue import CommitQueue
from actors.table.delivery.viewers import Viewers
from actors.table.messages import Peer
from actors.table.model.seating import Seating
from protocol.club import ChatLine, Person
from protocol.ids import PlayerId, Seat
from protocol.messages.events import Said, Spoke
from protocol.messages.requests import Ref
from protocol.text import Label

_KEPT_LINES = 100
_QUOTED_LINES = 20
# A new guest costs nothing, so watchers also share one limit, of this many seats' worth.
_WATCHERS_SHARE = 3
_LINES = Label("lines of talk", "发言")


@define(eq=False)
class Chat:
    """Owns the latest lines, and the rate of each speaker."""

    _queue: CommitQueue
    _viewers: Viewers
    _limits: Limits
    _lines: deque[ChatLine] | None = None
    _rates: dict[PlayerId | None, Bucket] = Factory(dict)

    def say(self, peer: Peer, seat: Seat | None, text: str, seating: Seating, ref: Ref) -> None:
        self._rates = {speaker: rate for speaker, rate in self._rates.items() if not rate.full}
        self._spend(peer.player, 1)
        if seat is None:
            self._spend(None, _WATCHERS_SHARE)
        name = peer.shown_name if seat is None else seating[seat].name
        line = ChatLine(peer.player, name, text, seat, peer.standing.account)
        if self._lines is None:
            self._lines = deque(maxlen=_KEPT_LINES)
        self._lines.append(line)
        arriving = (each.entry.peer for each in self._queue.pending if type(each) is pending.Admit)
        for other in dict.fromkeys((*self._viewers.seats, *arriving)):
            if other is peer or _heard_by(other, seating, (line,)):
                told = pending.ShowChat(other, (line,), ref if other is peer else None)
                self._queue.after_commit(told)

    def catch_up(self, peer: Peer, seating: Seating) -> None:
        """Follow a newcomer's snapshot with the lines so far."""
        if self._lines and (lines := _heard_by(peer, seating, self._lines)):
            self._queue.after_commit(pending.ShowChat(peer, lines))

    def quote(
        self, peer: Peer, speaker: PlayerId, seating: Seating
    ) -> tuple[Person, tuple[str, ...]] | None:
        """Someone's latest lines, of those that this peer may read. None if they are a stranger."""
        chat = [
            line
            for line in self._lines or ()
            if line.player == speaker and _may_hear(peer, seating, line)
        ]
        listener = self._viewers.seats.get(peer)
        name, played = chat[-1].name if chat else None, []
        for seat, occupant in enumerate(seating.occupants):
            if occupant and speaker in (occupant.player, occupant.former):
                name, played = occupant.name, self._lines_in_game(seat, listener)
        lines = (*played[-_QUOTED_LINES:], *(line.text for line in chat[-_QUOTED_LINES:]))
        return None if name is None else (Person(speaker, name), lines)

    def _lines_in_game(self, speaker: Seat, listener: Seat | None) -> list[str]:
        bodies = (event.body for event in self._viewers.shown.history(listener))
        events = (orjson.loads(body) for body in bodies if b'"text":' in body)
        talk = (each for each in events if each["type"] in (Said.type, Spoke.type))
        return [each["text"] for each in talk if each.get("seat") == speaker]

    def _spend(self, speaker: PlayerId | None, share: int) -> None:
        limits = self._limits
        fresh = Bucket(share * limits.talk_per_second, share * limits.talk_burst)
        self._rates.setdefault(speaker, fresh).demand(_LINES)


def _heard_by(peer: Peer, seating: Seating, lines: Iterable[ChatLine]) -> tuple[ChatLine, ...]:
    muted = peer.standing.mutes
    return tuple(
        line for line in lines if line.player not in muted and _may_hear(peer, seating, line)
    )


def _may_hear(peer: Peer, seating: Seating, line: ChatLine) -> bool:
    return line.seat is not None or peer.player not in seating.people
