from copy import deepcopy

import orjson
from hypothesis import given
from hypothesis import strategies as st

from protocol.codec.patch import diff, merge

leaves = st.none() | st.booleans() | st.integers(0, 2) | st.lists(st.integers(2, 4), max_size=2)
objects = st.recursive(
    st.just({}), lambda inner: st.dictionaries(st.sampled_from("abc"), leaves | inner), max_leaves=6
)


def without_nulls(view):
    return {
        k: without_nulls(v) if isinstance(v, dict) else v for k, v in view.items() if v is not None
    }


@given(objects, objects)
def test_a_patch_turns_the_old_view_into_the_new(old, new):
    held, patch = without_nulls(old), diff(old, new)
    sent = deepcopy(patch)

    merge(held, patch)

    assert held == without_nulls(new)
    merge(held, diff(new, old))
    assert patch == sent


def test_a_patch_holds_only_what_changed_whatever_the_order_of_keys():
    old = {"hand": {"b": 1, "a": 1}, "gone": 1, "same": [1], "flag": 1}
    new = {"same": [1], "hand": {"c": 2, "a": 1, "b": 3}, "flag": True}
    assert orjson.dumps(diff(old, new)) == b'{"flag":true,"gone":null,"hand":{"b":3,"c":2}}'
