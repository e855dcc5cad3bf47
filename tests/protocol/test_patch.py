from copy import deepcopy

import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st

from protocol.codec.patch import diff, merge

scalars = st.booleans() | st.integers(0, 2)
leaves = st.none() | scalars | st.lists(scalars, max_size=2)
objects = st.recursive(
    st.just({}), lambda inner: st.dictionaries(st.sampled_from("abc"), leaves | inner), max_leaves=6
)


def as_json(view):
    return orjson.dumps(view, option=orjson.OPT_SORT_KEYS)


def without_nulls(view):
    return {
        k: without_nulls(v) if isinstance(v, dict) else v for k, v in view.items() if v is not None
    }


@given(objects, objects)
def test_a_patch_turns_the_old_view_into_the_new(old, new):
    held, patch = without_nulls(old), diff(old, new)
    sent = deepcopy(patch)

    merge(held, patch)

    assert as_json(held) == as_json(without_nulls(new))
    merge(held, diff(new, old))
    assert patch == sent


def test_a_patch_holds_only_what_changed_whatever_the_order_of_keys():
    old = {"hand": {"b": 1, "a": 1}, "gone": 1, "same": [1], "flag": 1}
    new = {"same": [1], "hand": {"c": 2, "a": 1, "b": 3}, "flag": True}
    assert orjson.dumps(diff(old, new)) == b'{"flag":true,"gone":null,"hand":{"b":3,"c":2}}'


@pytest.mark.parametrize(("old", "new"), [(0, False), (1, True), (True, 1), (False, 0.0)])
@pytest.mark.parametrize(
    "view",
    [lambda x: {"a": {"b": {"c": x}}}, lambda x: {"a": [x]}, lambda x: {"a": {"b": [{"c": x}]}}],
    ids=["object", "list", "both"],
)
def test_a_number_that_becomes_a_boolean_is_a_change_at_any_depth(view, old, new):
    assert as_json(diff(view(old), view(new))) == as_json(view(new))


def test_the_order_of_keys_within_a_list_is_no_change():
    assert diff({"a": [{"b": 0, "c": 1}]}, {"a": [{"c": 1, "b": 0}]}) == {}
