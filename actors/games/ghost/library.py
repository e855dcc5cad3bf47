"""The pairs that a server draws from: its own, or a host's."""

from collections.abc import Callable, Iterable
from importlib.resources import files
from pathlib import Path
from typing import get_args

from actors.games.ghost.word_lists.reader import MAX_BYTES, read_pairs, read_word_list
from protocol.errors import Failure, Invalid
from protocol.games.ghost.words import Pair
from protocol.text import Language, printable

_LANGUAGES: tuple[Language, ...] = get_args(Language)


def built_in_pairs() -> list[Pair]:
    folder = files("actors.games.ghost") / "data"
    sheets = (folder / f"{language}.csv" for language in _LANGUAGES)
    return [pair for sheet in sheets for pair in read_pairs(sheet.read_bytes())]


def pairs_in(paths: Iterable[Path], warn: Callable[[str], None]) -> list[Pair]:
    return [pair for path in paths for pair in _pairs_in_file(path, warn)]


def _pairs_in_file(path: Path, warn: Callable[[str], None]) -> tuple[Pair, ...]:
    name = printable(str(path))
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        return read_word_list(data, lambda doubt: warn(f"{name}: {doubt}")).pairs
    except OSError as error:
        raise Failure(f"{name}: {error.strerror}.") from None
    except Invalid as fault:
        raise Failure(f"{name}: {fault}") from None


def by_language(hosts: list[Pair], built_in: list[Pair]) -> dict[Language, list[Pair]]:
    """A host's pairs take the place of the built-in ones in their language."""
    return {
        language: [pair for pair in hosts if pair.language == language]
        or [pair for pair in built_in if pair.language == language]
        for language in _LANGUAGES
    }
