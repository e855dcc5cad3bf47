"""A table's randomness: a keyed stream that is the same on every Python, for ever.

Saved games are rebuilt by drawing the same numbers again, so nothing here may change.
"""

import secrets
from collections.abc import Callable, Iterable, Sequence
from hashlib import blake2b
from struct import unpack
from typing import TypeVar

T = TypeVar("T")
_WORD = 1 << 64
_BLOCK_WORDS = 8


def new_seed() -> str:
    return secrets.token_hex(16)


class Dice:
    """BLAKE2b in counter mode. `purpose` gives independent streams from one seed."""

    def __init__(
        self, seed: str, purpose: str = "rules", on_refill: Callable[[], None] | None = None
    ) -> None:
        self._key = blake2b(f"{purpose}:{seed}".encode()).digest()
        self._on_refill = on_refill
        self._blocks = 0
        self._words: list[int] = []

    def below(self, bound: int) -> int:
        """A whole number from 0 up to, but not including, `bound`."""
        if not 0 < bound <= _WORD:
            raise ValueError(f"cannot draw a number below {bound}")
        # Words past the last whole multiple would favour small numbers.
        while (word := self._word()) >= _WORD - _WORD % bound:
            pass
        return word % bound

    def choice(self, items: Sequence[T]) -> T:
        """One of the items."""
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """A new list of the items, in a random order."""
        if isinstance(items, set | frozenset):
            raise TypeError("a set's order differs between runs; sort it first")
        deck = list(items)
        for last in range(len(deck) - 1, 0, -1):
            other = self.below(last + 1)
            deck[last], deck[other] = deck[other], deck[last]
        return deck

    def sample(self, items: Iterable[T], count: int) -> list[T]:
        """Up to `count` different items, in a random order."""
        return self.shuffled(items)[:count]

    @property
    def position(self) -> int:
        """How many words have been drawn. Setting it moves to that point in the stream."""
        return self._blocks * _BLOCK_WORDS - len(self._words)

    @position.setter
    def position(self, drawn: int) -> None:
        self._blocks, self._words = drawn // _BLOCK_WORDS, []
        for _ in range(drawn % _BLOCK_WORDS):
            self._word()

    def _word(self) -> int:
        if not self._words:
            if self._on_refill:
                self._on_refill()
            block = blake2b(self._blocks.to_bytes(8, "big"), key=self._key).digest()
            self._words = list(unpack(">8Q", block))
            self._blocks += 1
        return self._words.pop()
