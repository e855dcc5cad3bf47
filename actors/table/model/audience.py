"""Who may see an event."""

from collections.abc import Iterable
from typing import TypeAlias

from attrs import frozen

from protocol.ids import Seat


@frozen
class Audience:
    """Bit n stands for seat n. A negative mask also takes in the watchers."""

    mask: int

    def includes(self, viewer: Seat | None) -> bool:
        return self.mask < 0 if viewer is None else bool(self.mask >> viewer & 1)


EVERYONE = Audience(-1)
"""The audience of every seat, and the watchers."""

To: TypeAlias = Audience | Seat | Iterable[Seat]


def audience(to: To) -> Audience:
    if isinstance(to, Audience):
        return to
    if isinstance(to, int):
        return Audience(1 << to)
    return Audience(sum({1 << seat for seat in to}))


def all_but(seats: Seat | Iterable[Seat]) -> Audience:
    """Everyone else, watchers too: for the censored copy of a secret event.

    The replay that shows everything leaves such events out.
    """
    return Audience(~audience(seats).mask)
