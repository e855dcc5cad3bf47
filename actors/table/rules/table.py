"""The interface that rules are written to.

Rules are one async function in one task. They never open a nursery, read a clock, use global
randomness or iterate over a set: after a crash they are run again on the recorded inputs, from
the start or from a checkpoint, and must do the same. Whatever they do between two inputs is one
step, which nobody sees until the journal has it.
"""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import AbstractAsyncContextManager
from typing import Generic, TypeAlias, TypeVar

import trio
import trio.lowlevel
from attrs import evolve

from actors.runtime.guard import Steps, leave_behind, rest, watched
from actors.runtime.mailbox import Mailbox, Reply
from actors.runtime.randomness import Dice
from actors.table.managers.speak import SavedTalk, run_speak_manager
from actors.table.model import inputs
from actors.table.model.audience import EVERYONE, To, audience
from actors.table.model.checkpoints import SavedRules, decode_state
from actors.table.model.steps import Countdown
from actors.table.rules.clocks import Clocks
from actors.table.rules.context import Deliver, OptionsT, RulesContext, Vary
from actors.table.rules.interrupts import Interrupt, Interrupts, Offers
from actors.table.rules.moves import Answered, Conceded, Move, TimeUp
from actors.table.rules.outcome import GameOver, Outcome
from actors.table.rules.step_builder import StepBuilder
from actors.table.rules.talk import Talk
from actors.table.rules.votes import Votes
from protocol.codec.json import structure
from protocol.errors import Code, Refusal
from protocol.ids import Seat
from protocol.messages.prompts import Item, Pick, Prompt
from protocol.text import Label, listed

M = TypeVar("M")
StateT = TypeVar("StateT")

_FREE_BREATHS = 4

Vet: TypeAlias = Callable[[Answered], Label | None]
"""Says why a text's content is refused, or returns None. It must change nothing."""


class RulesFailed(Exception):
    """The game's own code raised. Its exception is the cause."""


