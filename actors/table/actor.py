"""The table actor: it decides the order of inputs, and supervises the table's other actors.

It takes what is waiting in its mailbox, commits the steps that came of it, sends their frames,
and only then looks again. So a table has one commit under way at most. Senders wait when its
mailbox is full; it waits only for its rules, its players, the journal and the lobby, none of which
waits for it.
"""

from contextlib import aclosing, suppress
from typing import Any, assert_never

import orjson
import structlog
import trio

from actors.journal.stores.base import Standing
from actors.runtime.guard import Runaway, Watch
from actors.runtime.mailbox import Mailbox
from actors.runtime.shares import Meter
from actors.runtime.supervision import Supervisor
from actors.table import messages
from actors.table.absence import AbsenceTimers, Due
from actors.table.chat import Chat
from actors.table.clock import TableClock, trio_time
from actors.table.core import notices
from actors.table.core.referee import CannotResume, Referee
from actors.table.delivery import pending
from actors.table.delivery.commit_queue import CommitQueue
from actors.table.delivery.dispatcher import Dispatcher
from actors.table.delivery.viewers import Viewers
from actors.table.history.record import Record
from actors.table.history.recovery import CRASHED, rules_for
from actors.table.messages import Report, TableMessage, error_reply, log_name
from actors.table.model import inputs
from actors.table.model.records import SavedTable
from actors.table.model.seating import Seating
from actors.table.model.setup import Setup
from actors.table.players.mailboxes import PlayerMailboxes
from actors.table.request_handler import RequestHandler
from actors.table.rules.game import Game
from actors.table.rules.table import RulesFailed
from actors.table.services import TableServices
from actors.table.standby import Standby
from actors.table.turns import wait_for_turn
from protocol.codec.json import dumps
from protocol.errors import Refusal
from protocol.ids import PlayerId, Seat
from protocol.messages import replies, requests

log = structlog.get_logger()

MAILBOX = 64
_BATCH = 32
_FAREWELLS = (requests.Leave, requests.Concede)


