"""How rules end a game."""

from collections.abc import Iterable, Mapping
from typing import Any

from attrs import field, frozen
from attrs.validators import instance_of, optional

from protocol.ids import Seat
from protocol.text import Label

_LARGEST_SCORE = 2**53


def _winners(seats: Iterable[Seat]) -> tuple[Seat, ...]:
    if not isinstance(seats, Iterable):
        raise TypeError(f"the winners must be a list of seats, even for one or none, not {seats!r}")
    return tuple(seats)


def _by_seat(values: Mapping[Seat, Any] | None) -> Mapping[Seat, Any] | None:
    if not isinstance(values, Mapping | None):
        raise TypeError(f"scores and sides must be dicts that are keyed by seat, not {values!r}")
    return dict(values) if values else None


@frozen
class Outcome:
    """How a game ended. With no `label`, the table words one from the winners' names.

    `scores` gives seats their points. `sides` names the side that each seat played on: team-mates
    share a name, and a name means the same in every game, since ratings allow for it. A side
    that is a `Label` is also told to the players at the ending, and its English is its name.
    """

    winners: tuple[Seat, ...] = field(converter=_winners)
    # These are checked, because an ending of another shape could not be read from the journal.
    reason: str = field(validator=instance_of(str))
    label: Label | None = field(default=None, validator=optional(instance_of(Label)))
    scores: Mapping[Seat, float] | None = field(default=None, converter=_by_seat, hash=False)
    sides: Mapping[Seat, str | Label] | None = field(default=None, converter=_by_seat, hash=False)

    def __attrs_post_init__(self) -> None:
        for score in (self.scores or {}).values():
            if type(score) not in (int, float) or not abs(score) <= _LARGEST_SCORE:
                raise TypeError(f"a score must be a number within ±2**53, not {score!r}")
        for side in (self.sides or {}).values():
            if not isinstance(side_name(side), str) or not side_name(side):
                raise TypeError(f"a side must be named by a Label or a string, not {side!r}")


def side_name(side: str | Label) -> str:
    return side.en if isinstance(side, Label) else side


class GameOver(Exception):
    """Ends the game from however deep in the rules."""

    def __init__(self, outcome: Outcome) -> None:
        super().__init__(outcome.reason)
        self.outcome = outcome
