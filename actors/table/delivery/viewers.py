"""Those who are looking at a table, and the frames that each of them gets.

Only committed steps come here, so nothing that the gallery sends can be lost in a crash.
"""

from actors.runtime.ws_frames import text_frame
from actors.table.delivery.update import Update
from actors.table.delivery.view_state import Picture
from actors.table.messages import Peer
from actors.table.model.seating import Seating
from actors.table.model.steps import Step
from protocol.errors import CloseCode
from protocol.ids import PlayerId, Seat
from protocol.messages import replies
from protocol.messages.requests import Ref
from protocol.text import Language


class Gallery:
    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        self.viewers: dict[Peer, Seat | None] = {}
        self._feeds: dict[Seat, list[bytes]] = {}

    @property
    def present(self) -> frozenset[PlayerId]:
        """The seated people who are connected."""
        return frozenset(peer.player for peer, seat in self.viewers.items() if seat is not None)

    @property
    def watchers(self) -> int:
        return sum(seat is None for seat in self.viewers.values())

    def admit(self, peer: Peer, seat: Seat | None, now: int, ref: Ref = None) -> None:
        if seat is not None:
            self.release_seat(peer)
        self.viewers[peer] = seat
        peer.outbox.follow(self.picture.table)
        peer.outbox.offer(text_frame(self.picture.snapshot(seat, peer.language, now, ref)))

    def release_seat(self, peer: Peer) -> None:
        """Make way for a peer who is about to be admitted to a seat."""
        self.viewers.pop(peer, None)
        for other in self._turn_out(peer.player):
            other.outbox.close(CloseCode.SUPERSEDED, "A newer connection has the seat.")

    def dismiss(self, player: PlayerId, notice: replies.Left) -> None:
        for peer in self._turn_out(player):
            peer.send(notice)

    def show(self, step: Step, now: int, asker: Peer | None = None, ref: Ref = None) -> None:
        picture = self.picture
        picture.add(step, now)
        updates: dict[Language, tuple[Update, bytes | None]] = {}
        frames = []
        for peer, seat in self.viewers.items():
            if peer.language not in updates:
                update = picture.update(step, peer.language, now)
                updates[peer.language] = update, update.common and text_frame(update.common)
            update, frame = updates[peer.language]
            if peer is asker or (seat is not None and update.singled_out >> seat & 1):
                own = picture.frame(update, seat, now, ref if peer is asker else None)
                frame = own and text_frame(own)
            if frame:
                frames.append((peer.outbox, frame))
        # Apart from the encoding, since each of the two would push the other out of the cache.
        for outbox, frame in frames:
            outbox.offer(frame, picture.table)
        if self._feeds:
            self._feed_bots(
                updates["en"][0] if "en" in updates else picture.update(step, "en", now), now
            )

    def show_start(self, step: Step, seating: Seating, now: int, asker: Peer, ref: Ref) -> None:
        """Closing up empty seats moves people, and only `joined` can tell them so."""
        seats = seating.people
        moved = [p for p, seat in self.viewers.items() if seat not in (None, seats.get(p.player))]
        for peer in moved:
            del self.viewers[peer]
        self.show(step, now, asker, ref)
        for peer in moved:
            if peer.outbox.follows(self.picture.table):
                self.admit(peer, seats[peer.player], now, ref if peer is asker else None)

    def frames_for_bot(self, seat: Seat, now: int) -> tuple[bytes, ...]:
        """What a client in that seat would have got, that its bot has not."""
        if seat not in self._feeds:
            self._feeds[seat] = [self.picture.snapshot(seat, "en", now)]
        return tuple(self._feeds[seat])

    def bot_has_read(self, seat: Seat) -> None:
        self._feeds[seat].clear()

    def stop_feeding(self, seat: Seat) -> None:
        self._feeds.pop(seat, None)

    def _feed_bots(self, update: Update, now: int) -> None:
        for seat, feed in self._feeds.items():
            if frame := self.picture.frame(update, seat, now):
                feed.append(frame)

    def _turn_out(self, player: PlayerId) -> list[Peer]:
        """Empty his seat, and return whom to tell: not one who has just gone to another table."""
        seated = [p for p, seat in self.viewers.items() if p.player == player and seat is not None]
        for peer in seated:
            del self.viewers[peer]
        return [peer for peer in seated if peer.outbox.follows(self.picture.table)]
