"""One game between bots, each of which sees only what its own seat would be sent."""

import gc
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from random import Random
from time import perf_counter
from typing import Any

import orjson
from attrs import Factory, define, frozen

from actors.table.model import inputs
from actors.table.model.setup import Setup
from actors.table.rules.game import Game
from actors.testing.table import OfflineTable, offline_table
from actors.testing.watchdog import Watchdog, open_watchdog
from protocol.codec.json import dumps, structure
from protocol.errors import Invalid, Refusal
from protocol.ids import Seat
from protocol.messages.prompts import Answer, Prompt
from protocol.view import Bot, BotMaker, PromptBot, View, checked_answer, consult, copy_view

CUT_OFF = "cut_off"
_TRIES_AT_A_TEXT = 3
_OBJECTS_PER_COLLECTION = 50_000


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
    with _collecting_rarely(), open_watchdog(limits.think_seconds) as watchdog:
        return await _play(game, setup, lineup, limits.moves, watchdog)


async def _play(
    game: Game[Any], setup: Setup, lineup: Sequence[Entrant], most_moves: int, watchdog: Watchdog
) -> Result:
    async with offline_table(game, setup) as table:
        await table.seat_everyone()
        table.drop_viewer(None)
        players: list[_Player] = []
        kinds_read: set[str] = set()
        for seat, entrant in enumerate(lineup):
            bot = entrant.make(Random(f"{setup.seed} seat {seat}"))
            if isinstance(bot, PromptBot):
                players.append(_PromptReader(table, seat, entrant, bot, kinds_read))
            else:
                players.append(_FrameReader(table, seat, entrant, bot, watchdog))
        moves = await _take_turns(table, players, most_moves)
        reason = table.ended.reason if table.ended else CUT_OFF
        return Result(reason, moves, [player.finish(game) for player in players])


async def _take_turns(table: OfflineTable, players: Sequence["_Player"], most: int) -> int:
    """Play until the game ends or is cut off, and return the number of moves."""
    order, moves = Random(table.referee.setup.seed), 0
    while not table.ended and moves < most:
        if not table.referee.asked and (deadline := table.next_deadline()):
            await table.wait((deadline[0] - table.now) / 1000)
            moves += 1
        # Seats that are asked together take turns, and none is always the quickest.
        asked = table.asked
        for seat in order.sample(asked, len(asked)):
            if seat in table.referee.asked:
                await players[seat].move()
                moves += 1
        # Nothing reads them, and memory that is freed at once is reused while it is still cached.
        table.steps.clear()
    return moves


@contextmanager
def _collecting_rarely() -> Iterator[None]:
    """Most of what a game keeps lives until it ends, so looking for cycles sooner finds none."""
    thresholds = gc.get_threshold()
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


class _Player(ABC):
    """Owns one seat's bot and its result."""

    def __init__(self, table: OfflineTable, seat: Seat, entrant: Entrant) -> None:
        self.result = SeatResult(entrant.name)
        self._table = table
        self._seat = seat
        self._trusted = entrant.trusted

    async def move(self) -> None:
        table, seat, prompt = self._table, self._seat, self._prompt()
        prompt_id = table.referee.asked[seat].id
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
                if not tries_left and not self._trusted:
                    raise BotFault(self.result.bot, seat, prompt, illegal=True) from refusal
        concedes = answer is None and not table.referee.seating[seat].left
        await table.apply(inputs.Leave(seat, True) if concedes else inputs.Timeout(seat, prompt_id))

    def finish(self, game: Game[Any]) -> SeatResult:
        ended, result = self._table.ended, self.result
        result.won = bool(ended and self._seat in ended.winners)
        if game.traits:
            traits = game.traits(self._last_view())
            result.traits = {group: sorted(set(values)) for group, values in traits.items()}
        return result

    @abstractmethod
    def _prompt(self) -> Prompt: ...

    @abstractmethod
    async def _think(self, prompt: Prompt) -> Answer | None:
        """An answer that fits the form. A house bot raises `Refusal` to give up, which is None."""

    def _last_view(self) -> View:
        view = View()
        view.take(orjson.loads(self._table.snapshot(self._seat)))
        return view

    def _note_thinking(self, began: float, prompt: Prompt) -> None:
        took = perf_counter() - began
        late = prompt.ms_left is not None and took * 1000 > prompt.ms_left
        self.result.thinking.add(Thinking(1, took, took, late))


class _FrameReader(_Player):
    """Shows its bot what a client in that seat would know."""

    def __init__(
        self, table: OfflineTable, seat: Seat, entrant: Entrant, bot: Bot, watchdog: Watchdog
    ) -> None:
        super().__init__(table, seat, entrant)
        self._bot: Bot = lambda view, prompt: watchdog.call(bot, view, prompt)

    def _prompt(self) -> Prompt:
        prompt = self._table.view(self._seat).prompt
        assert prompt is not None
        return prompt

    async def _think(self, prompt: Prompt) -> Answer | None:
        view = self._table.view(self._seat)
        view = view if self._trusted else copy_view(view)
        began = perf_counter()
        try:
            answer = await consult(self._bot, view, prompt)
        except (Exception, SystemExit) as error:
            if isinstance(error, Refusal) and self._trusted:
                return None
            raise BotFault(self.result.bot, self._seat, prompt, illegal=False) from error
        self._note_thinking(began, prompt)
        try:
            return checked_answer(answer, prompt)
        except (Invalid, Refusal) as fault:
            raise BotFault(self.result.bot, self._seat, prompt, illegal=True) from fault

    def _last_view(self) -> View:
        # A script may have changed the events that its copy of the view shared.
        return self._table.view(self._seat) if self._trusted else super()._last_view()


class _PromptReader(_Player):
    """Hands a `PromptBot` each prompt as the rules made it, so that its seat needs no frames."""

    def __init__(
        self, table: OfflineTable, seat: Seat, entrant: Entrant, bot: PromptBot, kinds: set[str]
    ) -> None:
        super().__init__(table, seat, entrant)
        self._bot = bot
        self._kinds_read = kinds
        table.drop_viewer(seat)

    def _prompt(self) -> Prompt:
        prompt = self._table.referee.asked[self._seat].prompt
        if prompt.kind not in self._kinds_read:
            # The game's first prompt of each kind shows whether a client could read it.
            self._kinds_read.add(prompt.kind)
            structure(orjson.loads(dumps(prompt, "en")), Prompt)
        return prompt

    async def _think(self, prompt: Prompt) -> Answer:
        began = perf_counter()
        try:
            answer = self._bot.answer(prompt)
        except Exception as error:
            raise BotFault(self.result.bot, self._seat, prompt, illegal=False) from error
        self._note_thinking(began, prompt)
        return answer
