"""FreeCell, with its house bot."""

from typing import Any

from actors.games.freecell.rules import FREECELL
from actors.table.game import Game
from teahouse.registry.content import Content


def load(_: Content) -> Game[Any]:
    return FREECELL
