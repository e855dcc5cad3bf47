"""What each request from a client means at a table. A refusal is raised, and changes nothing."""

import time
from collections import Counter
from typing import assert_never

from attrs import Factory, define, evolve

from actors.runtime.limits import Limits
from actors.runtime.rate import Bucket
from actors.table.chat import Chat
from actors.table.core import admission
from actors.table.core.referee import Referee
from actors.table.delivery import pending
from actors.table.delivery.commit_queue import CommitQueue
from actors.table.delivery.viewers import Viewers
from actors.table.messages import Enter, Peer, RematchPlan
from actors.table.model import inputs
from protocol.errors import Code, Refusal, not_at_table, removed
from protocol.ids import Seat
from protocol.messages import replies, requests
from protocol.messages.prompts import Inputs
from protocol.text import Label

_SNAPSHOT_BURST_SECONDS = 30


@define(eq=False)
class RequestHandler:
    """Turns requests into inputs and pending replies. It owns the rate limits of each seat."""

    _referee: Referee
    _queue: CommitQueue
    _viewers: Viewers
    _limits: Limits
    chat: Chat
    lines_said: Counter[Seat] = Factory(Counter)
    _talk_rates: dict[Seat, Bucket] = Factory(dict)
    _snapshot_rates: dict[Seat | None, Bucket] = Factory(dict)

    async def enter(self, entry: Enter) -> None:
        if why := dict(self._referee.seating.removed).get(entry.peer.player):
            raise removed(why)
        held = None if entry.watch else self._referee.seating.people.get(entry.peer.player)
        self._limit_snapshots(held)
        seat = None if entry.watch else await self._seat(entry.peer, entry.seat)
        self._queue.after_commit(pending.Admit(entry, seat))
        self.chat.catch_up(entry.peer, self._referee.seating)

    async def serve(self, peer: Peer, request: requests.TableRequest) -> None:
        if peer not in self._viewers.seats:
            raise not_at_table()
        queue, ref = self._queue, request.ref
        match request:
            case requests.Answer():
                seat = self._seat_of(peer)
                if self._is_repeat(seat, request):
                    return queue.after_commit(pending.Acknowledge(peer, ref, request.prompt))
                given = inputs.Answer(seat, request.prompt, request.option, request.inputs)
                await queue.run(given, peer, ref)
            case requests.Say(text):
                await self._talk(peer, text, ref)
            case requests.Hint():
                self._hint(peer, ref)
            case requests.Reclaim():
                seat = self._seat_of(peer)
                if self._stood_in(seat):
                    await queue.run(inputs.Reclaim(seat), peer, ref)
                else:
                    queue.after_commit(pending.Acknowledge(peer, ref))
            case requests.Leave() | requests.Concede():
                await self._leave(peer, isinstance(request, requests.Concede), ref)
            case requests.Start(bots, patient):
                self._check_host(peer, unless_away=True)
                admission.check_start(self._referee.setup, self._referee.seating, peer.player, bots)
                await queue.run(inputs.Start(bots, patient), peer, ref)
            case requests.Unseat(seat):
                self._check_host(peer)
                await self.remove(seat, replies.Left("unseated"), peer, ref)
            case _:
                assert_never(request)

    async def say(
        self, seat: Seat, text: str, asker: Peer | None = None, ref: requests.Ref = None
    ) -> None:
        limits = self._limits
        _check_line(text, limits)
        if self.lines_said[seat] >= limits.talk_lines:
            raise Refusal(
                Code.LIMIT_REACHED,
                f"say: a seat may say {limits.talk_lines} lines in a game.",
                f"say：每局每人最多发言 {limits.talk_lines} 次。",
            )
        if seat not in self._talk_rates:
            self._talk_rates[seat] = Bucket(limits.talk_per_second, limits.talk_burst)
        self._talk_rates[seat].demand(Label("lines of talk", "发言"))
        await self._queue.run(inputs.Say(seat, text), asker, ref)
        self.lines_said[seat] += 1

    async def remove(
        self, seat: Seat, notice: replies.Left, asker: Peer | None = None, ref: requests.Ref = None
    ) -> None:
        """Take a seat away from whoever has it."""
        seating = self._referee.seating
        player = seating[seat].player
        if seating.status == "finished" or (seating.status == "running" and player is None):
            raise Refusal(Code.NO_SUCH_SEAT, f"seat: no person is playing in {seat}.")
        why = None if notice.reason == "expired" else notice.reason
        if player:
            if asker and asker.player == player:
                notice, why = evolve(notice, ref=ref), None
            self._queue.after_commit(pending.Dismiss(player, notice))
        await self._queue.run(evolve(self._referee.leaving(seat), removed=why), asker, ref)

    def plan_rematch(self, peer: Peer) -> RematchPlan:
        seating = self._referee.seating
        if seating.status != "finished":
            raise Refusal(
                Code.NOT_FINISHED, "rematch: the game is not over.", "rematch：本局还没有结束。"
            )
        if seating.rematch is None and seating.seat_given_up(peer.player) is None:
            self._seat_of(peer)
        request = self._referee.setup.with_patience(bool(seating.patient)).request
        request = evolve(request, options=self._referee.rematch_options())
        seats, bots = len(seating.occupants), seating.house_bots
        names = {player: seating[seat].name for player, seat in seating.people.items()}
        return RematchPlan(evolve(request, seats=seats, bots=bots, seed=None, reserved=()), names)

    async def _talk(self, peer: Peer, text: str, ref: requests.Ref) -> None:
        """In a running game a player's line is for its rules to allow. Any other line is chat."""
        if peer.standing.silenced_until > time.time():
            en, zh = "say: the operator has muted you.", "say：你已被管理员禁言。"
            raise Refusal(Code.MAY_NOT_SPEAK, en, zh)
        seating = self._referee.seating
        seat = None if self._viewers.seats[peer] is None else self._seat_of(peer)
        if seat is not None and seating.status == "running":
            return await self.say(seat, text, peer, ref)
        if seat is None and peer.player in seating.people:
            en, zh = "say: you have a seat here, so talk from it.", "say：请回到座位上发言。"
            raise Refusal(Code.MAY_NOT_SPEAK, en, zh)
        _check_line(text, self._limits)
        if seat is None:
            seat = seating.seat_given_up(peer.player)
        self.chat.say(peer, seat, text, seating, ref)

    async def _seat(self, peer: Peer, wanted: Seat | None) -> Seat:
        seating = self._referee.seating
        seat = seating.people.get(peer.player)
        if seat is not None and (wanted in (None, seat) or seating.status != "waiting"):
            if self._stood_in(seat):
                await self._queue.run(inputs.Reclaim(seat))
            elif seating.status == "waiting" and self._changes_seat(_sitting(peer, seat)):
                await self._queue.run(_sitting(peer, seat))
            return seat
        account = peer.standing.account
        seat = admission.seat_for(self._referee.setup, seating, peer.player, account, wanted)
        # Someone who is changing seats must get no more of the old seat's updates.
        self._queue.after_commit(pending.ReleaseSeat(peer))
        await self._queue.run(_sitting(peer, seat))
        return seat

    def _changes_seat(self, sit: inputs.Sit) -> bool:
        """Whether someone who returns to a seat was shown as away, or has a new name."""
        seating = self._referee.seating
        again = seating.with_player(sit.seat, sit.player, sit.name, sit.account)
        return again[sit.seat] != seating[sit.seat]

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
        if seat not in referee.asked:
            raise Refusal(
                Code.NO_HINT, "hint: you are not being asked.", "hint：现在不需要你行动。"
            )
        self._limit_snapshots(seat)
        self._queue.after_commit(pending.RequestHint(seat, peer, ref))

    def _limit_snapshots(self, seat: Seat | None) -> None:
        """Limit snapshots by their size, since a long game's takes time from every table.

        Each seat has its own limit. Everyone without a seat shares one.
        """
        if seat not in self._snapshot_rates:
            rate = self._limits.snapshot_events_per_second
            self._snapshot_rates[seat] = Bucket(rate, max(1, rate * _SNAPSHOT_BURST_SECONDS))
        what = Label("requests for this game's history", "读取本局记录")
        self._snapshot_rates[seat].demand(what, self._viewers.shown.length)

    async def _leave(self, peer: Peer, concede: bool, ref: requests.Ref) -> None:
        queue, seat = self._queue, self._viewers.seats[peer]
        gives_up_seat = seat is not None and self._referee.seating.status != "finished"
        if gives_up_seat:
            await queue.run(self._referee.leaving(self._seat_of(peer), concede))
        queue.after_commit(pending.RemoveViewer(peer), pending.Send(peer, replies.Left(ref=ref)))
        if gives_up_seat:
            # The player's newer connection may have taken the seat earlier in this batch.
            queue.after_commit(pending.Dismiss(peer.player, replies.Left()))

    def _seat_of(self, peer: Peer) -> Seat:
        # The list of viewers lags behind the referee until the next commit, so both must agree.
        seat = self._viewers.seats.get(peer)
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
        return self._referee.has_rules and seating.status == "running" and seating[seat].stand_in

    def _check_host(self, peer: Peer, unless_away: bool = False) -> None:
        seating = self._referee.seating
        if seating.status != "waiting":
            raise Refusal(Code.ALREADY_STARTED, "The game has already begun.", "游戏已经开始。")
        host = seating.people.get(seating.host) if seating.host else None
        if unless_away and host is not None and seating[host].away:
            self._seat_of(peer)
        elif peer.player != seating.host:
            raise Refusal(
                Code.NOT_CREATOR, "Only the table's creator may do that.", "只有桌主可以这样做。"
            )


def _check_line(text: str, limits: Limits) -> None:
    if not text.strip() or len(text) > limits.talk_chars:
        raise Refusal(
            Code.BAD_MESSAGE,
            f"text: expected 1 to {limits.talk_chars} characters.",
            f"text：应为 1 至 {limits.talk_chars} 个字。",
        )


def _sitting(peer: Peer, seat: Seat) -> inputs.Sit:
    return inputs.Sit(seat, peer.player, peer.shown_name, peer.standing.account or "guest")


def _same(kept: Inputs, sent: Inputs) -> bool:
    """Compare only the inputs that the form asked for. An empty one equals a missing one."""
    return all((sent.get(name) or None) == (value or None) for name, value in kept.items())
