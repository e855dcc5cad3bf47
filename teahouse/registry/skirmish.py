"""Skirmish, with its card sets and its house bot."""

from typing import Any

from actors.games.skirmish.game import skirmish_game
from actors.games.skirmish.stock import load_stock
from actors.table.game import Game
from teahouse.registry.content import Content


def load(content: Content) -> Game[Any]:
    return skirmish_game(load_stock(content.cards))
