"""The random games themselves: which are played, and how."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import cycle, product
from random import Random
from typing import Any

from attrs import frozen

from actors.offline.blame import blame_rules
from actors.offline.check.crowd import TEMPERS, Choice, Crowd, perform
from actors.offline.check.inspection import Inspector
from actors.offline.check.recording import RecordedTable, Recording, recorded_table
from actors.offline.check.report import Check, Fault
from actors.table.game import Game
from actors.table.setup import Setup, set_up
from protocol.errors import Failure, Refusal
from protocol.events import UNFINISHED_REASONS
from protocol.prompts import Text
from protocol.requests import Create
from protocol.view import BotMaker

_USUAL_GAMES = 24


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
    temper = TEMPERS[number] if number < len(TEMPERS) else random.choice(TEMPERS)
    async with recorded_table(game, setup, plan.step_seconds) as table:
        table.inspect = partial(inspector.step, table)
        crowd = Crowd([table], temper, bot, random)
        moves = 0
        try:
            await table.seat_everyone()
            inspector.snapshots(table)
            while not table.ended:
                move = (moves < plan.moves and await crowd.move()) or crowd.concession()
                refusal = await perform(table, move)
                if refusal and isinstance(move, Choice):
                    _judge_refusal(table, move, refusal)
                moves += 1
            inspector.snapshots(table)
        except Fault as fault:
            where = f"In the game with {table.recording}, at step {table.referee.steps}"
            raise Fault(fault.check, f"{where}:\n{fault}") from fault
        if table.ended.reason in UNFINISHED_REASONS:
            inspector.counts["abandoned"] += 1
        else:
            inspector.counts["conceded" if moves > plan.moves else "played out"] += 1
        return table.recording


def _set_up(game: Game[Any], request: Create) -> Setup:
    try:
        return set_up(game, request)
    except Refusal:
        raise
    except Exception as error:
        raise Failure(f"{game.id} cannot set up a table: {blame_rules(error)}") from error


def _judge_refusal(table: RecordedTable, move: Choice, refusal: Refusal) -> None:
    """Only a text's content may be refused."""
    prompt = table.referee.asked[move.seat].prompt
    option = prompt.option(move.answer.option)
    if not (option and any(isinstance(form, Text) for form in option.inputs)):
        raise Fault(
            Check.ANSWERS,
            f"Seat {move.seat} answered the {prompt.kind!r} prompt with {move.answer.option!r} "
            f"{dict(move.answer.inputs)}, and was refused: {refusal}",
        )
