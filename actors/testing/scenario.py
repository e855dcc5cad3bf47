"""The kit for rule tests: set up a table, script the answers, assert."""

from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any, TypeAlias

from attrs import evolve, frozen

from actors.runtime.supervision import supervise
from actors.table.core.creation import set_up
from actors.table.core.referee import Referee
from actors.table.model import inputs
from actors.table.rules.game import Game
from actors.table.rules.outcome import Outcome
from actors.table.rules.table import Table
from actors.testing.stacking import StackedDice
from actors.testing.table import OfflineTable
from protocol.errors import Refusal
from protocol.ids import Json, Seat
from protocol.messages.prompts import Answer, Prompt
from protocol.messages.requests import Create
from protocol.text import Language

_Given: TypeAlias = str | int | Sequence[str | int]


@frozen
class Scripted:
    seat: Seat
    answer: Answer


def move(seat: Seat, option: str, /, **values: _Given) -> Scripted:
    """One line of a script. Picks are lists, and may name seats by number."""
    given = {
        k: v if isinstance(v, str | int) else [str(each) for each in v] for k, v in values.items()
    }
    return Scripted(seat, Answer(option, given))


class Scenario(OfflineTable):
    """A table in a test. A viewer is a seat, or None for a watcher."""

    def prompt(self, seat: Seat) -> Prompt:
        """The seat's open prompt. Having none fails the test."""
        prompt = self.view(seat).prompt
        if prompt is None:
            raise AssertionError(f"seat {seat} is not being asked; {self._open_prompts()}")
        return prompt

    def events(self, viewer: Seat | None, *types: str) -> list[Json]:
        """What a viewer has been told, or only the given types of it."""
        return [event for event in self.view(viewer).events if not types or event["type"] in types]

    async def answer(self, seat: Seat, option: str, /, **values: _Given) -> None:
        """Give one answer. A refusal is raised."""
        await self.submit(seat, move(seat, option, **values).answer)

    async def say(self, seat: Seat, text: str) -> None:
        """Say a line of free talk. A refusal is raised."""
        await self.apply(inputs.Say(seat, text))

    async def concede(self, seat: Seat) -> None:
        """Give up the seat."""
        await self.apply(inputs.Leave(seat, concede=True))

    async def play(self, *script: Scripted, then: Iterable[Seat] = ()) -> None:
        """Give these answers in order, after which exactly the seats in `then` are being asked.

        An answer that meets no prompt fails the test, and so does a prompt that nothing foresaw.
        """
        for number, line in enumerate(script, start=1):
            where = f"answer {number} ({line.answer.option}, seat {line.seat})"
            if line.seat not in self.asked:
                raise AssertionError(f"{where} is unused: {self._open_prompts()}")
            try:
                await self.submit(line.seat, line.answer)
            except Refusal as refusal:
                raise AssertionError(f"{where}: {refusal} {self._open_prompts()}") from None
        expected = sorted(then)
        if self.asked != expected:
            raise AssertionError(
                f"unscripted: expected to ask {expected}, but {self._open_prompts()}"
            )

    def _open_prompts(self) -> str:
        described = [
            f"seat {seat} has {asked.prompt.kind} ({', '.join(o.id for o in asked.prompt.options)})"
            for seat, asked in sorted(self.referee.asked.items())
        ]
        return "; ".join(described) or "nobody is being asked"


@asynccontextmanager
async def scenario(
    game: Game[Any],
    *,
    seats: int | None = None,
    options: Mapping[str, Any] | None = None,
    seed: int | str = 0,
    turn_seconds: float | None = None,
    deadlines: Mapping[str, float | None] | None = None,
    language: Language = "en",
    stack: Iterable[Sequence[object]] = (),
) -> AsyncIterator[Scenario]:
    """A game that has just begun, with Ann, Bo, Cy, Di and so on in its seats."""
    request = Create(
        game.id,
        seats,
        seed=seed,
        options=options or {},
        turn_seconds=turn_seconds,
        deadlines=deadlines or {},
    )
    stacks = list(stack)
    if not all(isinstance(each, list | tuple) and each for each in stacks):
        raise TypeError('`stack` takes a list for each shuffle, such as [["AS", "KS"]]')

    async def stacked_rules(table: Table[Any]) -> Outcome:
        table.random = StackedDice(table.random, stacks)
        return await game.rules(table)

    played = evolve(game, rules=stacked_rules) if stacks else game
    async with supervise("scenario") as supervisor:
        table = Scenario(Referee(played, set_up(game, request), supervisor), language)
        await table.seat_everyone()
        yield table
    if stacks:
        raise AssertionError(f"the stack {list(stacks[0])} is unused: no shuffle had all of it")
