"""A whole table run by one task, with real rules and frames, on a clock that the caller moves."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

import orjson

from actors.runtime.supervision import supervise
from actors.table.core.referee import Referee
from actors.table.delivery.view_state import ViewState
from actors.table.model import inputs
from actors.table.model.setup import Setup
from actors.table.model.steps import OpenPrompt, Step
from actors.table.rules.context import Vary
from actors.table.rules.game import Game
from protocol.ids import PlayerId, Seat, TableId
from protocol.messages.events import Ended
from protocol.messages.prompts import Answer
from protocol.text import Language
from protocol.view import View

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lu")


class OfflineTable:
    """Does the work of the table and its players. A viewer is a seat, or None for a watcher."""

    def __init__(self, referee: Referee, language: Language) -> None:
        self.referee = referee
        self.shown = ViewState(TableId("offline"))
        self.seats = range(referee.setup.seats)
        self.now = 0
        self.steps: list[Step] = []
        self.ended: Ended | None = None
        """How the game ended, once it has."""
        self.checkpoints = False
        """Whether to take every checkpoint that the rules offer."""
        self.absent: set[Seat] = set()
        """Seats whose players count as disconnected."""
        self.prompts: dict[Seat, OpenPrompt | None] = {}
        self.frames: dict[Seat | None, list[bytes]] = {
            viewer: [self.snapshot(viewer, language)] for viewer in (*self.seats, None)
        }
        """The raw frames that each viewer has been sent."""
        self._language = language
        self._views = {viewer: View() for viewer in self.frames}
        self._read = dict.fromkeys(self.frames, 0)

    @property
    def asked(self) -> list[Seat]:
        """The seats with an open prompt."""
        return sorted(self.referee.asked)

    def view(self, viewer: Seat | None) -> View:
        """What a client in that place would know, from its frames alone."""
        view, frames = self._views[viewer], self.frames[viewer]
        for frame in frames[self._read[viewer] :]:
            view.take(orjson.loads(frame))
        self._read[viewer] = len(frames)
        return view

    def drop_viewer(self, viewer: Seat | None) -> None:
        """Make no more frames for a viewer who will not read them."""
        del self.frames[viewer]

    def snapshot(self, viewer: Seat | None, language: Language = "en") -> bytes:
        """What a client would be sent if it joined now."""
        prompt = None if viewer is None else self.prompts.get(viewer)
        return self.shown.snapshot(viewer, prompt, language, self.now)

    def due(self, seat: Seat) -> int | None:
        """When the seat's open prompt runs out."""
        prompt = self.prompts.get(seat)
        return self.shown.due(prompt) if prompt else None

    async def apply(self, given: inputs.Input) -> Step:
        """Run any input. Raises `Refusal`, or `RulesFailed`."""
        step = await self.referee.apply(given, self.now, checkpoint=self.checkpoints)
        self.prompts |= self.shown.add(step, self.now)
        self.steps.append(step)
        self.ended = self.ended or step.ended
        if self.frames:
            update = self.shown.update(step, self._language, self.now)
            for viewer, frames in self.frames.items():
                if frame := self.shown.frame(update, viewer, self.now):
                    frames.append(frame)
        return step

    async def seat_everyone(self) -> None:
        """Fill the table with people, which starts the game."""
        await self.apply(inputs.Open())
        for seat in self.referee.seating.free:
            await self.apply(inputs.Sit(seat, PlayerId(f"player {seat}"), NAMES[seat % len(NAMES)]))

    async def submit(self, seat: Seat, answer: Answer) -> Step:
        """Answer whatever prompt the seat has open."""
        asked = self.referee.asked.get(seat)
        prompt = asked.id if asked else 0
        return await self.apply(inputs.Answer(seat, prompt, answer.option, answer.inputs))

    def next_deadline(self) -> tuple[int, inputs.Timeout | inputs.TimeUp] | None:
        """When something next runs out, and the input that says so."""
        shown = self.shown
        pending: list[tuple[int, inputs.Timeout | inputs.TimeUp]] = [
            (prompt.due, inputs.Timeout(seat, prompt.asked.id, seat in self.absent))
            for seat, prompt in sorted(self.prompts.items())
            if prompt and prompt.due is not None and not prompt.asked.on_timer
        ]
        if shown.timer and shown.timer.fires and shown.timer_due is not None:
            pending.append((shown.timer_due, inputs.TimeUp(tuple(sorted(self.absent)))))
        return min(pending, key=lambda deadline: deadline[0], default=None)

    async def wait(self, seconds: float) -> None:
        """Let time pass, and deadlines with it."""
        until = self.now + round(seconds * 1000)
        while (deadline := self.next_deadline()) and deadline[0] <= until:
            self.now = max(self.now, deadline[0])
            await self.apply(deadline[1])
        self.now = until


@asynccontextmanager
async def offline_table(
    game: Game[Any],
    setup: Setup,
    *,
    language: Language = "en",
    on_secrets: Callable[[Vary], None] | None = None,
) -> AsyncIterator[OfflineTable]:
    """An empty table. Call `seat_everyone`, or apply recorded inputs."""
    async with supervise("offline") as supervisor:
        yield OfflineTable(Referee(game, setup, supervisor, on_secrets=on_secrets), language)
