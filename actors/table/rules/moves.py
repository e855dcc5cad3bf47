"""What `table.next_input` gives the rules."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from attrs import frozen

from protocol.ids import Seat
from protocol.messages.prompts import Inputs, Value


@frozen
class Answered:
    """An answer that fits its prompt. One that `timed_out` is the prompt's default."""

    seat: Seat
    option: str
    inputs: Inputs
    timed_out: bool = False

    def text(self, name: str) -> str:
        """What was typed into a `Text`."""
        value = self._input(name)
        if not isinstance(value, str):
            raise TypeError(f"{name} is not a text")
        return value

    def number(self, name: str) -> int:
        """What was chosen for a `Number`."""
        value = self._input(name)
        if not isinstance(value, int):
            raise TypeError(f"{name} is not a number")
        return value

    def picks(self, name: str) -> Sequence[str]:
        """The ids that were chosen in a `Pick`."""
        value = self._input(name)
        if isinstance(value, str | int):
            raise TypeError(f"{name} is not a pick")
        return value

    def pick(self, name: str) -> str:
        """The id that was chosen in a `Pick` of one."""
        (only,) = self.picks(name)
        return only

    def _input(self, name: str) -> Value:
        if name not in self.inputs:
            raise KeyError(f"option {self.option!r} has no input {name!r}: it has {[*self.inputs]}")
        return self.inputs[name]


@frozen
class TimeUp:
    """The timer has run out. The prompts that were on it have closed, with these defaults."""

    defaults: Mapping[Seat, Answered]


@frozen
class Conceded:
    """Comes only to rules that have called `table.on_concede`, after their handler has run."""

    seat: Seat


Move: TypeAlias = Answered | TimeUp | Conceded
