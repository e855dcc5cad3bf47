from protocol.errors import ungroup


def test_nested_groups_are_flattened_without_what_is_ignored():
    stop, first, second = KeyboardInterrupt(), KeyError(), OSError()
    only_stop = BaseExceptionGroup("", [stop, KeyboardInterrupt()])
    group = BaseExceptionGroup("", [only_stop, ExceptionGroup("", [first]), second])

    assert ungroup(first) == [first]
    assert ungroup(group)[0] is stop
    assert ungroup(group, ignoring=KeyboardInterrupt) == [first, second]
    assert ungroup(only_stop, ignoring=KeyboardInterrupt) == [stop]
