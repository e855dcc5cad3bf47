"""Turns a recorded game into a finished table, which a server can show as it does any other."""

from typing import Any

from attrs import evolve

from actors.journal.stores.base import Write
from actors.table.model import inputs
from actors.table.model.records import write_entry
from actors.table.model.steps import write_step
from actors.table.rules.game import Game
from actors.table.rules.table import RulesFailed
from actors.testing.arena.record import Line
from actors.testing.table import NAMES, offline_table
from protocol.codec.json import dumps
from protocol.errors import Failure, Invalid, Refusal
from protocol.ids import PlayerId, TableId
from protocol.text import Label

_CUT_OFF = inputs.Close("too_long", Label("The arena cut this game off.", "竞技场中止了这局游戏。"))
_MS_A_STEP = 1000


async def as_finished_table(game: Game[Any], line: Line, table_id: TableId) -> Write:
    """The rules play the recorded inputs, so no bot or model is asked again."""
    changed = f"Game {line.number} does not go as it was recorded, so its rules may have changed"
    try:
        setup, given = line.setup(), line.inputs()
    except Invalid as fault:
        raise Failure(f"Game {line.number} of the record is damaged: {fault}") from None
    if (rules := game.for_version(setup.version)) is None:
        raise Failure(f"Game {line.number} needs version {setup.version} of {game.id}.")
    async with offline_table(rules, setup) as table:
        try:
            await table.apply(inputs.Open())
            for seat, played in enumerate(line.result.seats):
                # The bots knew each other by these names alone, and use them in their talk.
                name = f"{NAMES[seat % len(NAMES)]}·{played.bot.rpartition('/')[2]}"
                await table.apply(inputs.Sit(seat, PlayerId(f"player {seat}"), name))
            for table.now, each in given:
                await table.apply(each)
        except (Refusal, RulesFailed) as fault:
            raise Failure(f"{changed}: {fault}") from None
        winners = table.ended.winners if table.ended else ()
        if [seat in winners for seat in table.seats] != [seat.won for seat in line.result.seats]:
            raise Failure(f"{changed}.")
        if not table.ended:
            await table.apply(_CUT_OFF)
        # No time passes in the arena, but the replay keeps its place by the time.
        steps = (evolve(step, at=step.at + step.number * _MS_A_STEP) for step in table.steps)
        entry = write_entry(table_id, setup, table.referee.seating)
        return Write(table_id, 1, tuple(map(write_step, steps)), entry, dumps(setup))
