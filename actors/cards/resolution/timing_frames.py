"""`post`, `settle` and `hold`: the rules' side of the timing controller.

A timing completes only after everything that it caused. The controller is asked only about codes
that something listens for, and about frames in which an effect was queued. A frame that caused
nothing has only one order to close in, so it closes here.
"""

from collections import defaultdict, deque
from collections.abc import Sequence
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

from attrs import frozen

from actors.cards.language.scope import Scope
from actors.cards.model.elements import Event
from actors.cards.model.limits import MAX_FRAMES, MAX_HISTORY
from actors.cards.resolution.effect_index import Live
from actors.cards.timing_controller import (
    Check,
    Complete,
    Drop,
    Enqueue,
    News,
    Next,
    Raise,
    Timing,
    run_timing_controller,
)

if TYPE_CHECKING:
    from actors.cards.engine import Engine


@frozen
class Checked:
    """A batch of timings that has been matched, and whose effects are not yet queued."""

    events: Sequence[Event]
    triggered: Sequence[tuple[Live, Event]]
    missed: Sequence[tuple[Live, Event, str, int]]


class Frame:
    """`async with` opens it. Leaving the block runs all that was posted in it."""

    __slots__ = ("_frames", "_placeholder", "busy", "events", "id", "told")

    def __init__(self, frames: "Frames", frame_id: int, placeholder: Event | None) -> None:
        self.id = frame_id
        self.events: list[Event] = []
        """A timing's id is its place here."""
        self.told = 0
        """How many of them the controller has heard of."""
        self.busy = False
        self._frames = frames
        self._placeholder = placeholder

    async def __aenter__(self) -> None:
        self._frames.enter(self)
        if self._placeholder:
            await self._frames.post(self._placeholder)

    async def __aexit__(self, error: object, *_: object) -> None:
        if error is None:
            await self._frames.drain(self)
        else:
            self._frames.unwind(self)


class Frames:
    def __init__(self, engine: "Engine") -> None:
        self.history: defaultdict[str, deque[Event]] = defaultdict(
            partial(deque, maxlen=MAX_HISTORY)
        )
        """This turn's timings, by code."""
        self._engine = engine
        self._controller = engine.table.start_actor("timing controller", run_timing_controller)
        self._open: list[Frame] = []
        self._ids = count()

    @property
    def depth(self) -> int:
        return len(self._open)

    def open(self) -> Frame:
        return Frame(self, next(self._ids), None)

    def hold(self, step: str) -> Frame:
        """A frame on a placeholder: whatever the body sets off waits until the body is done."""
        placeholder = Event(step)
        placeholder.placeholder = True
        return Frame(self, next(self._ids), placeholder)

    async def post(self, *events: Event) -> None:
        """Raise simultaneous timings, and carry on. Their effects wait their turn."""
        self.queue(await self.check(events))

    async def settle(self, *events: Event) -> None:
        """Raise simultaneous timings, and wait for everything that they cause."""
        if self._engine.trace.on or any(self._heard(event) or event.then for event in events):
            async with self.open():
                await self.post(*events)
        else:
            self._record(events)

    async def before(self, event: Event) -> bool:
        """Let replacements edit or cancel what is about to happen. True if it still does."""
        engine = self._engine
        code = f"before.{event.code}"
        if code not in engine.roster.listeners and not engine.trace.on:
            return True
        proposal = event.under(code)
        proposal.applied = engine.runner.replacing
        while True:
            applied, fields = proposal.applied, dict(event.fields)
            await self.settle(proposal)
            # An edit may have brought it within reach of other replacements.
            if proposal.cancelled or proposal.applied == applied or fields == event.fields:
                return not proposal.cancelled

    async def check(self, events: Sequence[Event]) -> Checked:
        """Match timings against the table as it is now. `queue` must follow."""
        engine, frame = self._engine, self._open[-1]
        self._record(events)
        first = len(frame.events)
        frame.events += events
        heard = [event for event in events if self._heard(event)]
        if not heard:
            return Checked(events, (), ())
        news = self._news(frame, checking_from=first)
        matches = await self._controller.ask(partial(Check, news, frame.id, engine.active.seat))
        await engine.meter.tick()
        triggered = []
        for match in matches:
            live, event = engine.roster.by_id[match.effect], frame.events[match.timing]
            if engine.runner.eligible(live, event):
                triggered.append((live, event))
        missed = engine.trace.explain(heard, triggered) if engine.trace.on else ()
        return Checked(events, triggered, missed)

    def queue(self, checked: Checked) -> None:
        engine, frame = self._engine, self._open[-1]
        if engine.trace.on:
            engine.trace.raised(checked.events, checked.missed)
        if checked.triggered:
            frame.busy = True
            engine.roster.news.append(Enqueue(frame.id, engine.runner.enqueue(checked.triggered)))

    def enter(self, frame: Frame) -> None:
        if len(self._open) >= MAX_FRAMES:
            self._engine.meter.stop()
        self._open.append(frame)

    async def drain(self, frame: Frame) -> None:
        engine = self._engine
        order: Sequence[int] = range(len(frame.events) - 1, -1, -1)
        if frame.busy:
            while True:
                step = await self._controller.ask(partial(Next, self._news(frame), frame.id))
                if isinstance(step, Complete):
                    order = step.timings
                    break
                await engine.runner.run_group(step.group)
        elif frame.told:
            engine.roster.news.append(Drop(frame.id))
        for index in order:
            event = frame.events[index]
            if engine.trace.on:
                engine.trace.timing("completed", event)
            if event.then:
                async with self.open():
                    await event.then()
        self._open.pop()

    def unwind(self, frame: Frame) -> None:
        """The thousands of timings of a loop that was stopped would linger with the engine."""
        if self._engine.meter.stopped:
            frame.events.clear()
            self.history.clear()

    def _heard(self, event: Event) -> bool:
        return event.code in self._engine.roster.listeners and not event.placeholder

    def _record(self, events: Sequence[Event]) -> None:
        engine = self._engine
        engine.meter.step(len(events))
        for event in events:
            event.fields.setdefault("phase", engine.flow.phase)
            self.history[event.code].append(event)

    def _news(self, frame: Frame, checking_from: int | None = None) -> tuple[News, ...]:
        """All that the controller has yet to hear, this frame's timings included."""
        engine, news = self._engine, self._engine.roster.news
        for index in range(frame.told, len(frame.events)):
            event, facts = frame.events[index], None
            if checking_from is not None and index >= checking_from and self._heard(event):
                scope = Scope(engine, None, engine.active, event, telling=True)
                listeners = engine.roster.listeners[event.code].values()
                engine.meter.spend(len(listeners))
                keys = {key: None for live in listeners for key, _ in live.restrictions}
                facts = {key: scope.fact(event, key) for key in keys}
            news.append(Raise(frame.id, Timing(index, event.code, facts)))
        frame.told = len(frame.events)
        told = tuple(news)
        news.clear()
        return told
