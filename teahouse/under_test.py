"""Finds the game that `scenario` or `check` is to test, with its author's files in play."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from actors.table.rules.game import Game
from protocol.codec.schema import json_schema
from protocol.errors import Failure
from protocol.ids import Json
from teahouse.registry import load_game
from teahouse.registry.content import Content


def content_of(cards: Iterable[str | Path], packages: Iterable[str | Path]) -> Content:
    def paths(files: Iterable[str | Path]) -> tuple[Path, ...]:
        return tuple(map(Path, [files] if isinstance(files, str | Path) else files))

    return Content(cards=paths(cards), packages=paths(packages))


def game_under_test(game: Game[Any] | str | Path, content: Content) -> tuple[Game[Any], Json]:
    """The game, and the options that bring its packages to the table."""
    for files, kind, owner in (
        (content.cards, "A card set", "skirmish"),
        (content.packages, "A package", "sanguosha"),
    ):
        # Or the test would pass without ever having read the file.
        if files and game != owner:
            raise Failure(f"{files[0]}: {kind} goes only with the game id {owner}.")
    if isinstance(game, Game):
        return game, {}
    loaded = load_game(str(game), content)
    if not content.packages:
        return loaded, {}
    shipped, served = (
        json_schema(each.options)["properties"]["packages"]
        for each in (load_game(str(game)), loaded)
    )
    own = [name for name in served["items"]["enum"] if name not in shipped["items"]["enum"]]
    return loaded, {"packages": [*served["default"], *own]}