class TableActor:
    """Owns the order of a table's inputs, its clock, and the parts that those inputs go through."""

    def __init__(
        self,
        services: TableServices,
        setup: Setup,
        viewers: Viewers,
        supervisor: Supervisor,
        inbox: Mailbox[TableMessage],
        meter: Meter,
    ) -> None:
        limits = services.limits
        self.loaded = True
        self._services = services
        self._game: Game[Any] | None = None
        self._unserved: CannotResume | None = None
        try:
            self._game = rules_for(setup, services.games.get(setup.request.game))
        except CannotResume as fault:
            self._unserved = fault
        self._supervisor = supervisor
        self._standby: Standby | None = None
        """Only while the game needs its rules, and does not have them."""
        self._viewers = viewers
        self._shown = viewers.shown
        self._inbox = inbox
        self._meter = meter
        self._clock = clock = TableClock()
        self._referee = Referee(self._game, setup, supervisor, services.budget)
        self._queue = CommitQueue(viewers.shown.table, self._referee, clock, services, meter)
        make_bot = self._game.bot if self._game else None
        self.players = PlayerMailboxes(supervisor, make_bot, setup.seed, inbox.send)
        self._dispatcher = Dispatcher(viewers, self.players, clock, limits.watchers)
        chat = Chat(self._queue, viewers, limits)
        self._requests = RequestHandler(self._referee, self._queue, viewers, limits, chat)
        self._absence = AbsenceTimers(limits, clock)
        self._reported: Seating | None = None
        self._viewers_changed = False
        self._timing: tuple[float, int | None] | None = None
        """The players are sent new conditions whenever this (clock origin, timer) pair changes."""

    @property
    def finished(self) -> bool:
        return self._referee.seating.status == "finished"

    async def open(self, saved: SavedTable | None, standing: Standing) -> None:
        if saved is None:
            await self._queue.run(inputs.Open())
        else:
            await self._load(saved, standing)
        await self._settle()

    async def work(self) -> None:
        # What came in during the last commit goes before an alarm that fell due meanwhile.
        message = await self._inbox.receive_until(self._next_alarm()) or self._inbox.poll()
        taken = [] if message is None else [message]
        if self._meter.overdrawn:
            await wait_for_turn(self._meter, self._inbox, taken)
        began = trio.current_time()
        for message in taken:
            await self._handle(message)
        if taken:
            for _ in range(_BATCH):
                if (message := self._inbox.poll()) is None:
                    break
                await self._handle(message)
        if self._standby and (self.finished or trio.current_time() >= self._standby.grace_ends):
            await self._release(self._standby, keep=not self.finished)
        if self._absence.alarm or self._timer_due is not None:
            await self._keep_time()
        await self._settle()
        self._services.on_batch(trio.current_time() - began)

    async def _load(self, saved: SavedTable, standing: Standing) -> None:
        """Read the record. It is all that a table needs, unless its game is running."""
        services, table, record = self._services, self._shown.table, Record(self._shown)
        referee, seating = self._referee, saved.seating
        awaited = bool(seating.people) or seating.status == "finished"
        async with aclosing(services.journal.steps(table)) as pages:
            async for page in pages:
                self._meter.note_loaded(sum(map(len, page)))
                async with services.readings.turn(awaited):
                    record.take(page)
        self._meter.bill(standing.opener)
        if not record.steps.count and seating.status == "waiting":
            # Another process has placed it here, and left the opening to us.
            return await self._queue.run(inputs.Open())
        if damage := record.damage(saved):
            log.error("a table's record is damaged", actor=log_name(table), damage=damage)
            self._shown.public["table"] = orjson.loads(dumps(seating.view(saved.setup)))
        referee.follow_record(record.steps.count, seating, self._shown.public, self._shown.private)
        referee.last_answers, self._requests.lines_said = record.last_answers, record.lines_said
        self._queue.budget, self._queue.stored_seating = record.budget, seating
        self._clock.set(record.at)
        if seating.status == "running" or (seating.status == "waiting" and self._unserved):
            self._absence.suspend()
            self._standby = Standby(
                *(record, services, self._game, referee.setup, seating, self._viewers),
                *(self._supervisor, self._inbox.send),
            )
            reason = notices.DAMAGED_RECORD if damage else CRASHED if standing.struck_out else None
            if fault := CannotResume(reason) if reason else self._unserved:
                await self._hold(self._standby, fault)
            elif not seating.people:
                self._standby.start_rules()
        elif damage and seating.status == "waiting":
            await self._queue.run(notices.DAMAGED)

    async def _resume(self, standby: Standby, recovered: Referee) -> None:
        referee, queue = self._referee, self._queue
        if changed := standby.record.changed_by(recovered):
            name = log_name(self._shown.table)
            log.warning("the rules have changed what was shown", actor=name, fields=changed)
        redrawn, asked_at = referee.adopt(recovered), standby.record.asked_at
        timer, timer_since = referee.timer, referee.timer_since
        queue.after_commit(pending.ShowResumed(referee.asked, asked_at, timer, timer_since))
        if redrawn:
            await queue.run(inputs.Open())
        if not referee.seating.people:
            self._absence.resume()
        present = self._present()
        for player, seat in referee.seating.people.items():
            if player in present and referee.seating[seat].stand_in and not self.finished:
                await queue.run(inputs.Reclaim(seat))
        await self._release(standby, keep=False)

    async def _hold(self, standby: Standby, fault: CannotResume) -> None:
        name, game = log_name(self._shown.table), self._referee.setup.request.game
        cause = fault.__cause__ if isinstance(fault.__cause__, RulesFailed) else None
        log.error("a table is held", actor=name, game=game, cause=str(fault), exc_info=cause)
        standby.held, standby.recovering = fault.reason, False
        notice = self._referee.hold(fault.reason, self._clock.now())
        self._queue.after_commit(pending.ShowStep(notice, self._referee.seating))
        await self._release(standby, keep=True)

    async def _release(self, standby: Standby, *, keep: bool) -> None:
        """Handle again the messages that were waiting for the rules."""
        self._standby, self._viewers_changed = standby if keep else None, True
        for message in standby.release():
            await self._handle(message)

    async def _handle(self, message: TableMessage) -> None:
        try:
            if self._standby and not self.finished and self._standby.defers(message):
                self._viewers_changed = True
            else:
                await self._serve(message)
        except Refusal as refusal:
            match message:
                case messages.Requested(peer, request):
                    prompt = request.prompt if isinstance(request, requests.Answer) else None
                    error = error_reply(refusal, request.ref, prompt)
                    self._queue.after_commit(pending.Send(peer, error))
                case messages.Enter() | messages.PlanRematch() | messages.Kick():
                    self._queue.after_commit(pending.Resolve(message.reply, refusal))
                case _:
                    raise

    async def _serve(self, message: TableMessage) -> None:
        queue = self._queue
        match message:
            case messages.Requested():
                self._viewers_changed |= isinstance(message.request, _FAREWELLS)
                await self._requests.serve(message.peer, message.request)
            case messages.BotMoved():
                await self._bot_moved(message)
            case messages.Expired(seat, prompt, due):
                # The clock may have been stopped or put back since the player looked at it.
                if self._is_open(seat, prompt) and self._clock.now() >= due:
                    await queue.run(inputs.Timeout(seat, prompt, seat in self._absent_seats()))
            case messages.Enter():
                self._viewers_changed = True
                await self._requests.enter(message)
            case messages.Detach(peer):
                queue.after_commit(pending.RemoveViewer(peer))
                self._viewers_changed = True
            case messages.Flush(flushed):
                queue.after_commit(pending.Resolve(flushed))
            case messages.PlanRematch(peer, plan):
                queue.after_commit(pending.Resolve(plan, self._plan_rematch(peer)))
            case messages.Quote(peer, speaker, quoted):
                found = self._requests.chat.quote(peer, speaker, self._referee.seating)
                queue.after_commit(pending.Resolve(quoted, found))
            case messages.AnnounceRematch(table):
                if self._referee.seating.rematch is None:
                    await queue.run(inputs.Rematch(table))
            case messages.Shut(closed):
                if not self.finished:
                    await queue.run(notices.CLOSED)
                queue.after_commit(pending.Resolve(closed))
            case messages.Kick(seat, kicked):
                await self._requests.remove(seat, replies.Left("kicked"))
                queue.after_commit(pending.Resolve(kicked))
            case messages.RulesRecovered(recovered):
                if self._standby and not self.finished:
                    await self._resume(self._standby, recovered)
            case messages.RulesDiverged(fault):
                if self._standby and not self.finished:
                    await self._hold(self._standby, fault)
            case _:
                assert_never(message)

    def _plan_rematch(self, peer: messages.Peer) -> messages.RematchPlan:
        """The game chooses the options, so its code needs the guard."""
        services, game = self._services, self._referee.setup.request.game
        with Watch(services.guard, services.accounts.meter(None), "", game):
            return self._requests.plan_rematch(peer)

    async def _bot_moved(self, move: messages.BotMoved) -> None:
        seat, answer = move.seat, move.answer
        if isinstance(answer, Runaway):
            return None if self.finished else await self._queue.run(notices.FAULT)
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
        soonest = self._standby.grace_ends if self._standby else time_up
        return min(alarm[0], soonest) if alarm else soonest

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
            case Due.SHOW_AWAY:
                unmarked = absence.unmarked(self._referee.seating)
                await self._queue.run(inputs.Away(min(unmarked, key=unmarked.__getitem__)))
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
        running = seating.status == "running" and self._standby is None
        if running and not self.players.seats:
            self.players.start(len(seating.occupants))
        await self._dispatcher.dispatch(committed)
        changed = self._viewers_changed or seating is not self._reported
        if changed:
            self._reported, self._viewers_changed = seating, False
            self._note_presence(seating)
        timing = self._clock.origin, self._timer_due
        if running and (changed or timing != self._timing):
            self._timing = timing
            pause = self._bot_pause(seating)
            await self._dispatcher.send_conditions(seating, pause, self._referee.asked)
        if changed:
            await self._services.report(self._report(seating))

    def _note_presence(self, seating: Seating) -> None:
        viewers = self._viewers
        awaited = seating.status != "running" or (self._standby and seating.people)
        self._meter.attended = bool(viewers.seats or awaited)
        if self._standby is None:
            self._absence.note(seating, viewers.present, viewers.watchers)
        else:
            # Nobody can play yet, so the clock stays stopped. But the table must stay in memory.
            self._absence.note(seating, frozenset(), len(viewers.seats) + self._standby.recovering)

    def _report(self, seating: Seating) -> Report:
        viewers, standby = self._viewers, self._standby
        return Report(
            *(self._shown.table, self._referee.setup, seating, viewers.present, viewers.watchers),
            in_play=seating.status == "running" and (standby is None or bool(viewers.seats)),
            held=standby.held.en if standby and standby.held else None,
        )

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

    def _present(self) -> frozenset[PlayerId]:
        """The seated people who are connected, or will be once this batch is committed."""
        return self._viewers.present | {
            item.entry.peer.player
            for item in self._queue.pending
            if isinstance(item, pending.Admit) and item.seat is not None
        }

    def _absent_seats(self) -> tuple[Seat, ...]:
        present, people = self._present(), self._referee.seating.people
        return tuple(seat for player, seat in people.items() if player not in present)
