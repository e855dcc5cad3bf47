"""The table actor: it decides the order of inputs, and supervises the table's other actors.

It takes what is waiting in its mailbox, commits the steps that came of it, sends their frames,
and only then looks again. So a table has one commit under way at most. Senders wait when its
mailbox is full; it waits only for the journal and the lobby, which never wait for it.
"""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import aclosing, suppress
from functools import partial
from math import inf
from typing import Any, assert_never

import structlog
import trio
from attrs import Factory, frozen

from actors.journal.actor import Journal
from actors.journal.stores.base import Fenced
from actors.runtime.limits import Limits
from actors.runtime.mailbox import Mailbox
from actors.runtime.supervision import Supervisor, supervise
from actors.table import messages
from actors.table.absence import Attendance, Due
from actors.table.clock import TableClock
from actors.table.core import notices
from actors.table.core.referee import Referee
from actors.table.delivery.commit_queue import Ledger
from actors.table.delivery.view_state import Picture
from actors.table.delivery.viewers import Gallery
from actors.table.history.recovery import Recovery
from actors.table.messages import Report, TableMessage, log_name
from actors.table.model import inputs
from actors.table.model.records import read_saved
from actors.table.model.seating import Seating
from actors.table.model.setup import Setup
from actors.table.model.steps import read_step
from actors.table.player_mailboxes import Players
from actors.table.request_handler import Desk
from actors.table.rules.game import Game
from actors.table.rules.step_builder import Budget
from protocol.errors import CloseCode, Refusal
from protocol.ids import Seat, TableId
from protocol.messages import replies, requests

log = structlog.get_logger()

MAILBOX = 64
_BATCH = 32
_RECOVERIES_AT_ONCE = 8
_REST_SECONDS = 0.02
_RETELL_SECONDS = 0.05
_FAREWELLS = (requests.Leave, requests.Concede)


@frozen
class House:
    """What all of a process's tables have in common."""

    games: Mapping[str, Game[Any]]
    limits: Limits
    bot_pace: float
    journal: Journal
    report: Callable[[Report], Awaitable[None]]
    on_batch: Callable[[float], None]
    recovering: trio.CapacityLimiter = Factory(lambda: trio.CapacityLimiter(_RECOVERIES_AT_ONCE))
    """Tables take turns to run a page of old steps. If hundreds ran theirs at once, each turn of
    the scheduler would be so long that tables already back would miss their deadlines."""
    heavy_work: trio.Lock = Factory(trio.Lock)


async def run_table(
    house: House, table: TableId, setup: Setup | None, inbox: Mailbox[TableMessage]
) -> None:
    """Open a new table, or with no `setup` load it from the journal."""
    saved_seating = None
    if setup is None:
        saved = await house.journal.read(lambda store: store.table(table))
        if saved is None:
            return
        setup, saved_seating = read_saved(saved)
        if saved_seating.status != "finished" and setup.request.game not in house.games:
            # A forgotten flag must not end anyone's game, so the table stays `unavailable`.
            log.warning("its game is not served", actor=log_name(table), game=setup.request.game)
            return
    gallery = Gallery(Picture(table))
    try:
        async with supervise(log_name(table)) as supervisor:
            live = _Table(house, setup, gallery, supervisor, inbox)
            await live.open(saved_seating)
            while live.loaded and not live.finished:
                await live.work()
        # The game's actors have ended. The table stays for whoever is still looking.
        while live.loaded:
            await live.work()
    except Fenced:
        log.warning("the table has changed hands", actor=log_name(table))
    except Exception:
        for peer in gallery.viewers:
            peer.outbox.close(CloseCode.FAULT, "The table failed. Join it again.")
        raise
    finally:
        for peer in gallery.viewers:
            peer.outbox.close(CloseCode.TRY_AGAIN, "The table is moving. Join it again.")


