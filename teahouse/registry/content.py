"""The files that a host brings to the games."""

from pathlib import Path

from attrs import frozen


@frozen
class Content:
    words: tuple[Path, ...] = ()
    """Word pairs for Catch the Ghost."""
    cards: tuple[Path, ...] = ()
    """Card sets for Skirmish."""
    packages: tuple[Path, ...] = ()
    """Packages for Sanguosha."""
    embeddings: str | None = None
    """The name or folder of a model, with which Ghost's house bots understand people."""
