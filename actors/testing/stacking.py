"""Dice for a test that needs a certain deal."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from actors.runtime.randomness import Dice

T = TypeVar("T")


class StackedDice(Dice):
    """Gives each of `stacks` to the first shuffle or choice that has all of its things.

    The stream is drawn from as usual, so whatever is not stacked follows from the seed.
    """

    def __init__(self, dice: Dice, stacks: list[Sequence[object]]) -> None:
        vars(self).update(vars(dice))
        self._stacks = stacks

    def shuffled(self, items: Iterable[T]) -> list[T]:
        deck = super().shuffled(items)
        return self._stacked(deck, lambda _: True) or deck

    def choice(self, items: Sequence[T]) -> T:
        chosen = super().choice(items)
        return (self._stacked(items, lambda stack: len(stack) == 1) or [chosen])[0]

    def _stacked(self, deck: Sequence[T], suits: Callable[[Sequence[object]], bool]) -> list[T]:
        for place, stack in enumerate(self._stacks):
            if suits(stack) and (stacked := _brought_first(stack, deck)):
                del self._stacks[place]
                return stacked
        return []


def _brought_first(stack: Sequence[object], deck: Sequence[T]) -> list[T] | None:
    first, rest = [], list(deck)
    for wanted in stack:
        place = next((at for at, thing in enumerate(rest) if _is_called(thing, wanted)), None)
        if place is None:
            return None
        first.append(rest.pop(place))
    return first + rest


def _is_called(thing: object, wanted: object) -> bool:
    return thing == wanted or wanted in (getattr(thing, "id", thing), str(thing))
