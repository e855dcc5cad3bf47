"""Brings a running game's rules back to where its journal ends.

They start from the latest checkpoint that works, or else from the beginning, and are given the
recorded inputs. Only who was asked, that each answer still fits, and the outcome are checked, so
new labels and view fields break no saved game. Nothing here writes to the journal.
"""

from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterable
from contextlib import aclosing, asynccontextmanager
from typing import Any, TypeAlias

from actors.runtime.supervision import supervise
from actors.table.core.referee import CannotResume, Referee
from actors.table.model.setup import Setup
from actors.table.model.steps import Step, read_step
from actors.table.rules.game import Game
from actors.table.rules.step_builder import Budget
from actors.table.rules.table import RulesFailed
from protocol.errors import Refusal
from protocol.messages.events import Ended
from protocol.text import Label

ReadSteps: TypeAlias = Callable[[int], AsyncGenerator[list[bytes], None]]
"""Gives pages of a table's records, from the step with the given number."""

# No reason names a step, since its number would count steps that a viewer never saw.
CRASHED = Label("it has crashed the server", "它曾导致服务器崩溃")
_REFUSED = Label("the rules no longer allow a recorded move", "现在的规则不允许已记录的某一步")
_FAILED = Label("the rules now fail", "现在的规则运行出错")
_DIFFERENT = Label(
    "the rules now ask someone else, or end differently", "现在的规则询问的人或结局与记录不同"
)


def rules_for(setup: Setup, installed: Game[Any] | None) -> Game[Any]:
    """The version of the game that this table began with. Raises `CannotResume`."""
    if installed is None:
        raise CannotResume(Label("its game is not served", "服务器没有提供此游戏"))
    if game := installed.for_version(setup.version):
        return game
    began, have = setup.version, installed.version
    raise CannotResume(
        Label(
            f"it began with version {began} of the rules, and version {have} is installed",
            f"本局使用第 {began} 版规则，而服务器只有第 {have} 版",
        )
    )


@asynccontextmanager
async def recovered(
    game: Game[Any],
    setup: Setup,
    checkpoints: Iterable[int],
    read: ReadSteps,
    budget: Budget = Budget(),
    name: str = "recovery",
    on_passed_over: Callable[[int, CannotResume], None] = lambda *_: None,
) -> AsyncIterator[Referee]:
    """A referee whose rules have caught up, and run until the block ends. Or `CannotResume`."""
    for checkpoint in (*checkpoints, None):
        async with supervise(name) as supervisor:
            referee = Referee(game, setup, supervisor, budget)
            try:
                await _catch_up(referee, checkpoint, read)
            except CannotResume as fault:
                if checkpoint is None:
                    raise
                on_passed_over(checkpoint, fault)
            else:
                yield referee
                return


async def _catch_up(referee: Referee, checkpoint: int | None, read: ReadSteps) -> None:
    number = checkpoint or 1
    async with aclosing(read(number)) as pages:
        async for page in pages:
            for data in page:
                recorded = read_step(number, data)
                try:
                    same = await _repeat(referee, recorded, resume=number == checkpoint)
                except Refusal as refusal:
                    raise CannotResume(_REFUSED, number) from refusal
                except RulesFailed as failure:
                    raise CannotResume(_FAILED, number) from failure
                if not same:
                    raise CannotResume(_DIFFERENT, number)
                number += 1


async def _repeat(referee: Referee, recorded: Step, *, resume: bool) -> bool:
    if resume:
        return await referee.resume(recorded)
    step = await referee.apply(recorded.input, recorded.at)
    return step.asked == recorded.asked and _same_ending(step.ended, recorded.ended)


def _same_ending(ended: Ended | None, recorded: Ended | None) -> bool:
    """A game may have gained scores or sides since the record was written."""
    if ended is None or recorded is None:
        return ended is recorded
    scores, sides = recorded.scores or ended.scores, recorded.sides or ended.sides
    return ended == Ended(recorded.winners, recorded.reason, scores, sides)
