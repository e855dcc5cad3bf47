"""FreeCell, with its house bot."""

from functools import partial
from typing import Any

from attrs import evolve

from actors.games.freecell.game import FREECELL
from actors.table.rules.game import Game
from clients.bots.freecell.bot import FreeCellBot
from clients.bots.freecell.solver import Solver
from teahouse.registry.content import Content


def load(_: Content) -> Game[Any]:
    return evolve(FREECELL, bot=partial(FreeCellBot, Solver()))
