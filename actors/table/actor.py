"""The table actor: it decides the order of inputs, and supervises the table's other actors.

It takes what is waiting in its mailbox, commits the steps that came of it, sends their frames,
and only then looks again. So a table has one commit under way at most. Senders wait when its
mailbox is full; it waits only for its rules, its players, the journal and the lobby, none of which
waits for it.
"""

from collections.abc import Mapping
from contextlib import aclosing, suppress
from typing import assert_never

import structlog
import trio

from actors.journal.stores.base import Fenced
from actors.runtime.mailbox import Mailbox
from actors.runtime.supervision import Supervisor, supervise
from actors.table import messages
from actors.table.absence import AbsenceTimers, Due
from actors.table.clock import TableClock, trio_time
from actors.table.core import notices
from actors.table.core.referee import Referee
from actors.table.delivery import pending
from actors.table.delivery.commit_queue import CommitQueue
from actors.table.delivery.dispatcher import Dispatcher
from actors.table.delivery.view_state import ViewState
from actors.table.delivery.viewers import Viewers
from actors.table.history.recovery import Recovery
from actors.table.messages import Report, TableMessage, error_reply, log_name
from actors.table.model import inputs
from actors.table.model.records import read_saved
from actors.table.model.seating import Seating
from actors.table.model.setup import Setup
from actors.table.model.steps import OpenPrompt, read_step
from actors.table.players.actor import Prompted
from actors.table.players.mailboxes import PlayerMailboxes
from actors.table.request_handler import RequestHandler
from actors.table.rules.step_builder import Budget
from actors.table.services import TableServices
from protocol.errors import CloseCode, Refusal
from protocol.ids import Seat, TableId
from protocol.messages import replies, requests

log = structlog.get_logger()

MAILBOX = 64
_BATCH = 32
_REST_SECONDS = 0.02
_FAREWELLS = (requests.Leave, requests.Concede)


async def run_table(
    services: TableServices, table: TableId, setup: Setup | None, inbox: Mailbox[TableMessage]
) -> None:
    """Open a new table, or with no `setup` load it from the journal."""
    saved_seating = None
    if setup is None:
        saved = await services.journal.read(lambda store: store.table(table))
        if saved is None:
            return
        setup, saved_seating = read_saved(saved)
        if saved_seating.status != "finished" and setup.request.game not in services.games:
            # The operator may only have forgotten a flag, so the game is not ended.
            log.warning("its game is not served", actor=log_name(table), game=setup.request.game)
            return
    viewers = Viewers(ViewState(table))
    try:
        async with supervise(log_name(table)) as supervisor:
            live = TableActor(services, setup, viewers, supervisor, inbox)
            await live.open(saved_seating)
            while live.loaded and not live.finished:
                await live.work()
        # The game's actors have ended. The table stays for whoever is still looking.
        live.players.forget()
        while live.loaded:
            await live.work()
    except Fenced:
        log.warning("the table has changed hands", actor=log_name(table))
    except Exception:
        for peer in viewers.seats:
            peer.outbox.close(CloseCode.FAULT, "The table failed. Join it again.")
        raise
    finally:
        for peer in viewers.seats:
            peer.outbox.close(CloseCode.TRY_AGAIN, "The table is moving. Join it again.")


