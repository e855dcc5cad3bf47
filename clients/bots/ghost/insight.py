"""What an embedding model tells a bot about the talk so far, as plain values."""

from collections.abc import Mapping, Sequence

from attrs import Factory, frozen


@frozen
class Insight:
    topic: str
    """That of the bot's word or, for a ghost, of what the humans say."""
    fits: Mapping[int, float] = Factory(dict)
    """How well each turn's clue fits the bot's word. 0 is no better than it fits any word."""
    clues: Sequence[str] = ()
    """Other words' clues that the bot could use, the best first."""
    guesses: Sequence[str] = ()
    """The words that a ghost thinks likeliest, in order."""
