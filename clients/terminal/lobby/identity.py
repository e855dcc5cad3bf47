"""Keeps a person's token and unfinished games between runs, so that they can return to them."""

import os
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path

from attrs import frozen
from platformdirs import user_state_path

from protocol.codec.json import dumps, parse, structure
from protocol.errors import Invalid

# With " (guest 99)" after it, a name still fits the server's usual limit of 32.
_STEM_CHARS = 20


@frozen
class Visit:
    """What tells one game from another in a list. The server gives only their ids."""

    game: str
    when: str
    others: tuple[str, ...]


class Identity:
    """Owns the saved token for one server and name, so two people can share a computer."""

    def __init__(self, url: str, name: str, folder: Path | None = None) -> None:
        digest = sha256(f"{url} {name}".encode(errors="replace")).hexdigest()[:24]
        self.path = (folder or user_state_path("teahouse") / "tokens") / digest
        self._visits = self.path.with_suffix(".json")
        self._url, self._name = url, name

    def recall(self) -> str | None:
        try:
            return self.path.read_text("utf-8-sig").strip()[:200] or None
        except (OSError, UnicodeError):
            return None

    def keep(self, token: str) -> None:
        """Raises `OSError`."""
        _write_privately(self.path, token.encode())

    def keep_as_guest(self, token: str) -> str:
        """Save a token under a name that is not in use, and return that name. Raises `OSError`."""
        for number in count(1):
            name = f"{self._name[:_STEM_CHARS]} ({'guest' if number == 1 else f'guest {number}'})"
            guest = Identity(self._url, name, self.path.parent)
            if guest.recall() in (None, token):
                break
        guest.keep(token)
        guest.keep_visits(self.visits())
        return name

    def visits(self) -> Mapping[str, Visit]:
        try:
            return structure(parse(self._visits.read_bytes()), dict[str, Visit])
        except (OSError, Invalid):
            return {}

    def keep_visits(self, visits: Mapping[str, Visit]) -> None:
        with suppress(OSError):
            _write_privately(self._visits, dumps(visits))


def _write_privately(path: Path, data: bytes) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with open(path, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        file.write(data)
