import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest

from actors.journal.stores.base import StoreError
from actors.journal.stores.sqlite import SqliteStore


def test_closing_waits_for_a_commit_that_shutdown_has_left_in_its_thread(tmp_path):
    store, begun = SqliteStore.open(tmp_path), Event()

    def commit_slowly():
        with store.transaction() as execute:
            begun.set()
            time.sleep(0.1)
            execute("INSERT INTO steps VALUES ('table', 1, 'step')")

    with ThreadPoolExecutor() as threads:
        committed = threads.submit(commit_slowly)
        begun.wait()
        store.close()
        committed.result()

    with pytest.raises(StoreError, match="closed"):
        store.unattended()
    with closing(SqliteStore.open_to_read(tmp_path)) as reopened:
        assert reopened.steps("table", 1, 10) == ["step"]
