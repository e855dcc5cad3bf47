"""Skirmish, with its card sets and its house bot."""

import sys
from typing import Any

from attrs import evolve

from actors.games.skirmish.editor import describe_last, set_schema
from actors.games.skirmish.game import skirmish_game
from actors.games.skirmish.library import Library
from actors.games.skirmish.loader import SECTIONS
from actors.games.skirmish.terms import TERMS
from actors.table.rules.game import Game
from clients.bots.skirmish.bot import skirmish_bot
from teahouse.registry.content import Content

__all__ = ["SECTIONS", "TERMS", "Library", "describe_last", "load", "set_schema"]


def load(content: Content) -> Game[Any]:
    library = Library()
    for warning in library.load(content.cards):
        print(f"Warning: {warning}", file=sys.stderr)
    return evolve(skirmish_game(library), bot=skirmish_bot)
