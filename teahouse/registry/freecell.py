"""FreeCell, with its house bot."""

from functools import partial
from typing import Any

from attrs import evolve

from actors.games.freecell.game import FREECELL
from actors.runtime.fairness import FairQueue
from actors.table.rules.game import Game
from clients.bots.freecell.bot import FreeCellBot
from clients.bots.freecell.solver import AT_ONCE, SharedSolver
from teahouse.registry.content import Content


def load(_: Content) -> Game[Any]:
    solver = SharedSolver(FairQueue(AT_ONCE).turn, FairQueue(AT_ONCE).turn)
    return evolve(FREECELL, bot=partial(FreeCellBot, solver))
