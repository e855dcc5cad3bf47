"""A store from release 0.1 is given format 2, and stays one that 0.1 can use."""

import lzma
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest
import trio

from actors.journal.stores.copying import copy_to_postgres
from actors.journal.stores.formats import migration
from actors.journal.stores.formats.addition import Addition
from actors.journal.stores.opening import open_postgres, open_store
from actors.journal.stores.restoring import restore
from actors.journal.stores.sqlite import FILE_NAME, SqliteStore
from protocol.errors import Failure
from tests.support.house import open_house

SAVED = Path(__file__).parents[3] / "saved" / "0.1.sqlite.xz"
UNNOTED = "FROM tables WHERE status = 'finished' AND id NOT IN (SELECT table_id FROM notes)"


def note_two(execute):
    query = f"INSERT INTO notes SELECT id, listing {UNNOTED} LIMIT 2 RETURNING table_id"
    return bool(execute(query))


NOTES = Addition(
    "notes",
    "CREATE TABLE notes (table_id TEXT PRIMARY KEY, note BLOB); CREATE INDEX n ON notes (note);",
    copied={"notes": "table_id, note"},
    pruned=("notes",),
    backfill=note_two,
)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(lzma.decompress(SAVED.read_bytes()))
    return tmp_path


@pytest.fixture
def add(monkeypatch):
    shipped = migration.ADDITIONS
    return lambda *more: monkeypatch.setattr(migration, "ADDITIONS", (*shipped, *more))


@pytest.fixture(params=["sqlite", "postgres"])
def old(request, folder):
    """How to open 0.1's store: to write, and to read."""
    if request.param == "sqlite":
        return partial(SqliteStore.open, folder), partial(open_store, folder)
    url = request.getfixturevalue("database")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(migration, "ADDITIONS", ())
        copy_to_postgres(folder, url)
    return partial(open_postgres, url), partial(open_store, folder, url)


def additions(opener):
    with closing(opener()) as store:
        return {name for (name,) in store.read("SELECT name FROM meta") if name.startswith("has ")}


def games(opener):
    with closing(opener()) as store:
        names = ("tables", "setups", "seats", "steps")
        return store.key, [sorted(store.read(f"SELECT * FROM {name}")) for name in names]


def test_reading_leaves_the_format_and_migrating_leaves_the_games(old):
    to_write, to_read = old
    before = games(to_read)
    assert additions(to_read) == set()

    assert additions(to_write) == {f"has {each.name}" for each in migration.ADDITIONS}
    assert games(to_write) == before


def test_the_stamp_stays_one_that_old_code_accepts(old):
    with closing(old[0]()) as store:
        query = "SELECT value FROM meta WHERE name = 'format'"
        [(stamp,)] = store.read("PRAGMA user_version" if isinstance(store, SqliteStore) else query)
    assert int(stamp) == 1


def test_a_migration_that_fails_leaves_nothing_and_can_be_run_again(old, add):
    to_write, to_read = old
    add(NOTES, Addition("broken", "CREATE TABLE half (a TEXT); NONSENSE"))
    with pytest.raises(Failure, match="cannot be opened"):
        to_write()
    assert additions(to_read) == set()

    add(NOTES)
    assert "has notes" in additions(to_write)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_crash_in_the_middle_leaves_the_old_format(old, add):
    class Fatal(str):
        __slots__ = ()

        def split(self, _):
            os._exit(9)

    to_write, to_read = old
    if (child := os.fork()) == 0:
        try:
            add(NOTES, Addition("fatal", Fatal()))
            to_write()
        finally:
            os._exit(1)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 9
    assert additions(to_read) == set()

    add(NOTES)
    assert "has notes" in additions(to_write)


@pytest.mark.parametrize("old", ["postgres"], indirect=True)
def test_nodes_that_start_at_once_wait_for_one_migration(old, add):
    add(NOTES, Addition("slow", "SELECT pg_sleep(3.5)"))
    with ThreadPoolExecutor(4) as threads:
        seen = list(threads.map(additions, [old[0]] * 4))
    assert all({"has notes", "has slow"} <= each for each in seen)


def test_a_backfill_goes_on_after_a_restart_and_its_rows_go_with_their_games(old, add):
    add(NOTES)
    with closing(old[0]()) as store:
        assert store.backfill()
    with closing(old[0]()) as store:
        while store.backfill():
            pass
        assert store.read("SELECT count(*) FROM notes") == [(5,)]
        assert store.prune(1e12, 10) == 5
        assert store.read("SELECT count(*) FROM notes") == [(0,)]


@pytest.mark.virtual_time
async def test_a_server_runs_the_backfill(folder, add):
    add(NOTES)
    store = SqliteStore.open(folder)
    async with open_house("relay", store=store):
        await trio.sleep(1)
        assert store.read(f"SELECT id {UNNOTED}") == []


def test_a_copy_carries_the_additions(folder, add, database):
    add(NOTES)
    with closing(SqliteStore.open(folder)) as source:
        source.backfill()
        notes = sorted(source.read("SELECT * FROM notes"))

    copy_to_postgres(folder, database)

    with closing(open_postgres(database)) as target:
        assert sorted(target.read("SELECT * FROM notes")) == notes != []


def test_an_old_backup_is_restored_as_it_is(folder):
    backup = folder / "backup"
    with closing(open_store(folder)) as store:
        store.back_up(backup)
    SqliteStore.open(folder).close()

    restore(backup, folder)

    assert additions(partial(open_store, folder)) == set()
    assert games(partial(SqliteStore.open, folder)) == games(partial(open_store, backup))
