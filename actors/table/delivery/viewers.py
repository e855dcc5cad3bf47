"""Those who are looking at a table, and the frames that each of them gets.

Only committed steps come here, so nothing that is sent from here can be lost in a crash.
"""

from collections.abc import Mapping

from actors.runtime.ws_frames import text_frame
from actors.table.delivery.update import Update
from actors.table.delivery.view_state import ViewState
from actors.table.messages import Peer
from actors.table.model.seating import Seating
from actors.table.model.steps import OpenPrompt, Step
from protocol.club import ChatLine
from protocol.codec.json import dumps
from protocol.errors import CloseCode
from protocol.ids import PlayerId, Seat
from protocol.messages import replies
from protocol.messages.requests import Ref
from protocol.text import Language


class Viewers:
    """Owns the list of connections at the table, and the frames that its bots have yet to get."""

    def __init__(self, shown: ViewState) -> None:
        self.shown = shown
        self.seats: dict[Peer, Seat | None] = {}
        """Each connection's seat, or None for a watcher."""
        self.feeds: dict[Seat, list[bytes]] = {}
        """A bot's frames are saved up, so that its player wakes only when it is asked something."""

    @property
    def present(self) -> frozenset[PlayerId]:
        """The seated people who are connected."""
        return frozenset(peer.player for peer, seat in self.seats.items() if seat is not None)

    @property
    def watchers(self) -> int:
        return sum(seat is None for seat in self.seats.values())

    def admit(self, peer: Peer, seat: Seat | None, snapshot: bytes) -> None:
        if seat is not None:
            self.release_seat(peer)
        self.seats[peer] = seat
        peer.outbox.follow(self.shown.table)
        peer.outbox.offer(text_frame(snapshot))

    def release_seat(self, peer: Peer) -> None:
        """Make way for a peer who is about to be admitted to a seat."""
        self.seats.pop(peer, None)
        for other in self._unseat(peer.player):
            other.outbox.close(CloseCode.SUPERSEDED, "A newer connection has the seat.")

    def dismiss(self, player: PlayerId, notice: replies.Left) -> None:
        for peer in self._unseat(player):
            peer.send(notice)

    def remove_moved(self, seating: Seating) -> list[Peer]:
        """Remove and return the connections whose people now sit elsewhere."""
        people = seating.people
        moved = [p for p, seat in self.seats.items() if seat not in (None, people.get(p.player))]
        for peer in moved:
            del self.seats[peer]
        return moved

    def show(
        self, step: Step, now: int, asker: Peer | None = None, ref: Ref = None
    ) -> dict[Seat, OpenPrompt | None]:
        """Send each viewer its frame, and return the prompts that the step opened or closed."""
        shown = self.shown
        prompts = shown.add(step, now)
        updates: dict[Language, tuple[Update, bytes | None]] = {}
        frames = []
        for peer, seat in self.seats.items():
            if peer.language not in updates:
                update = shown.update(step, peer.language, now)
                updates[peer.language] = update, update.common and text_frame(update.common)
            update, frame = updates[peer.language]
            if peer is asker or (seat is not None and update.singled_out >> seat & 1):
                own = shown.frame(update, seat, now, ref if peer is asker else None)
                frame = own and text_frame(own)
            if frame:
                frames.append((peer.outbox, frame))
        # Writing has a loop of its own: in turn with encoding, both would miss the CPU's cache.
        for outbox, frame in frames:
            outbox.offer(frame, shown.table)
        if self.feeds:
            update = updates["en"][0] if "en" in updates else shown.update(step, "en", now)
            for seat, feed in self.feeds.items():
                if frame := shown.frame(update, seat, now):
                    feed.append(frame)
        return prompts

    def show_resumed(self, prompts: Mapping[Seat, OpenPrompt | None], now: int) -> None:
        """Send those who came before the rules were back what their snapshots lacked."""
        for peer, seat in self.seats.items():
            prompt = None if seat is None else prompts.get(seat)
            if frame := self.shown.resumed_frame(prompt, peer.language, now):
                peer.outbox.offer(text_frame(frame), self.shown.table)

    def show_chat(self, peer: Peer, lines: tuple[ChatLine, ...], ref: Ref) -> None:
        if peer in self.seats:
            frame = {"type": "update", "chat": lines} | ({} if ref is None else {"ref": ref})
            peer.outbox.offer(text_frame(dumps(frame)), self.shown.table)

    def take_feed(self, seat: Seat) -> tuple[bytes, ...]:
        if seat not in self.feeds:
            return ()
        frames, self.feeds[seat] = tuple(self.feeds[seat]), []
        return frames

    def _unseat(self, player: PlayerId) -> list[Peer]:
        """Remove a player's seated connections, and return those still following this table."""
        seated = [p for p, seat in self.seats.items() if p.player == player and seat is not None]
        for peer in seated:
            del self.seats[peer]
        return [peer for peer in seated if peer.outbox.follows(self.shown.table)]