class TableActor:
    """Owns the order of a table's inputs, its clock, and the parts that those inputs go through."""

    def __init__(
        self,
        services: TableServices,
        setup: Setup,
        viewers: Viewers,
        supervisor: Supervisor,
        inbox: Mailbox[TableMessage],
    ) -> None:
        limits = services.limits
        self.loaded = True
        self._services = services
        self._game = services.games.get(setup.request.game)
        self._viewers = viewers
        self._shown = viewers.shown
        self._inbox = inbox
        self._clock = clock = TableClock()
        self._referee = Referee(
            self._game,
            setup,
            supervisor,
            Budget(limits.step_calls, limits.step_bytes, _REST_SECONDS),
        )
        self._queue = CommitQueue(viewers.shown.table, self._referee, clock, services)
        make_bot = self._game.bot if self._game else None
        self.players = PlayerMailboxes(supervisor, make_bot, setup.seed, inbox.send)
        self._dispatcher = Dispatcher(viewers, self.players, clock, limits.watchers)
        self._requests = RequestHandler(self._referee, self._queue, viewers, limits)
        self._absence = AbsenceTimers(limits, clock)
        self._reported: Seating | None = None
        self._viewers_changed = False
        self._timing: tuple[float, int | None] | None = None
        """The players are sent new conditions whenever this (clock origin, timer) pair changes."""

    @property
    def finished(self) -> bool:
        return self._referee.seating.status == "finished"

    async def open(self, saved: Seating | None) -> None:
        if saved is None:
            await self._queue.run(inputs.Open())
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
        if self._absence.alarm or self._timer_due is not None:
            await self._keep_time()
        await self._settle()
        self._services.on_batch(trio.current_time() - began)

    async def _recover(self, saved: Seating) -> None:
        queue, table = self._queue, self._shown.table
        recovery = Recovery(self._referee, self._shown, saved)
        number = 0
        async with aclosing(self._services.journal.steps(table)) as pages:
            async for page in pages:
                async with self._services.recoveries:
                    for record in page:
                        step = read_step(number := number + 1, record)
                        await recovery.take(step)
                        queue.stored_bytes += len(record)
                        if isinstance(step.input, inputs.Say):
                            self._requests.lines_said[step.input.seat] += 1
        if not number:
            # Another process has placed it here, and left the opening to us.
            return await queue.run(inputs.Open())
        redrawn = recovery.finish()
        queue.stored_seating = self._referee.seating
        self._clock.set(recovery.at)
        if recovery.divergence:
            log.warning("recovery diverged", actor=log_name(table), cause=recovery.divergence)
            await queue.run(notices.interrupted(recovery.divergence))
        elif redrawn:
            await queue.run(inputs.Open())
        if self._referee.seating.status == "running":
            await self._resume(recovery.prompts)

    async def _resume(self, prompts: Mapping[Seat, OpenPrompt | None]) -> None:
        seating = self._referee.seating
        self.players.start(len(seating.occupants))
        for seat, prompt in prompts.items():
            await self.players.send(seat, Prompted(prompt))
        if seating.people:
            self._absence.suspend()

    async def _handle(self, message: TableMessage) -> None:
        queue = self._queue
        match message:
            case messages.Requested():
                peer, request = message.peer, message.request
                try:
                    await self._requests.serve(peer, request)
                except Refusal as refusal:
                    prompt = request.prompt if isinstance(request, requests.Answer) else None
                    error = error_reply(refusal, request.ref, prompt)
                    queue.after_commit(pending.Send(peer, error))
                self._viewers_changed |= isinstance(request, _FAREWELLS)
            case messages.BotMoved():
                await self._bot_moved(message)
            case messages.Expired(seat, prompt, due):
                # The clock may have been stopped or put back since the player looked at it.
                if self._is_open(seat, prompt) and self._clock.now() >= due:
                    await queue.run(inputs.Timeout(seat, prompt, seat in self._absent_seats()))
            case messages.Detach(peer):
                queue.after_commit(pending.RemoveViewer(peer))
                self._viewers_changed = True
            case messages.AnnounceRematch(table):
                if self._referee.seating.rematch is None:
                    await queue.run(inputs.Rematch(table))
            case _:
                try:
                    await self._reply_to(message)
                except Refusal as refusal:
                    queue.after_commit(pending.Resolve(message.reply, refusal))

    async def _reply_to(
        self,
        message: messages.Enter
        | messages.Flush
        | messages.PlanRematch
        | messages.Shut
        | messages.Kick,
    ) -> None:
        queue = self._queue
        match message:
            case messages.Enter():
                self._viewers_changed = True
                return await self._requests.enter(message)
            case messages.PlanRematch(peer, plan):
                return queue.after_commit(pending.Resolve(plan, self._requests.plan_rematch(peer)))
            case messages.Shut():
                if not self.finished:
                    await queue.run(notices.CLOSED)
            case messages.Kick(seat):
                await self._requests.remove(seat, replies.Left("kicked"))
            case messages.Flush():
                pass
            case _:
                assert_never(message)
        queue.after_commit(pending.Resolve(message.reply))

    async def _bot_moved(self, move: messages.BotMoved) -> None:
        seat, answer = move.seat, move.answer
        if not self._is_open(seat, move.prompt) or not self._referee.seating[seat].played_by_bot:
            return None
        if isinstance(answer, Refusal):
            if self._referee.seating[seat].player is None:
                await self._queue.run(inputs.Leave(seat, concede=True))
            elif self._referee.asked[seat].on_timer:
                # A stand-in does not give up someone else's game.
                return None
            answer = None
        if answer and answer.say:
            with suppress(Refusal):
                await self._requests.say(seat, answer.say)
        try:
            if answer:
                given = inputs.Answer(seat, move.prompt, answer.option, answer.inputs, bot=True)
                return await self._queue.run(given)
        except Refusal as refusal:
            # Its text may hold a secret, such as the word that the bot tried to say.
            log.warning(
                "a house bot was refused",
                actor=log_name(self._shown.table),
                code=refusal.code.value,
            )
        if self._is_open(seat, move.prompt):
            await self._queue.run(inputs.Timeout(seat, move.prompt))

    @property
    def _timer_due(self) -> int | None:
        """When the rules' timer will cause a `TimeUp` input, or None if none is running."""
        shown = self._shown
        return shown.timer_due if shown.timer and shown.timer.fires else None

    def _next_alarm(self) -> float:
        time_up, alarm = trio_time(self._clock.origin, self._timer_due), self._absence.alarm
        return min(alarm[0], time_up) if alarm else time_up

    async def _keep_time(self) -> None:
        """Runs after every batch, so that a busy mailbox cannot put off what is due."""
        due, absence = self._timer_due, self._absence
        still_running = self._shown.timer is self._referee.timer
        if due is not None and still_running and self._clock.now() >= due:
            await self._queue.run(inputs.TimeUp(self._absent_seats()))
        # If someone has just come or gone, the alarm may be wrong. `_settle` will set it again.
        outdated = self._viewers_changed or self._referee.seating is not self._reported
        if outdated or absence.alarm is None or trio.current_time() < absence.alarm[0]:
            return
        self._viewers_changed = True
        match absence.alarm[1]:
            case Due.FREE_SEAT:
                player = min(absence.absent_since, key=absence.absent_since.__getitem__)
                await self._requests.remove(
                    self._referee.seating.people[player], replies.Left("expired")
                )
            case Due.EXPIRE:
                await self._queue.run(notices.EXPIRED)
            case Due.SUSPEND:
                absence.suspend()
            case Due.END_GRACE:
                absence.end_grace()
            case Due.UNLOAD:
                self.loaded = False

    async def _settle(self) -> None:
        """Commit, send, and then tell the players and the lobby what has changed."""
        committed, seating = await self._queue.commit(), self._referee.seating
        running = seating.status == "running"
        if running and not self.players.seats:
            self.players.start(len(seating.occupants))
        await self._dispatcher.dispatch(committed)
        changed = self._viewers_changed or seating is not self._reported
        if changed:
            self._reported, self._viewers_changed = seating, False
            self._absence.note(seating, self._viewers.present, self._viewers.watchers)
        timing = self._clock.origin, self._timer_due
        if running and (changed or timing != self._timing):
            self._timing = timing
            await self._dispatcher.send_conditions(seating, self._bot_pause(seating))
        if changed:
            table, setup, viewers = self._shown.table, self._referee.setup, self._viewers
            report = Report(table, setup, seating, viewers.present, viewers.watchers)
            await self._services.report(report)

    def _bot_pause(self, seating: Seating) -> float | None:
        if self._absence.suspended or self._game is None:
            return None
        pause = self._referee.setup.request.bot_seconds
        if pause is None:
            pause = self._game.bot_seconds * self._services.bot_pace
        someone_plays = any(not seating[seating.people[p]].stand_in for p in self._viewers.present)
        # Bots alone would write to the journal as fast as the disk could take it.
        return pause if someone_plays else max(pause, self._services.limits.unattended_bot_seconds)

    def _is_open(self, seat: Seat, prompt: int) -> bool:
        asked = self._referee.asked.get(seat)
        return asked is not None and asked.id == prompt

    def _absent_seats(self) -> tuple[Seat, ...]:
        present = self._viewers.present | {
            item.entry.peer.player
            for item in self._queue.pending
            if isinstance(item, pending.Admit) and item.seat is not None
        }
        return tuple(
            seat for player, seat in self._referee.seating.people.items() if player not in present
        )
