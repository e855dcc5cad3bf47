"""A game has its own view if a module here is named after it and defines `GAME_VIEW`."""

from importlib import import_module
from pkgutil import iter_modules

from clients.terminal.game_view import GameView


def game_view_for(game: str) -> GameView:
    # The id comes from the server, so it must not be able to name any other module.
    if game not in (module.name for module in iter_modules(__path__)):
        return GameView()
    found: GameView = import_module(f"{__name__}.{game}").GAME_VIEW
    return found
