import pytest

from tests.support.postgres import empty_database, postgres_server


@pytest.fixture(scope="session")
def postgres():
    with postgres_server() as url:
        yield url


@pytest.fixture
def database(postgres):
    """The URL of a database that this test has to itself."""
    with empty_database(postgres) as url:
        yield url
