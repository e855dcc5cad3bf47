"""A bot in its seat, which sees only what a client there would be sent."""

from abc import ABC, abstractmethod
from contextlib import suppress
from random import Random
from time import perf_counter
from typing import Any

import orjson
from attrs import frozen

from actors.table.model import inputs
from actors.table.rules.game import Game
from actors.testing.arena.results import SeatResult, Thinking
from actors.testing.table import OfflineTable
from actors.testing.watchdog import Watchdog
from protocol.codec.json import dumps, structure
from protocol.errors import Invalid, Refusal
from protocol.ids import Seat
from protocol.messages.prompts import Answer, Prompt
from protocol.model_seat import ModelSeat
from protocol.text import Language
from protocol.view import Bot, BotMaker, PromptBot, View, checked_answer, consult, copy_view

_TRIES_AT_A_TEXT = 3


@frozen
class Entrant:
    """A `trusted` one reads the view uncopied, and may give up or keep having its texts refused.

    One that is `forgiven` has an illegal answer counted, and gets the default.
    """

    name: str
    make: BotMaker
    trusted: bool = False
    forgiven: bool = False
    language: Language = "en"
    """What a model reads."""


class BotFault(Exception):
    """The cause is what the bot raised. If it gave an `illegal` answer, it is the refusal."""

    def __init__(self, bot: str, seat: Seat, prompt: Prompt, *, illegal: bool) -> None:
        super().__init__(f"seat {seat}, {prompt.kind} prompt")
        self.bot = bot
        self.illegal = illegal


class Player(ABC):
    """Owns one seat's bot and its result."""

    def __init__(self, table: OfflineTable, seat: Seat, entrant: Entrant) -> None:
        self.result = SeatResult(entrant.name)
        self._table = table
        self._seat = seat
        self._entrant = entrant

    async def move(self) -> None:
        prompt = self._prompt()
        try:
            await self._answer(prompt)
        except BotFault as fault:
            if not (fault.illegal and self._entrant.forgiven):
                raise
            self.result.usage.count("illegal")
            self.result.usage.defaults += 1
            try:
                await self._table.submit(self._seat, prompt.default_answer())
            except Refusal:
                await self._time_out()

    def finish(self, game: Game[Any]) -> SeatResult:
        ended, result = self._table.ended, self.result
        if ended:
            result.won = self._seat in ended.winners
            result.side = (ended.sides or {}).get(self._seat)
            result.score = (ended.scores or {}).get(self._seat)
        if game.traits:
            traits = game.traits(self._last_view())
            result.traits = {group: sorted(set(values)) for group, values in traits.items()}
        return result

    async def _answer(self, prompt: Prompt) -> None:
        table, seat = self._table, self._seat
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
                self._refused(refusal)
                if not tries_left and not self._entrant.trusted:
                    raise BotFault(self.result.bot, seat, prompt, illegal=True) from refusal
        if answer is None and not table.referee.seating[seat].left:
            await table.apply(inputs.Leave(seat, True))
        else:
            await self._time_out()

    async def _time_out(self) -> None:
        prompt = self._table.referee.asked[self._seat].id
        await self._table.apply(inputs.Timeout(self._seat, prompt))

    @abstractmethod
    def _prompt(self) -> Prompt: ...

    @abstractmethod
    async def _think(self, prompt: Prompt) -> Answer | None:
        """An answer that fits the form. A house bot raises `Refusal` to give up, which is None."""

    def _refused(self, refusal: Refusal) -> None:  # noqa: B027
        """Only a model is told why."""

    def _last_view(self) -> View:
        return self._snapshot("en")

    def _snapshot(self, language: Language) -> View:
        view = View()
        view.take(orjson.loads(self._table.snapshot(self._seat, language)))
        return view

    def _note_thinking(self, began: float, prompt: Prompt) -> None:
        took = perf_counter() - began
        late = prompt.ms_left is not None and took * 1000 > prompt.ms_left
        self.result.thinking.add(Thinking(1, took, took, int(late)))


def seat_players(table: OfflineTable, lineup: list[Entrant], watchdog: Watchdog) -> list[Player]:
    players: list[Player] = []
    kinds_read: set[str] = set()
    for seat, entrant in enumerate(lineup):
        bot = entrant.make(Random(f"{table.referee.setup.seed} seat {seat}"))
        if isinstance(bot, PromptBot):
            players.append(_PromptReader(table, seat, entrant, bot, kinds_read))
        elif isinstance(bot, ModelSeat):
            players.append(_SnapshotReader(table, seat, entrant, bot))
        else:
            players.append(_FrameReader(table, seat, entrant, bot, watchdog))
    return players


class _FrameReader(Player):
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
        view = view if self._entrant.trusted else copy_view(view)
        began = perf_counter()
        try:
            answer = await consult(self._bot, view, prompt)
        except (Exception, SystemExit) as error:
            if isinstance(error, Refusal) and self._entrant.trusted:
                return None
            raise BotFault(self.result.bot, self._seat, prompt, illegal=False) from error
        self._note_thinking(began, prompt)
        try:
            return checked_answer(answer, prompt)
        except (Invalid, Refusal) as fault:
            raise BotFault(self.result.bot, self._seat, prompt, illegal=True) from fault

    def _last_view(self) -> View:
        # A script may have changed the events that its copy of the view shared.
        return self._table.view(self._seat) if self._entrant.trusted else super()._last_view()


class _PromptReader(Player):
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


class _SnapshotReader(Player):
    """Shows a model what a client would be sent on joining, which can be in its own language.

    The model keeps its own time, so it needs no watchdog.
    """

    def __init__(self, table: OfflineTable, seat: Seat, entrant: Entrant, bot: ModelSeat) -> None:
        super().__init__(table, seat, entrant)
        self.result.usage = bot.usage
        self._bot = bot
        self._view = View()
        table.drop_viewer(seat)

    def _prompt(self) -> Prompt:
        self._view = self._snapshot(self._entrant.language)
        assert self._view.prompt is not None
        return self._view.prompt

    async def _think(self, prompt: Prompt) -> Answer | None:
        began, skipped = perf_counter(), self._bot.usage.skipped
        try:
            return await self._bot(self._view, prompt)
        except Refusal:
            return None
        finally:
            if self._bot.usage.skipped == skipped:
                self._note_thinking(began, prompt)

    def _refused(self, refusal: Refusal) -> None:
        self._bot.refused(refusal.label.read(self._entrant.language))
