import pytest

from tests.support.endpoint import open_endpoint


@pytest.fixture
def endpoint(monkeypatch):
    with open_endpoint(monkeypatch) as opened:
        yield opened
