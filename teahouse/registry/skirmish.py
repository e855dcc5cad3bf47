"""Skirmish."""

from typing import Any

from actors.games.skirmish.game import SKIRMISH
from actors.table.game import Game
from teahouse.registry.content import Content


def load(_: Content) -> Game[Any]:
    return SKIRMISH
