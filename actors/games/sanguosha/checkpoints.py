"""A game of Sanguosha between two turns: the engine's checkpoint, and what this game adds."""

from typing import Any

from attrs import frozen

from actors.cards.checkpoints.records import SavedTable
from actors.cards.checkpoints.restoring import restore
from actors.cards.checkpoints.saving import Saver
from actors.games.sanguosha.engine import SanguoshaEngine
from actors.games.sanguosha.pool import SOLDIER, CardPool
from actors.games.sanguosha.rules.routines import Sanguosha
from actors.table.rules.table import Table
from protocol.games.sanguosha.views import Role


@frozen
class SavedGame:
    table: SavedTable
    roles: list[Role]
    generals: list[str]
    round: int
    yet_to_play: list[int]


def save_game(game: SanguoshaEngine, saver: Saver) -> SavedGame | None:
    if (table := saver.save()) is None:
        return None
    return SavedGame(
        table,
        [game.state.roles[player] for player in game.players],
        [game.names.generals[player].id for player in game.players],
        game.state.round,
        [player.seat for player in game.state.yet_to_play],
    )


def restore_game(table: Table[Any], pool: CardPool, saved: SavedGame) -> SanguoshaEngine:
    game = Sanguosha(table, pool, saved.roles)
    restore(game, saved.table)
    generals = {general.id: general for general in (SOLDIER, *pool.generals)}
    for player, general in zip(game.players, saved.generals, strict=True):
        game.names.name_after(player, generals[general])
    game.state.round = saved.round
    game.state.yet_to_play = [game.players[seat] for seat in saved.yet_to_play]
    return game
