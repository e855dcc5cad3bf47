"""Skirmish, with its card sets and its house bot."""

from typing import Any

from attrs import evolve

from actors.games.skirmish.game import skirmish_game
from actors.games.skirmish.library import load_stock, read_files
from actors.games.skirmish.workshop.schema import set_schema
from actors.games.skirmish.workshop.tools import describe_last
from actors.table.rules.game import Game
from clients.bots.skirmish.bot import skirmish_bot
from teahouse.registry.content import Content

__all__ = ["describe_last", "load", "load_stock", "read_files", "set_schema"]


def load(content: Content) -> Game[Any]:
    return evolve(skirmish_game(load_stock(content.cards)), bot=skirmish_bot)
