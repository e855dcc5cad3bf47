from contextlib import ExitStack, closing

import pytest

from actors.journal.stores.opening import open_postgres
from actors.journal.stores.sqlite import SqliteStore


@pytest.fixture(params=["sqlite", "postgres"])
def connect(request, tmp_path):
    """Opens the same store once more, as another process would."""
    url = request.getfixturevalue("database") if request.param == "postgres" else None
    with ExitStack() as owned:
        if url is None:
            owned.enter_context(SqliteStore.reserve(tmp_path))
        yield lambda: owned.enter_context(
            closing(open_postgres(url) if url else SqliteStore.share(tmp_path))
        )


@pytest.fixture
def store(connect):
    return connect()
