import pytest

from tests.clients.sdk.servers import real_server


@pytest.fixture(scope="session")
def url(tmp_path_factory):
    with real_server(tmp_path_factory.mktemp("data")) as url:
        yield url
