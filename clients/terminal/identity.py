"""Keeps a person's token between runs, so that he can return to his games."""

import os
from hashlib import sha256
from pathlib import Path

from platformdirs import user_state_path


class Identity:
    """One for each server and name, so that two people can share a computer."""

    def __init__(self, url: str, name: str, folder: Path | None = None) -> None:
        digest = sha256(f"{url} {name}".encode(errors="replace")).hexdigest()[:24]
        self.path = (folder or user_state_path("teahouse") / "tokens") / digest

    def recall(self) -> str | None:
        try:
            return self.path.read_text("utf-8-sig").strip()[:200] or None
        except (OSError, UnicodeError):
            return None

    def keep(self, token: str) -> None:
        """Only its owner may read the file. Raises `OSError`."""
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(self.path, "w", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            file.write(token)
