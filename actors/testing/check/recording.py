"""A table that remembers all that went in and came out, so that it can be run again."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any, Literal, TypeAlias

from attrs import Factory, define, evolve, frozen

from actors.runtime.supervision import supervise
from actors.table.core.referee import Referee
from actors.table.model.inputs import Input
from actors.table.model.setup import Setup
from actors.table.model.steps import Step, write_step
from actors.table.rules.context import Vary
from actors.table.rules.game import Game
from actors.testing.blame import blame_rules
from actors.testing.check.report import Check, Fault
from actors.testing.table import OfflineTable
from actors.testing.watchdog import watchdog
from protocol.codec.json import dumps
from protocol.errors import Refusal

Ending: TypeAlias = Literal["played", "overtime", "conceded", "endless"]


@frozen
class Recorded:
    """One input and what came of it. `stored` is the journal's record, which a refusal lacks."""

    at: int
    input: Input
    output: bytes
    stored: bytes | None


@define
class Recording:
    """`offers` has, for each call of `table.secrets`, the entry in which it came."""

    setup: Setup
    step_seconds: float
    entries: list[Recorded] = Factory(list)
    offers: list[int] = Factory(list)
    ending: Ending | None = None

    @property
    def steps(self) -> int:
        return sum(entry.stored is not None for entry in self.entries)

    def __str__(self) -> str:
        request = self.setup.request
        options = f", options {dumps(request.options).decode()}" if request.options else ""
        return f"seed {request.seed}, {self.setup.seats} seats{options}"


class RecordedTable(OfflineTable):
    def __init__(self, referee: Referee, recording: Recording) -> None:
        super().__init__(referee, "en")
        self.recording = recording
        self.inspect: Callable[[Step], None] | None = None

    async def apply(self, given: Input) -> Step:
        entries = self.recording.entries
        try:
            with watchdog(self.recording.step_seconds):
                step = await super().apply(given)
        except Refusal as refusal:
            entries.append(Recorded(self.now, given, refusal_text(refusal), None))
            raise
        except Exception as error:
            raise Fault(Check.RULES, f"{blame_rules(error)}\n  after {given}") from error
        stored = write_step(evolve(step, checkpoint=None) if step.checkpoint else step)
        entries.append(Recorded(self.now, given, stored + _unstored(step), stored))
        if self.inspect:
            self.inspect(step)
        return step

    async def repeat(self, at: int, given: Input) -> bytes:
        """Run a recorded input at its recorded time, and return the output."""
        self.now = at
        try:
            await self.apply(given)
        except Refusal as refusal:
            return refusal_text(refusal)
        return self.recording.entries[-1].output


@asynccontextmanager
async def recorded_table(
    game: Game[Any],
    setup: Setup,
    step_seconds: float,
    on_secrets: Callable[[Vary], None] | None = None,
) -> AsyncIterator[RecordedTable]:
    recording = Recording(setup, step_seconds)

    def note(vary: Vary) -> None:
        recording.offers.append(len(recording.entries))
        if on_secrets:
            on_secrets(vary)

    async with supervise("check") as supervisor:
        yield RecordedTable(Referee(game, setup, supervisor, on_secrets=note), recording)


def refusal_text(refusal: Refusal) -> bytes:
    return dumps({"type": "error", "code": refusal.code, "message": refusal.label})


def _unstored(step: Step) -> bytes:
    """The output that the journal leaves for the rules to make again."""
    prompts = [(asked, asked.prompt.secret) for _, asked in sorted(step.prompts.items()) if asked]
    return dumps((prompts, step.timer))
