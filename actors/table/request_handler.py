"""What each request from a client means at a table. A refusal is raised, and changes nothing."""

from collections import Counter
from functools import partial
from typing import assert_never

from attrs import evolve

from actors.runtime.limits import Limits
from actors.runtime.rate import Bucket
from actors.runtime.ws_frames import text_frame
from actors.table.clock import TableClock
from actors.table.core.referee import Referee
from actors.table.delivery.commit_queue import Ledger
from actors.table.delivery.viewers import Gallery
from actors.table.messages import Enter, Peer
from actors.table.model import inputs
from actors.table.player_mailboxes import Players
from protocol.codec.json import dumps
from protocol.errors import Code, Refusal
from protocol.ids import PlayerId, Seat
from protocol.messages import replies, requests
from protocol.messages.prompts import Inputs
from protocol.text import Label

_SNAPSHOT_BURST_SECONDS = 30


class Desk:
    def __init__(
        self,
        referee: Referee,
        ledger: Ledger,
        gallery: Gallery,
        players: Players,
        clock: TableClock,
        limits: Limits,
    ) -> None:
        self.lines_said: Counter[Seat] = Counter()
        self.arriving: set[PlayerId] = set()
        """Who has joined in this batch, and is not in the gallery yet."""
        self._referee = referee
        self._ledger = ledger
        self._gallery = gallery
        self._players = players
        self._clock = clock
        self._limits = limits
        self._talk_rates: dict[Seat, Bucket] = {}
        self._snapshot_rates: dict[Seat | None, Bucket] = {}

    async def enter(self, entry: Enter) -> None:
        held = None if entry.watch else self._referee.seating.people.get(entry.peer.player)
        self._ration_snapshot(held)
        seat = None if entry.watch else await self._seat(entry.peer, entry.seat)
        if seat is not None:
            self.arriving.add(entry.peer.player)
        self._ledger.afterwards(partial(self._admit, entry, seat))

    async def serve(self, peer: Peer, request: requests.TableRequest) -> None:
        if peer not in self._gallery.viewers:
            raise not_at_table()
        ledger, ref = self._ledger, request.ref
        match request:
            case requests.Answer():
                seat = self._seat_of(peer)
                if self._is_repeat(seat, request):
                    return self._acknowledge(peer, ref, request.prompt)
                given = inputs.Answer(seat, request.prompt, request.option, request.inputs)
                await ledger.run(given, peer, ref)
            case requests.Say(text):
                if self._gallery.viewers[peer] is None:
                    raise Refusal(
                        Code.MAY_NOT_SPEAK, "say: watchers cannot talk.", "say：旁观者不能发言。"
                    )
                await self.say(self._seat_of(peer), text, peer, ref)
            case requests.Hint():
                self._hint(peer, ref)
            case requests.Reclaim():
                seat = self._seat_of(peer)
                if self._stood_in(seat):
                    await ledger.run(inputs.Reclaim(seat), peer, ref)
                else:
                    self._acknowledge(peer, ref)
            case requests.Leave() | requests.Concede():
                await self._leave(peer, isinstance(request, requests.Concede), ref)
            case requests.Start(bots):
                self._check_host(peer)
                await ledger.run(inputs.Start(bots), peer, ref)
            case requests.Unseat(seat):
                self._check_host(peer)
                await self.remove(seat, replies.Left("unseated"), peer, ref)
            case _:
                assert_never(request)

    async def say(
        self, seat: Seat, text: str, asker: Peer | None = None, ref: requests.Ref = None
    ) -> None:
        limits = self._limits
        if not text.strip() or len(text) > limits.talk_chars:
            raise Refusal(
                Code.BAD_MESSAGE,
                f"text: expected 1 to {limits.talk_chars} characters.",
                f"text：应为 1 至 {limits.talk_chars} 个字。",
            )
        if self.lines_said[seat] >= limits.talk_lines:
            raise Refusal(
                Code.LIMIT_REACHED,
                f"say: a seat may say {limits.talk_lines} lines in a game.",
                f"say：每局每人最多发言 {limits.talk_lines} 次。",
            )
        if seat not in self._talk_rates:
            self._talk_rates[seat] = Bucket(limits.talk_per_second, limits.talk_burst)
        self._talk_rates[seat].demand(Label("lines of talk", "发言"))
        await self._ledger.run(inputs.Say(seat, text), asker, ref)
        self.lines_said[seat] += 1

    async def remove(
        self, seat: Seat, notice: replies.Left, asker: Peer | None = None, ref: requests.Ref = None
    ) -> None:
        """Take a seat away from whoever has it."""
        seating = self._referee.seating
        player = seating[seat].player
        if seating.status == "finished" or (seating.status == "running" and player is None):
            raise Refusal(Code.NO_SUCH_SEAT, f"seat: no person is playing in {seat}.")
        if player:
            if asker and asker.player == player:
                notice = evolve(notice, ref=ref)
            self._ledger.afterwards(partial(self._gallery.dismiss, player, notice))
        await self._ledger.run(inputs.Leave(seat), asker, ref)

    def plan_rematch(self, peer: Peer) -> requests.Create:
        seating = self._referee.seating
        if seating.status != "finished":
            raise Refusal(
                Code.NOT_FINISHED, "rematch: the game is not over.", "rematch：本局还没有结束。"
            )
        if seating.rematch is None:
            self._seat_of(peer)
        request = self._referee.setup.request
        return evolve(request, seats=len(seating.occupants), bots=seating.house_bots, seed=None)

    async def _seat(self, peer: Peer, wanted: Seat | None) -> Seat:
        seating = self._referee.seating
        seat = seating.people.get(peer.player)
        if seat is not None and (wanted in (None, seat) or seating.status != "waiting"):
            if self._stood_in(seat):
                await self._ledger.run(inputs.Reclaim(seat))
            return seat
        seat = seating.choose_seat(wanted)
        # If he is only changing seats, the old one's updates are no longer his.
        self._ledger.afterwards(partial(self._gallery.release_seat, peer))
        await self._ledger.run(inputs.Sit(seat, peer.player, peer.name))
        return seat

    def _admit(self, entry: Enter, seat: Seat | None) -> None:
        gallery, limit = self._gallery, self._limits.watchers
        self.arriving.discard(entry.peer.player)
        watching_already = gallery.viewers.get(entry.peer, 0) is None
        if seat is None and not watching_already and gallery.watchers >= limit:
            en, zh = (
                f"watch: this table has its {limit} watchers.",
                f"watch：旁观者已满 {limit} 人。",
            )
            entry.reply.fail(Refusal(Code.LIMIT_REACHED, en, zh))
        else:
            gallery.admit(entry.peer, seat, self._clock.now(), entry.ref)
            entry.reply.set(None)

    def _is_repeat(self, seat: Seat, request: requests.Answer) -> bool:
        last = self._referee.last_answers.get(seat)
        if last is None or last.prompt != request.prompt:
            return False
        return last.option == request.option and _same(last.inputs, request.inputs)

    def _hint(self, peer: Peer, ref: requests.Ref) -> None:
        referee, seat = self._referee, self._seat_of(peer)
        if not referee.seating.allows_hints(referee.setup):
            raise Refusal(
                Code.NO_HINT, "hint: this table does not allow hints.", "hint：本桌不允许提示。"
            )
        if seat not in self._gallery.picture.prompts or seat not in referee.asked:
            raise Refusal(
                Code.NO_HINT, "hint: you are not being asked.", "hint：现在不需要你行动。"
            )
        self._ration_snapshot(seat)
        self._ledger.afterwards(partial(self._players.advise, seat, peer, ref))

    def _ration_snapshot(self, seat: Seat | None) -> None:
        """A long game's holds up every table. Each seat has a ration, and all others share one."""
        if seat not in self._snapshot_rates:
            rate = self._limits.snapshot_events_per_second
            self._snapshot_rates[seat] = Bucket(rate, max(1, rate * _SNAPSHOT_BURST_SECONDS))
        what = Label("requests for this game's history", "读取本局记录")
        self._snapshot_rates[seat].demand(what, self._gallery.picture.length)

    async def _leave(self, peer: Peer, concede: bool, ref: requests.Ref) -> None:
        ledger, viewers = self._ledger, self._gallery.viewers
        gives_up_seat = viewers[peer] is not None and self._referee.seating.status != "finished"
        if gives_up_seat:
            await ledger.run(inputs.Leave(self._seat_of(peer), concede))
        ledger.afterwards(partial(viewers.pop, peer, None))
        ledger.afterwards(partial(peer.send, replies.Left(ref=ref)))
        if gives_up_seat:
            # A newer connection of his may have been let into the seat earlier in this batch.
            ledger.afterwards(partial(self._gallery.dismiss, peer.player, replies.Left()))

    def _acknowledge(self, peer: Peer, ref: requests.Ref, answered: int | None = None) -> None:
        fields = {"type": "update", "answered": answered, "ref": ref}
        frame = dumps({key: value for key, value in fields.items() if value is not None})
        self._ledger.afterwards(partial(peer.outbox.offer, text_frame(frame)))

    def _seat_of(self, peer: Peer) -> Seat:
        # The gallery lags the referee by the steps not yet committed, so both must agree.
        seat = self._gallery.viewers.get(peer)
        occupants = self._referee.seating.occupants
        if seat is not None:
            occupant = occupants[seat] if seat < len(occupants) else None
            if occupant and occupant.player == peer.player:
                return seat
            if (moved_to := self._referee.seating.people.get(peer.player)) is not None:
                return moved_to
        raise Refusal(Code.NOT_SEATED, "You have no seat at this table.", "你没有在本桌入座。")

    def _stood_in(self, seat: Seat) -> bool:
        seating = self._referee.seating
        return seating.status == "running" and seating[seat].stand_in

    def _check_host(self, peer: Peer) -> None:
        seating = self._referee.seating
        if seating.status != "waiting":
            raise Refusal(Code.ALREADY_STARTED, "The game has already begun.", "游戏已经开始。")
        if peer.player != seating.host:
            raise Refusal(
                Code.NOT_CREATOR, "Only the table's creator may do that.", "只有桌主可以这样做。"
            )


def not_at_table() -> Refusal:
    return Refusal(Code.NOT_AT_TABLE, "Join or watch a table first.", "请先加入或旁观一张牌桌。")


def _same(kept: Inputs, sent: Inputs) -> bool:
    """`kept` has only what its form asked for, and has that even if it was left out."""
    return all((sent.get(name) or None) == (value or None) for name, value in kept.items())
