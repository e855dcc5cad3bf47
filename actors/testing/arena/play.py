"""One game between bots, each of which sees only the frames of its own seat."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from time import perf_counter
from typing import Any

import orjson
from attrs import Factory, define, frozen

from actors.table.model import inputs
from actors.table.model.setup import Setup
from actors.table.rules.game import Game
from actors.testing.table import OfflineTable, offline_table
from actors.testing.watchdog import watchdog
from protocol.errors import Invalid, Refusal
from protocol.ids import Seat
from protocol.messages.prompts import Answer, Prompt
from protocol.view import BotMaker, View, checked_answer, consult, copy_view

CUT_OFF = "cut_off"
_TRIES_AT_A_TEXT = 3


@frozen
class Entrant:
    """A `trusted` one reads the view uncopied, and may give up or keep having its texts refused."""

    name: str
    make: BotMaker
    trusted: bool = False


@frozen
class GameLimits:
    moves: int = 5000
    think_seconds: float = 60


@define
class Thinking:
    """`late` counts the answers that took longer than a live table would have waited."""

    answers: int = 0
    seconds: float = 0
    longest: float = 0
    late: int = 0

    def add(self, other: "Thinking") -> None:
        self.answers += other.answers
        self.seconds += other.seconds
        self.longest = max(self.longest, other.longest)
        self.late += other.late


@define
class SeatResult:
    """How one seat fared."""

    bot: str
    won: bool = False
    traits: dict[str, list[str]] = Factory(dict)
    thinking: Thinking = Factory(Thinking)


@frozen
class Result:
    reason: str
    moves: int
    seats: Sequence[SeatResult]


class BotFault(Exception):
    """The cause is what the bot raised. If it gave an `illegal` answer, it is the refusal."""

    def __init__(self, bot: str, seat: Seat, prompt: Prompt, *, illegal: bool) -> None:
        super().__init__(f"seat {seat}, {prompt.kind} prompt")
        self.bot = bot
        self.illegal = illegal


async def play_game(
    game: Game[Any], setup: Setup, lineup: Sequence[Entrant], limits: GameLimits
) -> Result:
    async with offline_table(game, setup) as table:
        await table.seat_everyone()
        players = [_Player(table, seat, each, limits) for seat, each in enumerate(lineup)]
        order, moves = Random(setup.seed), 0
        while not table.ended and moves < limits.moves:
            if not table.asked and (deadline := table.next_deadline()):
                await table.wait((deadline[0] - table.now) / 1000)
                moves += 1
            # Seats that are asked together take turns, and none is always the quickest.
            for seat in order.sample(table.asked, len(table.asked)):
                if seat in table.referee.asked:
                    await players[seat].move()
                    moves += 1
        for seat, player in enumerate(players):
            player.result.won = bool(table.ended and seat in table.ended.winners)
            player.result.traits = _traits(game, table, seat)
        reason = table.ended.reason if table.ended else CUT_OFF
        return Result(reason, moves, [player.result for player in players])


class _Player:
    def __init__(
        self, table: OfflineTable, seat: Seat, entrant: Entrant, limits: GameLimits
    ) -> None:
        self.result = SeatResult(entrant.name)
        self._table = table
        self._seat = seat
        self._entrant = entrant
        self._limits = limits
        self._bot = entrant.make(Random(f"{table.referee.setup.seed} seat {seat}"))

    async def move(self) -> None:
        table, seat = self._table, self._seat
        prompt = table.view(seat).prompt
        assert prompt is not None
        for tries_left in reversed(range(_TRIES_AT_A_TEXT)):
            answer = await self._think(prompt)
            if answer is None:
                break
            if answer.say:
                with suppress(Refusal):
                    await table.apply(inputs.Say(seat, answer.say))
            try:
                await table.submit(seat, answer)
                return
            except Refusal as refusal:
                if not tries_left and not self._entrant.trusted:
                    raise BotFault(self.result.bot, seat, prompt, illegal=True) from refusal
        concedes = answer is None and not table.referee.seating[seat].left
        await table.apply(inputs.Leave(seat, True) if concedes else inputs.Timeout(seat, prompt.id))

    async def _think(self, prompt: Prompt) -> Answer | None:
        """An answer that fits the form. A house bot raises `Refusal` to give up, which is None."""
        view = self._table.view(self._seat)
        view = view if self._entrant.trusted else copy_view(view)
        began = perf_counter()
        try:
            with watchdog(self._limits.think_seconds):
                answer = await consult(self._bot, view, prompt)
        except (Exception, SystemExit) as error:
            if isinstance(error, Refusal) and self._entrant.trusted:
                return None
            raise BotFault(self.result.bot, self._seat, prompt, illegal=False) from error
        took = perf_counter() - began
        late = prompt.ms_left is not None and took * 1000 > prompt.ms_left
        self.result.thinking.add(Thinking(1, took, took, late))
        try:
            return checked_answer(answer, prompt)
        except (Invalid, Refusal) as fault:
            raise BotFault(self.result.bot, self._seat, prompt, illegal=True) from fault


def _traits(game: Game[Any], table: OfflineTable, seat: Seat) -> dict[str, list[str]]:
    if game.traits is None:
        return {}
    # A fresh view, since the bot may have changed the other.
    view = View()
    view.take(orjson.loads(table.snapshot(seat)))
    return {group: sorted(set(values)) for group, values in game.traits(view).items()}
