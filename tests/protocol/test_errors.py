import pytest

from protocol.errors import ungroup, ungrouped


def test_nested_groups_are_flattened_without_what_is_ignored():
    stop, first, second = KeyboardInterrupt(), KeyError(), OSError()
    only_stop = BaseExceptionGroup("", [stop, KeyboardInterrupt()])
    group = BaseExceptionGroup("", [only_stop, ExceptionGroup("", [first]), second])

    assert ungroup(first) == [first]
    assert ungroup(group)[0] is stop
    assert ungroup(group, ignoring=KeyboardInterrupt) == [first, second]
    assert ungroup(only_stop, ignoring=KeyboardInterrupt) == [stop]


def test_a_lone_exception_leaves_its_group_and_keeps_its_context():
    error = IndexError()
    error.__context__ = context = KeyError()
    with pytest.raises(IndexError) as raised, ungrouped(ignoring=KeyboardInterrupt):
        raise BaseExceptionGroup("", [KeyboardInterrupt(), error])
    assert raised.value is error
    assert error.__context__ is context


def test_several_exceptions_stay_a_group_unless_the_first_will_do():
    group = ExceptionGroup("", [KeyError(), IndexError()])
    with pytest.raises(ExceptionGroup), ungrouped(ignoring=KeyboardInterrupt):
        raise group
    with pytest.raises(KeyError), ungrouped(ignoring=KeyboardInterrupt, first_of_several=True):
        raise group
