"""Sanguosha, with its house bot and the host's packages."""

from pathlib import Path
from typing import Any

from attrs import evolve, has

from actors.cards.language.parts.base import Part
from actors.cards.language.yaml import MAX_BYTES, parse_yaml
from actors.games.sanguosha.game import Shelf, sanguosha
from actors.table.rules.game import Game
from clients.bots.sanguosha.bot import sanguosha_bot
from clients.scripts import load_script
from protocol.errors import Failure, Invalid
from teahouse.registry.content import Content


def load(content: Content) -> Game[Any]:
    shelf = Shelf()
    for path in content.packages:
        try:
            with path.open("rb") as file:
                data = parse_yaml(file.read(MAX_BYTES + 1))
            shelf.add(data, _operations(path, data))
        except OSError as error:
            raise Failure(f"{path}: {error.strerror}.") from None
        except Invalid as fault:
            raise Failure(f"{path}: {fault}") from None
    return evolve(sanguosha(shelf), bot=sanguosha_bot)


def _operations(package: Path, data: object) -> list[type[Part]]:
    """Those of the Python file that the package names, if any."""
    name = data.get("operations") if isinstance(data, dict) else None
    if not isinstance(name, str):
        return []
    path = package.parent / name
    parts = load_script(path, "OPERATIONS")
    if not isinstance(parts, list | tuple) or not all(map(_is_part, parts)):
        raise Failure(f"{path}: OPERATIONS must list attrs classes of parts, each with a `key`.")
    return list(parts)


def _is_part(cls: object) -> bool:
    return isinstance(cls, type) and issubclass(cls, Part) and has(cls) and hasattr(cls, "key")
