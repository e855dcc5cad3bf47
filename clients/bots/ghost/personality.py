"""One bot's fixed biases, which make it judge clues a little differently from the next bot."""

from hashlib import blake2b

from attrs import frozen

from clients.bots.ghost.lexicon import Lexicon


@frozen
class Personality:
    lexicon: Lexicon
    salt: int

    def bias(self, about: str) -> float:
        """From 0 to 1. It depends only on the bot and `about`, so nothing need be stored."""
        digest = blake2b(f"{self.salt}:{about}".encode(errors="replace"), digest_size=4).digest()
        return int.from_bytes(digest) / (1 << 32)

    def signed_bias(self, about: str) -> float:
        """The same bias, from -1 to 1."""
        return self.bias(about) * 2 - 1