class Table(Generic[OptionsT]):
    """The table, as its rules see it. It belongs to the rules' task, and owns the step in hand."""

    def __init__(
        self, context: RulesContext[OptionsT], inbox: Mailbox[Deliver], first: Deliver
    ) -> None:
        self.names = context.names
        """The players' names, by seat."""
        self.seats = range(len(self.names))
        """The seats, counted from 0."""
        self.now = first.at
        """The table's time at the latest input, in milliseconds. It stands still while the table
        is suspended."""
        self.version = context.setup.version
        """The `Game.version` that this table began with."""
        self._context = context
        self._resuming = context.resuming
        self._state_taken = False
        self._wants_checkpoint = first.wants_checkpoint
        self._inbox = inbox
        self._reply = first.reply
        self._builder = StepBuilder(self.seats, context.budget)
        self._breaths = 0
        self._vets: dict[Seat, Vet | None] = {}
        self._on_concede: Callable[[Seat], None] | None = None
        self.options = structure(dict(context.setup.options), context.options)
        """The table's options, as an instance of `Game.options`."""
        self.random = Dice(context.setup.seed, on_refill=self._builder.spend)
        """The only source of chance that rules may use."""
        speak_manager = self.start_actor("speak manager", run_speak_manager)
        self.talk = Talk(speak_manager, self._builder, self.names, self.ask)
        """Free talk, and laps of speaking in turn."""
        self.votes = Votes(self._builder, self.start_actor, self.names, self.item, self.ask_all)
        """Votes for seats."""
        self.clocks = Clocks(self.seats, context.setup, self._builder)
        """A time bank for each seat."""
        self._interrupts = Interrupts(self._builder)

    # Showing

    def show(
        self, public: Callable[[], object], private: Callable[[Seat], object] | None = None
    ) -> None:
        """Say how views are drawn. After each step, viewers get whatever changed in them.

        Each function returns a dict, a dataclass or an attrs instance. The key `table` of the
        public view is the table's own.
        """
        if not all(draw is None or callable(draw) for draw in (public, private)):
            raise TypeError("`show` takes functions that return views, such as `lambda: board`")
        self._builder.draw_public, self._builder.draw_private = public, private

    def emit(
        self, event: object, *, to: To, label: Label | None = None, erasable: bool = False
    ) -> None:
        """Tell an audience what happened, with a `label` for the log that people read.

        An event is a dict with a `type`, or an instance of an attrs class that has one.
        """
        self._builder.emit(event, audience(to), label, "erasable" if erasable else "")

    def announce(self, type: str, label: Label, /, *, to: To = EVERYONE, **fields: object) -> None:
        """Emit the event `{"type": type, **fields}`, with its line for the log."""
        self.emit({**fields, "type": type}, to=to, label=label)

    def named(self, seats: Iterable[Seat]) -> Label:
        """The names of some seats, as in a sentence."""
        return listed(self.names[seat] for seat in seats)

    def item(self, seat: Seat) -> Item:
        """A seat, as something to pick."""
        return Item(str(seat), Label(self.names[seat]), seat=seat)

    def pick_seat(self, name: str, seats: Iterable[Seat]) -> Pick:
        """An input that asks for one of these seats."""
        return Pick(name, map(self.item, seats))

    def seats_from(self, first: Seat) -> list[Seat]:
        """Once round the table."""
        return [(first + offset) % len(self.seats) for offset in self.seats]

    # Asking

    async def ask(self, seat: Seat, prompt: Prompt, *, vet: Vet | None = None) -> Answered:
        """Ask one seat, and wait for its answer. If there are `clocks`, its own runs meanwhile."""
        if not self.clocks.charges_for(prompt):
            return (await self.ask_all({seat: prompt}, vet=vet))[seat]
        ms, stop_clock = self.clocks.run(seat, prompt, self.now)
        self._open(seat, prompt, vet, ms)
        self._builder.timer = Countdown(prompt.kind, ms, False)
        answers: dict[Seat, Answered] = {}
        try:
            while not answers:
                self._collect(await self.next_input(), {seat: prompt}, answers)
        finally:
            stop_clock(self.now)
        self._builder.timer = None
        return answers[seat]

    async def ask_all(
        self,
        prompts: Mapping[Seat, Prompt],
        *,
        vet: Vet | None = None,
        so_far: dict[Seat, Answered] | None = None,
    ) -> dict[Seat, Answered]:
        """Ask several seats at once, and return their answers in the order of `prompts`.

        Everyone sees a countdown, unless a prompt is secret, but not who has answered. Under a
        running timer the prompts end with it. A seat that concedes gives its default.

        `so_far` gets each answer as it comes, for rules whose `on_concede` interrupts the wait.
        Passed again, it spares those seats, and unchanged prompts keep their ids and deadlines.
        """
        answers = {} if so_far is None else so_far
        unanswered = {s: p for s, p in prompts.items() if s not in answers} if answers else prompts
        on_timer = self._open_together(unanswered, vet)
        while len(answers) < len(prompts):
            self._collect(await self.next_input(), prompts, answers)
        if not on_timer:
            self._builder.timer = None
        return {seat: answers[seat] for seat in prompts}

    async def ask_secretly(
        self, prompts: Mapping[Seat, Prompt], seconds: float, *, kind: str = "night"
    ) -> dict[Seat, Answered]:
        """Ask some seats, or none, without anyone else learning whom.

        It always takes `seconds`, whoever is asked and however soon they answer. Everyone sees
        that countdown. The table's settings may replace its length, but not remove it.
        """
        if not isinstance(prompts, Mapping):
            raise TypeError("`ask_secretly` takes {seat: prompt}, and then the seconds")
        if self._builder.timer:
            raise RuntimeError("`ask_secretly` needs the timer, so stop yours first")
        self.start_timer(kind, self.deadline(kind, seconds) or seconds)
        for seat, prompt in prompts.items():
            self.open(seat, evolve(prompt, secret=True), on_timer=True)
        answers: dict[Seat, Answered] = {}
        while self._builder.timer:
            self._collect(await self.next_input(), prompts, answers)
        return {seat: answers[seat] for seat in prompts}

    def interruptible(
        self, offers: Offers | Callable[[], Offers]
    ) -> AbstractAsyncContextManager[Interrupt]:
        """Let some seats take an option at any time, which breaks off the `async with` block.

        `offers` has an option, or several, for each seat. A function for it is called afresh
        whenever the rules wait. Nobody else learns who has one. Breaking off closes the prompts,
        the timer, the lap and the vote that the block began.
        """
        return self._interrupts.block(offers, self.talk, self.votes)

    def open(
        self, seat: Seat, prompt: Prompt, *, vet: Vet | None = None, on_timer: bool = False
    ) -> None:
        """Open a prompt without waiting. It replaces the seat's open one, unless it is the same.

        `on_timer` makes it end with the running timer, in place of a deadline of its own.
        """
        seconds = self.deadline(prompt.kind, prompt.seconds, bool(prompt.optional))
        self._open(seat, prompt, vet, None if on_timer else _ms(seconds), on_timer)

    def withdraw(self, seat: Seat) -> None:
        """Close the seat's open prompt, if it has one."""
        self._builder.spend()
        self._builder.open.pop(seat, None)

    async def next_input(self) -> Move:
        """End this step, and wait for what the rules must react to next."""
        is_asking = self._interrupts.renew() if self._interrupts.blocks else self._builder.open
        if not is_asking and not (self._builder.timer and self._builder.timer.fires):
            raise RuntimeError("the rules are waiting, but no prompt is open and no timer runs")
        if self._resuming:
            raise RuntimeError("resumed rules must reach `table.checkpoint` before they wait")
        self._reply.set(self._builder.finish())
        while True:
            delivered = await self._inbox.receive()
            self.now, self._reply, self._breaths = delivered.at, delivered.reply, 0
            self._wants_checkpoint = delivered.wants_checkpoint
            try:
                if move := await self._take(delivered.input):
                    return move
            except Refusal as refusal:
                self._reply.fail(refusal)
            else:
                self._reply.set(self._builder.finish(redraw=False))

    # Time

    def deadline(self, kind: str, seconds: float | None, window: bool = False) -> float | None:
        """The game's own time for a kind of prompt, unless the table's settings replace it."""
        return self._context.setup.deadline(kind, seconds, window)

    def start_timer(self, kind: str, seconds: float | None) -> None:
        """Show everyone a countdown that may span many prompts, and ends in `TimeUp`.

        It lasts exactly `seconds`: pass them through `deadline` to let the table's settings apply.
        """
        self._builder.spend()
        ms = _ms(seconds)
        self._builder.timer = None if ms is None else Countdown(kind, ms, True)

    def stop_timer(self) -> None:
        """Stop the countdown, with no `TimeUp`."""
        self._builder.timer = None

    # Checkpoints

    def resume(self, cls: type[StateT]) -> StateT | None:
        """The state that the game is being started again from, or None if it is just beginning.

        With it, the rules must get back to that `checkpoint` call without waiting for input.
        """
        if self._resuming is None:
            return None
        self._state_taken = True
        return decode_state(self._resuming.state, cls)

    async def checkpoint(self, state: object) -> None:
        """Offer the game's whole state at a quiet point, such as the start of a turn.

        `state` is attrs instances, dicts, lists and plain values. Or it is a function that returns
        them, which is called only if the table wants a checkpoint, and may decline with None.
        """
        if self._resuming:
            await self._restore(self._resuming)
        elif self._wants_checkpoint and not (self.votes.is_open or self._interrupts.blocks):
            talk = await self.talk.save()
            try:
                if (offered := state() if callable(state) else state) is not None:
                    self._builder.save(offered, self.random.position, talk, self.clocks.save())
            except Exception as error:
                # A checkpoint is only a short cut, so a fault in one must not end the game.
                self._builder.checkpoint = error
            self._wants_checkpoint = self._builder.checkpoint is None

    # The rest

    def on_concede(self, handler: Callable[[Seat], None]) -> None:
        """Give the game a rule for conceding. The handler may emit, and may raise `GameOver`."""
        self._on_concede = handler

    def secrets(self, vary: Vary) -> None:
        """Offer `teahouse check` a way to vary the secrets, here and now. In play it does nothing.

        Call it after dealing, and at any later point where no prompt is open.
        """
        if self._context.on_secrets:
            self._context.on_secrets(vary)

    def spend(self, calls: int = 1) -> None:
        """Count work against this step's budget."""
        self._builder.spend(calls)

    async def breathe(self) -> None:
        """Let other tables run, in the middle of a long step. Call it about every millisecond."""
        self._builder.spend()
        self._breaths += 1
        # Another table's answer needs a dozen turns of the scheduler, and this step would slow
        # each of them. So once the step has proved long, it sleeps between its slices.
        if self._breaths > _FREE_BREATHS:
            await rest(self._context.budget.rest_seconds)
        else:
            await trio.lowlevel.checkpoint()

    def start_actor(self, role: str, actor: Callable[[Mailbox[M]], Awaitable[None]]) -> Mailbox[M]:
        """Start a helper task under the table. Only `ask` it, so that the two take turns."""
        return self._context.supervisor.start(role, actor)

    async def _restore(self, saved: SavedRules) -> None:
        if not self._state_taken:
            raise RuntimeError("rules that call `table.checkpoint` must first call `table.resume`")
        self._resuming = None
        self.random.position = saved.words_drawn
        await self.talk.restore(decode_state(saved.talk, SavedTalk))
        if saved.clocks:
            self.clocks.restore(saved.clocks)
        self._builder.restore(saved)

    def _open(
        self, seat: Seat, prompt: Prompt, vet: Vet | None, ms: int | None, on_timer: bool = False
    ) -> None:
        if self._interrupts.blocks:
            prompt = self._interrupts.added_to(seat, prompt)
        self._builder.ask(seat, prompt, ms, on_timer)
        self._vets[seat] = vet

    def _open_together(self, prompts: Mapping[Seat, Prompt], vet: Vet | None) -> bool:
        """Returns whether they are on a running timer. If not, they may get a countdown."""
        builder = self._builder
        builder.spend()
        on_timer, secret = builder.timer is not None and builder.timer.fires, False
        kind, longest, is_new = "", 0, False
        for seat, prompt in prompts.items():
            held = builder.open.get(seat)
            self.open(seat, prompt, vet=vet, on_timer=on_timer)
            is_new |= builder.open[seat] is not held
            secret |= prompt.secret
            if (ms := builder.open[seat].ms or 0) > longest:
                kind, longest = prompt.kind, ms
        if not on_timer and (is_new or builder.timer is None):
            builder.timer = Countdown(kind, longest, False) if longest and not secret else None
        return on_timer

    def _collect(
        self, move: Move, prompts: Mapping[Seat, Prompt], answers: dict[Seat, Answered]
    ) -> None:
        match move:
            case Answered():
                if move.seat not in prompts:
                    raise RuntimeError(f"seat {move.seat} answered a prompt that was left open")
                answers[move.seat] = move
            case TimeUp(defaults):
                answers.update((seat, defaults[seat]) for seat in prompts if seat in defaults)
            case Conceded(seat) if seat in prompts and seat not in answers:
                self.withdraw(seat)
                answers[seat] = _default(seat, prompts[seat])

    async def _take(self, given: inputs.Input) -> Move | None:
        builder = self._builder
        match given:
            case inputs.Answer():
                answer = Answered(given.seat, given.option, given.inputs)
                if self._interrupts.blocks and self._interrupts.takes(answer):
                    return None
                vet = self._vets[given.seat]
                if vet and (reason := vet(answer)):
                    raise Refusal(Code.ILLEGAL_ANSWER, reason.en, reason.zh)
                del builder.open[given.seat]
                return answer
            case inputs.Timeout(seat):
                return _default(seat, builder.open.pop(seat).prompt)
            case inputs.TimeUp():
                builder.timer = None
                seats = sorted(seat for seat, asked in builder.open.items() if asked.on_timer)
                return TimeUp(
                    {seat: _default(seat, builder.open.pop(seat).prompt) for seat in seats}
                )
            case inputs.Say(seat, text):
                await self.talk.say(seat, text)
            case inputs.Leave(seat) if self._on_concede:
                self._on_concede(seat)
                return Conceded(seat)
        return None

    async def _play(self, rules: "Rules[OptionsT]") -> None:
        try:
            playing = rules(self)
            # A frame keeps its variables after it has ended, for as long as someone holds it.
            leave_behind(getattr(playing, "cr_frame", None))
            outcome = await playing
        except GameOver as over:
            leave_behind(over)
            outcome = over.outcome
        if not isinstance(outcome, Outcome) or any(s not in self.seats for s in outcome.winners):
            raise TypeError(f"rules must return an Outcome whose winners are seats: {outcome!r}")
        for seat in (*(outcome.scores or ()), *(outcome.sides or ())):
            if type(seat) is not int or seat not in self.seats:
                raise TypeError(f"scores and sides are keyed by seat, and {seat!r} is not one")
        self._reply.set(self._builder.finish(outcome=outcome))

    def _release(self) -> None:
        """Break the reference cycles through this table, since cycles are collected rarely."""
        leave_behind(self._builder.draw_public, self._builder.draw_private)
        self._reply, self._on_concede = Reply(), None
        self._vets.clear()
        self._builder.discard()
        del self.votes, self.talk


Rules: TypeAlias = Callable[[Table[OptionsT]], Awaitable[Outcome]]


async def run_rules(
    rules: Rules[OptionsT], context: RulesContext[OptionsT], inbox: Mailbox[Deliver]
) -> None:
    first = await inbox.receive()
    table = None
    try:
        table = Table(context, inbox, first)
        builder = table._builder
        await watched(table._play(rules), Steps(inbox, lambda: builder.calls, _failure))
    except Exception as error:
        (table._reply if table else first.reply).fail(_failure(error))
    finally:
        if table:
            table._release()


def _failure(error: Exception) -> RulesFailed:
    failure = RulesFailed(f"{type(error).__name__}: {error}")
    failure.__cause__ = error
    return failure


def _default(seat: Seat, prompt: Prompt) -> Answered:
    answer = prompt.default_answer()
    return Answered(seat, answer.option, answer.inputs, timed_out=True)


def _ms(seconds: float | None) -> int | None:
    return None if seconds is None else round(seconds * 1000)
