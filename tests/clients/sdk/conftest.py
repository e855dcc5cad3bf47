import pytest


@pytest.fixture
def url(server):
    return server.url
