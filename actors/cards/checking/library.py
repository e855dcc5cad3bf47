"""How a server takes in a host's files for a card game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from pathlib import Path

from actors.cards.checking.faults import Fault
from actors.cards.language.yaml import MAX_BYTES, Document, parse_document
from protocol.errors import Failure, Invalid
from protocol.text import printable


def read_document(path: Path) -> Document:
    try:
        with path.open("rb") as file:
            return parse_document(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise Failure(f"{printable(str(path))} cannot be read: {error.strerror}.") from None


class CardLibrary(ABC):
    """Owns one game's card files: the shipped ones, then the host's.

    Each file may use what those before it define. All are added before any table is created.
    """

    @abstractmethod
    def add(self, document: Document, path: Path) -> Sequence[Fault]:
        """Take in a file, and return its faults. Raises `Invalid` if it cannot be checked."""

    def load(self, paths: Iterable[Path]) -> list[str]:
        """Add files for a server, and return their warnings. Any other fault is a `Failure`."""
        warnings = []
        for path in paths:
            try:
                faults = self.add(read_document(path), path)
            except Invalid as error:
                faults = [Fault(error.path, error.cause)]
            if fatal := next((fault for fault in faults if not fault.is_warning), None):
                more = len(faults) - 1
                tip = f" `teahouse cards check` lists {more} more." if more else ""
                raise Failure(fatal.in_file(path) + tip)
            warnings += [fault.in_file(path) for fault in faults]
        return warnings
