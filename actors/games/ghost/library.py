"""The pairs that a server draws from: its own, or a host's."""

from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path
from typing import get_args

from actors.games.ghost.word_lists.reader import MAX_BYTES, read_pairs
from protocol.errors import Failure, Invalid
from protocol.games.ghost.words import Pair
from protocol.text import Language, printable

_LANGUAGES: tuple[Language, ...] = get_args(Language)


def built_in_pairs() -> list[Pair]:
    folder = files("actors.games.ghost") / "data"
    sheets = (folder / f"{language}.csv" for language in _LANGUAGES)
    return [pair for sheet in sheets for pair in read_pairs(sheet.read_bytes())]


def pairs_in(paths: Iterable[Path]) -> list[Pair]:
    pairs: list[Pair] = []
    for path in paths:
        try:
            with path.open("rb") as file:
                pairs += read_pairs(file.read(MAX_BYTES + 1))
        except OSError as error:
            raise Failure(f"{printable(str(path))}: {error.strerror}.") from None
        except Invalid as fault:
            raise Failure(f"{printable(str(path))}: {fault}") from None
    return pairs


def by_language(hosts: list[Pair], built_in: list[Pair]) -> dict[Language, list[Pair]]:
    """A host's pairs take the place of the built-in ones in their language."""
    return {
        language: [pair for pair in hosts if pair.language == language]
        or [pair for pair in built_in if pair.language == language]
        for language in _LANGUAGES
    }
