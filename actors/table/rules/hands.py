"""The commonest secret, ready for `table.secrets`."""

from collections.abc import Callable, Sequence
from typing import Any

from actors.runtime.randomness import Dice
from actors.table.rules.context import Vary
from protocol.ids import Seat


def vary_hands(hands: Sequence[list[Any]]) -> Vary:
    """For `table.secrets`: swap a card between two hands that the viewer does not hold.

    `hands` has a list for each seat, and may go on with piles that nobody sees. The comparison
    lasts until one of the two changes, so offer it at every turn.
    """

    def vary(viewer: Seat | None, dice: Dice) -> Callable[[], bool] | None:
        hidden = [place for place, hand in enumerate(hands) if hand and place != viewer]
        if len(hidden) < 2:
            return None
        places = dice.sample(hidden, 2)
        first, second = (hands[place] for place in places)
        a, b = dice.below(len(first)), dice.below(len(second))
        first[a], second[b] = second[b], first[a]
        swapped = [list(first), list(second)]
        return lambda: [hands[place] for place in places] == swapped

    return vary
