"""One bot's quirks, which make it hear and remember things a little differently from the next."""

from hashlib import blake2b

from attrs import frozen

from clients.bots.ghost.lexicon import Lexicon


@frozen
class Mind:
    lexicon: Lexicon
    salt: int

    def whim(self, about: str) -> float:
        """From 0 to 1, and always the same about the same thing, so no notes need be kept."""
        digest = blake2b(f"{self.salt}:{about}".encode(errors="replace"), digest_size=4).digest()
        return int.from_bytes(digest) / (1 << 32)

    def lean(self, about: str) -> float:
        """A whim from -1 to 1."""
        return self.whim(about) * 2 - 1
