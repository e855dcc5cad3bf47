"""Finds games, and gives each its house bot. Nothing else imports a game's rules.

`_SHIPPED` is the only list of the games that Teahouse ships. Each has a module here, with
`load(content)`, and the clients find its views by its id. Other people's games come from the entry
point group `teahouse.games`, or from a file that defines `GAME`.
"""

from collections.abc import Iterable
from importlib import import_module, resources
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any

from attrs import evolve

from actors.table.rules.game import Game
from actors.testing.blame import blame_rules
from clients.bots.random_bot import random_bot
from clients.scripts import is_script, load_script
from protocol.errors import Failure
from protocol.text import quoted, suggestion
from teahouse.registry.content import Content
from teahouse.registry.declaration import well_declared

_SHIPPED = ("ghost", "sanguosha", "skirmish", "freecell", "relay")
_GROUP = "teahouse.games"


def game_ids() -> list[str]:
    return [*_SHIPPED, *sorted(entry_points(group=_GROUP).names - set(_SHIPPED))]


def load_game(name: str, content: Content = Content()) -> Game[Any]:
    """A game, by its id or by the path of its file."""
    game: Game[Any]
    if is_script(name):
        game = well_declared(load_script(Path(name), "GAME"), name)
    elif name in _SHIPPED:
        game = import_module(f"{__name__}.{name}").load(content)
        if (resources.files("clients") / "web" / (module := f"games/{name}/index.js")).is_file():
            game = evolve(game, bundled_module=f"/static/{module}")
    elif name in (known := game_ids()):
        game = _load_installed(name)
    else:
        tip = suggestion(name, known).en or f" Give {', '.join(known)} or a .py file."
        raise Failure(f"There is no game {quoted(name)}.{tip}")
    return game if game.bot else evolve(game, bot=random_bot)


def load_games(files: Iterable[Path] = (), content: Content = Content()) -> dict[str, Game[Any]]:
    """Every game that is installed, and those in `files`."""
    for entry in entry_points(group=_GROUP):
        if entry.name in _SHIPPED:
            raise Failure(f"{_source(entry)}: there is already a game called {entry.name}.")
    games: dict[str, Game[Any]] = {}
    for name in (*game_ids(), *map(str, files)):
        game = load_game(name, content)
        if game.id in games:
            raise Failure(f"{name}: there is already a game called {game.id}.")
        games[game.id] = game
    return games


def _load_installed(name: str) -> Game[Any]:
    entry, *rivals = entry_points(group=_GROUP, name=name)
    source = _source(entry)
    if rivals:
        raise Failure(f"{source} and {_source(rivals[0])} are both games called {name}.")
    try:
        loaded = entry.load()
    except Exception as error:
        raise Failure(f"{source} cannot be loaded: {blame_rules(error)}") from error
    game = well_declared(loaded, source)
    if game.id != name:
        raise Failure(f"{source}: name the entry point {game.id}, as the game's `id` is.")
    return game


def _source(entry: EntryPoint) -> str:
    return f"{entry.value} in the package {entry.dist.name if entry.dist else entry.module}"
