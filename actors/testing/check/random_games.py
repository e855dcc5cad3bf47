"""The random games themselves: which are played, and how."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import cycle, product
from random import Random
from typing import Any

from attrs import frozen

from actors.table.core.creation import set_up
from actors.table.model.setup import Setup
from actors.table.rules.game import Game
from actors.testing.blame import blame_rules
from actors.testing.check.inspection import Inspector
from actors.testing.check.random_players import HABITS, Choice, Habits, RandomPlayers, perform
from actors.testing.check.recording import Ending, RecordedTable, Recording, recorded_table
from actors.testing.check.report import Check, Fault
from protocol.errors import Failure, Refusal
from protocol.messages.events import UNFINISHED_REASONS
from protocol.messages.prompts import Text
from protocol.messages.requests import Create
from protocol.view import BotMaker

_USUAL_GAMES = 24
_ANSWERING = Habits(think=0, talk=0, time_out=0.02)
OVERTIME = 10
"""A game that outlasts its moves gets this many times as many, uninspected, in which to end."""


@frozen
class Plan:
    """With no `games`, there are enough for each seat count to meet each set of `options`."""

    games: int | None = None
    moves: int = 1000
    seed: int | str = 0
    seats: int | None = None
    options: Sequence[Mapping[str, Any]] = ({},)
    step_seconds: float = 10


def setups(game: Game[Any], plan: Plan) -> Iterator[Setup]:
    """The usual table first, then the smallest and the largest, so that a short run has them."""
    usual = game.default_seats or game.seats[0]
    counts = dict.fromkeys((usual, game.seats[0], game.seats[-1], *game.seats))
    kinds, refusals = [], {}
    for seats, options in product(counts if plan.seats is None else [plan.seats], plan.options):
        try:
            _set_up(game, Create(game.id, seats, seed=plan.seed, options=options))
            kinds.append((seats, options))
        except Refusal as refusal:
            refusals[id(options)] = refusal
    for options in plan.options:
        if not any(options is taken for _, taken in kinds):
            raise refusals[id(options)]
    games = plan.games or max(_USUAL_GAMES, len(kinds))
    for number, (seats, options) in zip(range(games), cycle(kinds)):
        yield _set_up(game, Create(game.id, seats, seed=f"{plan.seed}-{number}", options=options))


async def play(
    game: Game[Any], setup: Setup, number: int, plan: Plan, bot: BotMaker, inspector: Inspector
) -> Recording:
    """Play one game to its end, or raise its first `Fault`."""
    random = Random(setup.seed)
    habits = HABITS[number] if number < len(HABITS) else random.choice(HABITS)
    async with recorded_table(game, setup, plan.step_seconds) as table:
        table.inspect = partial(inspector.step, table)
        players = RandomPlayers([table], habits, bot, random)
        moves = played = 0
        try:
            await table.seat_everyone()
            inspector.snapshots(table)
            while not table.ended:
                move = await players.move() if moves < plan.moves else None
                refusal = await perform(table, move or players.concession())
                if refusal and isinstance(move, Choice):
                    _check_refusal(table, move, refusal)
                moves += 1
                played = len(table.recording.entries) if move else played
            inspector.snapshots(table)
            table.recording.ending = await _ending(game, table, played, plan, bot)
        except Fault as fault:
            where = f"In the game with {table.recording}, at step {table.referee.steps}"
            raise Fault(fault.check, f"{where}:\n{fault}") from fault
        return table.recording


async def _ending(
    game: Game[Any], table: RecordedTable, played: int, plan: Plan, bot: BotMaker
) -> Ending:
    """`played` counts the entries before the players began to concede."""
    assert table.ended is not None
    recording, reason = table.recording, table.ended.reason
    conceded = played < len(recording.entries)
    if reason not in UNFINISHED_REASONS:
        return "conceded" if conceded else "played"
    if table.referee.seating.people:
        raise Fault(Check.ENDS, f"The reason {reason!r} is kept for games that did not finish.")
    async with recorded_table(game, recording.setup, plan.step_seconds) as again:
        for entry in recording.entries[:played]:
            await again.repeat(entry.at, entry.input)
        players = RandomPlayers([again], _ANSWERING, bot, Random(recording.setup.seed))
        try:
            for _ in range(plan.moves * OVERTIME):
                if again.ended or not (move := await players.move()):
                    break
                # A game may refuse every random text, and then only its deadlines move it on.
                if await perform(again, move) and (pause := players.until_deadline()):
                    await perform(again, pause)
        except Fault as fault:
            raise Fault(fault.check, f"Played on to step {again.referee.steps}: {fault}") from fault
        return "overtime" if again.ended else "endless"


def _set_up(game: Game[Any], request: Create) -> Setup:
    try:
        return set_up(game, request)
    except Refusal:
        raise
    except Exception as error:
        raise Failure(f"{game.id} cannot set up a table: {blame_rules(error)}") from error


def _check_refusal(table: RecordedTable, move: Choice, refusal: Refusal) -> None:
    """Only a text's content may be refused."""
    prompt = table.referee.asked[move.seat].prompt
    option = prompt.option(move.answer.option)
    if not (option and any(isinstance(form, Text) for form in option.inputs)):
        raise Fault(
            Check.ANSWERS,
            f"Seat {move.seat} answered the {prompt.kind!r} prompt with {move.answer.option!r} "
            f"{dict(move.answer.inputs)}, and was refused: {refusal}",
        )
