"""Where a server finds its store and its games. `serve` and `preflight` must agree on it."""

from pathlib import Path
from typing import Annotated, Any, TypeAlias

from attrs import asdict, evolve, frozen
from cyclopts import Parameter

from actors.server.configuration import load_settings, read_value
from actors.server.settings import Settings
from actors.table.rules.game import Game
from teahouse.commands.arguments import File, Folder, Url
from teahouse.registry import load_games
from teahouse.registry.content import Content

Many: TypeAlias = Annotated[list[str] | None, Parameter(negative=())]
Files: TypeAlias = Annotated[Many, Parameter(metavar="FILE")]


@Parameter(name="*")
@frozen(kw_only=True)
class SourceFlags:
    # Each is named after its setting, and is None unless it was given.
    config: File = None
    """A TOML file of settings."""
    data: Folder = None
    """The folder for saved games: your user's data folder unless given."""
    store: Url = None
    """A postgresql:// URL. Every node that has the same is part of one service."""
    games: Annotated[Files, Parameter(name="--game")] = None
    """A Python file that defines GAME. May be repeated, like the next three."""
    words: Files = None
    """A word list for Catch the Ghost, to replace its language's built-in pairs."""
    cards: Files = None
    """A card set for Skirmish."""
    packages: Annotated[Files, Parameter(name="--package")] = None
    """A package for Sanguosha."""
    limit: Many = None
    """NAME=VALUE, such as connections=1000. May be repeated."""

    def settings(self) -> Settings:
        given = asdict(self)
        pairs = (each.partition("=") for each in given.pop("limit") or ())
        given["limits"] = {name.replace("-", "_"): read_value(value) for name, _, value in pairs}
        file = given.pop("config")
        return load_settings(given, file)


def served_games(settings: Settings, embeddings: str | None = None) -> dict[str, Game[Any]]:
    content = Content(_paths(settings.words), _paths(settings.cards), _paths(settings.packages))
    return load_games(_paths(settings.games), evolve(content, embeddings=embeddings))


def _paths(names: tuple[str, ...]) -> tuple[Path, ...]:
    return tuple(map(Path, names))
