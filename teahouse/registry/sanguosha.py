"""Sanguosha, with its house bot and the host's packages."""

import sys
from pathlib import Path
from typing import Any

from attrs import evolve, has

from actors.cards.language.parts.base import Part
from actors.games.sanguosha.game import sanguosha
from actors.games.sanguosha.library import Library
from actors.games.sanguosha.package import Package
from actors.games.sanguosha.shipped import shipped_data
from actors.games.sanguosha.terms import TERMS
from actors.table.rules.game import Game
from clients.bots.sanguosha.bot import sanguosha_bot
from clients.scripts import load_script
from protocol.errors import Failure
from teahouse.registry.content import Content

__all__ = ["TERMS", "Library", "Package", "load", "load_operations", "shipped_data"]


def load(content: Content) -> Game[Any]:
    library = Library(load_operations)
    for warning in library.load(content.packages):
        print(f"Warning: {warning}", file=sys.stderr)
    return evolve(sanguosha(library), bot=sanguosha_bot)


def load_operations(path: Path) -> list[type[Part]]:
    parts = load_script(path, "OPERATIONS")
    if not isinstance(parts, list | tuple) or not all(map(_is_part, parts)):
        raise Failure(f"{path}: OPERATIONS must list attrs classes of parts, each with a `key`.")
    return list(parts)


def _is_part(cls: object) -> bool:
    return isinstance(cls, type) and issubclass(cls, Part) and has(cls) and hasattr(cls, "key")
