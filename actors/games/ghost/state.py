"""The deal, and how far the game has come."""

from collections.abc import Mapping, Sequence
from typing import Self

from attrs import Factory, define

from actors.runtime.randomness import Dice
from protocol.games.ghost.views import Counts, Phase, Role, Side
from protocol.games.ghost.words import letters, same_word
from protocol.ids import Seat
from protocol.text import fold

COUNTS: Mapping[int, Counts] = {
    5: Counts(civilians=3, idiots=1, ghosts=1),
    6: Counts(civilians=3, idiots=1, ghosts=2),
    7: Counts(civilians=3, idiots=2, ghosts=2),
    8: Counts(civilians=4, idiots=2, ghosts=2),
    9: Counts(civilians=4, idiots=2, ghosts=3),
    10: Counts(civilians=5, idiots=2, ghosts=3),
    11: Counts(civilians=5, idiots=3, ghosts=3),
    12: Counts(civilians=6, idiots=3, ghosts=3),
}


@define
class State:
    """Owns the secrets of one table, and its progress. Only the rules change it."""

    civilian_word: str
    idiot_word: str
    roles: list[Role]
    version: int
    phase: Phase = "ghosts"
    round: int = 0
    quiet_rounds: int = 0
    out: list[Seat] = Factory(list)
    order: tuple[Seat, ...] | None = None
    lap: int | None = None
    speaker: Seat | None = None
    pk: int | None = None
    tied: tuple[Seat, ...] | None = None

    @classmethod
    def deal(cls, words: Sequence[str], seats: int, dice: Dice, version: int) -> Self:
        civilian_word, idiot_word = dice.shuffled(words)
        counts = COUNTS[seats]
        roles: list[Role] = []
        roles += ["civilian"] * counts.civilians
        roles += ["idiot"] * counts.idiots
        roles += ["ghost"] * counts.ghosts
        return cls(civilian_word, idiot_word, dice.shuffled(roles), version)

    @property
    def word_length(self) -> int:
        """What the ghosts are told. Version 1 counts spaces and hyphens too."""
        return len(self.civilian_word if self.version < 2 else letters(self.civilian_word))

    def is_right(self, guess: str) -> bool:
        # The two words may differ only in their signs, as C++ and C# do.
        if self.version < 2 or same_word(guess, self.idiot_word):
            return same_word(guess, self.civilian_word)
        return letters(fold(guess)) == letters(fold(self.civilian_word))

    @property
    def living(self) -> list[Seat]:
        return [seat for seat in range(len(self.roles)) if seat not in self.out]

    def team(self, side: Side) -> tuple[Seat, ...]:
        """Everyone on a side, living or not."""
        return tuple(seat for seat in range(len(self.roles)) if self.side(seat) == side)

    def side(self, seat: Seat) -> Side:
        return "ghost" if self.roles[seat] == "ghost" else "human"

    def word(self, seat: Seat) -> str | None:
        return {"civilian": self.civilian_word, "idiot": self.idiot_word}.get(self.roles[seat])
