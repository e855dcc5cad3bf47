import pytest

from protocol.names import is_blank, look_alike


@pytest.mark.parametrize(
    "twin", ["Alice\u200b", "Al\u2060ice", "\u0410lice", "AIice", "A1ice", "ALICE", "Ａｌｉｃｅ"]
)
def test_twins_look_alike(twin):
    assert look_alike("Alice", twin)
    assert look_alike(twin, "Alice")


@pytest.mark.parametrize("names", [("张三", "章三"), ("Ali", "All"), ("🐼", "🐱"), ("p1", "p2")])
def test_different_names_do_not(names):
    assert not look_alike(*names)
    assert not any(map(is_blank, names))


@pytest.mark.parametrize("name", ["", " ", "\u3164", "\u2800 \u200b", "\uffa0", "\u0301"])
def test_a_name_that_shows_nothing_is_blank(name):
    assert is_blank(name)
