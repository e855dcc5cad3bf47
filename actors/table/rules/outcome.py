"""How rules end a game."""

from attrs import field, frozen
from attrs.validators import instance_of, optional

from protocol.ids import Seat
from protocol.text import Label


@frozen
class Outcome:
    """How a game ended. With no `label`, the table words one from the winners' names."""

    winners: tuple[Seat, ...] = field(converter=tuple[Seat, ...])
    # These are checked, because an ending of another shape could not be read from the journal.
    reason: str = field(validator=instance_of(str))
    label: Label | None = field(default=None, validator=optional(instance_of(Label)))


class GameOver(Exception):
    """Ends the game from however deep in the rules."""

    def __init__(self, outcome: Outcome) -> None:
        super().__init__(outcome.reason)
        self.outcome = outcome
