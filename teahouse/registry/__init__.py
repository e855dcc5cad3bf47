"""Finds games, and gives each its house bot. Nothing else imports a game's rules.

Each game that Teahouse ships has a module here, with `load(content)`. Other people's come from
the entry point group `teahouse.games`, or from a file that defines `GAME`.
"""

from collections.abc import Iterable
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from attrs import evolve

from actors.table.game import Game
from clients.bots.random_bot import random_bot
from clients.scripts import load_script
from protocol.errors import Failure
from protocol.text import quoted, suggestion
from teahouse.registry.content import Content

_SHIPPED = ("ghost", "sanguosha", "skirmish", "freecell", "relay")
_GROUP = "teahouse.games"


def game_ids() -> list[str]:
    return [*_SHIPPED, *sorted(entry_points(group=_GROUP).names - set(_SHIPPED))]


def load_game(name: str, content: Content = Content()) -> Game[Any]:
    """A game, by its id or by the path of its file."""
    game: object
    if name.endswith(".py"):
        game = load_script(Path(name), "GAME")
    elif name not in (known := game_ids()):
        tip = suggestion(name, known).en or f" There are: {', '.join(known)}."
        raise Failure(f"There is no game {quoted(name)}.{tip}")
    elif name in _SHIPPED:
        game = import_module(f"{__name__}.{name}").load(content)
    else:
        try:
            game = entry_points(group=_GROUP)[name].load()
        except Exception as error:
            raise Failure(f"The installed game {name} cannot be loaded: {error!r}") from error
    if not isinstance(game, Game):
        raise Failure(f"{name} must give a teahouse.Game, not {type(game).__name__}.")
    return game if game.bot else evolve(game, bot=random_bot)


def load_games(files: Iterable[Path] = (), content: Content = Content()) -> dict[str, Game[Any]]:
    """Every game that is installed, and those in `files`."""
    games: dict[str, Game[Any]] = {}
    for name in (*game_ids(), *map(str, files)):
        game = load_game(name, content)
        if game.id in games:
            raise Failure(f"{name}: there is already a game called {game.id}.")
        games[game.id] = game
    return games