class _Table:
    def __init__(
        self,
        house: House,
        setup: Setup,
        gallery: Gallery,
        supervisor: Supervisor,
        inbox: Mailbox[TableMessage],
    ) -> None:
        limits = house.limits
        self.loaded = True
        self._house = house
        self._game = house.games.get(setup.request.game)
        self._gallery = gallery
        self._picture = gallery.picture
        self._supervisor = supervisor
        self._inbox = inbox
        self._clock = clock = TableClock()
        self._referee = Referee(
            self._game,
            setup,
            supervisor,
            Budget(limits.step_calls, limits.step_bytes, _REST_SECONDS),
        )
        self._ledger = Ledger(
            self._referee, gallery, clock, house.journal, limits, house.heavy_work
        )
        self._players = Players(gallery, clock)
        self._desk = Desk(self._referee, self._ledger, gallery, self._players, clock, limits)
        self._attendance = Attendance(limits, clock)
        self._reported: Seating | None = None
        self._company_changed = False
        self._bot_pause: float | None = None
        self._clock_was_held = False

    @property
    def finished(self) -> bool:
        return self._referee.seating.status == "finished"

    async def open(self, saved: Seating | None) -> None:
        if saved is None:
            await self._ledger.run(inputs.Open())
        else:
            await self._recover(saved)
        await self._settle()

    async def work(self) -> None:
        # What came in during the last commit goes before an alarm that fell due meanwhile.
        message = await self._inbox.receive_until(self._next_alarm()) or self._inbox.poll()
        began = trio.current_time()
        if message is not None:
            await self._handle(message)
            for _ in range(_BATCH):
                if (message := self._inbox.poll()) is None:
                    break
                await self._handle(message)
        if self._attendance.alarm or (self._picture.timer and self._picture.timer.fires):
            await self._keep_time()
        await self._settle()
        self._house.on_batch(trio.current_time() - began)

    async def _recover(self, saved: Seating) -> None:
        ledger, table = self._ledger, self._picture.table
        recovery = Recovery(self._referee, self._picture, saved)
        number = 0
        async with aclosing(self._house.journal.steps(table)) as pages:
            async for page in pages:
                async with self._house.recovering:
                    for record in page:
                        step = read_step(number := number + 1, record)
                        await recovery.take(step)
                        ledger.stored_bytes += len(record)
                        if isinstance(step.input, inputs.Say):
                            self._desk.lines_said[step.input.seat] += 1
        if not number:
            # Another process has placed it here, and left the opening to us.
            return await ledger.run(inputs.Open())
        redrawn = recovery.finish()
        ledger.stored_seating = self._referee.seating
        self._clock.set(recovery.at)
        if recovery.divergence:
            log.warning("recovery diverged", actor=log_name(table), cause=recovery.divergence)
            await ledger.run(notices.interrupted(recovery.divergence))
        elif redrawn:
            await ledger.run(inputs.Open())
        if self._referee.seating.status == "running" and saved.people:
            self._attendance.suspend()

    async def _handle(self, message: TableMessage) -> None:
        ledger = self._ledger
        match message:
            case messages.Requested():
                peer, request = message.peer, message.request
                try:
                    await self._desk.serve(peer, request)
                except Refusal as refusal:
                    prompt = request.prompt if isinstance(request, requests.Answer) else None
                    ledger.afterwards(
                        partial(peer.refuse, refusal.with_traceback(None), request.ref, prompt)
                    )
                self._company_changed |= isinstance(request, _FAREWELLS)
            case messages.BotMoved():
                await self._bot_moved(message)
            case messages.Expired(seat, prompt):
                await self._expire(seat, prompt)
            case messages.Detach(peer):
                ledger.afterwards(partial(self._gallery.viewers.pop, peer, None))
                self._company_changed = True
            case messages.AnnounceRematch(table):
                if self._referee.seating.rematch is None:
                    await ledger.run(inputs.Rematch(table))
            case _:
                try:
                    await self._reply_to(message)
                except Refusal as refusal:
                    ledger.afterwards(partial(message.reply.fail, refusal))

    async def _reply_to(
        self,
        message: messages.Enter
        | messages.Flush
        | messages.PlanRematch
        | messages.Shut
        | messages.Kick,
    ) -> None:
        ledger = self._ledger
        match message:
            case messages.Enter():
                self._company_changed = True
                return await self._desk.enter(message)
            case messages.PlanRematch(peer, plan):
                return ledger.afterwards(partial(plan.set, self._desk.plan_rematch(peer)))
            case messages.Shut():
                if not self.finished:
                    await ledger.run(notices.CLOSED)
            case messages.Kick(seat):
                await self._desk.remove(seat, replies.Left("kicked"))
            case messages.Flush():
                pass
            case _:
                assert_never(message)
        ledger.afterwards(partial(message.reply.set, None))

    async def _bot_moved(self, move: messages.BotMoved) -> None:
        seat, answer = move.seat, move.answer
        if not self._is_open(seat, move.prompt) or not self._referee.seating[seat].played_by_bot:
            return None
        if isinstance(answer, Refusal):
            if self._referee.seating[seat].player is None:
                await self._ledger.run(inputs.Leave(seat, concede=True))
            elif self._referee.asked[seat].on_timer:
                # A stand-in does not give up someone else's game.
                return None
            answer = None
        if answer and answer.say:
            with suppress(Refusal):
                await self._desk.say(seat, answer.say)
        try:
            if answer:
                given = inputs.Answer(seat, move.prompt, answer.option, answer.inputs, bot=True)
                return await self._ledger.run(given)
        except Refusal as refusal:
            # Its text may hold a secret, such as the word that the bot tried to say.
            log.warning(
                "a house bot was refused",
                actor=log_name(self._picture.table),
                code=refusal.code.value,
            )
        if self._is_open(seat, move.prompt):
            await self._ledger.run(inputs.Timeout(seat, move.prompt))

    async def _expire(self, seat: Seat, prompt: int) -> None:
        if not self._is_open(seat, prompt) or self._referee.asked[seat].on_timer:
            return
        due = self._picture.due(seat)
        if due is not None and self._clock.now() >= due:
            await self._ledger.run(inputs.Timeout(seat, prompt, seat in self._absent_seats()))
        else:
            # The table's clock has stood still since the player was given its deadline.
            self._ledger.prompted.add(seat)

    def _next_alarm(self) -> float:
        if self._players.untold and not self.finished:
            return trio.current_time() + _RETELL_SECONDS
        timer, alarm = self._picture.timer, self._attendance.alarm
        time_up = self._clock.when(self._picture.timer_due) if timer and timer.fires else inf
        return min(alarm[0], time_up) if alarm else time_up

    async def _keep_time(self) -> None:
        """Runs after every batch, so that a busy mailbox cannot put off what is due."""
        timer, attendance = self._picture.timer, self._attendance
        if (
            timer
            and timer.fires
            and timer is self._referee.timer
            and self._clock.now() >= self._picture.timer_due
        ):
            await self._ledger.run(inputs.TimeUp(self._absent_seats()))
        # The alarm was set for the company and the seating as they were.
        outdated = self._company_changed or self._referee.seating is not self._reported
        if outdated or attendance.alarm is None or trio.current_time() < attendance.alarm[0]:
            return
        self._company_changed = True
        match attendance.alarm[1]:
            case Due.FREE_SEAT:
                player = min(attendance.absent_since, key=attendance.absent_since.__getitem__)
                await self._desk.remove(
                    self._referee.seating.people[player], replies.Left("expired")
                )
            case Due.EXPIRE:
                await self._ledger.run(notices.EXPIRED)
            case Due.SUSPEND:
                attendance.suspend()
            case Due.END_GRACE:
                attendance.end_grace()
            case Due.UNLOAD:
                self.loaded = False

    async def _settle(self) -> None:
        """Commit, send, and then start the deadlines and the bots."""
        ledger, seating = self._ledger, self._referee.seating
        await ledger.commit()
        running = seating.status == "running"
        if running and not self._players.started:
            assert self._game is not None
            seed, seats = self._referee.setup.seed, len(seating.occupants)
            self._players.start(self._supervisor, self._game, seed, seats, self._inbox.send)
        ledger.release()
        changed = self._company_changed or seating is not self._reported
        if changed:
            report = self._take_attendance(seating)
        if running:
            self._players.tell(ledger.prompted, seating, self._bot_pause)
        ledger.prompted.clear()
        if changed:
            await self._house.report(report)

    def _take_attendance(self, seating: Seating) -> Report:
        present, watchers = self._gallery.present, self._gallery.watchers
        before = self._reported, self._bot_pause is None, self._clock_was_held
        self._attendance.note(seating, present, watchers)
        self._bot_pause = self._pause(any(not seating[seating.people[p]].stand_in for p in present))
        self._reported, self._company_changed, self._clock_was_held = (
            seating,
            False,
            self._clock.held,
        )
        # Otherwise nothing: a watcher who came and went would keep restarting the bots' pauses.
        if before != (seating, self._bot_pause is None, self._clock.held):
            self._ledger.prompted.update(range(len(seating.occupants)))
        return Report(self._picture.table, self._referee.setup, seating, present, watchers)

    def _pause(self, someone_plays: bool) -> float | None:
        if self._attendance.suspended or self._game is None:
            return None
        pause = self._referee.setup.request.bot_seconds
        if pause is None:
            pause = self._game.bot_seconds * self._house.bot_pace
        # Bots alone would write to the journal as fast as the disk could take it.
        return pause if someone_plays else max(pause, self._house.limits.unattended_bot_seconds)

    def _is_open(self, seat: Seat, prompt: int) -> bool:
        asked = self._referee.asked.get(seat)
        return asked is not None and asked.id == prompt

    def _absent_seats(self) -> tuple[Seat, ...]:
        present = self._gallery.present | self._desk.arriving
        return tuple(
            seat for player, seat in self._referee.seating.people.items() if player not in present
        )
