"""`teahouse.Env`."""

import weakref
from collections.abc import Awaitable, Callable, Mapping
from copy import copy
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, Literal, Self, TypeVar, get_args

from attrs import evolve

from actors.table.core.creation import set_up
from actors.table.rules.game import Game
from actors.testing.table import offline_table
from clients.bots.random_bot import random_bot
from clients.sdk import Refused
from protocol.errors import Code, Failure, Invalid, Refusal
from protocol.ids import Seat
from protocol.messages.events import Ended
from protocol.messages.prompts import Answer, Prompt
from protocol.messages.requests import Create
from protocol.text import Language
from protocol.view import Bot, BotMaker, View, checked_answer, copy_view
from teahouse.registry import load_game
from teahouse.registry.declaration import well_declared
from teahouse.training.episode import Episode, Plan, Position
from teahouse.training.trio_thread import TrioThread

T = TypeVar("T")


class Env:
    """Any game, stepped from plain code, with the rules and the frames of a live table.

    `game` is an id, a file or a `Game`. The caller plays every seat that `bots` does not give to
    "house", "random" or a function of a view and a prompt. No time passes while a seat is asked.
    """

    def __init__(
        self,
        game: Game[Any] | str | Path,
        *,
        seats: int | None = None,
        options: Mapping[str, Any] | None = None,
        bots: Mapping[Seat, Bot | str] | None = None,
        reward: Literal["win", "score"] = "win",
        language: Language = "en",
        max_moves: int = 5000,
    ) -> None:
        if reward not in ("win", "score"):
            raise ValueError(f"reward must be 'win' or 'score', not {reward!r}")
        if language not in get_args(Language):
            raise ValueError(f"language must be one of {get_args(Language)}, not {language!r}")
        self._arguments = game, dict(bots or {}), language, max_moves
        self._plan = _plan(*self._arguments)
        self._reward = reward
        request = Create(self.game.id, seats, seed=0, options=dict(options or {}))
        try:
            self.seats = range(set_up(self.game, request).seats)
        except Refusal as refusal:
            raise _refused(refusal.code, refusal) from None
        for seat in self._plan.bots:
            self._check_seat(seat)
        self._request = evolve(request, seats=len(self.seats))
        self._seeds = Random()
        self._thread: TrioThread | None = None
        self._open: tuple[Episode, Callable[[], object]] | None = None

    @property
    def game(self) -> Game[Any]:
        """The game that it plays."""
        """The game that is being played."""
        return self._plan.game

    @property
    def asked(self) -> list[Seat]:
        """The caller's seats that have a prompt, in turn. It is empty only once it is `done`."""
        return self._episode.asked

    @property
    def ended(self) -> Ended | None:
        """The winners and the reason, and the scores and sides of a game that has them."""
        return self._episode.table.ended

    @property
    def truncated(self) -> bool:
        """Whether the game was cut off at `max_moves`."""
        return self._episode.truncated

    @property
    def done(self) -> bool:
        """Whether the game has ended or been cut off."""
        """Whether the game is over."""
        return self._episode.done

    @property
    def rewards(self) -> dict[Seat, float]:
        """0 until the end. Then 1 for a win, -1 for a loss and 0 if nobody won, or the scores."""
        ended = self.ended
        if ended and self._reward == "score":
            if ended.scores is None:
                raise Failure(f"{self.game.id} ended with no scores. Use reward='win'.")
            return {seat: float(ended.scores.get(seat, 0)) for seat in self.seats}
        if not (ended and ended.winners):
            return dict.fromkeys(self.seats, 0.0)
        return {seat: 1.0 if seat in ended.winners else -1.0 for seat in self.seats}

    def reset(self, seed: int | str | None = None) -> None:
        """Begin a game. A seed also decides the games of later resets that are given none."""
        if seed is None:
            seed = self._seeds.getrandbits(128)
        else:
            self._seeds = Random(str(seed))
        self._begin(Position(set_up(self.game, evolve(self._request, seed=str(seed)))))

    def view(self, seat: Seat) -> View:
        """A copy of all that a client in this seat would know."""
        self._check_seat(seat)
        return copy_view(self._episode.view(seat))

    def prompt(self, seat: Seat) -> Prompt | None:
        """The seat's open prompt, if it has one."""
        """The seat's open prompt, if it has one."""
        self._check_seat(seat)
        return None if self.done else self._episode.view(seat).prompt

    def step(self, seat: Seat, answer: Answer | str) -> dict[Seat, float]:
        """Answer a seat's prompt, let the bots move, and return `rewards`.

        An illegal answer raises `Refused`, and the seat is still asked.
        """
        prompt = self._open_prompt(seat)
        if not isinstance(answer, Answer | str):
            raise TypeError(f"expected an Answer or an option's id, not {answer!r}")
        try:
            answer = checked_answer(Answer(answer) if isinstance(answer, str) else answer, prompt)
        except (Invalid, Refusal) as fault:
            raise _refused(Code.ILLEGAL_ANSWER, fault) from None
        self._call(self._episode.answer, seat, answer)
        return self.rewards

    def time_out(self, seat: Seat) -> dict[Seat, float]:
        """Let a seat's prompt run out, in place of a `step`."""
        self._open_prompt(seat)
        self._call(self._episode.time_out, seat)
        return self.rewards

    def say(self, seat: Seat, text: str) -> None:
        """Send a line of free talk. Raises `Refused` if the seat may not talk now."""
        self._check_seat(seat)
        self._call(self._episode.say, seat, text)

    def hint(self, seat: Seat) -> Answer:
        """What the house bot would answer. Raises `Refused` if it would give up."""
        self._open_prompt(seat)
        return self._call(self._episode.advice, seat)

    def fork(self) -> Self:
        """An independent copy, with the same hidden cards and the same dice to come."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, _open=None, _seeds=copy(self._seeds))
        if self._open:
            twin._begin(self._episode.position())
        return twin

    def close(self) -> None:
        """Free the game and its thread now, and not when this object is collected."""
        if self._open:
            self._open[1]()
        self._open = self._thread = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __deepcopy__(self, _: object) -> Self:
        return self.fork()

    def __getstate__(self) -> tuple[dict[str, Any], Position | None]:
        kept = {**self.__dict__, "_plan": None, "_thread": None, "_open": None}
        return kept, self._episode.position() if self._open else None

    def __setstate__(self, state: tuple[dict[str, Any], Position | None]) -> None:
        kept, position = state
        self.__dict__.update(kept, _plan=_plan(*kept["_arguments"]))
        if position:
            self._begin(position)

    @property
    def _episode(self) -> Episode:
        if self._open is None:
            raise Failure("No game has begun. Call reset first.")
        return self._open[0]

    def _begin(self, position: Position) -> None:
        thread = self._thread if self._thread and self._thread.is_here else TrioThread()
        self.close()
        self._thread = thread
        table, leave = thread.enter(
            offline_table(self.game, position.setup, language=self._plan.language)
        )
        self._open = Episode(self._plan, table), weakref.finalize(self, leave)
        self._call(self._episode.reach, position)

    def _call(self, function: Callable[..., Awaitable[T]], *args: object) -> T:
        assert self._thread is not None
        try:
            return self._thread.call(function, *args)
        except Refusal as refusal:
            raise _refused(refusal.code, refusal) from None

    def _open_prompt(self, seat: Seat) -> Prompt:
        if seat not in self.asked:
            why = "the game is over" if self.done else f"these are asked: {self.asked}"
            raise _refused(Code.STALE_PROMPT, f"Seat {seat!r} has nothing to answer; {why}.")
        return self._episode.table.referee.asked[seat].prompt

    def _check_seat(self, seat: Seat) -> None:
        if seat not in self.seats:
            raise ValueError(f"the seats are 0 to {self.seats[-1]}, and there is no {seat!r}")


def _plan(
    game: Game[Any] | str | Path, bots: Mapping[Seat, Bot | str], language: Language, max_moves: int
) -> Plan:
    loaded = well_declared(game, game.id) if isinstance(game, Game) else load_game(str(game))
    makers = {seat: _maker(loaded, bot) for seat, bot in bots.items()}
    return Plan(loaded, language, makers, max_moves)


def _maker(game: Game[Any], bot: Bot | str) -> BotMaker:
    if callable(bot):
        return partial(_the_same_bot, bot)
    if bot not in ("house", "random"):
        raise ValueError(f"a bot is 'house', 'random' or a function, not {bot!r}")
    return game.bot if bot == "house" and game.bot else random_bot


def _the_same_bot(bot: Bot, _: Random) -> Bot:
    return bot


def _refused(code: Code, why: object) -> Refused:
    return Refused({"code": code.value, "message": str(why)})
