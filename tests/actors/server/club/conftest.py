from functools import partial

import pytest

from actors.journal.stores.opening import open_postgres
from tests.actors.server.club.members import DUEL
from tests.support.house import open_house


@pytest.fixture(params=["sqlite", "postgres"])
def open_club(request):
    """Opens a server that has the game `duel`, on each store in turn."""
    url = request.getfixturevalue("database") if request.param == "postgres" else None

    def with_store(*games, **settings):
        return open_house(*games, store=open_postgres(url) if url else None, **settings)

    return partial(with_store, DUEL)


@pytest.fixture(autouse=True)
def _cheap_hashes(monkeypatch):
    from argon2 import PasswordHasher

    hasher = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)
    monkeypatch.setattr("actors.server.club.proofs._hasher", lambda: hasher)
