"""The sets that a server has: those that ship with it, then its host's files."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from actors.cards.language.yaml import MAX_BYTES
from actors.games.skirmish.cards import SETS
from actors.games.skirmish.workshop.loader import Fault, Reading, read_set
from protocol.errors import Failure, Invalid
from protocol.ids import Json
from protocol.text import printable

SHIPPED = (SETS / "core.yaml", SETS / "starter.yaml")


def read_files(paths: Iterable[Path]) -> Iterator[tuple[Path, Reading]]:
    """The shipped sets, then these. Each may use whatever those before it define."""
    earlier: list[Json] = []
    for path in (*SHIPPED, *paths):
        try:
            with path.open("rb") as file:
                reading = read_set(file.read(MAX_BYTES + 1), earlier)
        except OSError as error:
            raise Failure(f"{printable(str(path))} cannot be read: {error.strerror}.") from None
        except Invalid as fault:
            reading = Reading({}, {}, [Fault(fault.path, fault.cause)])
        earlier.append(reading.data)
        yield path, reading


def load_stock(paths: Iterable[Path] = ()) -> dict[str, str]:
    """The canonical text of each set, by its file's name."""
    stock: dict[str, str] = {}
    for path, reading in read_files(paths):
        if reading.faults:
            more = len(reading.faults) - 1
            tip = f" `teahouse cards check` lists {more} more." if more else ""
            raise Failure(reading.faults[0].in_file(path) + tip)
        name = path.stem
        while name in stock:
            name += "+"
        stock[name] = reading.text
    return stock
