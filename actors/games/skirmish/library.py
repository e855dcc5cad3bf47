"""The card sets that a server has."""

from collections.abc import Sequence
from pathlib import Path

from actors.cards.checking.faults import Fault
from actors.cards.checking.library import CardLibrary
from actors.cards.language.yaml import Document
from actors.games.skirmish.cards import SETS
from actors.games.skirmish.loader import read_set
from protocol.ids import Json

SHIPPED = (SETS / "core.yaml", SETS / "starter.yaml")


class Library(CardLibrary):
    """Owns the sets that every table of a server gets."""

    def __init__(self) -> None:
        self.texts: dict[str, str] = {}
        """The canonical text of each set, by its file's name."""
        self.sets: list[Json] = []
        self.load(SHIPPED)

    def add(self, document: Document, path: Path) -> Sequence[Fault]:
        reading = read_set(document, self.sets)
        name = path.stem
        while name in self.texts:
            name += "+"
        self.texts[name] = reading.text
        self.sets.append(reading.data)
        return sorted([*reading.faults, *reading.warnings], key=lambda fault: fault.line or 0)
