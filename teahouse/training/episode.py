"""One game of an `Env`: its table, and the bots in the seats that the caller does not play."""

from collections.abc import Mapping
from contextlib import suppress
from random import Random
from typing import Any

from attrs import frozen

from actors.table.model import inputs
from actors.table.model.setup import Setup
from actors.table.rules.game import Game
from actors.testing.table import OfflineTable
from clients.bots.random_bot import random_bot
from clients.sdk import BotError
from protocol.errors import Code, Refusal
from protocol.ids import Seat
from protocol.messages.prompts import Answer
from protocol.text import Language
from protocol.view import Bot, BotMaker, View, checked_answer, consult, copy_view

TRIES_AT_AN_ANSWER = 3
"""Rules may refuse a text that fits its form. After this many, the prompt is left to run out."""


@frozen
class Plan:
    """What every game of one `Env` has in common."""

    game: Game[Any]
    language: Language
    bots: Mapping[Seat, BotMaker]
    max_moves: int


@frozen
class Position:
    """All that it takes to reach one moment of a game again."""

    setup: Setup
    history: tuple[tuple[int, inputs.Input], ...] = ()
    moves: int = 0
    last_mover: Seat = -1
    bot_randoms: tuple[tuple[Seat, Any], ...] = ()


class Episode:
    """Each async method returns once one of the caller's seats is asked, or the game is over."""

    def __init__(self, plan: Plan, table: OfflineTable) -> None:
        self.table = table
        self.moves = 0
        self._plan = plan
        self._last_mover = -1
        self._bots: dict[Seat, tuple[Bot, Random]] = {}
        for viewer in list(table.frames):
            table.drop_viewer(viewer)

    @property
    def truncated(self) -> bool:
        return not self.table.ended and self.moves >= self._plan.max_moves

    @property
    def done(self) -> bool:
        return self.table.ended is not None or self.truncated

    @property
    def asked(self) -> list[Seat]:
        """From the seat after the last that moved, so that always taking the first starves none."""
        own = [] if self.done else [s for s in self.table.asked if s not in self._plan.bots]
        return sorted(own, key=lambda seat: seat <= self._last_mover)

    def view(self, seat: Seat) -> View:
        """Made of that seat's frames alone. A seat gets no frames until it is first looked at."""
        if seat not in self.table.frames:
            self.table.frames[seat] = [self.table.snapshot(seat, self._plan.language)]
        return self.table.view(seat)

    def position(self) -> Position:
        return Position(
            self.table.referee.setup,
            tuple((step.at, step.input) for step in self.table.steps),
            self.moves,
            self._last_mover,
            tuple((seat, random.getstate()) for seat, (_, random) in self._bots.items()),
        )

    async def reach(self, position: Position) -> None:
        if not position.history:
            await self.table.seat_everyone()
            await self._play_others()
            return
        for at, given in position.history:
            self.table.now = at
            await self.table.apply(given)
        self.moves, self._last_mover = position.moves, position.last_mover
        for seat, state in position.bot_randoms:
            self._bot(seat)[1].setstate(state)

    async def answer(self, seat: Seat, answer: Answer) -> None:
        await self._submit(seat, answer)
        self.moves, self._last_mover = self.moves + 1, seat
        await self._play_others()

    async def time_out(self, seat: Seat) -> None:
        await self._expire(seat)
        self.moves, self._last_mover = self.moves + 1, seat
        await self._play_others()

    async def say(self, seat: Seat, text: str) -> None:
        await self.table.apply(inputs.Say(seat, text))
        if not self.asked:
            await self._play_others()

    async def advice(self, seat: Seat) -> Answer:
        """What the seat's bot, or else the house bot, would answer."""
        view = copy_view(self.view(seat))
        assert view.prompt is not None
        return checked_answer(await consult(self._bot(seat)[0], view, view.prompt), view.prompt)

    async def _play_others(self) -> None:
        table = self.table
        while not self.done:
            # One move each, so that a bot in a race does not finish before the caller has begun.
            for seat in table.asked:
                if seat in self._plan.bots and seat in table.referee.asked and not self.done:
                    await self._play_bot(seat)
                    self.moves += 1
            if not self.done and self._only_time_is_left():
                deadline = table.next_deadline()
                await table.wait((deadline[0] - table.now) / 1000 if deadline else 0)
                self.moves += 1
            if self.asked:
                return

    def _only_time_is_left(self) -> bool:
        """Whether nobody is asked, but to break in, and all who could have just declined."""
        asked = self.table.referee.asked
        if any(each.prompt.kind != "interrupt" for each in asked.values()):
            return False
        latest = self.table.steps[len(self.table.steps) - len(asked) :]
        declined = {s.answer.seat for s in latest if s.answer and s.answer.option == "not_now"}
        return declined == asked.keys()

    async def _play_bot(self, seat: Seat) -> None:
        for _ in range(TRIES_AT_AN_ANSWER):
            try:
                answer = await self.advice(seat)
            except Refusal as refusal:
                if refusal.code == Code.ILLEGAL_ANSWER:
                    raise BotError(f"The bot in seat {seat}: illegal answer: {refusal}") from None
                if self.table.referee.seating[seat].left:
                    break
                await self.table.apply(inputs.Leave(seat, concede=True))
                return
            with suppress(Refusal):
                await self._submit(seat, answer)
                return
        await self._expire(seat)

    async def _submit(self, seat: Seat, answer: Answer) -> None:
        if answer.say:
            with suppress(Refusal):
                await self.table.apply(inputs.Say(seat, answer.say))
        await self.table.submit(seat, answer)

    async def _expire(self, seat: Seat) -> None:
        await self.table.apply(inputs.Timeout(seat, self.table.referee.asked[seat].id))

    def _bot(self, seat: Seat) -> tuple[Bot, Random]:
        if seat not in self._bots:
            make = self._plan.bots.get(seat) or self._plan.game.bot or random_bot
            random = Random(f"{self.table.referee.setup.seed} seat {seat}")
            self._bots[seat] = make(random), random
        return self._bots[seat]
