"""Random people: they answer, talk, run out of time, drop out, come back and concede.

They can sit at two tables at once, and then make only moves that fit both.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations
from random import Random
from typing import TypeAlias

from attrs import evolve, frozen

from actors.table.model import inputs
from actors.testing.table import OfflineTable
from protocol.errors import Refusal
from protocol.ids import Seat
from protocol.messages.prompts import Answer, Prompt, Text
from protocol.view import BotMaker, View, consult

_TRIES = 12
_THINK_MS = 400


@frozen
class Choice:
    seat: Seat
    answer: Answer


@frozen
class Pause:
    ms: int


@frozen
class Drop:
    """The seat's player is disconnected."""

    seat: Seat


Move: TypeAlias = Choice | Pause | Drop | inputs.Say | inputs.Leave | inputs.Reclaim


@frozen
class Habits:
    """The chance, at each move, of something other than an answer."""

    think: float = 0.15
    talk: float = 0.15
    time_out: float = 0
    drop: float = 0
    come_back: float = 0.05
    concede: float = 0


HABITS = (
    Habits(),
    Habits(time_out=0.08, drop=0.02),
    Habits(time_out=0.02, drop=0.01, concede=0.02),
    Habits(time_out=0.4, drop=0.05),
)


class RandomPlayers:
    """Chooses the next move for everyone at the table."""

    def __init__(
        self, tables: Sequence[OfflineTable], habits: Habits, make_bot: BotMaker, random: Random
    ) -> None:
        self._tables = tables
        self._habits = habits
        self._random = random
        self._bot = make_bot(random)

    async def move(self) -> Move | None:
        """None means that nobody can answer and nothing will run out."""
        return (
            self._other_move()
            or await self._choice()
            or self._drop_if_asked_once()
            or self.until_deadline()
        )

    def concession(self) -> inputs.Leave:
        people = sorted(self._tables[0].referee.seating.people.values())
        return inputs.Leave(self._random.choice(people), concede=True)

    def _other_move(self) -> Move | None:
        habits, roll, table = self._habits, self._random.random, self._tables[0]
        people = sorted(table.referee.seating.people.values())
        seat = self._random.choice(people)
        if roll() < habits.think:
            # A pause stops at the next deadline, so that all of a move's results have one time.
            limit = self.until_deadline() or Pause(_THINK_MS)
            return Pause(min(limit.ms, self._random.randrange(_THINK_MS)))
        if roll() < habits.talk:
            # Those who are being asked are the likeliest to be allowed to talk.
            speaker = self._random.choice([seat, *(each for each in table.asked if each in people)])
            return inputs.Say(speaker, self._secret_word() or "hello")
        if roll() < habits.time_out:
            return self.until_deadline()
        if roll() < habits.drop:
            return Drop(seat)
        away = seat in table.absent or table.referee.seating[seat].stand_in
        if away and roll() < habits.come_back:
            return inputs.Reclaim(seat)
        if len(people) > 1 and roll() < habits.concede:
            return self.concession()
        return None

    async def _choice(self) -> Choice | None:
        ready = [
            seat
            for seat in self._tables[0].asked
            if all(_can_answer(table, seat) for table in self._tables)
        ]
        for seat in self._random.sample(ready, len(ready)):
            prompts = [table.referee.asked[seat].prompt for table in self._tables]
            for _ in range(_TRIES):
                prompt = self._random.choice(prompts)
                answer = self._with_secret_word(
                    prompt, await consult(self._bot, View(seat), prompt)
                )
                if all(_fits(answer, each) for each in prompts):
                    return Choice(seat, answer)
        return None

    def _drop_if_asked_once(self) -> Drop | None:
        """Disconnect a player who is asked at only one table. A stand-in would then show a leak."""
        for table, other in permutations(self._tables, 2):
            for seat, asked in sorted(table.referee.asked.items()):
                noticed = not (asked.prompt.secret or asked.prompt.optional)
                if noticed and seat not in other.referee.asked and seat not in table.absent:
                    return Drop(seat)
        return None

    def until_deadline(self) -> Pause | None:
        waits = [due[0] - table.now for table in self._tables if (due := table.next_deadline())]
        return Pause(max(0, min(waits))) if waits else None

    def _with_secret_word(self, prompt: Prompt, answer: Answer) -> Answer:
        """Now and then, type someone's secret, since a game's refusals may depend on it."""
        option = prompt.option(answer.option)
        for form in option.inputs if option else ():
            if isinstance(form, Text) and self._random.random() < 0.25:
                word = self._secret_word()
                if word and form.min <= len(word) <= form.max:
                    answer = evolve(answer, inputs={**answer.inputs, form.name: word})
        return answer

    def _secret_word(self) -> str | None:
        private = self._random.choice(self._tables).referee.private
        words = sorted({word[:200] for word in _strings(private) if word.strip()})
        return self._random.choice(words) if words else None


async def perform(table: OfflineTable, move: Move) -> Refusal | None:
    try:
        match move:
            case Pause(ms):
                await table.wait(ms / 1000)
            case Drop(seat):
                table.absent.add(seat)
            case Choice(seat, answer):
                bot = table.referee.seating[seat].played_by_bot or None
                prompt = table.referee.asked[seat].id
                await table.apply(inputs.Answer(seat, prompt, answer.option, answer.inputs, bot))
            case inputs.Reclaim(seat):
                table.absent.discard(seat)
                await table.apply(move)
            case _:
                await table.apply(move)
    except Refusal as refusal:
        return refusal
    return None


def _can_answer(table: OfflineTable, seat: Seat) -> bool:
    """An absent player is silent until a bot stands in. With no deadline, they answer."""
    if seat not in table.referee.asked:
        return False
    waited_for = seat in table.absent and table.due(seat) is not None
    return not waited_for or table.referee.seating[seat].played_by_bot


def _fits(answer: Answer, prompt: Prompt) -> bool:
    try:
        prompt.fit(answer.option, answer.inputs)
    except Refusal:
        return False
    return True


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _strings(inner)
