"""`post`, `settle` and `hold`: the rules' side of the timing controller.

A timing completes only after everything that it caused. The controller is asked only about timings
that some effect can match, and about frames in which an effect was queued. A frame that caused
nothing has only one order to close in, so it closes here.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import count

from attrs import Factory, define, field

from actors.cards.mechanics.interfaces import EffectQueue, EffectsInForce, QueueEffects
from actors.cards.mechanics.trace import Trace
from actors.cards.model.elements import Event
from actors.cards.model.limits import MAX_FRAMES, MAX_HISTORY, Meter
from actors.cards.model.state import TableState
from actors.cards.timing_controller import (
    Check,
    Complete,
    Drop,
    Enqueue,
    Fact,
    Match,
    Next,
    Notice,
    Raise,
)
from actors.runtime.mailbox import Mailbox


@define(eq=False)
class TimingFrame:
    """Owns the timings raised in one `async with` block. Leaving the block runs their effects."""

    _frames: "TimingFrames"
    id: int
    _placeholder: Event | None
    events: list[Event] = Factory(list)
    """A timing's id is its index here."""
    told: int = 0
    """How many of them the controller has heard of."""
    has_effects: bool = False

    async def __aenter__(self) -> None:
        self._frames.enter(self)
        if self._placeholder:
            await self._frames.post(self._placeholder)

    async def __aexit__(self, error: object, *_: object) -> None:
        if error is None:
            await self._frames.drain(self)
        else:
            self._frames.unwind(self)


@define(eq=False)
class TimingFrames:
    """Owns the stack of open frames, and every exchange with the timing controller."""

    _state: TableState
    _effects: EffectsInForce
    _runner: EffectQueue
    _controller: Mailbox[Check | Next]
    _meter: Meter
    _trace: Trace
    awaits: bool
    _open: list[TimingFrame] = field(init=False, factory=list)
    _ids: Iterator[int] = field(init=False, factory=count)

    @property
    def depth(self) -> int:
        return len(self._open)

    def open(self) -> TimingFrame:
        return TimingFrame(self, next(self._ids), None)

    def hold(self, step: str) -> TimingFrame:
        """A frame on a placeholder: whatever the body sets off waits until the body is done."""
        placeholder = Event(step)
        placeholder.placeholder = True
        return TimingFrame(self, next(self._ids), placeholder)

    async def post(self, *events: Event) -> None:
        """Raise simultaneous timings, and carry on. Their effects wait their turn."""
        self.queue(events, await self.check(events))

    async def settle(self, *events: Event) -> None:
        """Raise simultaneous timings, and wait for everything that they cause."""
        if self._trace.on or self._any_matters(events):
            async with self.open():
                await self.post(*events)
        else:
            self._record(events)

    async def announce(self, *events: Event) -> None:
        """Settle or post what has just happened, as the game's `awaits` switch says."""
        await (self.settle if self.awaits else self.post)(*events)

    def is_watched(self, code: str) -> bool:
        """Whether an effect or the trace would notice a timing with this code."""
        return code in self._effects.listeners or self._trace.on

    async def before(self, event: Event) -> bool:
        """Let replacements edit or cancel what is about to happen. True if it still does."""
        code = f"before.{event.code}"
        if not self.is_watched(code):
            return True
        proposal = event.under(code)
        proposal.applied = self._runner.replacing
        while True:
            applied, fields = proposal.applied, dict(event.fields)
            await self.settle(proposal)
            # An edit may have brought it within reach of other replacements.
            if proposal.cancelled or proposal.applied == applied or fields == event.fields:
                return not proposal.cancelled

    async def check(self, events: Sequence[Event]) -> QueueEffects | None:
        """Match timings against the table as it is now. `queue` must follow."""
        frame = self._open[-1]
        self._record(events)
        first = len(frame.events)
        frame.events += events
        heard, facts = [], {}
        for index, event in enumerate(events, first):
            if self._heard(event):
                heard.append(event)
                if (found := self._effects.facts(event)) is not None:
                    facts[index] = found
        if not heard:
            return None
        matches: Sequence[Match] = ()
        if facts:
            notices, seat = self._take_notices(frame, facts), self._state.active.seat
            matches = await self._controller.ask(partial(Check, notices, frame.id, seat))
        await self._meter.tick()
        if not (matches or self._trace.on):
            return None
        return self._runner.match(heard, [(effect, frame.events[at]) for effect, at in matches])

    def queue(self, events: Sequence[Event], matched: QueueEffects | None) -> None:
        for event in events if self._trace.on else ():
            self._trace.timing("raised", event)
        if matched and (group := matched()):
            frame = self._open[-1]
            frame.has_effects = True
            self._effects.notices.append(Enqueue(frame.id, group))

    def enter(self, frame: TimingFrame) -> None:
        if len(self._open) >= MAX_FRAMES:
            self._meter.stop()
        self._open.append(frame)

    async def drain(self, frame: TimingFrame) -> None:
        order: Sequence[int] = range(len(frame.events) - 1, -1, -1)
        if frame.has_effects:
            while True:
                notices = self._take_notices(frame, {})
                step = await self._controller.ask(partial(Next, notices, frame.id))
                if isinstance(step, Complete):
                    order = step.timings
                    break
                await self._runner.run_group(step.group)
        elif frame.told:
            self._effects.notices.append(Drop(frame.id))
        for index in order:
            event = frame.events[index]
            if self._trace.on:
                self._trace.timing("completed", event)
                if self._trace.needs_rest():
                    await self._meter.breathe()
            if event.then:
                async with self.open():
                    await event.then()
        self._open.pop()

    def unwind(self, frame: TimingFrame) -> None:
        """After a loop was stopped, free its thousands of timings, which nothing will read."""
        if self._meter.stopped:
            frame.events.clear()
            self._state.history.clear()

    def _any_matters(self, events: Sequence[Event]) -> bool:
        listeners = self._effects.listeners
        for event in events:  # noqa: SIM110 - Most timings end here, and `any` costs twice as much.
            if event.then or event.code in listeners:
                return True
        return False

    def _heard(self, event: Event) -> bool:
        return event.code in self._effects.listeners and not event.placeholder

    def _record(self, events: Sequence[Event]) -> None:
        self._meter.step(len(events))
        for event in events:
            event.fields.setdefault("phase", self._state.phase)
            raised = self._state.history[event.code]
            raised.append(event)
            if len(raised) > MAX_HISTORY:
                del raised[0]

    def _take_notices(
        self, frame: TimingFrame, facts: Mapping[int, Mapping[str, Fact]]
    ) -> tuple[Notice, ...]:
        """All that the controller has yet to hear. It matches the timings that have `facts`."""
        for index in range(frame.told, len(frame.events)):
            code = frame.events[index].code
            self._effects.notices.append(Raise(frame.id, index, code, facts.get(index)))
        frame.told = len(frame.events)
        notices = tuple(self._effects.notices)
        self._effects.notices.clear()
        return notices
