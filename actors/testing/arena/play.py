"""One game between bots."""

from collections.abc import Sequence
from random import Random
from typing import Any, TypeAlias

from attrs import frozen

from actors.table.model.inputs import Input
from actors.table.model.setup import Setup
from actors.table.rules.game import Game
from actors.testing.arena.players import Entrant, Player, seat_players
from actors.testing.arena.results import CUT_OFF, Result
from actors.testing.table import OfflineTable, offline_table
from actors.testing.watchdog import Watchdog, open_watchdog

__all__ = ["Entrant", "GameLimits", "TimedInput", "play_game", "play_watched"]

TimedInput: TypeAlias = tuple[int, Input]
"""An input, after the table's time at which it came."""


@frozen
class GameLimits:
    moves: int = 5000
    think_seconds: float = 60


async def play_game(
    game: Game[Any], setup: Setup, lineup: Sequence[Entrant], limits: GameLimits
) -> Result:
    """A game that has the process to itself."""
    with open_watchdog(limits.think_seconds) as watchdog:
        result, _ = await play_watched(game, setup, lineup, limits.moves, watchdog)
    return result


async def play_watched(
    game: Game[Any], setup: Setup, lineup: Sequence[Entrant], most_moves: int, watchdog: Watchdog
) -> tuple[Result, list[TimedInput]]:
    """The result, and every input from when the seats were filled."""
    async with offline_table(game, setup) as table:
        await table.seat_everyone()
        table.drop_viewer(None)
        table.steps.clear()
        players = seat_players(table, list(lineup), watchdog)
        moves, given = await _take_turns(table, players, most_moves)
        reason = table.ended.reason if table.ended else CUT_OFF
        return Result(reason, moves, tuple(player.finish(game) for player in players)), given


async def _take_turns(
    table: OfflineTable, players: Sequence[Player], most: int
) -> tuple[int, list[TimedInput]]:
    """Play until the game ends or is cut off, and count the moves."""
    order, moves, given = Random(table.referee.setup.seed), 0, []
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
        for step in table.steps:
            given.append((step.at, step.input))
        # Memory that is freed at once is reused while it is still cached.
        table.steps.clear()
    return moves, given
