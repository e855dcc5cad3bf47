"""The test of checkpoints: a game that is resumed must go on as if it had never stopped.

A recorded game is played again, and is stopped and resumed at every checkpoint that it offers. So
whatever a checkpoint leaves out is lost, and shows when it next matters. The game is also resumed
just once, from a few checkpoints, in case a later one happens to hide the loss.
"""

from random import Random
from typing import Any

from actors.table.core.referee import Referee
from actors.table.model.steps import Step
from actors.table.rules.game import Game
from actors.testing.blame import blame_rules
from actors.testing.check.recording import RecordedTable, Recording, recorded_table
from actors.testing.check.report import Check, Fault, contrast
from actors.testing.check.reruns import follow
from actors.testing.watchdog import watchdog
from protocol.codec.json import dumps
from protocol.codec.patch import diff

_RESUMED_ONCE = 2
_SAVING = "Checkpoints were being taken. Does the function that gives the state change anything?"
_ADVICE = (
    "Does the state hold everything, with annotations that say what each field is? When resumed,"
    " do the rules call `table.show` again, and go straight back to that same `checkpoint` call?"
)


async def resume_everywhere(game: Game[Any], recording: Recording) -> int:
    """Returns how many checkpoints the game offered. Raises `Fault`."""
    entries = recording.entries
    offered: dict[int, Step] = {}
    expected: dict[int, bytes] = {}
    async with recorded_table(game, recording.setup, recording.step_seconds) as table:
        at = -1
        while found := await _next_checkpoint(table, recording, at, _SAVING):
            at, step = found
            offered[at], expected[at] = step, _situation(table.referee)
    found = next(iter(offered.items()), None)
    while found:
        at, step = found
        async with recorded_table(game, recording.setup, recording.step_seconds) as table:
            await _resume(table, recording, step, expected.get(at))
            found = await _next_checkpoint(table, recording, at, _resumed_at(step))
    for at in Random(recording.setup.seed).sample([*offered], min(_RESUMED_ONCE, len(offered))):
        async with recorded_table(game, recording.setup, recording.step_seconds) as table:
            await _resume(table, recording, offered[at], expected[at])
            advice = _resumed_at(offered[at])
            await follow(table, recording, entries[at + 1 :], Check.CHECKPOINTS, advice)
    return len(offered)


async def _next_checkpoint(
    table: RecordedTable, recording: Recording, after: int, advice: str
) -> tuple[int, Step] | None:
    """Play on until a step has a checkpoint. Returns its place in the recording, and the step."""
    table.checkpoints = True
    for at in range(after + 1, len(recording.entries)):
        entry = recording.entries[at]
        await follow(table, recording, [entry], Check.CHECKPOINTS, advice)
        step = table.steps[-1] if entry.stored else None
        if step and isinstance(step.checkpoint, Exception):
            where = f"In the game with {recording}, the checkpoint in step {step.number}"
            cause = blame_rules(step.checkpoint)
            raise Fault(Check.CHECKPOINTS, f"{where} cannot be written: {cause}")
        if step and step.checkpoint:
            return at, step
    return None


async def _resume(
    table: RecordedTable, recording: Recording, step: Step, expected: bytes | None
) -> None:
    where = f"In the game with {recording}, resuming in step {step.number}"
    try:
        with watchdog(recording.step_seconds):
            await table.referee.resume(step)
    except Exception as error:
        raise Fault(Check.CHECKPOINTS, f"{where} failed: {blame_rules(error)}") from error
    if expected and (found := _situation(table.referee)) != expected:
        shown = contrast(expected, found, ("straight", "resumed"))
        raise Fault(Check.CHECKPOINTS, f"{where} gave other views or prompts:{shown}\n{_ADVICE}")


def _situation(referee: Referee) -> bytes:
    """All that a snapshot would be made from, apart from past events."""
    views = diff({}, {"public": referee.public, **{str(s): v for s, v in referee.private.items()}})
    return dumps((views, referee.asked, referee.timer, referee.timer_since), sort=True)


def _resumed_at(step: Step) -> str:
    return f"It had been resumed from the checkpoint in step {step.number}. {_ADVICE}"
