"""Plays a game on two tables at once: one straight through, and one that keeps being restarted.

The second starts again from each of its own checkpoints. Whatever a checkpoint leaves out is then
lost for the rest of the game, and shows when it matters, however much later that is.
"""

from collections import Counter
from random import Random

from actors.runtime.supervision import supervise
from actors.table.core.creation import set_up
from actors.table.core.referee import Referee
from actors.table.model import inputs
from actors.table.model.steps import write_step
from actors.testing.table import NAMES
from clients.bots.random_bot import random_answer
from protocol.messages.requests import Create


async def play_resuming(
    game, seed, seats, options=None, moves=5000, concede=0.0, answer=random_answer
):
    """Counts the `steps`, the `resumes` and the ending. `concede` is its chance at each move."""
    setup = set_up(game, Create(game.id, seats, seed=seed, options=options or {}))
    tally, last = Counter(), None
    async with supervise("straight") as supervisor:
        straight = Referee(game, setup, supervisor)
        remaining = _inputs(straight, Random(seed), moves, concede, answer)
        while True:
            async with supervise("restarted") as other:
                restarted = Referee(game, setup, other)
                if last:
                    assert await restarted.resume(last)
                    assert _shown(restarted) == _shown(straight), f"resumed at {last.number}"
                    tally["resumes"] += 1
                last = await _until_a_checkpoint(straight, restarted, remaining)
            if not (last and last.checkpoint):
                return tally + Counter({"steps": straight.steps, last and last.ended.reason: 1})


async def _until_a_checkpoint(straight, restarted, remaining):
    """The step that has one or ends the game, or None if the inputs run out first."""
    for given in remaining:
        at = straight.steps * 700
        expected = await straight.apply(given, at, checkpoint=True)
        step = await restarted.apply(given, at, checkpoint=True)
        if isinstance(step.checkpoint, Exception):
            raise step.checkpoint
        assert write_step(step) == write_step(expected), f"step {step.number}"
        assert (step.prompts, step.timer_changed) == (expected.prompts, expected.timer_changed)
        if step.checkpoint or step.ended:
            return step
    return None


def _shown(referee):
    timer = referee.timer and (referee.timer.kind, referee.timer.ms, referee.timer_since)
    return referee.public, referee.private, referee.asked, timer


def _inputs(referee, random, moves, concede, answer):
    yield inputs.Open()
    for seat in range(referee.setup.seats):
        yield inputs.Sit(seat, f"player {seat}", NAMES[seat])
    for _ in range(moves):
        seat, other = random.choice(sorted(referee.asked)), random.randrange(referee.setup.seats)
        if random.random() < concede and not referee.seating[other].left:
            yield inputs.Leave(other, concede=True)
        else:
            asked = referee.asked[seat]
            given = answer(asked.prompt, random)
            yield inputs.Answer(seat, asked.id, given.option, given.inputs)
