from collections import Counter

import pytest

from actors.runtime.randomness import Dice


def test_the_stream_never_changes_since_saved_games_depend_on_it():
    assert Dice("tea").shuffled(range(10)) == [3, 0, 1, 5, 2, 8, 9, 4, 7, 6]
    assert Dice("tea", "prepare").below(10**12) == 767075637067


def test_every_order_is_about_as_likely_as_any_other():
    dice = Dice("fair")
    orders = Counter(tuple(dice.shuffled("abc")) for _ in range(6000))
    assert len(orders) == 6
    assert all(880 < count < 1120 for count in orders.values())


def test_a_set_cannot_be_shuffled():
    with pytest.raises(TypeError, match="sort it first"):
        Dice("tea").shuffled({"a", "b"})
