"""A program that was written against a release finds every name in each later one."""

import lzma
from pathlib import Path

import pytest

from tests.saved.surface import surface
from tests.saved.test_saved_stores import RELEASES


@pytest.mark.parametrize("release", RELEASES)
def test_nothing_that_was_released_has_gone(release):
    saved = Path(__file__).with_name(f"{release}.surface.xz").read_bytes()
    released = set(lzma.decompress(saved).decode().splitlines())

    assert {"export Table.ask(vet)", "command serve --port", "request join.seat"} <= released
    assert released - set(surface()) == set()
